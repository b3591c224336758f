#include "core/base/text.h"
#include "core/import/dialects/ascend/ascenddialect.h"
#include "core/import/dialects/dialects.h"
#include "core/import/dialects/rangenames.h"
#include "core/import/formats/mindspore/ascend/database/rowarguments.h"

namespace oplens::mindspore {
namespace {

class HostRows {
public:
    explicit HostRows(DatabaseRows& rows)
        : m_rows(rows)
        , m_builder(rows.builder())
    {
    }

    Result<HostConnections> read()
    {
        OPLENS_TRY(readFrameworkCalls());
        OPLENS_TRY(readRuntimeCalls());
        OPLENS_TRY(readConnections());
        OPLENS_TRY(readMarks());
        const auto& labels = m_builder.catalogue().labels;
        if (std::ranges::find(labels, SliceKind::Step, &Label::kind) == labels.end())
            OPLENS_TRY(readSteps());
        return std::move(m_connections);
    }

private:
    enum FrameworkType : std::uint16_t { OperatorType = 50001, QueueType = 50002, FrameType = 50003 };
    enum MarkType : std::uint8_t { PushAndPop = 1, StartAndEnd = 2 };

    /// PyTorch and CANN are two processes, as in the text export. CANN's calls then have no operator around them, which
    /// is right, since most run on a queue's thread and only ids tell whose they are.
    enum class Side : std::uint8_t { Framework, Runtime };

    struct Connected {
        SliceId slice = noSlice;
        Nanos start = 0;
        TrackId track = 0;
        SliceKind kind = SliceKind::Other;
    };

    std::uint32_t processOf(Side side)
    {
        return side == Side::Framework ? m_builder.process("python", "CPU (Python)")
                                       : m_builder.process("cann", "CPU (CANN)");
    }

    TrackId threadOf(Side side, std::int64_t globalTid)
    {
        const auto [known, isNew] = m_threads.try_emplace({side, globalTid});
        if (isNew)
            known->second = m_builder.track(processOf(side), std::to_string(globalTid),
                                            Tr::tr("Thread %1").arg(static_cast<std::uint32_t>(globalTid)));
        return known->second;
    }

    LabelId frameworkLabel(std::string_view name, std::int64_t type)
    {
        const std::string_view category = type == OperatorType        ? traceevent::categoryOfAscendRange(name)
                                        : type == FrameType           ? "python_function"
                                        : type != QueueType           ? "mstx"
                                        : name.starts_with("Enqueue") ? "enqueue"
                                                                      : "dequeue";
        Rank unused;
        return m_builder.label(name, category, m_pyTorch->meaningOf({name, category}, unused).value_or(SliceMeaning()));
    }

    SignatureId signatureOf(const Row& row, int shapes, int dataTypes)
    {
        if (row.isNull(shapes))
            return 0;
        const auto [known, isNew] = m_signatures.try_emplace({row.integer(shapes), row.integer(dataTypes)});
        if (isNew)
            known->second = m_builder.signature(traceevent::withAscendInputs(
                {}, m_rows.text(row, shapes), m_rows.text(row, dataTypes), m_builder.catalogue().strings));
        return known->second;
    }

    Status readFrameworkCalls()
    {
        enum Column : std::uint8_t { Thread = 2, Connection, Name, Type, Shapes, DataTypes };
        std::map<std::pair<std::int64_t, std::int64_t>, LabelId> labels;
        m_builder.beginFile(argumentsOfFrameworkCalls(m_rows));
        const auto add = [&](const Row& row) {
            const auto time = m_rows.interval(row);
            if (!time)
                return;
            const auto [label, isNew] = labels.try_emplace({row.integer(Name), row.integer(Type)});
            if (isNew) {
                const std::string_view name = m_rows.text(row, Name);
                const FrameworkType likely = startsWithAny(name, {"Enqueue", "Dequeue"}) ? QueueType : OperatorType;
                label->second = frameworkLabel(name, row.isNull(Type) ? std::int64_t(likely) : row.integer(Type));
            }
            const TrackId track = threadOf(Side::Framework, row.integer(Thread));
            const SliceId slice =
                m_rows.addSlice(row, *time, label->second, track, signatureOf(row, Shapes, DataTypes));
            if (!row.isNull(Connection))
                m_connected[row.integer(Connection)] = {slice, time->begin, track,
                                                        m_builder.catalogue().labels[label->second].kind};
        };
        return m_rows.scan(
            "PYTORCH_API",
            {"startNs", "endNs", "globalTid", "connectionId", "name", "type", "inputShapes", "inputDtypes"}, add);
    }

