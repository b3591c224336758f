#pragma once

#include "core/model/trace.h"

namespace oplens::graphs {

/// False if the names show that an operator cannot have launched this work. On CUDA, they are all that a pairing with
/// the right count can be checked by.
bool mayLaunch(const Trace& trace, std::string_view caller, SliceId work);

} // namespace oplens::graphs
