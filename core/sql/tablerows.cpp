#include "core/sql/tablerows.h"

#include "core/analysis/tables/columns.h"
#include "core/sql/sliceindex.h"

#include <cmath>
#include <numeric>

namespace oplens::sql {
namespace {

struct IndexedTable {
    TablePtr table;
    std::vector<Value> constants = {}; ///< Of the columns that follow the table's own.
    std::map<std::optional<std::size_t>, std::vector<std::uint32_t>> orders = {};

    /// Without a column, the rows as they are.
    const std::vector<std::uint32_t>& orderBy(std::optional<std::size_t> column)
    {
        std::vector<std::uint32_t>& rows = orders[column];
        if (rows.empty()) {
            rows.resize(table->rowCount());
            std::iota(rows.begin(), rows.end(), 0);
            if (column)
                std::ranges::stable_sort(rows, comesBefore, [&](std::uint32_t row) { return table->at(row, *column); });
        }
        return rows;
    }
};

class TableRows final : public Rows {
public:
    explicit TableRows(std::shared_ptr<IndexedTable> indexed)
        : m_indexed(std::move(indexed))
        , m_table(*m_indexed->table)
    {
    }

    void seek(const Lookup& lookup) override
    {
        m_left = m_indexed->orderBy(lookup.column);
        if (!lookup.value.isNull())
            m_left = std::ranges::equal_range(m_left, lookup.value, comesBefore,
                                              [&](std::uint32_t row) { return m_table.at(row, *lookup.column); });
    }

    bool next() override
    {
        if (m_left.empty())
            return false;
        m_row = m_left.front();
        m_left = m_left.subspan(1);
        return true;
    }

    Value at(std::size_t column) const override
    {
        const std::size_t own = m_table.columns().size();
        return column < own ? m_table.at(m_row, column) : m_indexed->constants[column - own];
    }

    std::int64_t id() const override { return m_row; }

private:
    std::shared_ptr<IndexedTable> m_indexed;
    const Table& m_table;
    std::span<const std::uint32_t> m_left;
    std::uint32_t m_row = 0;
};

} // namespace

Source sourceOf(const TablePtr& table, const std::vector<Field>& declared, std::optional<int> rank)
{
    const auto indexed = std::make_shared<IndexedTable>(IndexedTable{table});
    Source source{.columns = table->columns(), .rowCount = static_cast<double>(table->rowCount()), .keepsTexts = true};
    for (std::size_t column = 0; column < source.columns.size(); ++column) {
        if (!isReal(source.columns[column].quantity))
            source.indexed[column] = std::cbrt(source.rowCount);
    }
    std::vector<Field> wanted = declared;
    if (std::ranges::find(wanted, columns::rank) == wanted.end())
        wanted.push_back(columns::rank);
    for (const Field& field : wanted) {
        if (table->find(field))
            continue;
        source.hidden.push_back(source.columns.size());
        source.columns.emplace_back(field);
        indexed->constants.push_back(field == columns::rank ? Value(rank) : Value());
    }
    source.open = [indexed](int /*rank*/) {
        return Result<std::unique_ptr<Rows>>(std::make_unique<TableRows>(indexed));
    };
    return source;
}

} // namespace oplens::sql
