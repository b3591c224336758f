#pragma once

#include "core/analysis/operators/oprows.h"

namespace oplens {

std::unique_ptr<Notation> makeArmNnNotation();
void registerArmNnParsers(OpParserFactory& factory);

} // namespace oplens
