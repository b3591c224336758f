#include "core/analysis/engine/callsums.h"

#include "core/analysis/engine/analyser.h"

namespace oplens {

void setShares(Table& table, const Field& share, const Field& time)
{
    const auto times = table.find(time);
    Nanos all = 0;
    for (std::size_t row = 0; times && row < table.rowCount(); ++row)
        all += table.at(row, *times).integer().value_or(0);
    for (std::size_t row = 0; times && row < table.rowCount(); ++row)
        table.set(row, share, percentOf(table.at(row, *times).integer(), all));
}

} // namespace oplens
