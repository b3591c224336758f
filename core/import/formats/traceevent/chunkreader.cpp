#include "core/import/formats/traceevent/chunkreader.h"

#include "core/base/text.h"
#include "core/import/json/jsonscan.h"

namespace oplens::traceevent {
namespace {

/// The length of `text` up to and with the last comma that seems to part two events. It looks only from `known` on.
std::optional<std::size_t> lengthOfWholeEvents(std::string_view text, std::size_t known)
{
    text.remove_prefix(known);
    std::optional<std::size_t> betweenAnyObjects;
    for (std::size_t brace = text.rfind('{'); brace != std::string_view::npos && brace > 0;
         brace = text.rfind('{', brace - 1)) {
        const std::string_view before = trimmedRight(text.substr(0, brace));
        if (!before.ends_with(',') || !trimmedRight(before.substr(0, before.size() - 1)).ends_with('}'))
            continue;
        if (looksLikeEvent(text, brace))
            return known + before.size();
        betweenAnyObjects = betweenAnyObjects.value_or(known + before.size());
    }
    return betweenAnyObjects;
}

} // namespace

bool GapReader::complete(Chunk& chunk)
{
    if (chunk.unread.empty())
        return true;
    const std::int64_t start = chunk.offset + (chunk.unread.data() - chunk.text().data());
    if (!m_source->skip(start - std::exchange(m_offset, start)))
        return false;
    while (!chunk.unread.empty()) {
        const std::size_t count = m_source->read(chunk.unread).value_or(0);
        if (count == 0)
            return false;
        chunk.unread = chunk.unread.subspan(count);
        m_offset += static_cast<std::int64_t>(count);
    }
    return true;
}

ChunkReader::ChunkReader(OpenTrace& trace, std::int64_t storedBytes, std::size_t chunkBytes)
    : m_source(*trace.source)
    , m_storedBytes(storedBytes)
    , m_chunkBytes(chunkBytes)
    , m_rest(std::move(trace.unread))
    , m_offset(trace.offset)
{
}

bool ChunkReader::canLeaveGap(GapReader& gaps) const
{
    const std::int64_t offset = sourceOffset();
    const bool isPacked = m_source.storedPosition() != offset;
    if (isPacked || m_isDrained || offset + static_cast<std::int64_t>(m_chunkBytes) > m_storedBytes)
        return false;
    if (!gaps.m_source) {
        gaps.m_source = m_source.fork();
        gaps.m_offset = offset;
    }
    return gaps.m_source != nullptr;
}

bool ChunkReader::next(Chunk& chunk, GapReader& gaps)
{
    if (m_isDone)
        return false;
    chunk.buffer.resize(std::max(chunk.buffer.size(), 1 + m_rest.size() + m_chunkBytes + Chunk::padding));
    chunk.size = m_rest.copy(chunk.buffer.data() + 1, m_rest.size());
    chunk.offset = m_offset;
    const std::span fresh = std::span(chunk.buffer).subspan(1 + chunk.size, m_chunkBytes);
    chunk.unread = fresh.first(canLeaveGap(gaps) ? m_chunkBytes - m_chunkBytes / 32 : 0);
    if (!chunk.unread.empty() && !m_source.skip(std::ssize(chunk.unread)))
        chunk.unread = {};
    const std::size_t known = chunk.unread.empty() ? 0 : chunk.size + chunk.unread.size();
    chunk.size += chunk.unread.size() + fill(fresh.subspan(chunk.unread.size()));

    auto whole = lengthOfWholeEvents(chunk.text(), known);
    if (known > 0 && !(whole && looksLikeEvent(chunk.text(), skipSpace(chunk.text(), *whole))))
        whole = gaps.complete(chunk) ? lengthOfWholeEvents(chunk.text(), 0) : std::nullopt;
    m_rest = chunk.text().substr(whole.value_or(chunk.size));
    chunk.size -= m_rest.size();
    m_offset += static_cast<std::int64_t>(chunk.size);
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
