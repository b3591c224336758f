#pragma once

#include "core/model/trace.h"

#include <string>

namespace oplens {

/// torch_npu records the tensors of a convolution but not its strides, or which gradients are wanted. Its kernels tell.
/// Gives the `OpCall::implied` of each such call.
std::map<SliceId, std::string> impliedByNpuKernels(const Trace& trace);

} // namespace oplens
