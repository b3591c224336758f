#include "core/analysis/advice/worktable.h"

#include "core/analysis/advice/phrases.h"
#include "core/analysis/tables/operators.h"

#include <cmath>

namespace oplens::advice {

WorkTable::WorkTable(Inquiry& inquiry, Rows rows, const Field& time, const Rows& all)
    : m_rows(std::move(rows))
    , m_time(time)
    , m_work(inquiry.steps().typical({Cause::Work, Cause::Conversion}))
{
    for (const TableRow& row : all)
        m_all += timeOf(row);
}

WorkTable WorkTable::ofOperators(Inquiry& inquiry, const Query& query)
{
    const auto& of = tables::operators;
    Rows all = inquiry.rows(of);
    std::erase_if(all, [&](const TableRow& row) { return row[of.opClass].text() == className(OpClass::Collective); });
    const bool hasDevice = std::ranges::any_of(all, [&](const TableRow& row) { return row.flag(of.device); });
    const bool isAll = query.groupBy.isEmpty() && query.within.empty();
    return {inquiry, isAll ? all : inquiry.rows(of, query), hasDevice ? of.device : of.self, all};
}

WorkTable WorkTable::ofKernels(Inquiry& inquiry)
{
    const Rows all = inquiry.rows(tables::kernels, advice::where(tables::kernels.activity, "compute"));
    return {inquiry, all, tables::kernels.total, all};
}

Rows WorkTable::where(const std::function<bool(const TableRow&)>& isWanted) const
{
    Rows some;
    std::ranges::copy_if(m_rows, std::back_inserter(some), isWanted);
    return some;
}

Loss WorkTable::lossOf(const Rows& rows) const
{
    Nanos time = 0;
    for (const TableRow& row : rows)
        time += timeOf(row);
    return lossOf(time, rows.empty() ? QString() : rows.front().text(columns::name));
}

Loss WorkTable::lossOf(Nanos time, const QString& example) const
{
    Loss loss = m_work;
    loss.time = std::llround(static_cast<double>(m_work.time) * percentOf(time, m_all).value_or(0) / 100);
    loss.example = {.name = example};
    return loss;
}

Gain gainOfPart(const Loss& loss, double part, const Phrase& method)
{
    Gain gain = gainOf(loss, Claim::OwnPart, method);
    gain.time = std::llround(static_cast<double>(loss.time) * part);
    return gain;
}

} // namespace oplens::advice
