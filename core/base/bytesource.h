#pragma once

#include "core/base/result.h"

#include <cstdint>
#include <memory>
#include <span>
#include <string>

namespace oplens {

/// A stream of bytes that is read once, from front to back.
class ByteSource {
public:
    virtual ~ByteSource() = default;

    /// Returns 0 only at the end. Bytes before a fault are delivered, and the next call reports the fault.
    virtual Result<std::size_t> read(std::span<char> buffer) = 0;

    /// How far the stream has come in the file as it is stored, for progress.
    virtual std::int64_t storedPosition() const = 0;

    /// A second stream that goes on from here. Null where the format cannot do that cheaply.
    virtual std::unique_ptr<ByteSource> fork() const { return nullptr; }

    virtual Status skip(std::int64_t count);

    /// Appends up to `count` bytes to `text`, and returns whether there may be more. After a fault, `text` still
    /// holds everything before it.
    Result<bool> appendTo(std::string& text, std::size_t count);
};

/// The content of a file as UTF-8, unpacked if it is gzip or zstd.
Result<std::unique_ptr<ByteSource>> openContent(const QString& path);

/// The first `count` bytes of that content, or all that can be read of them.
Result<std::string> readHead(const QString& path, std::size_t count);

} // namespace oplens
