#pragma once

#include "core/model/trace.h"

namespace oplens {

/// What PyTorch calls the operator that launches a collective of any kind.
constexpr std::string_view anyCollectiveName = "record_param_comms";

/// The name that users know an operator by: `all_reduce` for such a call, and else the recorded one. Calls with one
/// label and signature may differ in it. It lives as long as the trace.
std::string_view familiarName(const Trace& trace, SliceId slice);

} // namespace oplens