    Status readRuntimeCalls()
    {
        enum Column : std::uint8_t { Thread = 2, Connection, Name, Level };
        OPLENS_LET(levels, m_rows.namesIn("ENUM_API_TYPE"));
        m_builder.beginFile(argumentsOfRuntimeCalls(m_rows));
        const auto add = [&](const Row& row) {
            const auto time = m_rows.interval(row);
            if (!time)
                return;
            const LabelId label =
                m_builder.label(m_rows.text(row, Name), levels[row.integer(Level)], {SliceKind::ApiCall});
            const SliceId slice = m_rows.addSlice(row, *time, label, threadOf(Side::Runtime, row.integer(Thread)));
            if (!row.isNull(Connection) && row.integer(Connection) >= 0)
                m_connections.launches.try_emplace(row.integer(Connection), slice);
        };
        return m_rows.scan("CANN_API", {"startNs", "endNs", "globalTid", "connectionId", "name", "type"}, add);
    }

    /// An id that is none of CANN's pairs Enqueue with Dequeue, or a forward operator with its backward.
    Status readConnections()
    {
        std::map<std::int64_t, std::vector<const Connected*>> byConnection;
        OPLENS_TRY(m_rows.scan("CONNECTION_IDS", {"id", "connectionId"}, [&](const Row& row) {
            if (const auto call = m_connected.find(row.integer(0)); call != m_connected.end() && !row.isNull(1))
                byConnection[row.integer(1)].push_back(&call->second);
        }));
        for (auto& [id, calls] : byConnection) {
            std::ranges::stable_sort(calls, {}, &Connected::start);
            if (calls.size() == 2 && calls[0]->kind == calls[1]->kind && !m_connections.launches.contains(id)) {
                addFlow(id, *calls[0], *calls[1]);
                continue;
            }
            for (const Connected* call : calls) { // The innermost comes last.
                if (call->kind == SliceKind::Operator)
                    m_connections.launches[id] = call->slice;
            }
        }
        return {};
    }

    void addFlow(std::int64_t connection, const Connected& from, const Connected& to)
    {
        const StringId category =
            m_builder.catalogue().strings.intern(from.kind == SliceKind::Operator ? "fwdbwd" : "async_task_queue");
        const auto id = static_cast<std::uint64_t>(connection);
        auto& points = m_builder.openEnd().flowPoints;
        points.push_back({from.start, id, from.track, category, FlowPoint::Start});
        points.push_back({to.start, id, to.track, category, FlowPoint::EndInEnclosing});
    }

    Status readMarks()
    {
        enum Column : std::uint8_t { Thread = 2, Connection, Message, Type };
        // A range holds the launches of its thread: the operators, where there are any.
        const Side side = m_rows.file()->has("PYTORCH_API") ? Side::Framework : Side::Runtime;
        m_builder.beginFile(argumentsOfMarks(m_rows));
        const auto add = [&](const Row& row) {
            const std::string_view message = m_rows.text(row, Message);
            if (!row.isNull(Connection))
                m_connections.messages[row.integer(Connection)] = message;
            const std::int64_t type = row.integer(Type);
            if (type != PushAndPop && type != StartAndEnd) {
                if (const auto time = m_rows.timeAt(row, 0))
                    m_builder.openEnd().instants.push_back(
                        {*time, row.id(), m_builder.label(message, "mstx", {}), threadOf(side, row.integer(Thread))});
            } else if (const auto time = m_rows.interval(row)) {
                const SliceMeaning meaning =
                    traceevent::rangeMeaning(message, type == PushAndPop ? SliceKind::Annotation : SliceKind::Async);
                const TrackId track = meaning.kind == SliceKind::Async
                                        ? m_builder.track(processOf(side), "mstx", Tr::tr("Async %1").arg("mstx"))
                                        : threadOf(side, row.integer(Thread));
                m_rows.addSlice(row, *time, m_builder.label(message, "mstx", meaning), track);
            }
        };
        return m_rows.scan("MSTX_EVENTS", {"startNs", "endNs", "globalTid", "connectionId", "message", "eventType"},
                           add);
    }

    Status readSteps()
    {
        m_builder.beginFile(nullptr);
        return m_rows.scan("STEP_TIME", {"startNs", "endNs", "id"}, [&](const Row& row) {
            if (const auto time = m_rows.interval(row)) {
                const LabelId label =
                    m_builder.label("ProfilerStep#" + std::to_string(row.integer(2)), {}, {SliceKind::Step});
                m_rows.addSlice(row, *time, label,
                                m_builder.track(m_builder.process("steps", Tr::tr("Steps")), {}, Tr::tr("Steps")));
            }
        });
    }

    DatabaseRows& m_rows;
    TraceBuilder& m_builder;
    std::unique_ptr<traceevent::Dialect> m_pyTorch = traceevent::makeKinetoDialect();
    std::map<std::pair<Side, std::int64_t>, TrackId> m_threads;
    std::map<std::pair<std::int64_t, std::int64_t>, SignatureId> m_signatures;
    std::unordered_map<std::int64_t, Connected> m_connected; ///< PyTorch's calls by their id in CONNECTION_IDS.
    HostConnections m_connections;
};

} // namespace

Result<HostConnections> readHostRows(DatabaseRows& rows)
{
    return HostRows(rows).read();
}

} // namespace oplens::mindspore
