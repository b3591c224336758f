#include "core/import/formats/xla/xspace.h"

#include "core/base/arithmetic.h"
#include "core/base/units.h"
#include "core/import/dialects/dialects.h"
#include "core/import/dialects/xla/xladialect.h"
#include "core/import/formats/limits.h"
#include "core/import/formats/wholefile.h"
#include "core/import/formats/xla/planenames.h"
#include "core/import/formats/xla/programlaunches.h"
#include "core/import/formats/xla/protofields.h"

namespace oplens::xla {
namespace {

/// The bytes of a `memory_access_breakdown` that are read from or written to HBM, and not to memory on the chip.
std::int64_t hbmBytesOf(std::string_view breakdown)
{
    constexpr std::uint64_t hbm = 1;
    std::int64_t bytes = 0;
    forEachField(breakdown, [&bytes](const ProtoField& access) {
        if (access.number == 1 && fieldOf(access.bytes, 2).integer == hbm)
            bytes = saturatingSum(bytes, fieldOf(access.bytes, 3).signedInteger());
    });
    return bytes;
}

class XSpaceReader {
public:
    XSpaceReader(const QString& path, std::string_view content, Rank& rank, const LoadOptions& options, Task& task)
        : m_path(path)
        , m_content(content)
        , m_rank(rank)
        , m_options(options)
        , m_task(task)
        , m_arguments(std::make_shared<XSpaceArguments>(path))
    {
    }

    Status read()
    {
        m_builder.beginFile(m_arguments);
        const std::vector<std::string_view> messages = readSpace();
        std::vector<Plane> planes; // All names come first, since the base time is in the last plane.
        std::ranges::transform(messages, std::back_inserter(planes),
                               [this](auto message) { return readPlane(message); });
        if (std::ranges::any_of(planes, [](const Plane& plane) { return plane.name.contains("/device:TPU"); }))
            m_launches.emplace(m_builder);
        const std::int64_t storedBytes = StoredBytes(m_path).size();
        for (const Plane& plane : planes) {
            for (const std::string_view line : plane.lines) {
                readLine(plane, line);
                OPLENS_TRY(m_task.check());
                OPLENS_TRY(checkTrackCount(m_path, m_builder.catalogue()));
                OPLENS_TRY(
                    checkMemory(m_path, m_builder.memoryBytes() + std::ssize(m_content), 1, m_options.memoryBudget));
                m_task.advance(std::llround(static_cast<double>(storedBytes) * static_cast<double>(line.size())
                                            / static_cast<double>(m_content.size())));
            }
        }
        if (m_eventCount == 0)
            return fail(ErrorCode::BadInput, whyEmpty());

        if (m_launches)
            m_launches->link();
        m_dialect.finish(m_programs, m_rank);
        for (auto& [title, texts] : m_details) {
            texts.removeDuplicates();
            m_rank.details.push_back({title, texts.join("; ")});
        }
        m_rank.hardware = m_details[QT_TRANSLATE_NOOP("Tr", "Hardware")].join("; ");
        m_rank.memoryBytes = m_builder.memoryBytes();
        m_rank.trace = m_builder.finish();
        return {};
    }

private:
    struct Plane {
        QString name;
        PlaneNames* names = nullptr;
        std::vector<std::string_view> lines = {};
    };
    struct Line {
        const PlaneNames& names;
        LineKind kind;
        TrackId track;
        Nanos origin;
    };

    std::int64_t offsetOf(const char* place) const { return place - m_content.data(); }
    void warn(WarningKind kind, const char* place) { m_rank.warnings.add(kind, m_path, offsetOf(place), 1); }

    /// Returns whether the message is whole. The cut at the end of the file has its own warning.
    template <typename Visitor>
    bool readFields(std::string_view message, Visitor visit)
    {
        const auto fault = forEachField(message, visit);
        if (fault
            && !(m_isCut && fault->isCut && offsetOf(message.data()) + std::ssize(message) == std::ssize(m_content)))
            warn(WarningKind::SkippedEvent, fault->place);
        return !fault;
    }

