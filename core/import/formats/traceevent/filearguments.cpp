#include "core/import/formats/traceevent/filearguments.h"

#include "core/base/repacking.h"
#include "core/base/text.h"
#include "core/import/json/jsonscan.h"

#include <simdjson.h>

namespace oplens::traceevent {
namespace {

/// A gzip checkpoint takes about 90 KB, and unpacking this much takes about 10 ms.
constexpr std::int64_t checkpointSpacing = 32 << 20;

/// Numbers keep their recorded digits, which a parsed value would not.
QString shownValue(simdjson::ondemand::value value)
{
    const std::string_view token = value.raw_json_token();
    std::string_view text = token;
    simdjson::error_code error = simdjson::SUCCESS;
    if (token.starts_with('"'))
        error = value.get_string().get(text);
    else if (token.starts_with('[') || token.starts_with('{'))
        error = simdjson::to_json_string(value).get(text);
    return toQString(error ? token : text);
}

std::vector<Argument> argumentsOf(const std::string& event)
{
    std::vector<Argument> arguments;
    const simdjson::padded_string json(event);
    thread_local simdjson::ondemand::parser parser;
    auto document = parser.iterate(json);
    simdjson::ondemand::object object;
    if (document["args"].get(object))
        return arguments;
    for (auto member : object) {
        std::string_view name;
        simdjson::ondemand::value value;
        if (member.unescaped_key().get(name) || member.value().get(value))
            break;
        arguments.push_back({toQString(name), shownValue(value)});
    }
    return arguments;
}

} // namespace

FileArguments::FileArguments(StoredBytes file)
    : m_file(std::move(file))
{
}

void FileArguments::offerCheckpoint(const ByteSource& source, std::int64_t offset)
{
    if (offset - m_lastOffered < checkpointSpacing)
        return;
    m_lastOffered = offset;
    if (auto checkpoint = source.fork())
        m_checkpoints.emplace(offset, std::move(checkpoint));
}

Result<std::unique_ptr<ByteSource>> FileArguments::reopen(std::int64_t wanted) const
{
    if (m_repacked)
        return m_repacked->fork();
    // A zstd stream has no checkpoints. One pass through it, as for an export, is not worth the memory of a copy.
    m_passedBytes += m_textOffset > 0 ? wanted : 0;
    OPLENS_LET(source, m_file.open());
    if (m_lastOffered == 0 || !m_checkpoints.empty() || m_passedBytes < checkpointSpacing)
        return std::move(source);
    m_repacked = repacking(std::move(source));
    return m_repacked->fork();
}

Status FileArguments::read(std::int64_t first, std::int64_t last, std::string* repaired) const
{
    constexpr std::size_t leastRead = 4 << 10;
    auto source = std::move(m_source); // A failure leaves none.
    if (m_file.hasChanged())
        return fail(
            ErrorCode::BadInput,
            Tr::tr("%1 was changed or removed after it was opened. Reload it to see arguments.").arg(m_file.name()));
    const auto after = m_checkpoints.upper_bound(first);
    const std::int64_t checkpoint = after == m_checkpoints.begin() ? 0 : std::prev(after)->first;
    if (!source || first < m_textOffset || m_textOffset + std::ssize(m_text) < checkpoint) {
        OPLENS_LET(fresh, checkpoint == 0 ? reopen(first) : std::prev(after)->second->fork());
        source = std::move(fresh);
        m_text.clear();
        m_textOffset = checkpoint;
    }
    if (const std::int64_t gap = first - m_textOffset - std::ssize(m_text); gap > 0)
        OPLENS_TRY(source->skip(gap));
    m_text.erase(0, static_cast<std::size_t>(first - std::exchange(m_textOffset, first)));

    const auto begin = static_cast<std::size_t>(last - first);
    const auto isCut = [&] {
        if (repaired)
            repaired->clear();
        return begin >= m_text.size() || scanValue(m_text, begin, repaired).state == Scan::Cut;
    };
    for (bool hasMore = true; isCut() && hasMore;) {
        // What there is of the event is doubled, so that a long one is not scanned too often.
        const std::size_t distance = begin > m_text.size() ? begin - m_text.size() : m_text.size() - begin;
        hasMore = source->appendTo(m_text, distance + leastRead).value_or(false);
    }
    m_source = std::move(source);
    return {};
}

Result<std::string> FileArguments::textOfEvents(std::int64_t first, std::int64_t last) const
{
    const std::scoped_lock lock(m_mutex);
    OPLENS_TRY(read(first, last, nullptr));
    return m_text;
}

Result<std::vector<Argument>> FileArguments::argumentsAt(std::int64_t offset) const
{
    std::string event;
    const std::scoped_lock lock(m_mutex);
    OPLENS_TRY(read(offset, offset, &event));
    return argumentsOf(event);
}

} // namespace oplens::traceevent
