#pragma once

#include "core/analysis/engine/analyser.h"
#include "core/analysis/tables/derived.h"

/// Tables that follow from another. Scripts ask for them by name, and code that holds the source can call these.
namespace oplens::derived {

std::int64_t sumOf(const Table& table, const Field& field);

/// Of these rows of `step_trace`.
Table stepSummary(const Table& steps, const std::vector<std::size_t>& rows, const Settings& settings);
Table deviceTotal(const Table& deviceTime);

/// A sum in a row of `operators`, for one of its calls.
std::int64_t perCall(const TableRow& group, const Field& sum);
std::optional<double> flopsPerByte(const TableRow& group);
Table callMeans(const Table& operators);

Table scopeFlops(const Table& scopes);
Table flopsTree(const Table& links);

/// Calls with dynamic shapes, summed by type, then operator, then shape. For kernels, the launch grid is the shape.
struct ShapeSums {
    static constexpr const char* noShape = Tr::noop("(no shape)");

    Table tree;
    Table byStep;
    Table byShape; ///< A node's shapes go from the smallest to the largest.

    ShapeSums(const Table& calls, const tables::ShapeTables& declared);
};

} // namespace oplens::derived
