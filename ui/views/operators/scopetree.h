#pragma once

#include "ui/kit/charts/chartdata.h"
#include "ui/kit/tables/tabletree.h"

namespace oplens {

/// A tree of scopes with one measure that adds up. Its table has `name`, `percent` and perhaps `path`.
struct ScopeFigures {
    TableTree tree;
    QString measure;
    /// The first scope that does more than wrap another. It is noRow if the roots themselves divide the measure.
    std::uint32_t focus = TableTree::noRow;

    ScopeFigures() = default;
    ScopeFigures(const TablePtr& scopes, QString measured, const std::optional<Sort>& sort);

    /// The rows of `scopes` that have FLOPs, with their share of those and their rate. Null if none has any.
    static TablePtr flopsOfScopes(const Table& scopes);
    /// The same from the table `links` of `flops`.
    static TablePtr flopsOfLinks(const Table& links);

    /// What lies directly in a scope, largest first, and as a chart.
    struct Inside {
        std::vector<std::uint32_t> rows;
        ChartData chart;
        QString sentence;
    };
    Inside inside(std::uint32_t scope) const;
};

} // namespace oplens
