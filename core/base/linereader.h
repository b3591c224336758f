#pragma once

#include "core/base/bytesource.h"
#include "core/base/task.h"

#include <optional>

namespace oplens {

/// Reads a text file line by line in bounded memory. A line ends with LF, CRLF or CR.
///
/// The first fault ends the reading and is kept, so a loop needs one check after it:
/// `while (const auto line = reader.next()) { ... } return reader.status();`
class LineReader {
public:
    LineReader(QString path, Task& task);

    /// The view is valid until the next call.
    std::optional<std::string_view> next();

    const QString& path() const { return m_path; }
    std::int64_t lineNumber() const { return m_lineNumber; }
    const Status& status() const { return m_status; }

    /// Stops with an error that names this file and `line`, by default the current one.
    void reject(const QString& cause, std::optional<std::int64_t> line = {});
    /// The same for a fault that casts doubt on the whole file, and so cannot be taken back.
    void rejectFile(const QString& cause, std::int64_t line);
    /// Takes back a reject(), so that the reading can go on after that line. Empty if there was none.
    std::optional<Error> takeRejection();
    /// Starts again from the first line.
    void rewind();

private:
    Status refill();

    QString m_path;
    Task& m_task;
    std::unique_ptr<ByteSource> m_source;
    std::string m_buffer;
    std::size_t m_position = 0;
    std::int64_t m_lineNumber = 0;
    bool m_hasMore = true;
    bool m_isOnlyLineBad = false;
    Status m_status;
};

} // namespace oplens
