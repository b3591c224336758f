#include "core/import/formats/armnn/report/events.h"
#include "core/import/formats/traceevent/chunkreader.h"
#include "core/import/json/jsonscan.h"
#include "core/import/json/jsontokens.h"
#include "core/model/tracebuilder.h"

#include <QRegularExpression>

namespace oplens::armnn {
namespace {

using traceevent::JsonCursor;

struct LayerTensors {
    std::string inputs;
    std::string outputs;
};
using LayerDetails = std::map<std::string, LayerTensors, std::less<>>;

/// By GUID. Some versions put the braces of this part in the wrong places, so only the order of its keys counts.
LayerDetails readLayerDetails(std::string_view text)
{
    static const QRegularExpression entry(
        R"re("GUID"\s*:\s*"(\d+)"|"(Input|Output|Filter|Bias)[ \d]*"\s*:\s*\{\s*"Shape"\s*:\s*"(\[[\d, ]*\])"\s*,\s*"DataType"\s*:\s*"(\w+)")re");
    LayerDetails layers;
    const std::size_t last = text.rfind("\"Num Dims\"");
    std::string guid;
    LayerTensors layer;
    for (const auto& match : entry.globalMatch(toQString(text.substr(0, last == std::string_view::npos ? 0 : last)))) {
        if (match.hasCaptured(1)) {
            guid = match.captured(1).toStdString();
            layer = {};
        } else {
            std::string& list = match.captured(2) == "Output" ? layer.outputs : layer.inputs;
            list = (list.empty() ? "[" : list.substr(0, list.size() - 1) + ',')
                 + QString("{\"%1\":%2}]").arg(match.captured(4), match.captured(3)).toStdString();
            layers[guid] = layer;
        }
    }
    return layers;
}

/// Walks the tokens, because old versions repeat keys, and a double would round the clock.
class JsonReportReader {
public:
    JsonReportReader(JsonCursor json, const LayerDetails& layers)
        : m_json(json)
        , m_layers(layers)
    {
    }

    /// The events, or the cause of a fault.
    tl::expected<ReportEvents, QString> read()
    {
        readEvent("inference_measurements", std::nullopt, 0);
        if (m_json.hasFailed() && m_fault.isEmpty())
            m_fault = Tr::tr("it is not valid JSON");
        if (!m_fault.isEmpty())
            return tl::unexpected(m_fault);
        return std::move(m_events);
    }

private:
    struct Values {
        std::vector<std::string_view> raw;
        std::string_view unit = "us";
    };

    template <typename Visitor>
    void forEachKey(Visitor visit)
    {
        m_json.forEachMember([&](const char* key) {
            const std::string_view upToValue(key, m_json.position());
            const std::string_view name = upToValue.substr(0, upToValue.rfind('"'));
            visit(name.substr(0, name.rfind("_#")));
        });
    }

    void readValue(std::string_view key, Values& values)
    {
        if (key == "unit") {
            values.unit = m_json.text();
        } else if (key == "raw" && m_json.take('[')) {
            for (; !m_json.take(']') && !m_json.hasFailed(); m_json.take(','))
                values.raw.push_back(m_json.text());
        } else {
            m_json.skip();
        }
    }

    std::vector<Nanos> timesOf(const Values& values, std::string_view name, Nanos highest)
    {
        const int scale = values.unit == "ms" ? 6 : values.unit == "us" ? 3 : 0;
        if (scale == 0 && values.unit != "ns")
            m_fault = Tr::tr("\"%1\" has the unknown unit \"%2\"").arg(toQString(name), toQString(values.unit));
        std::vector<Nanos> times;
        for (const std::string_view number : values.raw) {
            const Nanos time = parseScaled(number, scale).value_or(-1);
            if (time < 0 || time > highest)
                m_fault = Tr::tr("\"%1\" has the impossible time \"%2\"")
                              .arg(toQString(name), toQString(number.substr(0, 40)));
            times.push_back(time);
        }
        return times;
    }

    std::vector<Nanos> readMeasurement(std::string_view name, Nanos highest = TraceBuilder::longestDuration)
    {
        Values values;
        forEachKey([&](std::string_view key) { readValue(key, values); });
        return timesOf(values, name, highest);
    }

    void readKernel(std::string_view key, std::size_t event)
    {
        const std::string_view numbered = key.substr(key.find('/') + 1); // OpenClKernelTimer/0: name
        const std::string_view name = trimmed(numbered.substr(numbered.find(':') + 1));
        m_events[event].kernels.push_back({std::string(name), parseInteger(beforeFirst(numbered, ':')).value_or(0),
                                           key.starts_with("OpenCl"), readMeasurement(key)});
    }

