#pragma once

#include "ui/kit/charts/chartdata.h"
#include "ui/kit/tables/tabletree.h"

#include <map>

namespace oplens {

/// Calls with dynamic shapes, summed by type, then operator, then shape. For kernels, the launch grid is the shape.
struct ShapeFigures {
    struct Mean {
        double sum = 0;
        std::int64_t count = 0;

        double value() const { return sum / static_cast<double>(count); }
    };

    TableTree tree;
    Quantity quantity = Quantity::Microseconds; ///< Of the times.
    std::vector<std::map<std::int64_t, Mean>> steps; ///< By row of the tree.

    /// `calls` is the first table of `dynamic_shape`, `gpu_op_type_info` or `gpu_cuda_type_info`.
    ShapeFigures(const Table& calls, const std::optional<Sort>& sort);

    /// The first type with an operator of several shapes, or else of a known one.
    std::uint32_t firstVaryingRow() const;

    /// The mean time of each shape under a row, from the smallest shape to the largest.
    struct ByShape {
        ChartData chart;
        std::vector<std::uint32_t> rows; ///< For each bar, the operator's row that takes most time in that shape.
        QString sentence;
    };
    ByShape byShape(std::uint32_t row) const;
    /// The bars' labels are the steps.
    ChartData byStep(std::uint32_t row) const;

private:
    ChartData emptyChart() const;
};

} // namespace oplens
