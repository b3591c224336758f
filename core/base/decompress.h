#pragma once

#include "core/base/bytesource.h"

namespace oplens {

/// Wraps `stored` in the decompressor that its first four bytes, `magic`, call for; or returns it as it is.
std::unique_ptr<ByteSource> unpacked(std::unique_ptr<ByteSource> stored, std::string_view magic, const QString& path);

} // namespace oplens
