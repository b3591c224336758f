#pragma once

#include "core/base/bytesource.h"
#include "core/model/segment.h"

#include <map>
#include <mutex>

namespace oplens::traceevent {

/// Reads an event's arguments from its file again. Reading at rising offsets goes on where it stopped.
class FileArguments final : public ArgumentSource {
public:
    explicit FileArguments(StoredBytes file);

    /// While loading: offers `source`, which stands at `offset`, as a place to resume unpacking from.
    void offerCheckpoint(const ByteSource& source, std::int64_t offset);

    Result<std::vector<Argument>> argumentsAt(std::int64_t offset) const override;

    /// The file's text from the event at `first` to at least the end of the one at `last`.
    Result<std::string> textOfEvents(std::int64_t first, std::int64_t last) const;

private:
    /// A stream from the front, for a place that no checkpoint is before.
    Result<std::unique_ptr<ByteSource>> reopen(std::int64_t wanted) const;
    /// Makes m_text hold that text. `repaired` gets the last event.
    Status read(std::int64_t first, std::int64_t last, std::string* repaired) const;

    StoredBytes m_file;
    std::int64_t m_lastOffered = 0;
    std::map<std::int64_t, std::unique_ptr<ByteSource>> m_checkpoints;

    mutable std::mutex m_mutex;
    mutable std::int64_t m_passedBytes = 0; ///< In all readings from the front but the first.
    mutable std::unique_ptr<ByteSource> m_repacked; ///< It stays at the front.
    mutable std::unique_ptr<ByteSource> m_source; ///< It stands at the end of m_text.
    mutable std::string m_text;
    mutable std::int64_t m_textOffset = 0;
};

} // namespace oplens::traceevent
