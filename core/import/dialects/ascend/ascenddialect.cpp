#include "core/import/dialects/ascend/ascenddialect.h"

#include "core/base/text.h"
#include "core/import/dialects/dialects.h"
#include "core/import/dialects/rangenames.h"

#include <QRegularExpression>

namespace oplens::traceevent {
namespace {

enum class AscendLane : std::uint8_t { Framework, Runtime, Stream, Collectives, Planes, Derived };

AscendLane ascendLaneOf(const Catalogue& catalogue, const Track& track)
{
    // The reader has put a process's label, CPU or NPU, before its name.
    static const QRegularExpression communication(R"((^|\()(HCCL|Communication)\b)");
    static const QRegularExpression derived("^NPU|Overlap Analysis|Step Trace");
    const QString& process = catalogue.processes[track.process].name;
    if (process.contains("Ascend Hardware") || process.contains("Task Scheduler"))
        return track.name.contains("Model ID") ? AscendLane::Derived : AscendLane::Stream;
    if (process.contains(communication)) // Its planes hold the small tasks that a collective is made of.
        return track.name.contains("Communication") ? AscendLane::Collectives : AscendLane::Planes;
    if (process.contains("CANN"))
        return AscendLane::Runtime;
    return process.contains(derived) ? AscendLane::Derived : AscendLane::Framework;
}

enum class AscendTask : std::uint8_t { Compute, Control, Communication, Unknown };

/// Streams also hold waits, signals and copies, most of which are parts of a collective. Some versions give a type that
/// says nothing, such as "Other", and then only a control task gives itself away by its name.
AscendTask ascendTaskOf(std::string_view type, std::string_view name)
{
    static const QRegularExpression compute("AI_?(CORE|CPU|VEC)|AI[CV]$|DSA|DVPP|^KERNEL_");
    static const QRegularExpression control(
        "^((EVENT|NOTIFY|CAPTURE|MODEL|STREAM|LABEL|PROFILER|PROFILING|REMOTE|TASK|MEM|MEMCPY|PCIE|RDMA|SDMA|WRITE|"
        "PLACE|COND|CONDITION)[_ ][A-Z0-9_ ]+|REDUCE[_ "
        "](ASYNC|INLINE)\\w*|[A-Z]*DMA|MEMCPY|MAINTENANCE|BARRIER|CMO|NOP)$",
        QRegularExpression::CaseInsensitiveOption);
    const QString typeText = toQString(type).toUpper();
    if (name.starts_with("hcom_") || typeText == "HCCL" || typeText == "COMMUNICATION")
        return AscendTask::Communication;
    if (typeText.contains(compute))
        return AscendTask::Compute;
    // An operator may be called Label_Smoothing, but the runtime's own tasks are in capitals or in words.
    const QString nameText = toQString(name);
    const bool mayBeControl = nameText == nameText.toUpper() || nameText.contains(' ');
    if (typeText.contains(control) || (mayBeControl && nameText.contains(control)))
        return AscendTask::Control;
    return type.empty() ? AscendTask::Compute : AscendTask::Unknown;
}

/// Turns `32,3;\r\n64` and `float;\r\nint` into the JSON lists that Kineto writes.
std::string asKinetoList(std::string_view text, const char* opening, const char* closing)
{
    static const QRegularExpression unwanted(R"(\\[rn]|[\s"\\])");
    QStringList items = toQString(text).remove(unwanted).split(';');
    for (QString& item : items)
        item = opening + item + closing;
    return ('[' + items.join(',') + ']').toStdString();
}

class MsprofEvents {
public:
    MsprofEvents(TraceBuilder& builder, Rank& rank)
        : m_slices(builder, FileSlices::AllFiles)
        , m_catalogue(builder.catalogue())
        , m_rank(rank)
    {
        for (const Track& track : m_catalogue.tracks)
            m_lanes.push_back(ascendLaneOf(m_catalogue, track));
    }

