#pragma once

#include "core/model/slice.h"

namespace oplens::traceevent {

/// What PyTorch, or a library on top of it, means by the name of a host range. `kind` is what its category says.
SliceMeaning rangeMeaning(std::string_view name, SliceKind kind);

} // namespace oplens::traceevent
