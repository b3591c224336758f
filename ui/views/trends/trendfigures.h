#pragma once

#include "core/model/scope.h"
#include "ui/kit/charts/curvewidget.h"
#include "ui/kit/charts/heatmapdata.h"

namespace oplens {

class Asker;
class Task;

/// What the Trends view shows of one measure: a column of `trends`, or the name of a reading.
struct TrendFigures {
    QList<std::pair<QString, QVariant>> measures; ///< Titles and values of all there are.
    CurveData curve; ///< Of the scope's rank.
    QString sentence;

    // With several ranks.
    HeatMapData map;
    std::vector<int> ranks;
    std::vector<StepRange> stretches; ///< The map's columns.
    QString ranksSentence;

    TablePtr slowSteps;
    std::vector<std::uint32_t> culprits; ///< Its rows to show, the newest first.

    static Result<TrendFigures> ask(const Asker& asker, const QString& measure, Task& task);
};

} // namespace oplens
