#include "core/base/csvreader.h"
#include "core/import/formats/mindspore/reports/reports.h"
#include "core/import/json/jsonreader.h"

#include <numeric>

namespace oplens::mindspore {
namespace {

using Pipeline = std::vector<PipelineOperator>;

Result<std::vector<std::int64_t>> listInCell(const CsvReader& csv, CsvReader::Field field)
{
    if (csv.isNull(field))
        return {};
    JsonReader json(csv.placeOf(field), csv.text(field));
    return json.checked(json.root().integers());
}

Result<Pipeline> readPipelineTable(const QString& path, Task& task)
{
    const QStringList needed{"op_id", "op_type", "output_queue_usage_rate", "parent_id", "children_id"};
    CsvReader csv(path, needed, task,
                  {"op_id", "op_type", "num_workers", "output_queue_size", "output_queue_average_size",
                   "output_queue_length", "output_queue_usage_rate", "sample_interval", "parent_id", "children_id"});
    Pipeline pipeline;
    while (csv.next()) {
        OPLENS_LET(sizes, listInCell(csv, csv.find("output_queue_size")));
        OPLENS_LET(children, listInCell(csv, csv.find("children_id")));
        const auto integer = [&csv](const char* column) { return csv.optionalInteger(csv.find(column)); };
        const auto real = [&csv](const char* column) { return csv.optionalReal(csv.find(column)); };
        pipeline.push_back({csv.integer(csv.find("op_id")).value_or(0), std::string(csv.text(csv.find("op_type"))),
                            integer("num_workers"), sizes, real("output_queue_average_size"),
                            integer("output_queue_length"), real("output_queue_usage_rate").value_or(0),
                            real("sample_interval"), integer("parent_id"), children});
    }
    OPLENS_TRY(csv.status());
    return pipeline;
}

/// What MindSpore makes that table from.
Result<Pipeline> readPipelineSamples(const QString& path, Task& task)
{
    JsonReader json(path, task);
    Pipeline pipeline;
    for (const Json& entry : json.root()["op_info"].needed().items()) {
        const Json queue = entry["metrics"]["output_queue"];
        PipelineOperator& op = pipeline.emplace_back();
        op.id = entry["op_id"].integer();
        op.type = entry["op_type"].text();
        op.workers = entry["num_workers"].optionalInteger();
        op.queueSizes = queue["size"].integers();
        op.queueCapacity = queue["length"].optionalInteger();
        op.sampleInterval = json.root()["sampling_interval"].optionalReal();
        op.children = entry["children"].integers();
        if (!op.queueSizes.empty() && op.queueCapacity > 0) {
            op.meanQueueSize = std::accumulate(op.queueSizes.begin(), op.queueSizes.end(), 0.0)
                             / static_cast<double>(op.queueSizes.size());
            op.queueUse = *op.meanQueueSize / static_cast<double>(*op.queueCapacity);
        }
    }
    std::map<std::int64_t, std::int64_t> parents;
    for (const PipelineOperator& op : pipeline) {
        for (const std::int64_t child : op.children)
            parents[child] = op.id;
    }
    for (PipelineOperator& op : pipeline)
        op.parent = parents.contains(op.id) ? std::optional(parents[op.id]) : std::nullopt;
    std::ranges::stable_sort(pipeline, {}, &PipelineOperator::id);
    return json.checked(std::move(pipeline));
}

QByteArrayList wordsOfLine(std::string_view line)
{
    const QByteArray words = QByteArrayView(line).toByteArray().simplified();
    return words.isEmpty() ? QByteArrayList() : words.split(' ');
}

/// Word `index` times 10^scale. Empty unless it is there, a number, and not negative.
std::optional<std::int64_t> numberAt(const QByteArrayList& words, qsizetype index, int scale = 0)
{
    const auto number = parseScaled(words.value(index).toStdString(), scale);
    return number >= 0 ? number : std::nullopt;
}

/// Lines are `GetNext* start end queue_size`, and `scale` takes their times to nanoseconds.
Result<std::vector<DeviceFetch>> readDeviceFetches(int scale, const QString& path, Task& task)
{
    LineReader lines(path, task);
    std::vector<DeviceFetch> fetches;
    while (const auto line = lines.next()) {
        const QByteArrayList words = wordsOfLine(*line);
        if (!words.value(0).toLower().startsWith("getnext"))
            continue;
        const auto start = numberAt(words, 1, scale);
        const auto end = numberAt(words, 2, scale);
        if (const auto size = numberAt(words, 3); start && end >= start && size)
            fetches.push_back({*end - *start, *size});
        else
            lines.reject(Tr::tr("expected GetNext, a start, a later end and the queue's size."));
    }
    OPLENS_TRY(lines.status());
    return fetches;
}

/// Lines are `0 part step milliseconds` or `1 capacity step size`, each perhaps with a timestamp.
Result<HostQueue> readHostQueue(const QString& path, Task& task)
{
    struct Line {
        bool isTime;
        std::int64_t detail;
        std::int64_t step;
        std::int64_t value;
        std::optional<std::int64_t> timeMs;
    };
    LineReader reader(path, task);
    std::vector<Line> lines;
    while (const auto line = reader.next()) {
        const QByteArrayList words = wordsOfLine(*line);
        const bool isTime = numberAt(words, 0) == 0;
        const auto detail = numberAt(words, 1);
        const auto step = numberAt(words, 2);
        const auto value = numberAt(words, 3, isTime ? 6 : 0);
        if (detail && step && value && (isTime ? *detail <= 2 : numberAt(words, 0) == 1))
            lines.push_back({isTime, *detail, *step, *value, numberAt(words, 4)});
        else if (!words.isEmpty())
            reader.reject(Tr::tr("expected four numbers: the kind (0 or 1), its detail, the step and the value."));
    }
    OPLENS_TRY(reader.status());
    std::ranges::stable_sort(lines, {}, &Line::step);
    HostQueue queue;
    const std::array times{&queue.getTimes, &queue.pushTimes, &queue.totalTimes};
    for (const Line& line : lines) {
        if (line.isTime)
            times[line.detail]->push_back(line.value);
        else
            queue.samples.push_back({line.value, line.detail, line.timeMs});
    }
    return queue;
}

Result<CpuUse> readCpuUse(const QString& path, Task& task)
{
    JsonReader json(path, task);
    const Json root = json.root();
    CpuUse use{root["sampling_interval"].optionalReal(),
               root["cpu_processor_num"].optionalInteger(),
               root["time_stamp"].integers(),
               {}};
    if (!use.timesMs.empty()) // The first one only starts the first interval.
        use.timesMs.erase(use.timesMs.begin());
    const auto add = [&use](CpuUse::Source source, std::optional<std::int64_t> id, const Json& metrics) {
        for (const auto& [name, values] : metrics.members()) // Early versions spell one of them wrongly.
            use.series.push_back(
                {source, id, std::string(name == "runable_processes" ? "runnable_process" : name), values.reals()});
    };
    add(CpuUse::Source::Machine, {}, root["device_info"].needed());
    add(CpuUse::Source::Process, {}, root["process_info"]);
    for (const Json& op : root["op_info"].items()) {
        if (const std::int64_t id = op["op_id"].integer(); id != -1)
            add(CpuUse::Source::Operator, id, op["metrics"]);
    }
    return json.checked(std::move(use));
}

} // namespace

void findInputReports(const RankFiles& files, Attachments& attachments)
{
    defer(attachments[reports::pipeline], files.path("minddata_pipeline_raw.csv"), readPipelineTable);
    defer(attachments[reports::pipeline], files.path("pipeline_profiling.json"), readPipelineSamples);
    defer(attachments[reports::deviceFetches], files.path("minddata_aicpu.txt"), std::bind_front(readDeviceFetches, 3));
    defer(attachments[reports::deviceFetches], files.path("minddata_getnext_profiling.txt"),
          std::bind_front(readDeviceFetches, 0));
    defer(attachments[reports::hostQueue], files.path("device_queue_profiling.txt"), readHostQueue);
    defer(attachments[reports::hostQueue], files.path("dataset_iterator_profiling.txt"), readHostQueue);
    // A queue without samples tells the analyser that the host's side is unknown, and not that it is healthy.
    if (!attachments[reports::hostQueue].exists()
        && (files.wasBlank("device_queue_profiling.txt") || files.wasBlank("dataset_iterator_profiling.txt")))
        attachments[reports::hostQueue] = Deferred<HostQueue>([](Task& /*task*/) { return HostQueue(); });
    defer(attachments[reports::cpuUse], files.path("minddata_cpu_utilization.json"), readCpuUse);
}

} // namespace oplens::mindspore
