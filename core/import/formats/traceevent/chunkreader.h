#pragma once

#include "core/import/formats/traceevent/envelope.h"

#include <vector>

namespace oplens::traceevent {

/// A stretch of the event array. It most likely holds whole events, but only parsing it in order can tell.
struct Chunk {
    /// Writable bytes that follow the text, for a closing bracket and the parser's vector loads.
    static constexpr std::size_t padding = 128;

    std::vector<char> buffer; ///< One spare byte for an opening bracket, the text, and padding.
    std::size_t size = 0;
    std::int64_t offset = 0; ///< Of the text in the file's content.
    bool endsBetweenEvents = false; ///< It ends with the comma that seems to part two events.
    bool isLast = false;

    std::string_view text() const { return {buffer.data() + 1, size}; }
};

/// Cuts the event array into chunks without parsing it, by looking for `},{` and an event's key near each end.
class ChunkReader {
public:
    ChunkReader(OpenTrace& trace, std::size_t chunkBytes);

    /// Returns false after the last chunk. A fault in the source ends the content early, and is kept.
    bool next(Chunk& chunk);

    const std::optional<Error>& fault() const { return m_fault; }
    /// How much of the content has been taken from the source.
    std::int64_t sourceOffset() const { return m_offset + std::ssize(m_rest); }

private:
    std::size_t fill(std::span<char> buffer);

    ByteSource& m_source;
    std::size_t m_chunkBytes;
    std::string m_rest;
    std::int64_t m_offset;
    bool m_isDrained = false;
    bool m_isDone = false;
    std::optional<Error> m_fault;
};

} // namespace oplens::traceevent
