#pragma once

#include "core/import/dialects/collectivenames.h"
#include "core/model/rank.h"

namespace oplens::traceevent {

/// What PyTorch's Kineto means by a name and category. Other for a category that is not one of its own.
SliceMeaning kinetoMeaning(std::string_view name, std::string_view category);

/// Whether no other producer writes this name or category. Many have a category "operator" or "kernel".
bool isOnlyKinetos(std::string_view name, std::string_view category);

/// Kernel or Collective.
SliceKind kernelKind(std::string_view name);

/// What a track holds in MindSpore's timeline files, which write no categories.
SliceMeaning mindSporeMeaning(std::string_view process, std::string_view thread, bool isGpu);

} // namespace oplens::traceevent
