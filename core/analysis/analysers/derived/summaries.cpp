#include "core/analysis/analysers/derived/derived.h"
#include "core/analysis/time/steptable.h"
#include "core/base/arithmetic.h"
#include "core/base/decimal.h"
#include "core/base/statistics.h"

#include <cmath>

namespace oplens::derived {

Table stepSummary(const Table& steps, const std::vector<std::size_t>& rows, const Settings& settings)
{
    const auto& of = tables::stepTrace;
    std::map<std::pair<std::string_view, std::string_view>, std::vector<std::size_t>> byKind;
    for (const std::size_t row : rows)
        byKind[{steps.at(row, of.kind).text(), steps.at(row, of.network).text()}].push_back(row);
    const std::vector<std::size_t> typical = steptable::typicalRows(steps, rows);
    const double batchSize = settings.number("batch_size");

    Table table(tables::stepSummary);
    for (const auto& [kind, all] : byKind) {
        std::int64_t outliers = 0;
        Nanos span = 0;
        Nanos counted = 0;
        Nanos warmUp = 0;
        for (const std::size_t row : all) {
            const TableRow step = steps[row];
            outliers += step.flag(of.outlier) ? 1 : 0;
            span = saturatingSum(span, saturatingSum(step.integer(of.pace), step.integer(of.gap)));
            counted = saturatingSum(counted, step.integer(of.period));
            warmUp = saturatingSum(warmUp, step.flag(of.warmUp) ? step.integer(of.period) : 0);
        }
        const std::vector<std::size_t> usual = steptable::typicalRows(steps, all);
        std::vector<Nanos> periods = steptable::periodsOf(steps, usual);
        const Nanos period = *median(periods);
        const double rate = period > 0 ? 1e9 * steps[all[0]].real(of.iterations) / static_cast<double>(period) : NAN;
        table.addRow({textOrNull(kind.first), textOrNull(kind.second), usual == typical, usual.size(), period,
                      percentile(periods, 5), percentile(periods, 95), rate, batchSize > 0 ? rate * batchSize : Value(),
                      outliers, span, warmUp, saturatingSum(span, -counted)});
    }
    table.setNote(steps.note());
    return table;
}

Table deviceTotal(const Table& deviceTime)
{
    const auto& of = tables::deviceTime;
    const Nanos span = sumOf(deviceTime, of.span);
    const Nanos idle = sumOf(deviceTime, of.idle);
    const Nanos exposed = sumOf(deviceTime, of.communication);
    const Nanos hidden = sumOf(deviceTime, of.overlap);
    Table table(tables::deviceTotal);
    if (const auto count = static_cast<std::int64_t>(deviceTime.rowCount()))
        table.addRow({count, divideRounded(span, count), idle, percentOf(sumOf(deviceTime, of.compute), span),
                      percentOf(exposed, span), percentOf(sumOf(deviceTime, of.memory), span), percentOf(idle, span),
                      percentOf(hidden, saturatingSum(hidden, exposed)), percentOf(span - idle, span)});
    table.setNote(deviceTime.note());
    return table;
}

std::int64_t sumOf(const Table& table, const Field& field)
{
    std::int64_t sum = 0;
    for (const TableRow& row : table.rows())
        sum = saturatingSum(sum, row.integer(field));
    return sum;
}

std::int64_t perCall(const TableRow& group, const Field& sum)
{
    return divideRounded(group.integer(sum), std::max<std::int64_t>(group.integer(columns::count), 1));
}

std::optional<double> flopsPerByte(const TableRow& group)
{
    const double flops = group.real(tables::operators.flops);
    const double bytes = group.real(tables::operators.bytes);
    return flops > 0 && bytes > 0 ? std::optional(flops / bytes) : std::nullopt;
}

Table callMeans(const Table& operators)
{
    const auto& of = tables::operators;
    Table table(tables::callMeans);
    for (const TableRow& group : operators.rows()) {
        const auto mean = [&](const Field& sum) {
            return group.has(sum) && group.has(of.count) ? perCall(group, sum) : Value();
        };
        table.addRow({group[of.name], group[of.count], mean(of.total), mean(of.self), mean(of.device), mean(of.flops),
                      mean(of.bytes), flopsPerByte(group)});
    }
    table.setNote(operators.note());
    return table;
}

} // namespace oplens::derived
