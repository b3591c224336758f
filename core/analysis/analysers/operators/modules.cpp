#include "core/analysis/analysers/builtin.h"
#include "core/analysis/analysers/operators/operators.h"
#include "core/analysis/analysers/operators/operatorsums.h"
#include "core/analysis/tables/operators.h"
#include "core/base/arithmetic.h"
#include "core/model/replays.h"

#include <numeric>

namespace oplens {
namespace {

/// Of one node, and once rolled up also of all below it.
struct ModuleSums {
    CallSums runs;
    PerPhase<Nanos> host{};
    PerPhase<Nanos> device{};
    std::optional<std::int64_t> flops;
    bool isUsed = false;

    static Nanos sumOf(const PerPhase<Nanos>& times) { return std::accumulate(times.begin(), times.end(), Nanos(0)); }

    void addCosts(Phase phase, Nanos onHost, Nanos onDevice, std::optional<std::int64_t> moreFlops)
    {
        host[phase] += onHost;
        device[phase] += onDevice;
        if (moreFlops)
            flops = saturatingSum(flops.value_or(0), *moreFlops);
        isUsed = true;
    }
};

std::vector<ModuleSums> sumByNode(const Context& context, const SliceScope& scope, const Places& places,
                                  const OperatorGroups& groups)
{
    const Trace& trace = context.trace();
    std::vector<ModuleSums> sums(places.tree().size());
    groups.forEachPlace([&](Places::Place place, const OperatorGroups::Group& group) {
        for (PathTree::Node node = place.node;; node = places.tree().parent(node)) {
            sums[node].addCosts(place.phase, group.self, group.device, group.flops.value());
            if (places.tree().parent(node) == 0)
                break;
        }
    });
    trace.forEachSliceAndReplay([&](SliceId slice) {
        const auto node = places.nodeRunBy(slice);
        if (!node || !scope.holds(slice))
            return;
        if (!trace.isReplayed(slice))
            sums[*node].runs.addCall(trace.duration(slice));
        // One that only passes its input on is still a part of the model.
        for (auto above = *node; above != 0 && context.scope.search.text.isEmpty(); above = places.tree().parent(above))
            sums[above].isUsed = true;
    });
    return sums;
}

/// Each row is followed by those below it, the costliest first.
Table moduleTable(const Places& places, const std::vector<ModuleSums>& sums, bool hasDevice)
{
    const PathTree& tree = places.tree();
    const auto costOf = [&](PathTree::Node node) {
        return std::pair(ModuleSums::sumOf(sums[node].device), ModuleSums::sumOf(sums[node].host));
    };
    const auto measureOf = [&](PathTree::Node node) { return hasDevice ? costOf(node).first : costOf(node).second; };
    std::vector<std::vector<PathTree::Node>> children(tree.size());
    for (PathTree::Node node = 0; node < tree.size(); ++node) {
        if (sums[node].isUsed)
            children[tree.parent(node)].push_back(node);
    }
    for (auto& siblings : children)
        std::ranges::sort(siblings, [&](auto a, auto b) { return std::pair(costOf(a), b) < std::pair(costOf(b), a); });
    std::vector<PathTree::Node> pending = std::exchange(children[0], {});
    Nanos all = 0;
    for (const PathTree::Node top : pending)
        all += measureOf(top);

    Table table(tables::modules);
    while (!pending.empty()) {
        const PathTree::Node node = pending.back();
        pending.pop_back();
        std::ranges::copy(children[node], std::back_inserter(pending));
        const ModuleSums& sum = sums[node];
        const std::string path = places.label(node);
        const auto onDevice = [hasDevice](Nanos time) { return hasDevice ? time : Value(); };
        table.addRow({node == 0 ? path : tree.name(node), path, textOrNull(tree.path(tree.parent(node))),
                      sum.runs.count > 0 ? sum.runs.count : Value(), sum.runs.count > 0 ? sum.runs.total : Value(),
                      sum.runs.shortest, sum.runs.longest, costOf(node).second, sum.host[Phase::Forward],
                      sum.host[Phase::Backward], onDevice(costOf(node).first), onDevice(sum.device[Phase::Forward]),
                      onDevice(sum.device[Phase::Backward]), sum.flops, percentOf(measureOf(node), all)});
    }
    return table;
}

/// Whether any name can tell where an operator belongs: a frame, a range, or the path of a graph's node.
bool namesPlaces(const Rank& rank)
{
    const Trace& trace = *rank.trace;
    const OpParserFactories& builtIn = OpParserFactories::builtIn();
    const auto namesModule = [&](const OpCall& call) {
        const bool mayBePath = (call.name.empty() ? call.values : call.name).find('/') != std::string_view::npos;
        return mayBePath && !builtIn.of(rank.framework).describe(call, rank.device).module.empty();
    };
    const bool hasCalls = trace.has(SliceKind::Operator) || trace.has(SliceKind::ApiCall);
    const auto namesPlace = [&](const Label& label) {
        const bool holdsCalls =
            isAnnotation(label) || label.role == SliceRole::Module || label.role == SliceRole::UserCode;
        return (holdsCalls && hasCalls && trace.has(label.kind))
            || (isOperator(label.kind) && namesModule({.name = trace.text(label.name)}));
    };
    const auto hasScope = [&](const Signature& signature) {
        return namesModule({.name = {}, .values = trace.text(signature.values)});
    };
    const auto listsPaths = [&](const auto& site) {
        return site.second.operators && std::ranges::any_of(*site.second.operators, [&](const OperatorRecord& record) {
                   return namesModule({.name = rank.aggregates.strings[record.name]});
               });
    };
    // A reader that renames slices leaves their old labels behind.
    const std::vector<Label>& labels = trace.catalogue().labels;
    std::vector<bool> isSeen(labels.size());
    const auto usesOne = [&](const auto& segment) {
        return std::ranges::any_of(segment->label, [&](LabelId label) {
            if (isSeen[label])
                return false;
            isSeen[label] = true;
            return namesPlace(labels[label]);
        });
    };
    return (std::ranges::any_of(labels, namesPlace) && std::ranges::any_of(trace.segments(), usesOne))
        || !trace.replays().launches.empty() || std::ranges::any_of(rank.aggregates.sites, listsPaths)
        || (builtIn.of(rank.framework).notation().namesNodes()
            && std::ranges::any_of(trace.catalogue().signatures, hasScope));
}

const QStringList moduleAspects{"module", "annotation", "source"};

class Modules final : public Analyser {
public:
    Status check(const Rank& rank, const Settings& /*settings*/) const override
    {
        OPLENS_TRY(checkHasOperators(rank));
        return namesPlaces(rank) ? Status() : Places::notRecorded("module", rank);
    }

