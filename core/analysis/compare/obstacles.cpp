#include "core/analysis/compare/obstacles.h"

namespace oplens::compare {
namespace {

bool isWarnedOf(const MeasuredSide& side, WarningKind kind)
{
    return std::ranges::find(side.warnings().all(), kind, &Warning::kind) != side.warnings().all().end();
}

void addFaultsOfRun(const MeasuredSide& run, const MeasuredSide& other, bool isBase, std::vector<Obstacle>& all)
{
    using enum WarningKind;
    const auto add = [&](Obstacle::Reach reach, const QString& ofBase, const QString& ofNew) {
        all.push_back({reach, isBase ? ofBase : ofNew});
    };
    if (std::ranges::any_of(std::array{TruncatedFile, DamagedCompression, DamagedPacket, EventCap},
                            std::bind_front(isWarnedOf, std::cref(run))))
        add(Obstacle::Everything, Tr::tr("The base is cut short. Record or copy it again."),
            Tr::tr("The new run is cut short. Record or copy it again."));
    else if (isWarnedOf(run, LostDeviceWork) && !isWarnedOf(other, LostDeviceWork))
        add(Obstacle::Everything, Tr::tr("The base lacks some device work, so its times are too low."),
            Tr::tr("The new run lacks some device work, so its times are too low."));
    if (isWarnedOf(run, OutdatedDigest))
        add(Obstacle::Steps,
            Tr::tr(
                "The base is a digest whose step times an earlier version got wrong. Make a new digest of its trace."),
            Tr::tr("The new run is a digest whose step times an earlier version got wrong. Make a new digest of its "
                   "trace."));
}

QString describeSteps(const MeasuredSide& run)
{
    const StepDefinition& steps = run.definition();
    return run.steps().empty() ? Tr::tr("none") : QString("%1, %2").arg(steps.source, steps.evidence);
}

bool areStepsAlike(const MeasuredSide& base, const MeasuredSide& changed)
{
    const StepDefinition& before = base.definition();
    const StepDefinition& after = changed.definition();
    // Each framework and each serving engine marks its steps in a way of its own.
    const bool areOwnMarks =
        before.source == "marked" && (base.framework() != changed.framework() || (base.serves() && changed.serves()));
    return before.source == after.source && (before.evidence == after.evidence || areOwnMarks);
}

/// Whether one run counts the time between its steps, and the other leaves out a part that matters.
bool countsGapsAlone(const StepDefinition& counting, const StepDefinition& other)
{
    return counting.countedGaps > counting.periods / 100 && other.countedGaps == 0
        && other.ignoredGaps > other.periods / 100;
}

} // namespace

std::vector<Obstacle> obstaclesBetween(const MeasuredSide& base, const MeasuredSide& changed)
{
    std::vector<Obstacle> all;
    addFaultsOfRun(base, changed, true, all);
    addFaultsOfRun(changed, base, false, all);
    if (!base.recordedTime() || !changed.recordedTime() || (base.steps().empty() && changed.steps().empty()))
        return all;
    const StepDefinition& before = base.definition();
    const StepDefinition& after = changed.definition();
    if (base.steps().empty() || changed.steps().empty() || !areStepsAlike(base, changed))
        all.push_back(
            {Obstacle::Everything,
             Tr::tr("The steps are defined differently in the base (%1) and in the new run (%2). Mark them in "
                    "the same way, or give both one step_pattern.")
                 .arg(describeSteps(base), describeSteps(changed))});
    else if (before.iterations != after.iterations)
        all.push_back({Obstacle::Everything, Tr::tr("A step holds %1 iterations in the base, but %2 in the new run.")
                                                 .arg(before.iterations)
                                                 .arg(after.iterations)});
    else if (countsGapsAlone(before, after) || countsGapsAlone(after, before))
        all.push_back(
            {Obstacle::Steps,
             Tr::tr("Only one run counts the time between its steps. Use the same step_gaps setting for both.")});
    return all;
}

std::optional<Obstacle> obstacleOfShorterRecording(const RunCosts& base, const RunCosts& changed)
{
    const auto isInBase = [&base](const auto& entry) { return base.byName.contains(entry.first); };
    if (!std::ranges::all_of(changed.byName, isInBase))
        return std::nullopt;
    int repeatedNames = 0;
    for (const auto& [name, costs] : base.byName) {
        if (costs.count.value_or(0) < 2)
            continue;
        const auto same = changed.byName.find(name);
        if (same != changed.byName.end() && same->second.count >= costs.count)
            return std::nullopt;
        ++repeatedNames;
    }
    if (repeatedNames < 2)
        return std::nullopt;
    return Obstacle{Obstacle::Everything, Tr::tr("The new run has fewer calls of everything that repeats, so it covers "
                                                 "only part of the base's work. Mark steps in both runs.")};
}

} // namespace oplens::compare
