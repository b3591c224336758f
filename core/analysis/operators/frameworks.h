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

// Each framework's folder defines its pair.
std::unique_ptr<Notation> makePyTorchNotation();
void registerPyTorchParsers(OpParserFactory& factory);
std::unique_ptr<Notation> makeMindSporeNotation();
void registerMindSporeParsers(OpParserFactory& factory);
/// The places at which a convolution's result has a value for each channel, in any of Ascend's layouts.
Amount ascendPositions(const Operand& result);
/// For PyTorch on Ascend. MindSpore's table has CANN's types.
void registerCannCalls(OpParserFactory& pyTorch, const OpParserFactory& mindSpore);
std::unique_ptr<Notation> makeOnnxNotation();
void registerOnnxParsers(OpParserFactory& factory);
std::unique_ptr<Notation> makeXlaNotation();
void registerXlaParsers(OpParserFactory& factory);
std::unique_ptr<Notation> makeArmNnNotation();
void registerArmNnParsers(OpParserFactory& factory);

} // namespace oplens
