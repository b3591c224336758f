#include "core/analysis/cluster/collectives.h"

#include "core/analysis/cluster/collectivefacts.h"
#include "core/analysis/cluster/gloogroups.h"
#include "core/analysis/engine/slicescope.h"
#include "core/analysis/tables/cluster.h"
#include "core/model/digest.h"

namespace oplens::cluster {
namespace {

bool hasRecordedCollectives(const Rank& rank)
{
    return rank.aggregates.steps && !rank.aggregates.steps->collectives.empty();
}

/// MindSpore's step table names each collective after its node in the graph, which is alike on all ranks that run it.
void addRecordedCollectives(const Context& context, const SliceScope& scope, Table& table)
{
    const StepRecords& records = *context.rank.aggregates.steps;
    std::vector<std::pair<std::string, std::string_view>> names;
    names.reserve(records.collectives.size());
    for (const StepRecords::CollectiveName& collective : records.collectives)
        names.emplace_back(collective.name.toStdString(), nameOf(collectiveKindOf(collective.name)));
    for (const StepRecord& step : records.steps) {
        for (const auto& [column, time] : step.collectives) {
            const auto& [name, kind] = names[column];
            if (context.scope.holdsStep(step.number, time) && scope.holdsName(name))
                table.addRow({kind.empty() ? std::string_view(name) : kind,
                              step.number,
                              time.begin,
                              time.length(),
                              {},
                              {},
                              {},
                              name + '@' + std::to_string(step.number),
                              name,
                              {}});
        }
    }
}

class Collectives final : public Analyser {
public:
    Status check(const Rank& rank, const Settings& /*settings*/) const override { return checkHasCollectives(rank); }

    Result<Table> run(const Context& context, const Query& query) const override
    {
        OPLENS_LET(scope, SliceScope::of(context, query));
        Table table(tables::collectives);
        if (hasRecordedCollectives(context.rank)) {
            addRecordedCollectives(context, scope, table);
            return table;
        }
        const Trace& trace = context.trace();
        OPLENS_LET(all, collectiveFactsOf(trace, context.task));
        const auto glooGroups = glooGroupsOfThreads(context.rank, *all);
        for (const CollectiveFacts& facts : *all) {
            const SliceId slice = facts.slice;
            if (!scope.holds(slice) || !scope.holdsName(trace.name(slice)))
                continue;
            const auto ofThread = glooGroups.find(trace.track(slice));
            const HostGroup* gloo = ofThread == glooGroups.end() ? nullptr : &ofThread->second;
            table.addRow({facts.kind == CollectiveKind::Unknown ? trace.name(slice) : nameOf(facts.kind),
                          scope.stepOf(slice), trace.start(slice), trace.duration(slice), facts.bytes,
                          textOrNull(gloo ? gloo->name : facts.group), gloo ? gloo->size : facts.groupSize,
                          textOrNull(facts.identity), trace.name(slice), slice});
        }
        return table;
    }
};

} // namespace

bool isCollective(const Trace& trace, const Label& label)
{
    const bool isOnHost = label.kind == SliceKind::Annotation || label.kind == SliceKind::Operator;
    return label.kind == SliceKind::Collective
        || (isOnHost && trace.vocabulary().is(Term::HostCollective, trace.text(label.name)));
}

Status checkHasCollectives(const Rank& rank)
{
    if (rank.digest)
        return rank.digest->check("collectives");
    const Trace& trace = *rank.trace;
    const auto isOfHost = [&trace](const Label& label) {
        return label.kind != SliceKind::Collective && isCollective(trace, label);
    };
    if (hasRecordedCollectives(rank) || trace.has(SliceKind::Collective)
        || std::ranges::any_of(trace.catalogue().labels, isOfHost))
        return {};
    return missingData(Missing::Collectives, rank);
}

void addCollectives(AnalyserFactory& factory)
{
    factory.add({{tables::collectives}, Tr::tr("Each collective of one rank, with its group and size")})
        .add<Collectives>();
}

} // namespace oplens::cluster
