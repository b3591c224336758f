#include "core/analysis/analysers/derived/derived.h"

#include "core/analysis/analysers/builtin.h"
#include "core/analysis/tables/mindinsight/cluster.h"

#include <numeric>

namespace oplens {

void addDerivedTables(AnalyserFactory& factory)
{
    using namespace derived;
    const auto add = [&factory](const DeclaredTable& table, const TableName& source, auto make) {
        factory.derive(table, source, [make](const Table& rows, const Settings&) { return make(rows); });
    };
    factory.derive(tables::stepSummary, tables::stepTrace, [](const Table& steps, const Settings& settings) {
        std::vector<std::size_t> rows(steps.rowCount());
        std::iota(rows.begin(), rows.end(), 0);
        return stepSummary(steps, rows, settings);
    });
    add(tables::deviceTotal, tables::deviceTime, deviceTotal);
    add(tables::callMeans, tables::operators, callMeans);
    add(tables::scopeFlops, tables::scopes, scopeFlops);
    add(tables::flopsTree, tables::flopsLinks, flopsTree);
    for (const tables::ShapeTables& of : tables::shapeTables) {
        add(of.tree, of.calls, [&of](const Table& calls) { return ShapeSums(calls, of).tree; });
        add(of.byStep, of.calls, [&of](const Table& calls) { return ShapeSums(calls, of).byStep; });
        add(of.byShape, of.calls, [&of](const Table& calls) { return ShapeSums(calls, of).byShape; });
    }
}

} // namespace oplens
