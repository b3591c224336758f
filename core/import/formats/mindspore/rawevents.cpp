#include "core/import/formats/mindspore/rawevents.h"

#include "core/base/csvreader.h"
#include "core/base/text.h"
#include "core/import/formats/limits.h"
#include "core/import/formats/mindspore/ascend/kerneltable.h"
#include "core/import/formats/mindspore/operatortables.h"
#include "core/import/formats/mindspore/rows.h"
#include "core/import/formats/mindspore/steptable.h"
#include "core/import/formats/timecolumn.h"
#include "core/import/formats/traceevent/tracefile.h"

namespace oplens::mindspore {
namespace {

// Powers of ten from a stored unit to nanoseconds.
constexpr int millisecondDigits = 6;
constexpr int microsecondDigits = 3;

std::optional<Interval> intervalOf(std::optional<Nanos> start, std::optional<Nanos> duration)
{
    if (!start || !duration || *start < 0 || *start > TraceBuilder::latestTime || *duration < 0
        || *duration > TraceBuilder::longestDuration)
        return std::nullopt;
    return Interval{*start, *start + *duration};
}

class EventReader {
public:
    EventReader(const LoadOptions& options, Warnings& warnings, Task& task)
        : m_options(options)
        , m_warnings(warnings)
        , m_task(task)
    {
    }

    Status readAiCore(const QString& path)
    {
        const QStringList needed{"op_name|kernel_name", "stream_id", "start_time", "duration"};
        CsvReader csv(path, needed, m_task, needed);
        const auto name = csv.find(needed[0]);
        const auto stream = csv.find(needed[1]);
        const TimeColumn start(csv, needed[2], fromMilliseconds);
        const TimeColumn duration(csv, needed[3], fromMilliseconds);
        return readRows(csv, &m_warnings, [&] {
            const auto begin = start.inNanos();
            addRow(csv, intervalOf(begin, duration.inNanos()), name, stream, Lane::AiCore);
        });
    }

    Status readAiCpu(const QString& path)
    {
        const QStringList columns = aiCpuColumns();
        CsvReader csv(path, columns.mid(1, 1) << columns.last(), m_task, columns);
        const auto name = csv.find(columns[1]);
        const auto count = static_cast<std::size_t>(csv.headers().size());
        if (const bool isNamed = csv.find("run_start") && csv.find("run_end"); !isNamed && count < 6)
            csv.reject(Tr::tr("the header has no column \"%1\".").arg("run_end"));
        OPLENS_TRY(csv.status());
        const TimeColumn start(csv, csv.find("run_start").value_or(count - 2), fromMicroseconds);
        const TimeColumn end(csv, csv.find("run_end").value_or(count - 1), fromMicroseconds);
        return readRows(csv, &m_warnings, [&] {
            const auto from = intervalOf(start.inNanos(), 0);
            const auto to = intervalOf(end.inNanos(), 0);
            addRow(csv, from && to ? intervalOf(from->begin, to->begin - from->begin) : std::nullopt, name, {},
                   Lane::AiCpu);
        });
    }

    Status readHostOperators(const QString& path) { return readOperatorCalls(path, Lane::Host, millisecondDigits); }
    Status readGpuOperators(const QString& path)
    {
        return readOperatorCalls(path, Lane::GpuOperators, microsecondDigits);
    }

    /// Lines are `name;stream;start_ns;duration_us`.
    Status readGpuActivities(const QString& path)
    {
        LineReader lines(path, m_task);
        return readRows(lines, &m_warnings, [&](std::string_view line) {
            const auto parts = split(trimmed(line), ';');
            const auto time = parts.size() == 4
                                ? intervalOf(parseScaled(parts[2], 0), parseScaled(parts[3], microsecondDigits))
                                : std::nullopt;
            if (time)
                m_events.push_back({*time, intern(parts[0]), intern(parts[1]), Lane::GpuStream});
            else if (!trimmed(line).empty())
                lines.reject(Tr::tr("expected name;stream;start;duration."));
        });
    }

    /// Runs one of the functions above, and keeps none of the events of a file that is unreadable.
    Status read(Status (EventReader::*reader)(const QString&), const QString& path)
    {
        constexpr std::int64_t bytesPerEvent = 100; // Here, in the trace and in its indexes.
        const std::size_t before = m_events.size();
        if (const Status status = (this->*reader)(path); !status) {
            m_events.resize(before);
            m_warnings.add(WarningKind::UnreadableFile, status.error().message);
        }
        return checkMemory(path, std::ssize(m_events) * bytesPerEvent, 1, m_options.memoryBudget);
    }

