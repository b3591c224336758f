#pragma once

#include "core/model/slice.h"

namespace oplens::traceevent {

/// Whether a kernel of this name is communication. The libraries are the same under every profiler.
bool isCollectiveKernel(std::string_view name);

inline SliceKind kernelKind(std::string_view name)
{
    return isCollectiveKernel(name) ? SliceKind::Collective : SliceKind::Kernel;
}

} // namespace oplens::traceevent