    void classify()
    {
        struct Translation {
            LabelId label;
            SignatureId signature;
            std::optional<AscendTask> task;
        };
        std::map<std::tuple<LabelId, SignatureId, AscendLane>, Translation> translated;
        std::vector<Undecided> undecided;
        m_slices.forEach([&](HeldSlice slice) {
            LabelId& label = slice.label();
            SignatureId& signature = slice.signature();
            const AscendLane lane = m_lanes[slice.track()];
            const auto [known, isNew] = translated.try_emplace({label, signature, lane});
            if (isNew) {
                const auto task = taskOf(label, signature, lane);
                known->second = {labelFor(label, lane, task), signatureFor(signature), task};
            }
            label = known->second.label;
            signature = known->second.signature;
            if (const auto task = known->second.task; task == AscendTask::Unknown || task == AscendTask::Communication)
                undecided.push_back({slice, task == AscendTask::Communication});
        });
        if (!undecided.empty())
            decide(undecided);
    }

    /// msprof ties work to its launch with flows, where Kineto has correlations.
    void linkLaunches()
    {
        std::vector<Placed> hosts;
        std::map<std::pair<TrackId, Nanos>, SliceId> tasks;
        const auto segments = m_slices.segments();
        for (std::size_t index = 0; index < segments.size(); ++index) {
            const Segment& segment = *segments[index];
            for (SegmentRow row = 0; row < segment.size(); ++row) {
                const SliceKind kind = m_catalogue.labels[segment.label[row]].kind;
                const Nanos start = segment.start[row];
                if (kind == SliceKind::Operator || kind == SliceKind::ApiCall)
                    hosts.push_back({segment.track[row], start, start + segment.duration[row], sliceId(index, row)});
                else if (isDeviceWork(kind))
                    tasks[{segment.track[row], start}] = sliceId(index, row);
            }
        }
        std::ranges::sort(hosts, {}, [](const Placed& host) { return std::tuple(host.track, host.start, -host.end); });

        std::map<SliceId, SliceId> launches; // By task. The operator's flow comes second, and replaces the runtime's.
        for (const char* category : {"HostToDevice", "async_npu"})
            followFlows(category, hosts, tasks, launches);
        std::map<SliceId, std::uint64_t> correlations;
        for (const auto& [task, host] : launches)
            correlations[task] = correlations[host] = host;
        for (const auto& segment : segments)
            segment->correlations.clear();
        for (const auto& [slice, value] : correlations)
            segments[segmentOf(slice)]->correlations.push_back({value, rowOf(slice)});
    }

private:
    struct Placed {
        TrackId track;
        Nanos start;
        Nanos end;
        SliceId slice;
    };

    /// A task whose meaning depends on what else ran at the time.
    struct Undecided {
        HeldSlice slice;
        bool isCommunication;
    };

    struct Activity {
        IntervalUnion computing; ///< As msprof's own overlap analysis has it.
        IntervalUnion collectives;
        std::map<TrackId, IntervalUnion> kernels;
    };

    std::optional<AscendTask> taskOf(LabelId label, SignatureId signature, AscendLane lane) const
    {
        const std::string_view name = m_catalogue.strings[m_catalogue.labels[label].name];
        if (lane == AscendLane::Stream)
            return ascendTaskOf(m_catalogue.strings[m_catalogue.signatures[signature].values], name);
        return lane == AscendLane::Planes && name.starts_with("hcom_") ? std::optional(AscendTask::Communication)
                                                                       : std::nullopt;
    }

    LabelId labelFor(LabelId id, AscendLane lane, std::optional<AscendTask> task)
    {
        if (lane == AscendLane::Framework)
            return id;
        const SliceKind kind = lane == AscendLane::Runtime     ? SliceKind::ApiCall
                             : lane == AscendLane::Collectives ? SliceKind::Collective
                             : task == AscendTask::Compute     ? ascendKernelKind(m_rank.framework)
                                                               : SliceKind::DeviceRange;
        if (m_rank.framework == Framework::Unknown
            && hasMindSporeScope(m_catalogue.strings[m_catalogue.labels[id].name]))
            m_rank.framework = Framework::MindSpore;
        return withKind(id, kind);
    }

