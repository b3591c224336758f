#include "core/import/formats/traceevent/carefulreader.h"

#include "core/base/text.h"
#include "core/import/json/jsonscan.h"

namespace oplens::traceevent {
namespace {

constexpr std::size_t largestEvent = 64 << 20;

/// Where to go on after damage at `position`: the next event or, in the file's last chunk, the end of the array.
std::optional<std::size_t> resumeAfter(std::string_view text, std::size_t position, bool isLast)
{
    for (std::size_t at = position + 1; at < text.size(); ++at) {
        if (text[at] != '{' && text[at] != ']')
            continue;
        const std::string_view before = trimmedRight(text.substr(0, at));
        if (looksLikeEvent(text, at) && !before.ends_with(':') && !before.ends_with('['))
            return at;
        if (isLast && text[at] == ']' && before.ends_with('}')
            && Envelope().readTail(text.substr(at + 1)).reach == Envelope::Reach::End)
            return at;
    }
    return std::nullopt;
}

} // namespace

CarefulReader::CarefulReader(EventSink& sink, Envelope& envelope)
    : m_sink(sink)
    , m_envelope(envelope)
{
}

void CarefulReader::add(const Chunk& chunk, Lexicon& lexicon)
{
    if (m_text.empty())
        m_offset = chunk.offset;
    if (!m_isPastEvents || m_text.size() < largestEvent)
        m_text += chunk.text();

    // Waiting until the text has doubled keeps one very long event from costing quadratic time.
    if (!m_isPastEvents && (chunk.isLast || m_text.size() >= m_retrySize)) {
        std::size_t used = readEvents(lexicon, chunk.isLast);
        if (!m_isPastEvents && m_text.size() - used > largestEvent) {
            warnOfSkip(WarningKind::OversizedEvent, used);
            used = resumeAfter(m_text, used, false).value_or(m_text.size());
            if (used == m_text.size())
                m_oversizedGoesOnAt = offsetOf(used);
        }
        m_text.erase(0, used);
        m_offset = offsetOf(used);
        m_retrySize = 2 * m_text.size();
    }

    if (chunk.isLast && m_isPastEvents)
        readTail();
    else if (chunk.isLast && (!m_text.empty() || !m_envelope.isBareArray()))
        m_cutAt = m_offset;
}

/// Returns how much of the text it used.
std::size_t CarefulReader::readEvents(Lexicon& lexicon, bool isLast)
{
    for (std::size_t position = 0;;) {
        position = m_text.find_first_not_of(", \t\r\n", position);
        if (position == std::string::npos)
            return m_text.size();
        if (m_text[position] == ']') {
            // A stray bracket among the events must not end them.
            const std::size_t next = m_text.find_first_not_of(", \t\r\n", position + 1);
            if (next == std::string::npos && !isLast)
                return position;
            m_isPastEvents = next == std::string::npos || m_text[next] == '}'
                          || (m_text[next] == '"' && m_text[skipSpace(m_text, position + 1)] == ',');
            if (m_isPastEvents)
                return position + 1;
        }
        const Scan scan = m_text[position] == '{' ? scanValue(m_text, position) : Scan{Scan::Broken, position};
        if (scan.state == Scan::Whole) {
            readEvent(lexicon, std::exchange(position, scan.end), scan.end);
        } else if (const auto next =
                       scan.state == Scan::Broken ? resumeAfter(m_text, position, isLast) : std::nullopt) {
            warnOfSkip(scan.isTooDeep ? WarningKind::OversizedEvent : WarningKind::SkippedEvent,
                       std::exchange(position, *next));
        } else {
            return position;
        }
    }
}

void CarefulReader::readEvent(Lexicon& lexicon, std::size_t begin, std::size_t end)
{
    // Trying it unchanged first gives each event the same outcome as on the fast path, wherever chunks are cut.
    if (parse(lexicon, std::string_view(m_text).substr(begin, end - begin), offsetOf(begin)))
        return;
    std::string repaired;
    scanValue(m_text, begin, &repaired);
    m_sink.warn(parse(lexicon, repaired, offsetOf(begin)) ? WarningKind::RepairedEvent : WarningKind::SkippedEvent,
                offsetOf(begin));
}

bool CarefulReader::parse(Lexicon& lexicon, std::string_view event, std::int64_t offset)
{
    m_json.assign(1, '[').append(event).append(1, ']').append(Chunk::padding, ' ');
    if (!lexicon.parser.parse(std::string_view(m_json).substr(0, event.size() + 2)))
        return false;
    m_sink.add(lexicon, offset - 1);
    return true;
}

void CarefulReader::warnOfSkip(WarningKind kind, std::size_t position)
{
    if (offsetOf(position) != m_oversizedGoesOnAt)
        m_sink.warn(kind, offsetOf(position));
}

void CarefulReader::readTail()
{
    const auto [reach, position] = m_envelope.readTail(m_text);
    if (reach == Envelope::Reach::Cut && m_text.size() < largestEvent)
        m_cutAt = offsetOf(position);
    else if (reach != Envelope::Reach::End)
        m_sink.warn(WarningKind::DamagedMetadata, offsetOf(position));
}

} // namespace oplens::traceevent