    std::vector<std::string_view> readSpace()
    {
        std::vector<std::string_view> planes;
        const auto fault = forEachField(m_content, [&](const ProtoField& field) {
            if (field.number == 1 && !field.bytes.empty())
                planes.push_back(field.bytes);
            else if (field.number <= 4 && !field.bytes.empty() && !field.isCut)
                m_details[field.number == 4 ? QT_TRANSLATE_NOOP("Tr", "Host")
                                            : QT_TRANSLATE_NOOP("Tr", "Profiler's messages")]
                    << toQString(field.bytes);
        });
        m_isCut = fault && fault->isCut;
        if (fault)
            warn(m_isCut ? WarningKind::TruncatedFile : WarningKind::DamagedPacket,
                 m_isCut ? m_content.data() + m_content.size() : fault->place);
        return planes;
    }

    Plane readPlane(std::string_view message)
    {
        Plane plane{{}, &m_arguments->addPlane(offsetOf(message.data()))};
        std::vector<std::string_view> eventTypes;
        std::vector<std::string_view> stats;
        readFields(message, [&](const ProtoField& field) {
            if (field.number == 3 && !field.bytes.empty())
                plane.lines.push_back(field.bytes);
            else if (field.isCut)
                return;
            else if (field.number == 2)
                plane.name = toQString(field.bytes);
            else if (field.number == 4)
                eventTypes.push_back(field.bytes);
            else if (field.number == 5)
                plane.names->stats[fieldOf(field.bytes, 1).integer] = fieldOf(fieldOf(field.bytes, 2).bytes, 2).bytes;
            else if (field.number == 6)
                stats.push_back(field.bytes);
        });
        for (const std::string_view entry : eventTypes)
            readEventType(fieldOf(entry, 2).bytes, *plane.names, plane.names->events[fieldOf(entry, 1).integer]);

        std::map<std::string, std::string> facts;
        for (const std::string_view stat : stats) {
            auto [name, value] = plane.names->statOf(stat);
            facts[name] = std::move(value);
        }
        takeFacts(facts);
        return plane;
    }

    void readEventType(std::string_view message, const PlaneNames& names, PlaneNames::EventType& type)
    {
        std::string_view program;
        readFields(message, [&](const ProtoField& field) {
            if (field.number == 2)
                type.name = field.bytes;
            else if (field.number == 4)
                type.displayName = field.bytes;
            if (field.number != 5)
                return;
            const std::string& stat = type.stats.emplace_back(names.statOf(field.bytes)).name;
            const std::string_view content = fieldOf(field.bytes, 6).bytes;
            if (stat == "Hlo Proto")
                program = content;
            else if (stat == "memory_access_breakdown" && !content.empty())
                type.stats.push_back({"hbm_bytes_accessed", std::to_string(hbmBytesOf(content))});
        });
        if (!program.empty())
            m_programs[type.name] = program;
    }

    void takeFacts(std::map<std::string, std::string>& facts)
    {
        if (const auto start = parseInteger(facts["profile_start_time"]);
            start && *start > 0 && *start < TraceBuilder::latestTime / 4 * 3)
            m_baseTime = *start;
        if (!facts["jax_version"].empty())
            m_details[QT_TRANSLATE_NOOP("Tr", "JAX version")] << toQString(facts["jax_version"]);
        const double teraflops = parseReal(facts["peak_teraflops_per_second"]).value_or(0);
        const double bandwidth = parseReal(facts["peak_hbm_bw_gigabytes_per_second"]).value_or(0);
        if (teraflops > 0 && bandwidth > 0 && std::isfinite(teraflops * bandwidth))
            m_rank.peaks = {teraflops, bandwidth};
        std::string model = facts["gpu_device_name"].empty() ? facts["device_type_string"] : facts["gpu_device_name"];
        if (model.empty() && !facts["device_vendor"].empty())
            model = facts["device_vendor"] + " GPU";
        if (const auto memory = parseInteger(facts["memory_size"]); !model.empty())
            m_details[QT_TRANSLATE_NOOP("Tr", "Hardware")]
                << toQString(model) + (memory > 0 ? ", " + formatBytes(*memory) : QString());
    }

