#include "core/analysis/analysers/operators/operators.h"

#include "core/analysis/analysers/builtin.h"
#include "core/analysis/analysers/operators/operatorsums.h"
#include "core/analysis/analysers/storedsums.h"
#include "core/analysis/tables/operators.h"

namespace oplens {
namespace {

class Operators final : public Analyser {
public:
    Status check(const Rank& rank, const Settings& /*settings*/) const override { return checkHasOperators(rank); }

    Result<Table> run(const Context& context, const Query& query) const override
    {
        return operatorTable(context, query);
    }
};

Result<Table> operatorsOfDigest(const Context& context, const Query& query, Table stored)
{
    OPLENS_LET(table, narrowedSums(context, query, std::move(stored), /*isOfKernels*/ false));
    OperatorGroups::setShares(table);
    if (context.scope.steps)
        table.setNote(Tr::tr("A digest has percentiles and some other figures for the whole run only."));
    return std::move(table);
}

} // namespace

Status checkHasOperators(const Rank& rank)
{
    OPLENS_TRY(rank.aggregates.checkOperatorsReadable());
    if (rank.trace->hasOperators() || rank.trace->hasDeviceWork() || rank.aggregates.listsOperators())
        return {};
    return missingData(Missing::Operators, rank);
}

Result<Table> operatorTable(const Context& context, const Query& query)
{
    OPLENS_TRY(context.parsers.rulesStatus());
    OPLENS_LET(scope, SliceScope::of(context, query));
    OPLENS_TRY(checkCallsInScope(context, scope, isOperator));
    if (query.groupBy == "provider" && !context.rank.traits().namesProviders)
        return missingData(Missing::Providers, context.rank);

    std::optional<Places> places;
    if (Places::aspects.contains(query.groupBy))
        places.emplace(context.trace(), query.groupBy);
    const bool isOfAll = context.scope.isWholeRun() && context.scope.search.text.isEmpty() && query.within.empty();
    if (places && isOfAll && OperatorCalls(context, query, scope).lacksPlaces(*places, query.groupBy))
        return Places::notRecorded(query.groupBy, context.rank);
    OperatorGroups groups =
        places ? OperatorGroups(context, *places, /*splitsPhases*/ false) : OperatorGroups(context, query.groupBy);
    const OperatorSums sums(context, query, scope, groups);
    OPLENS_TRY(context.task.check());
    if (places && places->tree().size() == 1 && !groups.isEmpty())
        return Places::notRecorded(query.groupBy, context.rank);
    if (query.groupBy == "shape" && !groups.isEmpty() && !groups.hasShapes())
        return missingData(Missing::Shapes, context.rank);
    OPLENS_LET(table, groups.table(query, sums.hasDeviceTime(), context.task));
    table.setNote(sums.note());
    return std::move(table);
}

void addOperators(AnalyserFactory& factory)
{
    factory
        .add({.declared = {tables::operators},
              .description = Tr::tr("Framework operators with their host and device time"),
              .groupings =
                  QStringList{"name", "type", "class", "shape"} + Places::aspects + QStringList{"provider", "side"},
              .callProperties = OperatorCalls::properties,
              .onDigests = operatorsOfDigest})
        .add<Operators>();
}

} // namespace oplens