    LabelId withKind(LabelId id, SliceKind kind)
    {
        const Label old = m_catalogue.labels[id];
        return m_slices.builder().label(m_catalogue.strings[old.name], m_catalogue.strings[old.category], {kind});
    }

    Activity activity() const
    {
        const auto computingName = m_catalogue.strings.find("Computing");
        std::vector<Interval> computing;
        std::vector<Interval> collectives;
        std::map<TrackId, std::vector<Interval>> kernels;
        m_slices.forEach([&](HeldSlice slice) {
            const Label& label = m_catalogue.labels[slice.label()];
            const Interval time = slice.time();
            if (label.kind == SliceKind::Collective)
                collectives.push_back(time);
            else if (isDeviceWork(label.kind))
                kernels[slice.track()].push_back(time);
            else if (label.name == computingName && m_lanes[slice.track()] == AscendLane::Derived)
                computing.push_back(time);
        });
        Activity all{IntervalUnion(std::move(computing)), IntervalUnion(std::move(collectives)), {}};
        for (auto& [track, times] : kernels)
            all.kernels[track] = IntervalUnion(std::move(times));
        return all;
    }

    /// Such a task is work, unless it repeats work that is counted already, or msprof itself does not count it.
    void decide(const std::vector<Undecided>& tasks)
    {
        Activity known = activity();
        std::int64_t doubtful = 0;
        QStringList types;
        for (const auto& [slice, isCommunication] : tasks) {
            const Interval time = slice.time();
            const auto liesIn = [time](const IntervalUnion& times) {
                return time.length() == 0 ? times.contains(time.begin) : 2 * times.lengthWithin(time) > time.length();
            };
            LabelId& label = slice.label();
            if (isCommunication) {
                label = liesIn(known.collectives) ? label : withKind(label, SliceKind::Collective);
            } else if (liesIn(known.kernels[slice.track()])) {
                continue;
            } else if (known.computing.length() == 0 || liesIn(known.computing)) {
                label = withKind(label, ascendKernelKind(m_rank.framework));
            } else if (time.length() > 0 && !liesIn(known.collectives)) {
                constexpr qsizetype mostNamed = 5;
                ++doubtful;
                const QString type = toQString(m_catalogue.strings[m_catalogue.signatures[slice.signature()].values]);
                if (types.size() < mostNamed && !types.contains(type))
                    types << type;
            }
        }
        if (doubtful > 0)
            m_rank.warnings.add(WarningKind::UnknownDeviceWork,
                                Tr::tr("Ascend Hardware, task type \"%1\"").arg(types.join("\", \"")), doubtful);
    }

    SignatureId signatureFor(SignatureId id)
    {
        StringPool& strings = m_catalogue.strings;
        const Signature signature = m_catalogue.signatures[id];
        if (signature.shapes == 0 || strings[signature.shapes].starts_with('['))
            return id;
        return m_slices.builder().signature(
            withAscendInputs(signature, strings[signature.shapes], strings[signature.dataTypes], strings));
    }

    void followFlows(const char* categoryName, const std::vector<Placed>& hosts,
                     const std::map<std::pair<TrackId, Nanos>, SliceId>& tasks, std::map<SliceId, SliceId>& launches)
    {
        const auto category = m_catalogue.strings.find(categoryName);
        std::vector<const FlowPoint*> starts;
        std::unordered_multimap<std::uint64_t, SliceId> targets;
        for (const auto& segment : m_slices.segments()) {
            for (const FlowPoint& point : segment->flowPoints) {
                if (StringId(point.category) != category)
                    continue;
                if (point.part == FlowPoint::Start)
                    starts.push_back(&point);
                else if (const auto task = tasks.find({point.track, point.time}); task != tasks.end())
                    targets.emplace(point.id, task->second);
            }
        }
        std::ranges::sort(starts, {}, [](const FlowPoint* point) { return std::pair(point->track, point->time); });

        std::vector<const Placed*> open;
        auto next = hosts.begin();
        for (const FlowPoint* point : starts) {
            for (; next != hosts.end() && std::pair(next->track, next->start) <= std::pair(point->track, point->time);
                 ++next)
                open.push_back(&*next);
            while (!open.empty() && (open.back()->track != point->track || open.back()->end < point->time))
                open.pop_back();
            for (auto [target, end] = targets.equal_range(point->id); target != end && !open.empty(); ++target)
                launches[target->second] = open.back()->slice;
        }
    }