    void readLine(const Plane& plane, std::string_view message)
    {
        std::array<ProtoField, 12> header{};
        forEachField(message, [&](const ProtoField& field) {
            if (field.number < header.size() && !field.isCut)
                header[field.number] = field;
        });
        const QString name = toQString(header[header[11].bytes.empty() ? 2 : 11].bytes);
        const std::string id = std::to_string(header[1].signedInteger());
        const Nanos recorded = header[3].signedInteger();
        if (recorded < -TraceBuilder::longestDuration || recorded > TraceBuilder::latestTime / 4 * 3)
            return warn(WarningKind::InvalidTime, message.data());

        const TrackId track = m_builder.track(m_builder.process(plane.name.toStdString(), plane.name), id,
                                              name.isEmpty() ? Tr::tr("Thread %1").arg(toQString(id)) : Phrase(name));
        const bool isFromBase = recorded <= TraceBuilder::longestDuration; // Older versions write epoch times.
        const Line line{*plane.names, lineKind(plane.name, name), track, recorded + (isFromBase ? m_baseTime : 0)};
        readFields(message, [&](const ProtoField& field) {
            if (field.number == 4 && !field.isCut && !m_task.isCancelled())
                readEvent(line, field);
        });
    }

    void readEvent(const Line& line, const ProtoField& event)
    {
        std::array<ProtoField, 6> fields{};
        m_stats.clear();
        const bool isWhole = readFields(event.bytes, [&](const ProtoField& field) {
            if (field.number == 4)
                m_stats.push_back(line.names.statOf(field.bytes));
            else if (field.number < fields.size())
                fields[field.number] = field;
        });
        if (!isWhole)
            return;
        if (fields[5].number != 0) // A sum of occurrences, with no place in time.
            return warn(WarningKind::UnsupportedEvent, event.value);
        constexpr Picos latest = Picos(1) << 61;
        const Picos begin = fields[2].signedInteger();
        const Picos length = fields[3].signedInteger();
        if (begin < -latest || begin > latest || length < 0 || length > latest)
            return warn(WarningKind::InvalidTime, event.value);

        std::string unnamed;
        std::string_view name;
        EventStats stats;
        if (const auto found = line.names.events.find(fields[1].integer); found != line.names.events.end()) {
            const PlaneNames::EventType& type = found->second; // A TPU operator's name is its whole instruction.
            name = line.kind == LineKind::TpuOperators && !type.displayName.empty() ? type.displayName : type.name;
            stats.longName = line.kind == LineKind::TpuOperators ? type.name : std::string_view();
            for (const auto& stat : type.stats)
                stats.set(stat.name, stat.value);
        } else {
            name = unnamed = Tr::tr("(event %1, whose name is lost)").arg(fields[1].integer).english().toStdString();
            if (!m_isCut)
                warn(WarningKind::DamagedMetadata, event.value);
        }
        for (const auto& stat : m_stats)
            stats.set(stat.name, stat.value);

        ++m_eventCount;
        const Nanos start = line.origin + toNanos(begin);
        if (length == 0) {
            m_builder.openEnd().instants.push_back(
                {start, offsetOf(event.value), m_builder.label(name, {}, {}), line.track});
            if (name == "MemoryAllocation" || name == "MemoryDeallocation")
                addMemory(start, line.track, name == "MemoryAllocation");
            return;
        }
        const Nanos duration = toNanos(begin + length) - toNanos(begin); // Rounding both ends keeps the nesting.
        const auto [label, signature, correlation] = m_dialect.meaningOf(name, line.kind, stats, duration);
        const SliceId slice =
            m_builder.addSlice({start, duration, label, line.track, signature, offsetOf(event.value)});
        if (correlation)
            m_builder.openEnd().correlations.push_back({*correlation, rowOf(slice)});
        if (m_launches)
            m_launches->add(slice, line.kind, stats);
    }

