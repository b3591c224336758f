#pragma once

#include <string_view>

namespace oplens::traceevent {

/// Whether a kernel of this name is communication.
bool isCollectiveKernel(std::string_view name);

} // namespace oplens::traceevent
