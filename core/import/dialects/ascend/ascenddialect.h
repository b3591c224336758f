#pragma once

#include "core/model/rank.h"
#include "core/model/tracebuilder.h"

namespace oplens::traceevent {

/// Gives msprof's events their meaning. That lies in the names of processes and threads, which may be in another part
/// of the recording, so all files must have been read.
void applyAscendDialect(TraceBuilder& builder, Rank& rank);

/// torch_npu records operators and annotations alike. This is the category that PyTorch's own profiler would give.
std::string_view categoryOfAscendRange(std::string_view name);

/// Some versions of torch_npu store each of the two lists in the other's column.
bool areShapesAndTypesSwapped(std::string_view shapes, std::string_view dataTypes);

/// With an operator's inputs, from torch_npu's lists such as `32,3;\r\n64` and `float;\r\nint`.
Signature withAscendInputs(Signature signature, std::string_view shapes, std::string_view dataTypes,
                           StringPool& strings);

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
