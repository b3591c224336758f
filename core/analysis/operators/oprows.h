#pragma once

#include "core/analysis/operators/costs.h"
#include "core/analysis/operators/opparser.h"

#include <initializer_list>

namespace oplens {

/// A row of a framework's table of operators.
struct OpRow {
    OpClass opClass;
    CostFunction cost;
    std::string_view types; ///< Separated by spaces.
    std::string_view members = {}; ///< Likewise, for a fusion whose members are always the same.
};

/// Registers a parser for each type of each row, with `prefix` before it.
void addRows(OpParserFactory& factory, std::initializer_list<OpRow> rows, std::string_view prefix = {});

void setCost(OpFacts& facts, const Cost& cost);
/// A member's part in the FLOPs of its fusion: none if its class does no arithmetic.
Amount memberFlops(const OpFacts& member);
/// The parts of a path joined by `/`.
std::string joinedPath(const std::vector<std::string_view>& parts);

} // namespace oplens
