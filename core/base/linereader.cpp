#include "core/base/linereader.h"

#include "core/base/units.h"

namespace oplens {

LineReader::LineReader(QString path, Task& task)
    : m_path(std::move(path))
    , m_task(task)
{
    rewind();
}

void LineReader::rewind()
{
    m_buffer.clear();
    m_position = 0;
    m_lineNumber = 0;
    m_hasMore = true;
    if (auto source = openContent(m_path))
        m_source = std::move(*source);
    else
        m_status = fail(source.error());
}

std::optional<std::string_view> LineReader::next()
{
    while (m_status) {
        const std::string_view rest = std::string_view(m_buffer).substr(m_position);
        const std::size_t feed = rest.find('\n');
        const std::size_t end = std::min({rest.substr(0, feed).find('\r'), feed, rest.size()});
        if (m_hasMore && end + 1 >= rest.size()) { // One byte past the end tells CR from CRLF.
            m_status = refill();
            continue;
        }
        if (rest.empty())
            break;
        m_position += std::min(end + (feed == end + 1 ? 2 : 1), rest.size());
        ++m_lineNumber;
        return rest.substr(0, end);
    }
    return std::nullopt;
}

void LineReader::reject(const QString& cause, std::optional<std::int64_t> line)
{
    if (m_status) {
        rejectFile(cause, line.value_or(m_lineNumber));
        m_isOnlyLineBad = true;
    }
}

void LineReader::rejectFile(const QString& cause, std::int64_t line)
{
    if (m_status)
        m_status = fail(ErrorCode::BadInput, Tr::tr("%1, line %2: %3").arg(m_path, QString::number(line), cause));
}

std::optional<Error> LineReader::takeRejection()
{
    if (!std::exchange(m_isOnlyLineBad, false))
        return std::nullopt;
    return std::exchange(m_status, Status()).error();
}

Status LineReader::refill()
{
    constexpr std::size_t blockBytes = 128 << 10;
    constexpr std::int64_t longestLine = 256 << 20;

    OPLENS_TRY(m_task.check());
    m_buffer.erase(0, std::exchange(m_position, 0));
    if (std::ssize(m_buffer) > longestLine) {
        rejectFile(Tr::tr("the line is longer than %1.").arg(formatBytes(longestLine)), m_lineNumber + 1);
        return m_status;
    }
    const std::int64_t before = m_source->storedPosition();
    OPLENS_LET(hasMore, m_source->appendTo(m_buffer, std::max(blockBytes, m_buffer.size())));
    m_hasMore = hasMore;
    m_task.advance(m_source->storedPosition() - before);
    return {};
}

} // namespace oplens
