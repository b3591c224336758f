#pragma once

#include "core/model/run.h"

#include <string>

namespace oplens {

/// The unpacked content of a file, for a format that cannot be read from front to back. If unpacking fails part of
/// the way, this gives what came before, and a warning.
Result<std::string> readWholeFile(const QString& path, const LoadOptions& options, Warnings& warnings, Task& task);

} // namespace oplens