    void readEvent(std::string_view name, std::optional<std::size_t> parent, int depth)
    {
        constexpr int deepest = 64;
        const std::size_t index = m_events.size();
        m_events.push_back({std::string(name), parent});
        Values own; // Old versions have no measurements.
        bool isMeasurement = false;
        forEachKey([&](std::string_view key) {
            if (key == "GUID") {
                if (const auto layer = m_layers.find(m_json.text()); layer != m_layers.end()) {
                    m_events[index].inputs = layer->second.inputs;
                    m_events[index].outputs = layer->second.outputs;
                }
            } else if (key == "type") {
                isMeasurement = m_json.text() == "Measurement";
            } else if (m_json.peek() != '{') {
                readValue(key, own);
            } else if (key == "Wall clock time") {
                m_events[index].durations = readMeasurement(name);
            } else if (key == "Wall clock time (Start)") {
                m_events[index].starts = readMeasurement(name, TraceBuilder::latestTime);
            } else if (key.find("KernelTimer/") != std::string_view::npos) {
                readKernel(key, index);
            } else if (key.starts_with("Wall clock time") || depth == deepest) {
                m_json.skip();
            } else {
                readEvent(key, index, depth + 1);
            }
        });
        ReportEvent& event = m_events[index];
        if (event.durations.empty() && !isMeasurement)
            event.durations = timesOf(own, name, TraceBuilder::longestDuration);
        if (!event.starts.empty() && event.starts.size() != event.durations.size())
            m_fault = Tr::tr("\"%1\" has %2 starts but %3 durations")
                          .arg(toQString(name), QString::number(event.starts.size()),
                               QString::number(event.durations.size()));
    }

    JsonCursor m_json;
    const LayerDetails& m_layers;
    ReportEvents m_events;
    QString m_fault;
};

tl::expected<ReportEvents, QString> readInferences(std::string repaired, const LayerDetails& layers)
{
    const std::size_t size = repaired.size();
    repaired.append(traceevent::Chunk::padding, ' ');
    const std::string_view json(repaired.data(), size);
    traceevent::JsonTokens tokens;
    if (!tokens.index(json))
        return tl::unexpected(Tr::tr("it is not valid JSON"));
    return JsonReportReader(JsonCursor(tokens, json), layers).read();
}

/// A profiler that is printed again repeats the inferences that it printed before.
void addReport(ReportEvents report, std::vector<ReportEvents>& reports)
{
    const auto& starts = report[0].starts;
    std::erase_if(reports, [&](const ReportEvents& earlier) {
        return !starts.empty() && !earlier[0].starts.empty() && earlier[0].starts[0] == starts[0];
    });
    reports.push_back(std::move(report));
}

} // namespace

Result<ReportEvents> readJsonReport(std::string_view text, const QString& path, Warnings& warnings)
{
    using traceevent::Scan;
    constexpr std::string_view root = "\"inference_measurements";
    const LayerDetails layers = readLayerDetails(text);
    std::vector<ReportEvents> reports;
    for (std::size_t at = text.find(root); at != std::string_view::npos; at = text.find(root, at)) {
        const std::size_t begin = std::min(text.find('{', at), text.size());
        std::string repaired;
        const Scan scan = traceevent::scanValue(text, begin, &repaired);
        at = std::max(scan.end, at + 1);
        if (scan.state == Scan::Whole) {
            auto report = readInferences(std::move(repaired), layers);
            if (!report)
                return fail(ErrorCode::BadInput, Tr::tr("%1: the report from byte %2 on cannot be read: %3.")
                                                     .arg(path, QString::number(begin), report.error()));
            addReport(std::move(*report), reports);
        } else if (reports.empty()) { // A part of a report would lack the same layers in every inference.
            return fail(ErrorCode::BadInput,
                        (scan.state == Scan::Cut ? Tr::tr("%1: the report breaks off at byte %2.")
                                                 : Tr::tr("%1: the report's JSON is damaged at byte %2."))
                            .arg(path, QString::number(scan.state == Scan::Cut ? text.size() : scan.end)));
        } else {
            warnings.add(scan.state == Scan::Cut ? WarningKind::TruncatedFile : WarningKind::SkippedEvent, path,
                         static_cast<std::int64_t>(scan.end), 1);
        }
    }

    ReportEvents events;
    for (ReportEvents& report : reports) {
        const std::size_t first = events.size();
        for (ReportEvent& event : report) {
            event.parent = event.parent ? std::optional(*event.parent + first) : std::nullopt;
            events.push_back(std::move(event));
        }
    }
    return events;
}

} // namespace oplens::armnn
