#include "core/analysis/compare/comparison.h"

#include "core/analysis/compare/changes.h"
#include "core/analysis/compare/codecomparison.h"
#include "core/analysis/tables/changes.h"
#include "core/base/names.h"

#include <numeric>

namespace oplens::compare {
namespace {

template <typename Content>
Result<Content> withLocation(Result<Content> result, const Side& side)
{
    const QString& location = side.profile->run().location;
    if (!result && result.error().code != ErrorCode::Cancelled && !result.error().message.contains(location))
        result.error().message = Phrase("%1: %2").arg(location, result.error().message);
    return result;
}

Table settingTable(const QMap<QString, QString>& base, const QMap<QString, QString>& changed)
{
    Table table(tables::settingChanges);
    QMap<QString, QString> all = base;
    all.insert(changed);
    for (const QString& key : all.keys()) {
        if (base.value(key) != changed.value(key))
            table.addRow({table.worded(Tr::tr(qUtf8Printable(key))), textOrNull(base.value(key).toStdString()),
                          textOrNull(changed.value(key).toStdString())});
    }
    return table;
}

bool areAlike(const MeasuredSide& base, const MeasuredSide& changed)
{
    const bool isDeviceKnown = base.device() != DeviceType::Unknown && changed.device() != DeviceType::Unknown;
    const bool isModelKnown = !base.hardware().isEmpty() && !changed.hardware().isEmpty();
    return base.framework() == changed.framework() && (!isModelKnown || base.hardware() == changed.hardware())
        && (!isDeviceKnown || covers(base.device(), changed.device()) || covers(changed.device(), base.device()));
}

/// Whether most of the new run's device time is in operators that launch work in the base too.
bool shareMostWork(const RunCosts& base, const RunCosts& changed)
{
    const auto timeOf = [](const Costs& costs) {
        return std::accumulate(costs.device.begin(), costs.device.end(), Nanos(0));
    };
    Nanos balance = 0;
    for (const auto& [name, costs] : changed.byName) {
        const auto same = base.byName.find(name);
        balance += same != base.byName.end() && timeOf(same->second) > 0 ? timeOf(costs) : -timeOf(costs);
    }
    return balance >= 0;
}

struct GroupedCosts {
    QString grouping;
    RunCosts base;
    RunCosts changed;
};

/// Takes the first grouping that suits both runs, and notes why if that is not the usual one.
Result<GroupedCosts> costsByDefault(const MeasuredSide& base, const MeasuredSide& changed,
                                    const std::function<Result<GroupedCosts>(const QString&)>& costsBy,
                                    Comparison& comparison)
{
    const bool isAlike = areAlike(base, changed);
    auto costs = costsBy(isAlike ? "name" : "class");
    // A profile may hold steps and nothing else. Their phases can still be compared.
    if (!costs && costs.error().code == ErrorCode::MissingData && comparison.steps.chosen) {
        comparison.notes << Tr::tr("Phases are compared in place of operators. %1").arg(costs.error().message);
        return costsBy("phase");
    }
    OPLENS_TRY(costs);
    if (base.serves() && changed.serves() && (!isAlike || !shareMostWork(costs->base, costs->changed))) {
        if (auto parts = costsBy("layer_part")) {
            comparison.notes << Tr::tr(
                "The servers differ in engine or device, so the parts of their layers are compared.");
            return parts;
        }
    }
    if (isAlike && costs->base.hasDeviceTime && costs->changed.hasDeviceTime
        && !(costs->base.hasOperators() && costs->changed.hasOperators())) {
        comparison.notes << Tr::tr("At least one run has no operators, so kernels are compared.");
        return costsBy("kernel");
    }
    return costs;
}

} // namespace

QStringList Comparison::groupings()
{
    return {"name", "type", "class", "kernel", "kernel_class", "module", "annotation", "phase", "layer", "layer_part"};
}

QStringList Comparison::tableNames()
{
    return tableNamesOf(
        {tables::changes, tables::deviceChanges, tables::codeChanges, tables::stepChanges, tables::settingChanges});
}

Status Comparison::check(const Query& query)
{
    if (!query.groupBy.isEmpty() && query.groupBy != "operator" && !groupings().contains(query.groupBy))
        return unknownName(Tr::tr("A comparison cannot be grouped by \"%1\".").arg(query.groupBy), query.groupBy,
                           groupings());
    if (!query.table.isEmpty() && !tableNames().contains(query.table))
        return unknownName(Tr::tr("A comparison has no table \"%1\".").arg(query.table), query.table, tableNames());
    for (const Filter& filter : query.within) {
        if ((filter.column != "kind" && filter.column != "network") || filter.test == Filter::Above
            || filter.test == Filter::Below)
            return fail(
                ErrorCode::WrongCall,
                Tr::tr("A comparison can be narrowed only to a kind of step or a network, as in kind=prefill."));
    }
    return {};
}

Result<Comparison> Comparison::of(const AnalyserFactory& analysers, const Side& base, const Side& changed,
                                  const Query& query, Task& task, std::optional<double> limitPercent)
{
    OPLENS_TRY(check(query));
    OPLENS_LET(before, withLocation(MeasuredSide::of(analysers, base, task), base));
    OPLENS_LET(after, withLocation(MeasuredSide::of(analysers, changed, task), changed));
    // A whole step is steadier than any of its parts.
    const double threshold = changed.settings.number("compare.threshold_percent");
    OPLENS_LET(steps,
               StepComparison::of(before, after, query, std::min(threshold / 5, limitPercent.value_or(threshold))));
    Comparison result;
    result.steps = std::move(steps);
    if (const auto& kinds = result.steps.chosen) {
        before.chooseSteps(kinds->first);
        after.chooseSteps(kinds->second);
    } else {
        result.notes << Tr::tr("At least one run has no steps, so the figures are those of the whole recordings.");
    }
    if (const StepKind& kind = result.steps.typical().kind; kind.batch && kind.batch->isOneSize())
        result.notes << Tr::tr("Operators are compared only in %1 steps of %2.")
                            .arg(labelOf(kind), tokensInWords(kind.batch->least));
    else if (kind != StepKind())
        result.notes << Tr::tr("Operators are compared only in \"%1\" steps.").arg(labelOf(kind));

    result.settings = std::make_shared<const Table>(settingTable(before.facts(), after.facts()));
    result.warnings = before.warnings();
    result.warnings.add(after.warnings());

    const auto costsBy = [&](const QString& grouping) -> Result<GroupedCosts> {
        OPLENS_LET(ofBase, withLocation(before.costs(grouping, task), base));
        OPLENS_LET(ofNew, withLocation(after.costs(grouping, task), changed));
        return GroupedCosts{grouping, std::move(ofBase), std::move(ofNew)};
    };
    OPLENS_LET(costs, query.groupBy.isEmpty() ? costsByDefault(before, after, costsBy, result)
                                              : costsBy(query.groupBy == "operator" ? "name" : query.groupBy));
    result.grouping = costs.grouping;
    const bool comparesWork = !areAlike(before, after) && result.grouping == "class";
    if (comparesWork)
        result.notes << Tr::tr("The runs differ in framework or device, so operator classes are compared. Device time "
                               "is used for a run that has it.");
    if (costs.base.includesWarmUp || costs.changed.includesWarmUp)
        result.notes << Tr::tr("Operators come from totals of the whole recording, which include any warm-up.");
    if (result.steps.areWhole && result.steps.verdict() == Verdict::Faster && result.grouping != "phase") {
        if (const auto obstacle = obstacleOfShorterRecording(costs.base, costs.changed))
            result.steps.obstacles.push_back(*obstacle);
    }
    const auto judgedAbove = result.steps.isBarred(Obstacle::Everything) ? std::nullopt : std::optional(threshold);
    const auto tableOf = [&](Measure measure) {
        return std::make_shared<const Table>(changeTable(costs.base, costs.changed, measure, judgedAbove));
    };
    const bool isReplayed = (before.replaysGraphs() || after.replaysGraphs()) && result.grouping != "phase";
    if (isReplayed && !groupsKernels(result.grouping) && !groupsLayers(result.grouping))
        result.notes << Tr::tr("Operators in a graph take no time on the host, so their device time is compared.");
    const bool isOfWork = isReplayed || comparesWork;
    result.changes = tableOf(isOfWork ? Measure::Work : Measure::Self);
    const auto hasHostTime = [](const auto& entry) {
        return entry.first != unattributedName && entry.second.self != entry.second.device;
    };
    result.isOfHost = !isOfWork && std::ranges::any_of(costs.changed.byName, hasHostTime);
    if (costs.base.hasDeviceTime && costs.changed.hasDeviceTime)
        result.deviceChanges = tableOf(Measure::Device);
    OPLENS_LET(code, CodeComparison::of(before, after, judgedAbove, task));
    result.codeChanges = code.table;
    if (const QString sentence = code.growthIn(result.steps); !sentence.isEmpty())
        result.notes.prepend(sentence);
    return result;
}

Result<Answer> Comparison::answer(const Query& query) const
{
    OPLENS_TRY(check(query));
    if (query.asks(tables::deviceChanges) && !deviceChanges)
        return missingData(Tr::tr("At least one of these runs has no device work."));
    if (query.asks(tables::codeChanges) && !codeChanges)
        return missingData(Tr::tr("Both runs need steps, and Python stacks or annotations."));
    const TablePtr table = query.asks(tables::deviceChanges)  ? deviceChanges
                         : query.asks(tables::codeChanges)    ? codeChanges
                         : query.asks(tables::settingChanges) ? settings
                         : query.asks(tables::stepChanges)    ? std::make_shared<const Table>(steps.table())
                                                              : changes;
    OPLENS_LET(selection, selectRows(*table, query));
    return Answer{table, std::move(selection), warnings};
}

} // namespace oplens::compare
