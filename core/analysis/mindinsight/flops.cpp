#include "core/analysis/mindinsight/flops.h"

#include "core/analysis/analysers/builtin.h"
#include "core/analysis/mindinsight/tables.h"

namespace oplens {
namespace {

std::optional<double> sumOfUnits(std::optional<double> cube, std::optional<double> vector)
{
    return cube || vector ? std::optional(cube.value_or(0) + vector.value_or(0)) : std::nullopt;
}

Table flopsScopeTable(const FlopsScopes& scopes, const Query& query)
{
    if (query.asks(tables::flopsNodes)) {
        Table table(tables::flopsNodes);
        for (const std::string& node : scopes.nodes)
            table.addRow({node});
        return table;
    }
    Table table(tables::flopsLinks);
    for (const FlopsScopes::Link& link : scopes.links)
        table.addRow({link.source, link.target, link.mflops});
    return table;
}

class Flops final : public Analyser {
public:
    Status check(const Rank& rank, const Settings& /*settings*/) const override
    {
        return rank.attachments[reports::flopsScopes].exists() ? Status() : checkHasFlops(rank);
    }

    Result<Table> run(const Context& context, const Query& query) const override
    {
        OPLENS_TRY(checkWholeRun(context.scope));
        OPLENS_LET(scopes, context.rank.attachments[reports::flopsScopes].get(context.task));
        if (!query.asks(tables::flops)) {
            OPLENS_TRY(checkHasFile(scopes != nullptr, context.rank, "flops_scope_%1.json", "aicore_metrics=0"));
            return flopsScopeTable(*scopes, query);
        }
        OPLENS_LET(summary, context.rank.attachments[reports::flops].get(context.task));
        std::vector<Value> values = flopsValues(summary ? *summary : FlopsSummary());
        values.push_back(scopes ? scopes->depth : Value());
        Table table(tables::flops);
        table.addRow(values);
        return table;
    }
};

} // namespace

Status checkHasFlops(const Rank& rank)
{
    return checkHasFile(rank.attachments[reports::flops].exists(), rank, "flops_summary_%1.json", "aicore_metrics=0");
}

std::vector<Value> flopsValues(const FlopsSummary& summary)
{
    const FlopsRecord& units = summary.byUnit;
    return {summary.count ? summary.count : sumOfUnits(units.cubeMflops, units.vectorMflops),
            summary.rate ? summary.rate : sumOfUnits(units.cubeGflops, units.vectorGflops),
            summary.utilisation,
            units.cubeMflops,
            units.cubeGflops,
            units.vectorMflops,
            units.vectorGflops};
}

void addFlops(AnalyserFactory& factory)
{
    factory
        .add({{tables::flops, tables::flopsLinks, tables::flopsNodes},
              Tr::tr("MindSpore: FLOPs of a step, in all and by scope")})
        .add<Flops>();
}

} // namespace oplens
