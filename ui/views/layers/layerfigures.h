#pragma once

#include "ui/kit/charts/chartdata.h"
#include "ui/views/common/stepkinds.h"

#include <QCoreApplication>

namespace oplens {

/// What the Layers view shows. Every figure is of one mean step.
struct LayerFigures {
    Q_DECLARE_TR_FUNCTIONS(LayerFigures)

public:
    /// One kind of layer, opened up.
    struct Typical {
        QString sentence;
        ChartData parts;
        std::vector<std::uint32_t> rows; ///< In `typical`.
    };

    static Result<LayerFigures> ask(const Asker& asker, const QString& stepKind, Task& task);

    /// Without the row for the rest.
    std::size_t layerCount() const { return layers->rowCount() - 1; }
    QString sentence() const;
    ChartData chart() const;
    /// Titles and letters.
    QList<std::pair<QString, QVariant>> kinds() const;
    Typical typicalOf(const QString& kind) const;

    StepKinds stepKinds;
    TablePtr layers;
    TablePtr typical;
};

} // namespace oplens
