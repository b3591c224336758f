#include "core/analysis/analysers/derived/derived.h"
#include "core/analysis/tables/mindinsight/cluster.h"
#include "core/base/sentences.h"

#include <cmath>

namespace oplens::derived {

Table scopeFlops(const Table& scopes)
{
    const auto& of = tables::scopes;
    double all = 0;
    for (const TableRow& scope : scopes.rows())
        all += scope.has(of.parent) ? 0 : scope.real(of.flops);

    Table table(tables::scopeFlops);
    table.shareTextsOf(scopes.texts());
    for (const TableRow& scope : scopes.rows()) {
        const double flops = scope.real(of.flops);
        const double time = scope.real(of.total);
        if (flops > 0)
            table.addRow({scope[of.node], scope[of.parent], scope[of.name], scope[of.flops], 100 * flops / all,
                          time > 0 ? std::llround(std::min(flops / time * 1e9, 1e18)) : Value(), scope[of.total],
                          scope[of.path], scope[of.isOperator]});
    }
    table.setNote(sentencesOf({Tr::tr("These are the FLOPs of all recorded calls."), scopes.note()}));
    return table;
}

Table flopsTree(const Table& links)
{
    // Scopes of one name share a node of that graph. What lies in them goes under the largest.
    const auto& of = tables::flopsLinks;
    const auto flopsOf = [&](const TableRow& link) { return std::clamp(link.real(of.value) * 1e6, 0.0, 1e18); };
    std::map<std::string_view, TableRow> largestInto;
    for (const TableRow& link : links.rows()) {
        TableRow& largest = largestInto.try_emplace(link[of.target].text(), link).first->second;
        largest = flopsOf(link) > flopsOf(largest) ? link : largest;
    }
    const auto parentOf = [&](const TableRow& link) {
        const auto parent = largestInto.find(link[of.source].text());
        return parent == largestInto.end() ? Value() : parent->second.index();
    };
    double all = 0;
    for (const TableRow& link : links.rows())
        all += parentOf(link).isNull() ? flopsOf(link) : 0;

    Table table(tables::flopsTree);
    for (const TableRow& link : links.rows()) {
        if (all > 0)
            table.addRow({link.index(), parentOf(link), link[of.target], std::llround(flopsOf(link)),
                          100 * flopsOf(link) / all});
    }
    table.setNote(Tr::tr("These are the FLOPs of one step. MindSpore merges scopes of the same name."));
    return table;
}

} // namespace oplens::derived
