#pragma once

#include "core/base/bytesource.h"
#include "core/base/intervals.h"

#include <QJsonValue>

#include <map>
#include <optional>

namespace oplens::traceevent {

/// Everything in a trace file but its events: the keys that come before and after them.
class Envelope {
public:
    enum class Reach {
        Events, ///< The array of events has begun.
        End, ///< The top-level value is closed.
        Cut,
        Broken,
        TooDeep,
    };
    struct Progress {
        Reach reach;
        std::size_t position;
    };

    /// Reads from the start of a file. At Events, `position` follows the array's bracket.
    Progress readHead(std::string_view text);
    /// Reads what follows the array's closing bracket.
    Progress readTail(std::string_view text);

    /// Whether the events are the whole file. Such an array may lack its closing bracket.
    bool isBareArray() const { return m_isBareArray; }

    /// Undefined if the key is absent.
    QJsonValue value(const std::string& key) const;
    std::optional<int> rank() const;
    /// Empty if one is recorded but makes no sense.
    std::optional<Nanos> baseTime() const;

private:
    Progress readMembers(std::string_view text, std::size_t position);

    bool m_isBareArray = false;
    std::map<std::string, std::string> m_members;
};

/// A trace file, read up to its first event.
struct OpenTrace {
    std::unique_ptr<ByteSource> source;
    Envelope envelope;
    std::string unread; ///< Taken from `source`, and not yet used.
    std::int64_t offset = 0; ///< Of `unread` in the content.
};

/// Fails with MissingData if the content is no trace, or if its events do not begin within about `headBytes`.
Result<OpenTrace> openTrace(const StoredBytes& file, std::size_t headBytes = 256 << 20);

} // namespace oplens::traceevent
