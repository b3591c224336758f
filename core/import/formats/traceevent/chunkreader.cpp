#include "core/import/formats/traceevent/chunkreader.h"

#include "core/base/text.h"
#include "core/import/json/jsonscan.h"

namespace oplens::traceevent {
namespace {

/// The length of `text` up to and with the last comma that seems to part two events.
std::optional<std::size_t> lengthOfWholeEvents(std::string_view text)
{
    std::optional<std::size_t> betweenAnyObjects;
    for (std::size_t brace = text.rfind('{'); brace != std::string_view::npos && brace > 0;
         brace = text.rfind('{', brace - 1)) {
        const std::string_view before = trimmedRight(text.substr(0, brace));
        if (!before.ends_with(',') || !trimmedRight(before.substr(0, before.size() - 1)).ends_with('}'))
            continue;
        if (looksLikeEvent(text, brace))
            return before.size();
        betweenAnyObjects = betweenAnyObjects.value_or(before.size());
    }
    return betweenAnyObjects;
}

} // namespace

ChunkReader::ChunkReader(OpenTrace& trace, std::size_t chunkBytes)
    : m_source(*trace.source)
    , m_chunkBytes(chunkBytes)
    , m_rest(std::move(trace.unread))
    , m_offset(trace.offset)
{
}

bool ChunkReader::next(Chunk& chunk)
{
    if (m_isDone)
        return false;
    chunk.buffer.resize(std::max(chunk.buffer.size(), 1 + m_rest.size() + m_chunkBytes + Chunk::padding));
    chunk.size = m_rest.copy(chunk.buffer.data() + 1, m_rest.size());
    chunk.size += fill(std::span(chunk.buffer).subspan(1 + chunk.size, m_chunkBytes));

    const auto whole = lengthOfWholeEvents(chunk.text());
    m_rest = chunk.text().substr(whole.value_or(chunk.size));
    chunk.size -= m_rest.size();
    chunk.offset = std::exchange(m_offset, m_offset + static_cast<std::int64_t>(chunk.size));
    chunk.endsBetweenEvents = whole.has_value();
    chunk.isLast = m_isDone = m_isDrained && m_rest.empty();
    return true;
}

std::size_t ChunkReader::fill(std::span<char> buffer)
{
    std::size_t filled = 0;
    while (!m_isDrained && filled < buffer.size()) {
        const auto count = m_source.read(buffer.subspan(filled));
        if (!count)
            m_fault = count.error();
        m_isDrained = count.value_or(0) == 0;
        filled += count.value_or(0);
    }
    return filled;
}

} // namespace oplens::traceevent
