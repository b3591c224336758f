#pragma once

#include "core/model/trace.h"

namespace oplens {

/// The name that users know an operator by: `all_reduce` for a Term::CollectiveCall, and else the recorded one. Calls
/// with one label and signature may differ in it. It lives as long as the trace.
std::string_view familiarName(const Trace& trace, SliceId slice);

} // namespace oplens
