#pragma once

#include "core/analysis/analysers/memory/history.h"
#include "ui/views/flame/flamewidget.h"

namespace oplens {

/// A flame graph of bytes, in the colours of their categories.
class MemoryFlame : public FlameWidget {
    Q_OBJECT

public:
    /// A worker prepares it.
    struct Data {
        FlameTree tree;
        std::vector<snapshot::Category> categories; ///< By node.

        /// From one device's `tables::memoryFlame`.
        static Data of(const Table& nodes, const Search& search);
    };

    void setData(Data data);

    void paintPicture(QPainter& painter, QSize size) const override;
    QList<LegendEntry> legend() const override { return {}; }

protected:
    void paintEvent(QPaintEvent* event) override;
    bool viewportEvent(QEvent* event) override;

private:
    QString textOf(std::size_t node) const;
    /// `onto` takes the viewport to what is painted on.
    void paintNodes(QPainter& painter, const QTransform& onto) const;

    std::vector<snapshot::Category> m_categories;
};

} // namespace oplens
