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
    std::span<char> unread; ///< The part of the text that a GapReader has yet to fill in.

    std::string_view text() const { return {buffer.data() + 1, size}; }
};

/// Fills in what a ChunkReader has left unread. Each thread has its own, so that they copy from the file side by side.
class GapReader {
public:
    /// Chunks must come in rising order. False if the file no longer has those bytes.
    bool complete(Chunk& chunk);

private:
    friend class ChunkReader;

    std::unique_ptr<ByteSource> m_source;
    std::int64_t m_offset = 0; ///< Where it stands in the content.
};

/// Cuts the event array into chunks without parsing it, by looking for `},{` and an event's key near each end.
class ChunkReader {
public:
    ChunkReader(OpenTrace& trace, std::int64_t storedBytes, std::size_t chunkBytes);

    /// Returns false after the last chunk. A fault in the source ends the content early, and is kept. Of a file that is
    /// not packed it reads only the end of the chunk, and leaves the rest to `gaps`.
    bool next(Chunk& chunk, GapReader& gaps);

    const std::optional<Error>& fault() const { return m_fault; }
    /// How much of the content has been taken from the source.
    std::int64_t sourceOffset() const { return m_offset + std::ssize(m_rest); }

private:
    bool canLeaveGap(GapReader& gaps) const;
    std::size_t fill(std::span<char> buffer);

    ByteSource& m_source;
    std::int64_t m_storedBytes;
    std::size_t m_chunkBytes;
    std::string m_rest;
    std::int64_t m_offset;
    bool m_isDrained = false;
    bool m_isDone = false;
    std::optional<Error> m_fault;
};

} // namespace oplens::traceevent