    Result<Table> run(const Context& context, const Query& query) const override
    {
        OPLENS_TRY(context.parsers.rulesStatus());
        OPLENS_LET(scope, SliceScope::of(context, query));
        OPLENS_TRY(checkCallsInScope(context, scope, isOperator));
        const QStringList aspects = query.groupBy == "auto" ? moduleAspects : QStringList{query.groupBy};
        for (const QString& aspect : aspects) {
            Places places(context.trace(), aspect);
            const bool needsPlaces =
                aspect != aspects.last() || (query.groupBy != "auto" && context.scope.search.text.isEmpty());
            if (needsPlaces && OperatorCalls(context, query, scope).lacksPlaces(places, aspect))
                continue;
            OperatorGroups groups(context, places, /*splitsPhases*/ true);
            const OperatorSums sums(context, query, scope, groups);
            OPLENS_TRY(context.task.check());
            const bool hasPlaces = places.tree().size() > 1;
            if (needsPlaces && !hasPlaces)
                continue;
            Table table = moduleTable(places, sumByNode(context, scope, places, groups), sums.hasDeviceTime());
            table.setNote(hasPlaces ? sums.note() : Places::notRecorded("module", context.rank).value().message);
            return table;
        }
        return Places::notRecorded(query.groupBy, context.rank);
    }
};

} // namespace

void addModules(AnalyserFactory& factory)
{
    factory
        .add({{tables::modules},
              Tr::tr("The model as a tree, with forward, backward and device time"),
              QStringList{"auto"} + moduleAspects})
        .add<Modules>();
}

} // namespace oplens