    /// The AI Core's calls, summed as its stored tables would have them.
    Aggregates aiCoreSums() const
    {
        KernelTable table;
        for (const Event& event : m_events) {
            if (event.lane == Lane::AiCore)
                table.add(event.time, m_strings[event.name], {}, {});
        }
        return table.sums();
    }

    void addTo(TraceBuilder& builder)
    {
        std::ranges::stable_sort(m_events, {},
                                 [](const Event& event) { return std::pair(event.time.begin, event.lane); });
        // MindSpore times a GPU operator around its kernels, so the last one begun owns a kernel that starts in it.
        std::optional<Interval> gpuOperator;
        std::uint64_t correlation = 0;
        std::map<std::pair<Lane, StringId>, TrackId> tracks;
        for (const Event& event : m_events) {
            const auto [track, isNew] = tracks.try_emplace({event.lane, event.thread});
            if (isNew)
                track->second = addTrack(builder, event);
            const LabelId label = builder.label(m_strings[event.name], {}, {kindOf(event)});
            const SliceId slice = builder.addSlice({event.time.begin, event.time.length(), label, track->second});
            if (event.lane == Lane::GpuOperators) {
                gpuOperator = event.time;
                builder.openEnd().correlations.push_back({++correlation, rowOf(slice)});
            } else if (event.lane == Lane::GpuStream && gpuOperator && gpuOperator->contains(event.time.begin)) {
                builder.openEnd().correlations.push_back({correlation, rowOf(slice)});
            }
        }
    }

private:
    enum class Lane : std::uint8_t { Host, AiCore, AiCpu, GpuOperators, GpuStream };
    struct Event {
        Interval time;
        StringId name = 0;
        StringId thread = 0;
        Lane lane = Lane::Host;
    };

    static QString impossibleTime() { return Tr::tr("the start or the duration is not a possible time."); }
    StringId intern(std::string_view text) { return m_strings.intern(text); }

    void addRow(CsvReader& csv, std::optional<Interval> time, CsvReader::Field name, CsvReader::Field stream, Lane lane)
    {
        if (!time)
            csv.reject(impossibleTime());
        if (csv.status())
            m_events.push_back({*time, intern(csv.text(name)), intern(csv.text(stream)), lane});
    }

    /// Lines are `name;kind;` and calls parted by spaces, each `start_ns,duration[,thread]`.
    Status readOperatorCalls(const QString& path, Lane lane, int durationDigits)
    {
        LineReader lines(path, m_task);
        return readRows(lines, &m_warnings, [&](std::string_view line) {
            const auto parts = split(trimmed(line), ';');
            if (parts.size() != 3 && !trimmed(line).empty())
                return lines.reject(Tr::tr("expected name;kind;calls."));
            const std::size_t before = m_events.size();
            for (const std::string_view call : split(parts.back(), ' ')) {
                const auto figures = split(call, ',');
                const auto time = figures.size() >= 2
                                    ? intervalOf(parseScaled(figures[0], 0), parseScaled(figures[1], durationDigits))
                                    : std::nullopt;
                if (time)
                    m_events.push_back({*time, intern(parts[0]), figures.size() > 2 ? intern(figures[2]) : 0, lane});
                else if (!call.empty())
                    lines.reject(impossibleTime());
            }
            if (!lines.status())
                m_events.resize(before);
        });
    }

    SliceKind kindOf(const Event& event) const
    {
        if (event.lane == Lane::GpuStream)
            return gpuActivityKind(m_strings[event.name]);
        return event.lane == Lane::AiCore || event.lane == Lane::AiCpu ? SliceKind::DeviceOperator
                                                                       : SliceKind::Operator;
    }

    TrackId addTrack(TraceBuilder& builder, const Event& event) const
    {
        const std::array processes{Tr::tr("Host"), Tr::tr("AI Core"), Tr::tr("AI CPU"), Tr::tr("GPU"), Tr::tr("GPU")};
        const Phrase& processName = processes[static_cast<int>(event.lane)];
        const std::uint32_t process = builder.process(processName.english().toStdString(), processName);
        builder.catalogue().processes[process].sortIndex = static_cast<int>(event.lane);
        const bool isStream = event.lane == Lane::AiCore || event.lane == Lane::GpuStream;
        const Phrase name =
            event.thread == 0
                ? Tr::tr("Operators")
                : (isStream ? Tr::tr("Stream %1") : Tr::tr("Thread %1")).arg(toQString(m_strings[event.thread]));
        return builder.track(process, name.toStdString(), name);
    }

