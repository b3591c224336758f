#pragma once

#include "core/import/formats/traceevent/chunkreader.h"
#include "core/import/formats/traceevent/eventsink.h"

namespace oplens::traceevent {

/// The slow path, for chunks that did not parse as whole events. It takes events one by one, repairs or skips the
/// damaged ones, carries an unfinished one over to the next chunk, and reads what follows the array.
class CarefulReader {
public:
    CarefulReader(EventSink& sink, Envelope& envelope);

    /// Whether the text so far ends between two events, so that the next chunk may take the fast path.
    bool isBetweenEvents() const { return m_text.empty() && !m_isPastEvents; }

    void add(const Chunk& chunk, Lexicon& lexicon);

    /// Where the file breaks off, if it does. Known after the last chunk.
    std::optional<std::int64_t> cutAt() const { return m_cutAt; }

private:
    std::size_t readEvents(Lexicon& lexicon, bool isLast);
    void readEvent(Lexicon& lexicon, std::size_t begin, std::size_t end);
    bool parse(Lexicon& lexicon, std::string_view event, std::int64_t offset);
    void readTail();
    void warnOfSkip(WarningKind kind, std::size_t position);
    std::int64_t offsetOf(std::size_t position) const { return m_offset + static_cast<std::int64_t>(position); }

    EventSink& m_sink;
    Envelope& m_envelope;
    std::string m_text; ///< Not yet used.
    std::int64_t m_offset = 0;
    std::size_t m_retrySize = 0;
    std::optional<std::int64_t> m_oversizedGoesOnAt; ///< The rest of such an event is no further fault.
    std::string m_json;
    bool m_isPastEvents = false;
    std::optional<std::int64_t> m_cutAt;
};

} // namespace oplens::traceevent
