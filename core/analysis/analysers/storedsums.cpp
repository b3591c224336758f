#include "core/analysis/analysers/storedsums.h"

#include "core/analysis/engine/callsums.h"
#include "core/analysis/tables/operators.h"
#include "core/model/digest.h"

namespace oplens {
namespace {

struct SumsInSteps : CallSums {
    KnownSum flops;
};

std::map<std::string_view, SumsInSteps> sumsInSteps(const Table& byStep, StepRange steps, const Field& label,
                                                    bool areMixed)
{
    const auto& of = tables::stepSums;
    std::map<std::string_view, SumsInSteps> byName;
    for (const TableRow& row : byStep.rows()) {
        if (!row.has(of.step) || !steps.contains(row.integer(of.step)))
            continue;
        SumsInSteps& sums = byName[row[row.has(label) ? label : of.name].text()];
        sums.add({row.integer(of.count), row.integer(of.total), row.integer(of.self), row.integer(of.device),
                  row[of.shortest].integer(), row[of.longest].integer()});
        if (row.has(of.flops) || row.integer(of.count) > 0)
            sums.flops.add(row[of.flops].integer(), 1, areMixed);
    }
    return byName;
}

/// A row keeps its texts. Figures that the steps' sums do not give are null.
Table withSums(const Table& whole, const std::map<std::string_view, SumsInSteps>& byName)
{
    const auto& of = tables::operators;
    std::vector<TableRow> rows = whole.rows();
    std::erase_if(rows, [&](const TableRow& row) { return !byName.contains(row[of.name].text()); });
    std::ranges::stable_sort(rows, std::greater(), [&](const TableRow& row) {
        const CallSums& sums = byName.at(row[of.name].text());
        return std::pair(sums.device, sums.self);
    });
    Table table(whole.columns());
    table.setNote(whole.note());
    for (const TableRow& row : rows) {
        std::vector<Value> texts(whole.columns().size());
        for (std::size_t column = 0; column < texts.size(); ++column)
            texts[column] = textOrNull(whole.at(row.index(), column).text());
        table.addRow(texts);
        const SumsInSteps& sums = byName.at(row[of.name].text());
        const auto ifKnown = [&row](const Field& field, Nanos sum) { return row.has(field) ? sum : Value(); };
        for (const auto& [field, value] :
             std::initializer_list<std::pair<Field, Value>>{{of.count, ifKnown(of.count, sums.count)},
                                                            {of.total, ifKnown(of.total, sums.total)},
                                                            {of.self, ifKnown(of.self, sums.self)},
                                                            {of.device, ifKnown(of.device, sums.device)},
                                                            {of.mean, sums.mean()},
                                                            {of.shortest, sums.shortest},
                                                            {of.longest, sums.longest},
                                                            {of.flops, sums.flops.value()}})
            table.set(table.rowCount() - 1, field, value);
    }
    return table;
}

} // namespace

Result<Table> narrowedSums(const Context& context, const Query& query, Table whole, bool isOfKernels)
{
    if (const auto& steps = context.scope.steps) {
        const auto& of = tables::stepSums;
        const QString& grouping = query.groupBy;
        const bool isByType = grouping == "type";
        const auto byStep = context.rank.digest->table(of.analyser,
                                                       isOfKernels ? "kernel"
                                                       : isByType  ? "name"
                                                                   : grouping,
                                                       {});
        if (!byStep && byStep.error().code != ErrorCode::BadInput)
            return needsTrace(Tr::tr("to steps when it is grouped by %1").arg(grouping));
        OPLENS_TRY(byStep);
        const Field& label = isByType ? of.type : isOfKernels && grouping == "class" ? of.kernelClass : of.name;
        whole = withSums(whole, sumsInSteps(*byStep, *steps, label, !isByType && grouping != "name"));
    }
    return rowsOfNames(context, query, std::move(whole));
}

} // namespace oplens
