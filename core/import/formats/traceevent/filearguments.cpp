#include "core/import/formats/traceevent/filearguments.h"

#include "core/base/text.h"
#include "core/import/json/jsonscan.h"

#include <simdjson.h>

namespace oplens::traceevent {
namespace {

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
    simdjson::ondemand::parser parser;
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
    // A gzip checkpoint takes about 90 KB, and unpacking this much takes about 10 ms.
    constexpr std::int64_t spacing = 32 << 20;
    if (offset - m_lastOffered < spacing)
        return;
    m_lastOffered = offset;
    if (auto checkpoint = source.fork())
        m_checkpoints.emplace(offset, std::move(checkpoint));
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
        OPLENS_LET(fresh, checkpoint == 0 ? m_file.open() : std::prev(after)->second->fork());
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
