#pragma once

#include "core/analysis/operators/oprows.h"

namespace oplens {

std::unique_ptr<Notation> makeOnnxNotation();
void registerOnnxParsers(OpParserFactory& factory);

} // namespace oplens
