#include "core/import/formats/traceevent/envelope.h"

#include "core/base/decimal.h"
#include "core/base/text.h"
#include "core/base/units.h"
#include "core/import/json/jsonscan.h"
#include "core/model/tracebuilder.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace oplens::traceevent {
namespace {

Envelope::Reach reachOf(const Scan& stopped)
{
    using enum Envelope::Reach;
    return stopped.isTooDeep ? TooDeep : stopped.state == Scan::Cut ? Cut : Broken;
}

/// Other JSON files are arrays of objects too. Events have a phase.
Envelope::Reach reachOfBareArray(std::string_view text, std::size_t position)
{
    constexpr int eventsToTry = 8;
    for (int tried = 0; tried < eventsToTry; ++tried) {
        position = skipSpace(text, position);
        const Scan scan = scanValue(text, position);
        const std::string_view element =
            text.substr(position, scan.state == Scan::Cut ? text.size() : scan.end - position);
        if (element.starts_with('{') && element.find(R"("ph")") != std::string_view::npos)
            return Envelope::Reach::Events;
        if (scan.state != Scan::Whole)
            return reachOf(scan);
        position = std::min(skipSpace(text, scan.end) + 1, text.size());
    }
    return Envelope::Reach::Broken;
}

} // namespace

Envelope::Progress Envelope::readHead(std::string_view text)
{
    const std::size_t first = skipSpace(text, 0);
    if (first == text.size())
        return {Reach::Cut, first};
    m_isBareArray = text[first] == '[';
    if (m_isBareArray)
        return {reachOfBareArray(text, first + 1), first + 1};
    return text[first] == '{' ? readMembers(text, first + 1) : Progress{Reach::Broken, first};
}

Envelope::Progress Envelope::readTail(std::string_view text)
{
    const Progress progress = m_isBareArray ? Progress{Reach::End, 0} : readMembers(text, 0);
    if (const std::size_t extra = skipSpace(text, progress.position);
        progress.reach == Reach::End && extra < text.size())
        return {Reach::Broken, extra};
    return progress;
}

Envelope::Progress Envelope::readMembers(std::string_view text, std::size_t position)
{
    constexpr std::size_t largestKeptValue = 1 << 20;
    const auto stopped = [](const Scan& scan) { return Progress{reachOf(scan), scan.end}; };
    for (;;) {
        position = text.find_first_not_of(", \t\r\n", position);
        if (position == std::string_view::npos)
            return {Reach::Cut, text.size()};
        if (text[position] == '}')
            return {Reach::End, position + 1};
        if (text[position] != '"')
            return {Reach::Broken, position};

        const Scan key = scanValue(text, position);
        if (key.state != Scan::Whole)
            return stopped(key);
        const std::string name(text.substr(position + 1, key.end - position - 2));
        position = skipSpace(text, skipSpace(text, key.end) + 1);
        if (name == "traceEvents" && text.substr(position).starts_with('['))
            return {Reach::Events, position + 1};

        const Scan value = scanValue(text, position);
        if (value.state != Scan::Whole)
            return stopped(value);
        if (value.end - position <= largestKeptValue)
            m_members[name] = text.substr(position, value.end - position);
        position = value.end;
    }
}

QJsonValue Envelope::value(const std::string& key) const
{
    const auto member = m_members.find(key);
    if (member == m_members.end())
        return QJsonValue::Undefined;
    std::string json;
    scanValue('[' + member->second + ']', 0, &json);
    return QJsonDocument::fromJson(QByteArray::fromStdString(json)).array().at(0);
}

std::optional<int> Envelope::rank() const
{
    bool isNumber = false;
    const int rank = value("distributedInfo")[u"rank"].toVariant().toInt(&isNumber);
    return isNumber && rank >= 0 ? std::optional(rank) : std::nullopt;
}

std::optional<Nanos> Envelope::baseTime() const
{
    const auto member = m_members.find("baseTimeNanoseconds");
    if (member == m_members.end())
        return 0;
    std::string digits = member->second;
    std::erase(digits, '"');
    const auto time = parseScaled(digits, 0);
    return time && *time >= 0 && *time <= TraceBuilder::latestTime ? time : std::nullopt;
}

Result<OpenTrace> openTrace(const StoredBytes& file, std::size_t headBytes)
{
    OPLENS_LET(source, file.open());
    OpenTrace trace{std::move(source), {}, {}};
    for (std::size_t step = 16 << 10;; step = trace.unread.size()) {
        // A fault further on comes up again when the events reach it.
        const auto hasMore = trace.source->appendTo(trace.unread, step);
        const auto [reach, position] = trace.envelope.readHead(trace.unread);
        if (reach == Envelope::Reach::Events) {
            trace.unread.erase(0, position);
            trace.offset = static_cast<std::int64_t>(position);
            return trace;
        }
        OPLENS_TRY(hasMore);
        if (reach == Envelope::Reach::Cut && *hasMore && trace.unread.size() < headBytes)
            continue;

        const std::string_view content = trimmed(trace.unread);
        QString cause = Tr::tr("it is JSON, but holds no trace events");
        if (content.empty() && !*hasMore)
            cause = Tr::tr("the file is empty");
        else if (!content.starts_with('{') && !content.starts_with('['))
            cause = Tr::tr("Oplens does not know its format");
        else if (reach == Envelope::Reach::TooDeep)
            cause = Tr::tr("the JSON is nested deeper than Oplens's limit of %1 levels").arg(deepestNesting);
        else if (reach == Envelope::Reach::Cut && *hasMore)
            cause = Tr::tr("no trace event begins within its first %1, which is Oplens's limit")
                        .arg(formatBytes(static_cast<std::int64_t>(headBytes)));
        else if (reach == Envelope::Reach::Cut && !trace.envelope.isBareArray())
            cause = Tr::tr("the JSON breaks off at byte %1, before any trace event").arg(trace.unread.size());
        else if (reach == Envelope::Reach::Broken && !trace.envelope.isBareArray())
            cause = Tr::tr("the JSON is damaged at byte %1, before any trace event").arg(position);
        return fail(ErrorCode::MissingData, Tr::tr("%1: %2.").arg(file.name(), cause));
    }
}

} // namespace oplens::traceevent
