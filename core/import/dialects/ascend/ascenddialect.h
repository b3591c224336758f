#pragma once

#include "core/model/rank.h"
#include "core/model/tracebuilder.h"

namespace oplens::traceevent {

/// Gives msprof's events their meaning. That lies in the names of processes and threads, which may be in another part
/// of the recording, so all files must have been read.
void applyAscendDialect(TraceBuilder& builder, Rank& rank);

/// PyTorch's operators launch kernels, while a graph's kernels are its operators.
constexpr SliceKind ascendKernelKind(Framework framework)
{
    return framework == Framework::PyTorch ? SliceKind::Kernel : SliceKind::DeviceOperator;
}

/// Whether only MindSpore would name a kernel so.
constexpr bool hasMindSporeScope(std::string_view name)
{
    return name.find("Default/") != std::string_view::npos;
}

} // namespace oplens::traceevent