    FileSlices m_slices;
    Catalogue& m_catalogue;
    Rank& m_rank;
    std::vector<AscendLane> m_lanes; ///< By track.
};

/// Whether msprof wrote these events, as it does for `trace_view.json` and `msprof_*.json`.
bool isAscendTrace(const Catalogue& catalogue)
{
    return std::ranges::any_of(catalogue.processes,
                               [](const Process& process) { return process.name.contains("Ascend Hardware"); });
}

/// CANN and its profiler, under any framework.
class AscendDialect final : public Dialect {
public:
    void addRules(ParseRules& rules) const override { rules.add(ParseRules::Values, {"Task Type"}); }

    std::optional<SliceMeaning> meaningOf(const NewLabel& label, Rank& rank) override
    {
        if (label.category == "async_npu")
            rank.device = DeviceType::Ascend;
        return {};
    }

    bool explainsDevices(const Rank& rank, const Catalogue& catalogue) const override
    {
        return covers(DeviceType::Ascend, rank.device) || isAscendTrace(catalogue);
    }

    void finishRank(TraceBuilder& builder, Rank& rank) const override
    {
        if (isAscendTrace(builder.catalogue()))
            applyAscendDialect(builder, rank);
    }

    void addTerms(Vocabulary& words) const override
    {
        words.add(Term::Compilation, Vocabulary::Part, {"@opCompile"});
        words.add(Term::Compilation, Vocabulary::Start, {"opCompile"});
        words.add(Term::Compilation, Vocabulary::End, {"aclopCompile"});
        words.add(Term::ConversionKernel, Vocabulary::Whole, {"Cast"});
        words.add(Term::ConversionKernel, Vocabulary::End, {"_Cast"});
        words.add(Term::ConversionType, Vocabulary::Whole, {"Cast", "TransData", "Transpose", "TransposeD"});
    }

    /// HCCL writes the end of its group's hash, and a count, into the name.
    void readCollective(const RecordedEvent& event, CollectiveRecord& record) const override
    {
        static const QRegularExpression hccl(R"(hcom_[A-Za-z]+_+(\d+)_(\d+(?:_\d+)*)$)");
        if (mentionsAny(event.name, {"hcom_"})) {
            const auto match = hccl.match(toQString(event.name));
            record.group = match.captured(1).toStdString();
            record.identity = match.captured(2).toStdString();
        }
        if (const auto count = event.integer("count"))
            record.smallerBytes = bytesOfElements(count, event.text("data_type"));
    }
};

} // namespace

void applyAscendDialect(TraceBuilder& builder, Rank& rank)
{
    rank.device = DeviceType::Ascend;
    MsprofEvents events(builder, rank);
    events.classify();
    events.linkLaunches();
}

std::string_view categoryOfAscendRange(std::string_view name)
{
    return isPyTorchsOwnRange(name) ? "user_annotation" : "cpu_op";
}

bool areShapesAndTypesSwapped(std::string_view shapes, std::string_view dataTypes)
{
    static const QRegularExpression word("[A-Za-z]{3}");
    return toQString(shapes).contains(word) && !toQString(dataTypes).contains(word);
}

Signature withAscendInputs(Signature signature, std::string_view shapes, std::string_view dataTypes,
                           StringPool& strings)
{
    if (areShapesAndTypesSwapped(shapes, dataTypes))
        std::swap(shapes, dataTypes);
    const std::string types = asKinetoList(dataTypes, "\"", "\"");
    signature.shapes = strings.intern(asKinetoList(shapes, "[", "]"));
    signature.dataTypes = strings.intern(types);
    return signature;
}

std::unique_ptr<Dialect> makeAscendDialect()
{
    return std::make_unique<AscendDialect>();
}

} // namespace oplens::traceevent
