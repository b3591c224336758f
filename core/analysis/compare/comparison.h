#pragma once

#include "core/analysis/compare/stepcomparison.h"

namespace oplens::compare {

struct Comparison {
    /// The first of each is the default, except that unlike frameworks or devices are grouped by class.
    static QStringList groupings();
    static QStringList tableNames();

    /// Fails for a grouping, a table or a `within` test that a comparison does not have. Those are `kind` and
    /// `network`.
    static Status check(const Query& query);
    /// Takes the query's grouping and `within`. It may load ranks, so it belongs on a worker thread. A gate's
    /// `limitPercent` lowers what counts as a change of the step time.
    static Result<Comparison> of(const AnalyserFactory& analysers, const Side& base, const Side& changed,
                                 const Query& query, Task& task, std::optional<double> limitPercent = {});

    /// The query's table, filtered, sorted and paged.
    Result<Answer> answer(const Query& query) const;

    QString grouping;
    StepComparison steps;
    TablePtr changes; ///< Its verdicts are null if the runs cannot be compared.
    bool isOfHost = true; ///< Whether `changes` has self times, and so differs from `deviceChanges`.
    TablePtr deviceChanges; ///< Null unless both runs have device work.
    TablePtr codeChanges; ///< Of the user's functions and annotations. Null unless a run has any, and both have steps.
    TablePtr settings; ///< Those that differ.
    QStringList notes; ///< What a reader needs in order to take the figures rightly.
    Warnings warnings;
};

} // namespace oplens::compare
