#pragma once

#include "core/base/bytesource.h"

namespace oplens {

/// Makes forking and skipping cheap for a stream that cannot do that, such as zstd's. All that has been read is kept in
/// memory, packed in small blocks. The stream and its forks must not be used at the same time, and a fault ends them.
std::unique_ptr<ByteSource> repacking(std::unique_ptr<ByteSource> source);

} // namespace oplens
