#pragma once

#include "core/analysis/compare/side.h"

namespace oplens::compare {

/// The highest peak of two runs, and what is live at each.
struct MemoryComparison {
    struct Peak {
        std::int64_t bytes = 0;
        std::optional<std::int64_t> reserved;
        QString place; ///< Its device, and its rank where there are several.
        bool isFinalState = false; ///< There is no history, so the true peak may be higher.
    };
    enum class Gate { Passed, Failed, Incomparable };

    /// Whether the query could be one for memory, before the runs are known.
    static bool understands(const Query& query);
    /// Whether it asks for memory, or one of the runs has nothing else.
    static Result<bool> isWanted(const Side& base, const Side& changed, const Query& query, Task& task);
    /// A side that names no rank stands for all of them, since the fullest limits the job.
    static Result<MemoryComparison> of(const AnalyserFactory& analysers, const Side& base, const Side& changed,
                                       const Query& query, Task& task);

    /// Empty if the baseline had nothing.
    std::optional<double> percent() const { return percentOf(changed.bytes - base.bytes, base.bytes); }
    QString headline() const;
    Gate gate(double limitPercent) const;
    QString gateSentence(double limitPercent) const;
    /// The table of changes, filtered, sorted and paged.
    Result<Answer> answer(const Query& query) const;

    Peak base;
    Peak changed;
    TablePtr changes; ///< A `tables::memoryChanges`, the largest change first.
    QStringList notes;
    Warnings warnings;
};

} // namespace oplens::compare
