#pragma once

#include "core/model/run.h"

namespace oplens::xla {

/// Whether a file that begins with `head` is an XSpace. It has no magic bytes, but starts with a plane and its name.
bool looksLikeXSpace(std::string_view head);

/// Reads one host's `.xplane.pb`. Of a damaged file it keeps every whole event, with a warning.
Result<Rank> loadXSpaceRank(const QStringList& files, const LoadOptions& options, Task& task);

} // namespace oplens::xla
