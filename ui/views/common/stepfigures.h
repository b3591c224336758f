#pragma once

#include "core/analysis/tables/steps.h"
#include "core/model/scope.h"
#include "ui/kit/charts/chartdata.h"

namespace oplens {

class Asker;
class Task;

/// Of a phase or a group of causes.
Hue hueOfStepPart(std::string_view name);

/// What the views say about a `step_trace` table. Each chart has a bar for each of its rows.
struct StepFigures {
    TablePtr table;
    ChartData hostChart; ///< The marks, by phase.
    std::optional<ChartData> deviceChart; ///< The work that each step launched, by phase.
    std::optional<ChartData> causeChart; ///< The step times by cause, where the marks do not tell them.

    // Of the steps in scope.
    TablePtr summary;
    QString kind; ///< The typical one, in words, if there are several kinds.
    QString sentence;
    bool isMuchUnrecorded = false; ///< Over 1 % of all steps.
    QString besides; ///< "warm-up" or "waiting", if much of the scope's time is that and no step time.

    /// The charts are of all the steps that `asker` has, and the figures of those in `scope`.
    static Result<StepFigures> ask(const Asker& asker, const Scope& scope, Task& task);

    /// The one whose bars are the step times.
    const ChartData& leadingChart() const { return causeChart ? *causeChart : hostChart; }
    QString leadingTitle() const;
    /// Its row of the summary, which is all null if no step is in scope.
    TableRow typical() const;
    bool hasIterations() const { return (*table)[0].integer(tables::stepTrace.iterations) > 1; }
    /// The first and the last in a scope. Empty for the whole run.
    std::optional<std::pair<int, int>> barsOf(const Scope& scope) const;
    Interval timeOf(std::size_t row) const;
};

} // namespace oplens
