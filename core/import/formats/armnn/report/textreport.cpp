#include "core/base/text.h"
#include "core/import/formats/armnn/report/events.h"
#include "core/model/tracebuilder.h"

#include <QRegularExpression>

namespace oplens::armnn {
namespace {

/// A log that was copied from a terminal has colour codes.
std::string plainLine(std::string_view line)
{
    static const QRegularExpression decoration(R"(\e\[[\d;]*m)");
    if (line.find('\x1b') == std::string_view::npos)
        return std::string(trimmed(line));
    return toQString(line).replace(decoration, " ").trimmed().toStdString();
}

std::string_view takeLastWord(std::string_view& line)
{
    const std::size_t begin = line.find_last_of(" \t") + 1;
    const std::string_view word = line.substr(begin);
    line = trimmedRight(line.substr(0, begin));
    return word;
}

/// The heading says ms, but the values are µs. The job's locale may have given them a decimal comma.
Nanos takeLastTime(std::string_view& line)
{
    std::string number(takeLastWord(line));
    std::ranges::replace(number, ',', '.');
    return parseScaled(number, 3).value_or(-1);
}

/// A row is a name, which may hold spaces, and then the duration, start, stop and backend.
std::optional<ReportEvent> eventOfRow(std::string_view line)
{
    const std::string_view backend = takeLastWord(line);
    const Nanos stop = takeLastTime(line);
    const Nanos start = takeLastTime(line);
    const Nanos duration = takeLastTime(line);
    if (line.empty() || start < 0 || stop < start || stop > TraceBuilder::latestTime || duration < 0
        || duration > TraceBuilder::longestDuration)
        return std::nullopt;
    return ReportEvent{std::string(line), std::nullopt, std::string(backend), {duration}, {start}};
}

} // namespace

Result<ReportEvents> readTextReport(std::string_view text, const QString& path, Warnings& warnings)
{
    ReportEvents events;
    std::vector<std::size_t> open;
    // The blocks for each inference, further on, only repeat parts of this first table.
    for (std::size_t at = text.find_first_of("\r\n", text.find(textReportMark)); at < text.size();) {
        at = skipSpace(text, at);
        const std::size_t end = text.find_first_of("\r\n", at);
        const std::string line = plainLine(text.substr(at, end - at));
        if (line.starts_with("Event Stats") || line.starts_with("***") || line.starts_with(textReportMark))
            return events;
        if (auto event = eventOfRow(line)) {
            const auto encloses = [&](const ReportEvent& outer) {
                return outer.starts[0] <= event->starts[0] && event->starts[0] < outer.starts[0] + outer.durations[0];
            };
            while (!open.empty() && !encloses(events[open.back()]))
                open.pop_back();
            event->parent = open.empty() ? std::nullopt : std::optional(open.back());
            open.push_back(events.size());
            events.push_back(std::move(*event));
        } else if (!line.empty() && !line.starts_with("Info:") && !line.starts_with("Warning:")) {
            warnings.add(end == std::string_view::npos ? WarningKind::TruncatedFile : WarningKind::SkippedEvent, path,
                         static_cast<std::int64_t>(at), 1);
        }
        at = end;
    }
    return events;
}

} // namespace oplens::armnn
