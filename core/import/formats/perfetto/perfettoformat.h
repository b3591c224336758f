#pragma once

#include "core/import/formats/format.h"

namespace oplens::perfetto {

/// Perfetto's protobuf traces: one file, or a folder with a file for each rank.
std::unique_ptr<Format> makeFormat();

} // namespace oplens::perfetto
