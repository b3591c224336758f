#pragma once

#include "core/analysis/operators/oprows.h"

namespace oplens {

std::unique_ptr<Notation> makePyTorchNotation();
void registerPyTorchParsers(OpParserFactory& factory);
/// For PyTorch on Ascend. MindSpore's table has CANN's types.
void registerCannCalls(OpParserFactory& pyTorch, const OpParserFactory& mindSpore);

} // namespace oplens