    const LoadOptions& m_options;
    Warnings& m_warnings;
    Task& m_task;
    StringPool m_strings;
    std::vector<Event> m_events;
};

/// These are ranges and not work: they cover every step, while operators are often recorded for only a few.
void addCollectives(const StepRecords& records, TraceBuilder& builder)
{
    const std::uint32_t process = builder.process("collectives", Tr::tr("Communication"));
    for (const StepRecord& step : records.steps) {
        for (const auto& [column, time] : step.collectives) {
            const auto& [stream, name] = records.collectives[column];
            builder.addSlice({time.begin, time.length(),
                              builder.label(name.toStdString(), {}, {SliceKind::DeviceRange}),
                              builder.track(process, stream.toStdString(), Tr::tr("Stream %1").arg(stream))});
        }
    }
}

/// Stored totals are preferred to single calls, so the AI CPU's alone would hide all of the AI Core's work.
void completeTotals(const EventReader& reader, Aggregates& aggregates)
{
    auto& aiCore = aggregates.sites[Site::AiCore];
    if (aiCore.operators || aiCore.types || !aggregates.sites[Site::AiCpu].operators)
        return;
    Aggregates sums = reader.aiCoreSums();
    auto& operators = sums.sites[Site::AiCore].operators;
    if (!operators)
        return;
    for (OperatorRecord& record : *operators) {
        for (StringId* text : {&record.name, &record.shortName, &record.type})
            *text = aggregates.strings.intern(sums.strings[*text]);
    }
    aiCore.operators = std::move(*operators);
}

/// Ascend's timeline counts from this time, while the steps do not.
Nanos timelineOrigin(const RankFiles& files)
{
    const auto path = files.path("min_cycle_counter.txt");
    const std::string ticks = path ? readHead(*path, 64).value_or("") : "";
    return intervalOf(parseScaled(trimmed(ticks), 1), 0).value_or(Interval()).begin;
}

} // namespace

Status readDisplayTimeline(const RankFiles& files, TraceBuilder& builder, Rank& rank, const LoadOptions& options,
                           Task& task)
{
    const DeviceType device = rank.device;
    const auto read = traceevent::readTraceFile(StoredBytes(*files.timelinePath("display")), 0, timelineOrigin(files),
                                                builder, rank, options, task);
    if (!read && (read.error().code == ErrorCode::TooLarge || read.error().code == ErrorCode::Cancelled))
        return fail(read.error());
    if (!read)
        rank.warnings.add(WarningKind::UnreadableFile, read.error().message);
    rank.device = device == DeviceType::Unknown ? rank.device : device;
    return {};
}

Status readHostCalls(const RankFiles& files, TraceBuilder& builder, Rank& rank, const LoadOptions& options, Task& task)
{
    EventReader reader(options, rank.warnings, task);
    if (const auto path = files.path("cpu_op_execute_timestamp.txt"))
        OPLENS_TRY(reader.read(&EventReader::readHostOperators, *path));
    reader.addTo(builder);
    return {};
}

Status readEvents(const RankFiles& files, TraceBuilder& builder, Rank& rank, const LoadOptions& options, Task& task)
{
    const bool hasRawEvents = files.hasAny({"output_timeline_data", "gpu_op_execute_timestamp"})
                           || (rank.device == DeviceType::Cpu && files.hasAny({"cpu_op_execute_timestamp"}));
    if (files.timelinePath("display") && !hasRawEvents)
        return readDisplayTimeline(files, builder, rank, options, task);

    EventReader reader(options, rank.warnings, task);
    for (const auto& [kind, function] :
         {std::pair("output_timeline_data.txt", &EventReader::readAiCore),
          std::pair("aicpu_intermediate.csv", &EventReader::readAiCpu),
          std::pair("cpu_op_execute_timestamp.txt", &EventReader::readHostOperators),
          std::pair("gpu_op_execute_timestamp.txt", &EventReader::readGpuOperators),
          std::pair("activity_execute_timestamp.txt", &EventReader::readGpuActivities)}) {
        if (const auto path = files.path(kind))
            OPLENS_TRY(reader.read(function, *path));
    }
    completeTotals(reader, rank.aggregates);
    reader.addTo(builder);
    if (rank.aggregates.steps)
        addCollectives(*rank.aggregates.steps, builder);
    return {};
}

} // namespace oplens::mindspore
