#pragma once

#include <QtEndian>

#include <string_view>

namespace oplens::armnn {

constexpr std::size_t largestBody = 4096;
constexpr std::string_view streamMagic = "\x34\x54\x49\x45";

enum Header : std::uint32_t {
    StreamMetadata = 0x00000000,
    Acknowledge = 0x00010000,
    CounterDirectory = 0x00020000,
    CounterSelection = 0x00040000,
    ActivateTimeline = 0x00060000,
    DeactivateTimeline = 0x00070000,
    TimelineDirectory = 0x04000000,
    TimelineMessages = 0x04010000,
    CounterCapture = 0x0C000000,
};

/// A header without its stream id and reserved bits.
constexpr std::uint32_t kindOf(std::uint32_t header)
{
    return header & 0xffff0000;
}

/// Reads unaligned little-endian fields. Past the end it gives zeros, and remembers that it overran.
class Fields {
public:
    explicit Fields(std::string_view bytes, std::size_t position = 0)
        : m_bytes(bytes)
        , m_position(std::min(position, bytes.size()))
        , m_hasOverrun(position > bytes.size())
    {
    }

    std::size_t position() const { return m_position; }
    bool isAtEnd() const { return m_position == m_bytes.size(); }
    bool hasOverrun() const { return m_hasOverrun; }

    template <typename Number>
    Number take()
    {
        const std::string_view bytes = takeBytes(sizeof(Number));
        return bytes.size() == sizeof(Number) ? qFromLittleEndian<Number>(bytes.data()) : Number();
    }

    std::uint64_t takeSized(int bytes) { return bytes == 8 ? take<std::uint64_t>() : take<std::uint32_t>(); }

    /// A counted text with its NUL, padded to whole words.
    std::string_view takeText()
    {
        const std::size_t size = take<std::uint32_t>();
        const std::string_view padded = takeBytes((size + 3) / 4 * 4);
        return padded.substr(0, std::min(size, padded.find('\0')));
    }

private:
    std::string_view takeBytes(std::size_t count)
    {
        const std::size_t left = m_bytes.size() - m_position;
        m_hasOverrun |= count > left;
        const std::string_view bytes(m_bytes.data() + m_position, std::min(count, left));
        m_position += bytes.size();
        return bytes;
    }

    std::string_view m_bytes;
    std::size_t m_position;
    bool m_hasOverrun;
};

} // namespace oplens::armnn
