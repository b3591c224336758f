#include "ui/kit/tables/tabletree.h"

#include <QHashFunctions>

#include <ranges>
#include <unordered_map>

namespace oplens {

TableTree::TableTree(TablePtr table, std::vector<std::uint32_t> parents, const std::optional<Sort>& sort)
    : m_table(std::move(table))
    , m_parents(std::move(parents))
{
    openCircles();
    const auto order = selectRows(*m_table, {.sort = sort});
    m_sort = order ? sort : std::nullopt;
    arrange(order ? order->rows : selectRows(*m_table, {})->rows);
}

TableTree TableTree::ofColumns(const TablePtr& table, const Field& id, const Field& parent,
                               const std::optional<Sort>& sort)
{
    std::vector<std::uint32_t> parents(table->rowCount(), noRow);
    const auto idColumn = table->find(id);
    const auto parentColumn = table->find(parent);
    if (!idColumn || !parentColumn)
        return {table, std::move(parents), sort};

    const bool areNames = isText(table->columns()[*idColumn].quantity);
    const auto numberAt = [&](std::uint32_t row, std::size_t column) -> std::optional<std::int64_t> {
        if (areNames)
            return table->textId(row, column);
        return table->at(row, column).integer();
    };
    std::unordered_map<std::int64_t, std::uint32_t> rowsById(parents.size());
    for (std::uint32_t row = 0; row < parents.size(); ++row) {
        if (const auto number = numberAt(row, *idColumn))
            rowsById.try_emplace(*number, row);
    }
    for (std::uint32_t row = 0; row < parents.size(); ++row) {
        const auto number = numberAt(row, *parentColumn);
        if (const auto found = number ? rowsById.find(*number) : rowsById.end(); found != rowsById.end())
            parents[row] = found->second;
    }
    return {table, std::move(parents), sort};
}

void TableTree::openCircles()
{
    std::vector<std::uint32_t> reachedFrom(m_parents.size(), noRow);
    for (std::uint32_t start = 0; start < m_parents.size(); ++start) {
        std::uint32_t row = start;
        for (; row != noRow && reachedFrom[row] == noRow; row = m_parents[row])
            reachedFrom[row] = start;
        if (row != noRow && reachedFrom[row] == start)
            m_parents[row] = noRow;
    }
}

void TableTree::arrange(const std::vector<std::uint32_t>& order)
{
    std::vector<std::uint32_t> firstChild(order.size(), noRow);
    std::vector<std::uint32_t> nextSibling(order.size(), noRow);
    std::uint32_t firstRoot = noRow;
    for (const std::uint32_t row : std::views::reverse(order))
        nextSibling[row] = std::exchange(m_parents[row] == noRow ? firstRoot : firstChild[m_parents[row]], row);

    const std::size_t name = m_table->find(Field{"name"}).value_or(0);
    m_nodes.resize(order.size());
    m_rows.reserve(order.size());
    for (std::uint32_t row = firstRoot; row != noRow;) {
        const Node above = m_parents[row] == noRow ? Node{.depth = -1} : m_nodes[m_parents[row]];
        const Value label = m_table->at(row, name);
        m_nodes[row] = {qHashMulti(above.key, QByteArrayView(label.text()), label.integer().value_or(0)),
                        static_cast<std::uint32_t>(m_rows.size()), 0, above.depth + 1};
        m_rows.push_back(row);
        std::uint32_t next = firstChild[row];
        for (; next == noRow && row != noRow; row = m_parents[row]) {
            m_nodes[row].countUnder = static_cast<std::uint32_t>(m_rows.size()) - m_nodes[row].place - 1;
            next = nextSibling[row];
        }
        row = next;
    }
}

std::span<const std::uint32_t> TableTree::branchOf(std::uint32_t row) const
{
    return std::span(m_rows).subspan(m_nodes[row].place, countUnder(row) + 1);
}

std::vector<std::uint32_t> TableTree::childrenOf(std::uint32_t row) const
{
    const auto under = row == noRow ? std::span(m_rows) : branchOf(row).subspan(1);
    std::vector<std::uint32_t> children;
    for (std::size_t place = 0; place < under.size(); place += countUnder(under[place]) + 1)
        children.push_back(under[place]);
    return children;
}

std::uint32_t TableTree::belowWrappers(std::uint32_t row, const Field& measure, double share) const
{
    const auto amountOf = [&](std::uint32_t child) { return (*m_table)[child].real(measure); };
    for (auto children = childrenOf(row); !children.empty(); children = childrenOf(row)) {
        double all = 0;
        for (const std::uint32_t child : children)
            all += amountOf(child);
        const std::uint32_t largest = std::ranges::max(children, {}, amountOf);
        if (countUnder(largest) == 0 || amountOf(largest) < share * all)
            break;
        row = largest;
    }
    return row;
}

std::vector<std::uint32_t> TableTree::largestChildrenOf(std::uint32_t row, const Field& measure) const
{
    std::vector<std::uint32_t> children = childrenOf(row);
    std::ranges::stable_sort(children, std::greater(), [&](auto child) { return (*m_table)[child].integer(measure); });
    return children;
}

} // namespace oplens
