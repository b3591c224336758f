#pragma once

#include "core/model/slice.h"

namespace oplens::traceevent {

/// What PyTorch, or a library on top of it, means by the name of a host range. `kind` is what its category says.
SliceMeaning rangeMeaning(std::string_view name, SliceKind kind);

/// Whether PyTorch records it as an annotation, for profilers that do not tell those from operators.
bool isPyTorchsOwnRange(std::string_view name);

} // namespace oplens::traceevent
