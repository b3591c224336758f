#pragma once

#include <protozero/varint.hpp>

#include <string>
#include <utility>
#include <vector>

namespace oplens::digest {

/// Bytes that are yet to be compressed.
struct PackedBytes {
    std::string bytes;
    std::vector<std::size_t> cuts; ///< Where their nature changes, so that it pays to learn their frequencies anew.

    void putNumber(std::uint64_t number) { protozero::write_varint(std::back_inserter(bytes), number); }
    void putText(std::string_view text)
    {
        putNumber(text.size());
        bytes += text;
    }
    void cut() { cuts.push_back(bytes.size()); }
    void append(const PackedBytes& more);

    /// At a level of zstd.
    std::string compressed(int level) const;
};

/// Empty if the bytes are damaged.
std::string uncompressed(std::string_view bytes);

/// Throws protozero::exception past the end.
class PackedReader {
public:
    explicit PackedReader(std::string_view bytes)
        : m_position(bytes.data())
        , m_end(bytes.data() + bytes.size())
    {
    }

    [[noreturn]] static void refuse() { throw protozero::end_of_buffer_exception(); }

    std::uint64_t number() { return protozero::decode_varint(&m_position, m_end); }

    /// A number of things that each take at least one byte.
    std::size_t count() { return below(static_cast<std::size_t>(m_end - m_position)); }

    std::size_t below(std::size_t limit)
    {
        const std::uint64_t value = number();
        if (value >= limit)
            refuse();
        return value;
    }

    std::string_view take(std::size_t size)
    {
        if (size > static_cast<std::size_t>(m_end - m_position))
            refuse();
        return {std::exchange(m_position, m_position + size), size};
    }

    std::string_view text() { return take(number()); }

private:
    const char* m_position;
    const char* m_end;
};

} // namespace oplens::digest
