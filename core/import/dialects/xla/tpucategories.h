#pragma once

#include "core/model/slice.h"

namespace oplens::xla {

/// What an event on a TPU's line `XLA Ops` is. Older profiles have no `hlo_category`, and then the name tells.
SliceKind tpuOperatorKind(std::string_view category, std::string_view name);

} // namespace oplens::xla
