#include "core/analysis/compare/changes.h"

#include "core/analysis/compare/serials.h"
#include "core/analysis/compare/verdict.h"
#include "core/analysis/tables/changes.h"

#include <cmath>

namespace oplens::compare {
namespace {

/// What both runs spent on the same thing. A run that does not have it has no costs.
struct Match {
    std::string name;
    std::optional<Costs> base = {};
    std::optional<Costs> changed = {};
};

/// Names that differ only in their serial numbers keep their own rows if both runs have the same ones. Otherwise the
/// numbers have moved, and an equal one would be chance, so they share a row.
std::vector<Match> matchNames(const RunCosts& base, const RunCosts& changed)
{
    std::map<std::string, std::array<std::vector<std::string>, 2>> families;
    for (const auto& [run, side] : {std::pair(&base, 0), std::pair(&changed, 1)}) {
        for (const auto& [name, costs] : run->byName)
            families[withoutSerials(toQString(name)).toStdString()].at(side).push_back(name);
    }
    const auto sumOf = [](const RunCosts& run, const std::vector<std::string>& names) {
        std::optional<Costs> sum;
        for (const std::string& name : names)
            (sum ? *sum : sum.emplace(Costs())).add(run.byName.at(name));
        return sum;
    };
    std::vector<Match> matches;
    for (const auto& [family, names] : families) {
        const auto& [before, after] = names;
        if (before == after || before.empty() || after.empty()) {
            for (const std::string& name : before.empty() ? after : before)
                matches.push_back({name, before.empty() ? std::nullopt : sumOf(base, {name}),
                                   after.empty() ? std::nullopt : sumOf(changed, {name})});
            continue;
        }
        const std::string shared = family.find('*') == std::string::npos ? family + '*' : family;
        matches.push_back(
            {before.size() == 1 && after.size() == 1 ? after[0] : shared, sumOf(base, before), sumOf(changed, after)});
    }
    return matches;
}

/// One run's figures for a step.
struct PerStep {
    Nanos mean = 0;
    std::optional<double> count = 0;
    std::vector<double> samples = {};
};

PerStep perStep(const RunCosts& run, const std::optional<Costs>& costs, Measure measure)
{
    if (!costs)
        return {};
    const bool isOfDevice = measure == Measure::Device || (measure == Measure::Work && run.hasDeviceTime);
    const std::vector<Nanos>& times = isOfDevice ? costs->device : costs->self;
    PerStep figures;
    std::int64_t steps = 0;
    for (std::size_t sample = 0; sample < run.weights.size(); ++sample) {
        const Nanos time = sample < times.size() ? times[sample] : 0;
        figures.mean += time;
        steps += run.weights[sample];
        if (run.weights[sample] > 0)
            figures.samples.push_back(static_cast<double>(time) / static_cast<double>(run.weights[sample]));
    }
    figures.mean = divideRounded(figures.mean, std::max<std::int64_t>(steps, 1));
    figures.count = costs->count > 0 ? std::optional(static_cast<double>(*costs->count) / static_cast<double>(steps))
                                     : std::nullopt;
    return figures;
}

struct Change {
    const Match* match;
    PerStep base;
    PerStep changed;

    Nanos delta() const { return changed.mean - base.mean; }

    /// What the change in the number of calls would cost at the old speed.
    std::optional<Nanos> fromCalls() const
    {
        if (!base.count || !changed.count)
            return std::nullopt;
        return *base.count == 0 ? delta()
                                : std::llround(static_cast<double>(base.mean) * (*changed.count / *base.count - 1));
    }
};

} // namespace

Table changeTable(const RunCosts& base, const RunCosts& changed, Measure measure,
                  std::optional<double> thresholdPercent)
{
    const std::vector<Match> matches = matchNames(base, changed);
    std::vector<Change> changes;
    Nanos allBase = 0;
    Nanos allNew = 0;
    for (const Match& match : matches) {
        Change change{&match, perStep(base, match.base, measure), perStep(changed, match.changed, measure)};
        allBase += change.base.mean;
        allNew += change.changed.mean;
        const bool hasCalls = change.base.count > 0 || change.changed.count > 0;
        if (change.base.mean != 0 || change.changed.mean != 0 || (measure == Measure::Self && hasCalls))
            changes.push_back(std::move(change));
    }
    std::ranges::stable_sort(changes, std::greater(), [](const Change& change) {
        return std::pair(std::abs(change.delta()), change.base.mean);
    });

    // Small rows are many and jumpy, so a change must also matter to the whole: by a tenth of the threshold.
    const double leastOfAll = static_cast<double>(std::max(allBase, allNew)) * thresholdPercent.value_or(0) / 1000;
    Table table(tables::changes);
    for (const Change& change : changes) {
        const Nanos delta = change.delta();
        const double least =
            std::max(leastOfAll, static_cast<double>(change.base.mean) * thresholdPercent.value_or(0) / 100);
        const Verdict verdict = !change.match->base    ? Verdict::New
                              : !change.match->changed ? Verdict::Gone
                                                       : judge(change.base.samples, change.changed.samples,
                                                               static_cast<double>(delta), least);
        const auto calls = change.fromCalls();
        Value cause;
        if (calls && thresholdPercent && verdict != Verdict::Noise)
            cause =
                table.worded((delta < 0 ? -*calls : *calls) * 2 >= std::abs(delta) ? Tr::tr("calls") : Tr::tr("speed"));
        table.addRow({change.match->name, change.base.mean, change.changed.mean, delta, change.base.count,
                      change.changed.count, thresholdPercent ? table.worded(wordOf(verdict)) : Value(),
                      percentOf(delta, change.base.mean), cause, calls, calls ? delta - *calls : Value()});
    }
    return table;
}

} // namespace oplens::compare
