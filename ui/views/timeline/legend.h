#pragma once

#include "ui/kit/widgets/exportable.h"
#include "ui/views/timeline/scene.h"

namespace oplens {

/// What the colours of a scene stand for, the costliest classes first.
QList<Picture::LegendEntry> legendOf(const Scene& scene);

/// One line of as many entries as fit, with all of them on hover.
class LegendStrip : public QWidget {
public:
    /// The scene must outlive it.
    explicit LegendStrip(const Scene& scene);

    /// After the scene changed.
    void refresh();
    QSize sizeHint() const override { return {0, fontMetrics().height() + 4}; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    const Scene& m_scene;
};

} // namespace oplens
