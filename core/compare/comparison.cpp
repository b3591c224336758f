#include "core/compare/comparison.h"

#include "core/analysers/support/columns.h"
#include "core/base/names.h"
#include "core/base/units.h"
#include "core/compare/changes.h"

namespace oplens::compare {
namespace {

template <typename Content>
Result<Content> withLocation(Result<Content> result, const Side& side)
{
    const QString& location = side.profile->run().location;
    if (!result && result.error().code != ErrorCode::Cancelled && !result.error().message.contains(location))
        result.error().message.prepend(location + ": ");
    return result;
}

/// A serving run mixes prefill and decode, which differ too much to share a median. Empty if there is no such mix.
Result<std::optional<std::string>> kindToCompare(const MeasuredSide& base, const MeasuredSide& changed,
                                                 const Query& query)
{
    std::map<std::string, std::pair<std::int64_t, std::int64_t>> counts;
    for (const auto& step : base.steps())
        ++counts[step.kind].first;
    for (const auto& step : changed.steps())
        ++counts[step.kind].second;
    std::optional<std::string> commonest;
    std::int64_t most = 0;
    for (const auto& [kind, count] : counts) {
        if (const std::int64_t shared = std::min(count.first, count.second);
            shared > most && query.isWithin(u"kind", kind))
            std::tie(commonest, most) = std::pair(kind, shared);
    }
    if (!commonest && !query.within.empty())
        return missingData(Tr::tr("These runs do not both have steps of that kind."));
    return counts.size() > 1 ? commonest : std::nullopt;
}

StepChange stepChangeOf(const MeasuredSide& base, const MeasuredSide& changed, double thresholdPercent)
{
    const std::vector<Nanos> before = base.times();
    const std::vector<Nanos> after = changed.times();
    StepChange change{median(before), median(after), base.chosenStepCount(), changed.chosenStepCount()};
    if (!change.delta())
        return change;
    // A whole step is steadier than any of its parts.
    change.verdict =
        judge({before.begin(), before.end()}, {after.begin(), after.end()}, static_cast<double>(*change.delta()),
              static_cast<double>(*change.base) * thresholdPercent / 500);
    return change;
}

Table settingTable(const QMap<QString, QString>& base, const QMap<QString, QString>& changed)
{
    Table table({columns::name(), {"base", Quantity::Text, Tr::tr("Base")}, {"new", Quantity::Text, Tr::tr("New")}});
    QMap<QString, QString> all = base;
    all.insert(changed);
    for (const QString& key : all.keys()) {
        if (base.value(key) != changed.value(key))
            table.addRow({key.toStdString(), textOrNull(base.value(key).toStdString()),
                          textOrNull(changed.value(key).toStdString())});
    }
    return table;
}

Table stepChangeTable(const StepChange& step)
{
    const QString what = Tr::tr("The median step time, or without steps the recorded time.");
    Table table({columns::name(),
                 {"base_ns", Quantity::Duration, Tr::tr("Base"), what},
                 {"new_ns", Quantity::Duration, Tr::tr("New"), what},
                 {"delta_ns", Quantity::Duration, Tr::tr("Change")},
                 {"base_count", Quantity::Count, Tr::tr("Base steps")},
                 {"new_count", Quantity::Count, Tr::tr("New steps")},
                 {"verdict", Quantity::Text, Tr::tr("Verdict")},
                 {"delta_percent", Quantity::Percent, Tr::tr("Change (%)")}});
    table.addRow({std::string_view(step.baseSteps > 0 ? "step" : "run"), step.base, step.changed, step.delta(),
                  step.baseSteps, step.newSteps, step.delta() ? nameOf(step.verdict) : Value(), step.percent()});
    return table;
}

bool areAlike(const MeasuredSide& base, const MeasuredSide& changed)
{
    const bool isDeviceKnown = base.device() != DeviceType::Unknown && changed.device() != DeviceType::Unknown;
    const bool isModelKnown = !base.hardware().isEmpty() && !changed.hardware().isEmpty();
    return base.framework() == changed.framework() && (!isModelKnown || base.hardware() == changed.hardware())
        && (!isDeviceKnown || covers(base.device(), changed.device()) || covers(changed.device(), base.device()));
}

} // namespace

QString StepChange::sentence() const
{
    const QString what = baseSteps > 0 ? Tr::tr("The median step") : Tr::tr("The recording");
    if (!base && !changed)
        return Tr::tr("Neither run has a step time to compare.");
    if (!delta())
        return base ? Tr::tr("The new run has no step time to compare.")
                    : Tr::tr("The base has no step time to compare.");
    if (changed == base)
        return Tr::tr("No change: %1 takes %2 in both runs.").arg(what.toLower(), formatDuration(*base));
    const QString judgement = verdict == Verdict::Slower ? Tr::tr("Slower")
                            : verdict == Verdict::Faster ? Tr::tr("Faster")
                                                         : Tr::tr("Within the noise");
    return Tr::tr("%1: %2 went from %3 to %4 (%5%6).")
        .arg(judgement, what.toLower(), formatDuration(*base), formatDuration(*changed), changed > base ? "+" : "",
             percent() ? formatPercent(*percent()) : formatDuration(*changed));
}

QStringList Comparison::groupings()
{
    return {"name", "type", "class", "kernel", "kernel_class", "module", "annotation", "phase"};
}

QStringList Comparison::tableNames()
{
    return {"changes", "device", "step", "settings"};
}

Status Comparison::check(const Query& query)
{
    if (!query.groupBy.isEmpty() && query.groupBy != "operator" && !groupings().contains(query.groupBy))
        return unknownName(Tr::tr("A comparison cannot be grouped by \"%1\".").arg(query.groupBy), query.groupBy,
                           groupings());
    if (!query.table.isEmpty() && !tableNames().contains(query.table))
        return unknownName(Tr::tr("A comparison has no table \"%1\".").arg(query.table), query.table, tableNames());
    for (const Filter& filter : query.within) {
        if (filter.column != "kind" || filter.test == Filter::Above || filter.test == Filter::Below)
            return fail(ErrorCode::WrongCall,
                        Tr::tr("A comparison can be narrowed only to a kind of step, as in kind=prefill."));
    }
    return {};
}

Result<Comparison> Comparison::of(const AnalyserFactory& analysers, const Side& base, const Side& changed,
                                  const Query& query, Task& task)
{
    OPLENS_TRY(check(query));
    OPLENS_LET(before, withLocation(MeasuredSide::of(analysers, base, task), base));
    OPLENS_LET(after, withLocation(MeasuredSide::of(analysers, changed, task), changed));
    Comparison result;
    OPLENS_LET(kind, kindToCompare(before, after, query));
    if (!before.steps().empty() && !after.steps().empty()) {
        before.chooseSteps(kind);
        after.chooseSteps(kind);
    } else {
        result.notes << Tr::tr("At least one run marks no steps, so the figures are those of the whole recordings.");
    }
    if (kind)
        result.notes << Tr::tr("Only steps of the kind \"%1\" are compared.").arg(toQString(*kind));

    const bool isAlike = areAlike(before, after);
    result.grouping = query.groupBy == "operator" ? "name"
                    : !query.groupBy.isEmpty()    ? query.groupBy
                    : isAlike                     ? "name"
                                                  : "class";
    const bool comparesWork = !isAlike && result.grouping == "class";
    if (comparesWork)
        result.notes << Tr::tr(
            "The runs differ in framework or device, so classes of operators are compared: by device time "
            "where a run has any.");
    const auto threshold = changed.settings.number("compare.threshold_percent");
    result.step = stepChangeOf(before, after, threshold);
    result.settings = std::make_shared<const Table>(settingTable(before.facts(), after.facts()));
    result.warnings = before.warnings();
    result.warnings.add(after.warnings());

    // A profile may hold steps and nothing else. Their phases can still be compared.
    auto baseCosts = withLocation(before.costs(result.grouping, task), base);
    auto newCosts = baseCosts ? withLocation(after.costs(result.grouping, task), changed) : baseCosts;
    if (!newCosts && newCosts.error().code == ErrorCode::MissingData && query.groupBy.isEmpty()
        && result.step.baseSteps > 0) {
        result.notes << Tr::tr("Phases are compared in place of operators. %1").arg(newCosts.error().message);
        result.grouping = "phase";
        baseCosts = before.costs(result.grouping, task);
        newCosts = after.costs(result.grouping, task);
    }
    if (baseCosts && newCosts && query.groupBy.isEmpty() && result.grouping == "name" && baseCosts->hasDeviceTime
        && newCosts->hasDeviceTime && !(baseCosts->hasOperators() && newCosts->hasOperators())) {
        result.notes << Tr::tr("At least one run has no operators, so kernels are compared.");
        result.grouping = "kernel";
        baseCosts = before.costs(result.grouping, task);
        newCosts = after.costs(result.grouping, task);
    }
    OPLENS_TRY(baseCosts);
    OPLENS_TRY(newCosts);
    if (baseCosts->includesWarmUp || newCosts->includesWarmUp)
        result.notes << Tr::tr("Operators come from totals of the whole recording, which include any warm-up.");
    const auto tableOf = [&](Measure measure) {
        return std::make_shared<const Table>(changeTable(*baseCosts, *newCosts, measure, threshold));
    };
    result.changes = tableOf(comparesWork && result.grouping == "class" ? Measure::Work : Measure::Self);
    const auto hasHostTime = [](const auto& entry) {
        return entry.first != unattributedName && entry.second.self != entry.second.device;
    };
    result.isOfHost =
        !(comparesWork && result.grouping == "class") && std::ranges::any_of(newCosts->byName, hasHostTime);
    if (baseCosts->hasDeviceTime && newCosts->hasDeviceTime)
        result.deviceChanges = tableOf(Measure::Device);
    return result;
}

Result<Answer> Comparison::answer(const Query& query) const
{
    OPLENS_TRY(check(query));
    if (query.table == "device" && !deviceChanges)
        return missingData(Tr::tr("These runs do not both have device work."));
    const TablePtr table = query.table == "device"   ? deviceChanges
                         : query.table == "settings" ? settings
                         : query.table == "step"     ? std::make_shared<const Table>(stepChangeTable(step))
                                                     : changes;
    OPLENS_LET(selection, selectRows(*table, query));
    return Answer{table, std::move(selection), warnings};
}

} // namespace oplens::compare
