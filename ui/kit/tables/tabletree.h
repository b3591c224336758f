#pragma once

#include "core/model/query.h"

namespace oplens {

/// The rows of a table as a tree, in one order. Plain data, so that a worker can prepare it.
class TableTree {
public:
    static constexpr std::uint32_t noRow = std::numeric_limits<std::uint32_t>::max();

    TableTree() = default;
    /// `parents` has a row or noRow for each row. A circle of parents is opened, so that no row is lost. Without a
    /// sort, or with one that the table cannot follow, siblings keep the table's order.
    TableTree(TablePtr table, std::vector<std::uint32_t> parents, const std::optional<Sort>& sort = {});
    /// For a table whose column `parent` holds values of its column `id`. A row with an unknown parent is a root.
    static TableTree ofColumns(const TablePtr& table, const Field& id, const Field& parent,
                               const std::optional<Sort>& sort = {});

    TableTree sorted(const Sort& sort) const { return {m_table, m_parents, sort}; }

    const TablePtr& table() const { return m_table; }
    const std::optional<Sort>& sort() const { return m_sort; }
    /// Every row, each followed by all that lie under it.
    const std::vector<std::uint32_t>& rows() const { return m_rows; }

    std::uint32_t parentOf(std::uint32_t row) const { return m_parents[row]; }
    int depthOf(std::uint32_t row) const { return m_nodes[row].depth; }
    std::uint32_t countUnder(std::uint32_t row) const { return m_nodes[row].countUnder; }
    /// In order. Those of noRow are the roots.
    std::vector<std::uint32_t> childrenOf(std::uint32_t row) const;
    /// The row and all that lie under it.
    std::span<const std::uint32_t> branchOf(std::uint32_t row) const;
    /// Goes down from `row` for as long as one child with children has `share` of their `measure`.
    std::uint32_t belowWrappers(std::uint32_t row, const Field& measure, double share) const;
    /// Those of childrenOf(), with the most in `measure` first.
    std::vector<std::uint32_t> largestChildrenOf(std::uint32_t row, const Field& measure) const;
    /// A hash of the names from the root down, which finds the row again in a later table.
    std::size_t keyOf(std::uint32_t row) const { return m_nodes[row].key; }

private:
    struct Node {
        std::size_t key = 0;
        std::uint32_t place = 0; ///< In m_rows.
        std::uint32_t countUnder = 0;
        int depth = 0;
    };

    void openCircles();
    void arrange(const std::vector<std::uint32_t>& order);

    TablePtr m_table;
    std::optional<Sort> m_sort;
    std::vector<std::uint32_t> m_parents;
    std::vector<std::uint32_t> m_rows;
    std::vector<Node> m_nodes;
};

} // namespace oplens
