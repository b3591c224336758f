#pragma once

#include "core/analysis/operators/oprows.h"

namespace oplens {

std::unique_ptr<Notation> makeXlaNotation();
void registerXlaParsers(OpParserFactory& factory);

} // namespace oplens