    void addMemory(Nanos time, TrackId track, bool allocates)
    {
        const auto text = [this](std::string_view name) {
            const auto found = std::ranges::find(m_stats, name, &PlaneNames::Stat::name);
            return found == m_stats.end() ? std::string_view() : std::string_view(found->value);
        };
        const auto allocated = parseInteger(text("bytes_allocated"));
        if (!allocated)
            return;
        const QString allocator = toQString(text("allocator_name"));
        const std::uint32_t process = m_builder.catalogue().tracks[track].process;
        const std::uint32_t counter = m_builder.counter(
            process, m_builder.englishOf(Tr::tr("%1 memory allocated").arg(allocator)).toStdString(), true);
        m_builder.counter(process, m_builder.englishOf(Tr::tr("%1 memory reserved").arg(allocator)).toStdString(),
                          true); // Always its neighbour.
        const std::int64_t bytes = std::max<std::int64_t>(0, parseInteger(text("allocation_bytes")).value_or(0));
        Segment& segment = m_builder.openEnd();
        segment.memoryEvents.push_back({time, allocates ? bytes : -bytes,
                                        static_cast<std::uint64_t>(parseInteger(text("addr")).value_or(0)), track,
                                        counter, *allocated});
        m_builder.catalogue().counters[counter].device = allocator;
        segment.counterSamples.push_back({time, static_cast<double>(*allocated), counter});
    }

    QString whyEmpty() const
    {
        if (const auto& warnings = m_rank.warnings.all(); !warnings.empty())
            return Tr::tr("%1: the protobuf holds no complete event. %2: %3.")
                .arg(m_path, warnings[0].title(), warnings[0].firstPlace);
        const auto messages = m_details.find("Profiler's messages");
        return Tr::tr("%1: the profile holds no timed events. %2")
            .arg(m_path, messages == m_details.end() ? Tr::tr("Nothing may have run while the profiler was on.")
                                                     : messages->second.join(' '));
    }

    const QString& m_path;
    std::string_view m_content;
    Rank& m_rank;
    const LoadOptions& m_options;
    Task& m_task;
    std::shared_ptr<XSpaceArguments> m_arguments;
    TraceBuilder m_builder{traceevent::Dialects::known()};
    XlaDialect m_dialect{m_builder};
    XlaDialect::Programs m_programs;
    std::optional<ProgramLaunches> m_launches;
    std::map<QString, QStringList> m_details;
    std::vector<PlaneNames::Stat> m_stats; ///< Of the current event.
    Nanos m_baseTime = 0;
    std::int64_t m_eventCount = 0;
    bool m_isCut = false;
};

} // namespace

bool looksLikeXSpace(std::string_view head)
{
    const auto firstOf = [](std::string_view message, auto isWanted) {
        ProtoField first;
        forEachField(message,
                     [&](const ProtoField& field) { first = first.number == 0 && isWanted(field) ? field : first; });
        return first;
    };
    const ProtoField plane = firstOf(head, [](const ProtoField&) { return true; });
    const ProtoField name = firstOf(plane.bytes, [](const ProtoField& f) { return f.number != 1 || !f.bytes.empty(); });
    return plane.number == 1 && name.number == 2
        && (name.bytes.starts_with("/host:") || name.bytes.starts_with("/device:") || name.bytes == "Task Environment"
            || name.bytes == "Host Threads");
}

Result<Rank> loadXSpaceRank(const QStringList& files, const LoadOptions& options, Task& task)
{
    Rank rank;
    rank.format = "xplane";
    OPLENS_LET(content, readWholeFile(files[0], options, rank.warnings, task));
    OPLENS_TRY(XSpaceReader(files[0], content, rank, options, task).read());
    return rank;
}

} // namespace oplens::xla
