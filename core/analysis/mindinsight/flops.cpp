#include "core/analysis/mindinsight/flops.h"

#include "core/analysis/analysers/builtin.h"
#include "core/analysis/mindinsight/tables.h"

namespace oplens {
namespace {

std::optional<double> sumOfUnits(std::optional<double> cube, std::optional<double> vector)
{
    return cube || vector ? std::optional(cube.value_or(0) + vector.value_or(0)) : std::nullopt;
}

Table flopsScopeTable(const FlopsScopes& scopes, const QString& name)
{
    if (name == "nodes") {
        Table table({{"name", Quantity::Text, Tr::tr("Scope")}});
        for (const std::string& node : scopes.nodes)
            table.addRow({node});
        return table;
    }
    Table table({{"source", Quantity::Text, Tr::tr("Scope")},
                 {"target", Quantity::Text, Tr::tr("Inner scope")},
                 {"value", Quantity::Real, Tr::tr("MFLOPs"), Tr::tr("Millions of operations in the inner scope.")}});
    for (const FlopsScopes::Link& link : scopes.links)
        table.addRow({link.source, link.target, link.mflops});
    return table;
}

class Flops final : public Analyser {
public:
    Status check(const Rank& rank, const Settings& /*settings*/) const override
    {
        return rank.reports.flopsScopes.exists() ? Status() : checkHasFlops(rank);
    }

    Result<Table> run(const Context& context, const Query& query) const override
    {
        OPLENS_TRY(checkWholeRun(context.scope));
        OPLENS_LET(scopes, context.rank.reports.flopsScopes.get(context.task));
        if (query.table != "summary") {
            OPLENS_TRY(checkHasFile(scopes != nullptr, context.rank, "flops_scope_%1.json", "aicore_metrics=0"));
            return flopsScopeTable(*scopes, query.table);
        }
        OPLENS_LET(summary, context.rank.reports.flops.get(context.task));
        std::vector<Column> all = flopsColumns();
        all.push_back({"max_scope_num", Quantity::Count, Tr::tr("Scope depth")});
        std::vector<Value> values = flopsValues(summary ? *summary : FlopsSummary());
        values.push_back(scopes ? scopes->depth : Value());
        Table table(all);
        table.addRow(values);
        return table;
    }
};

} // namespace

Status checkHasFlops(const Rank& rank)
{
    return checkHasFile(rank.reports.flops.exists(), rank, "flops_summary_%1.json", "aicore_metrics=0");
}

std::vector<Column> flopsColumns()
{
    return {{"FLOPs", Quantity::Real, Tr::tr("MFLOPs"), Tr::tr("Millions of floating-point operations in a step.")},
            {"FLOPS", Quantity::Real, Tr::tr("GFLOP/s"), Tr::tr("Billions of floating-point operations a second.")},
            {"FLOPS_Utilization", Quantity::Percent, Tr::tr("Utilisation"), Tr::tr("Of the device's peak rate.")},
            {"cube_FLOPs", Quantity::Real, Tr::tr("Cube MFLOPs")},
            {"cube_FLOPS", Quantity::Real, Tr::tr("Cube GFLOP/s")},
            {"vec_FLOPs", Quantity::Real, Tr::tr("Vector MFLOPs")},
            {"vec_FLOPS", Quantity::Real, Tr::tr("Vector GFLOP/s")}};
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
    factory.add({"flops", Tr::tr("MindSpore: FLOPs of a step, in all and by scope"), {}, {"summary", "links", "nodes"}})
        .add<Flops>();
}

} // namespace oplens
