#pragma once

#include "core/analysis/operators/oprows.h"

namespace oplens {

std::unique_ptr<Notation> makeMindSporeNotation();
void registerMindSporeParsers(OpParserFactory& factory);
/// The places at which a convolution's result has a value for each channel, in any of Ascend's layouts.
Amount ascendPositions(const Operand& result);

} // namespace oplens
