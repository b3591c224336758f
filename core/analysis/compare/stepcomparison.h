#pragma once

#include "core/analysis/compare/obstacles.h"

namespace oplens::compare {

/// Whether the job got slower. The command, its comment and the window all show these sentences.
struct StepComparison {
    enum class Gate : std::uint8_t { Passed, Failed, Incomparable };

    /// Judges each kind of step that `query.within` leaves. A change below `leastPercent` is noise.
    static Result<StepComparison> of(const MeasuredSide& base, const MeasuredSide& changed, const Query& query,
                                     double leastPercent);

    /// The kind that "a step takes" speaks of.
    const StepChange& typical() const { return kinds.front(); }
    /// Empty for runs that cannot be compared.
    std::optional<Verdict> verdict() const;
    bool isBarred(Obstacle::Reach reach) const;

    QString headline() const;
    /// What the headline leaves out: the other figures, and lone spikes.
    QStringList details() const;
    Gate gate(double limitPercent) const;
    QString gateSentence(double limitPercent) const;
    /// A row for each kind.
    Table table() const;

    std::vector<StepChange> kinds; ///< Never empty. Only those that both runs have.
    std::vector<Obstacle> obstacles;
    QString leftOut; ///< Names the kinds that are not judged, although the others are.
    std::optional<std::pair<StepKind, StepKind>> chosen; ///< The typical kind in each run, if they have one in common.
    bool areWhole = false; ///< Each run is one pass, and not a series of steps.

private:
    const StepChange& decisive() const;
    QString nameOf(const StepChange& change, bool isOfMean) const;
    QString describe(const StepChange& change, bool isOfMean) const;
};

/// For a message.
QString labelOf(const StepKind& kind);
QString tokensInWords(std::int64_t count);

} // namespace oplens::compare
