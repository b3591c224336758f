#include "core/base/arithmetic.h"
#include "core/base/text.h"
#include "core/import/formats/nsight/devices.h"
#include "core/import/formats/nsight/payloads.h"
#include "core/import/graphs/replayjoin.h"

#include <QRegularExpression>

namespace oplens::nsight {
namespace {

/// What a slice's arguments need besides its row.
struct ProcessFacts {
    Devices devices;
    PayloadSchemas schemas;
    NcclCalls nccl;
};

/// The tables of device work begin alike.
enum WorkColumn : std::uint8_t {
    WorkStart,
    WorkEnd,
    WorkDevice,
    WorkStream,
    WorkCorrelation,
    WorkProcess,
    WorkNode,
    WorkOwn
};

Database::Columns workColumns(const Database::Columns& own)
{
    Database::Columns all{"start", "end", "deviceId", "streamId", "correlationId", "globalPid", "graphNodeId"};
    all.insert(all.end(), own.begin(), own.end());
    return all;
}

void addNumber(std::vector<Argument>& arguments, const char* name, const Row& row, int column)
{
    if (!row.isNull(column))
        arguments.push_back({name, toQString(row.text(column))});
}

/// They have the names that PyTorch's profiler gives them, which the vocabulary reads.
std::vector<Argument> workArguments(const ProcessFacts& facts, const Row& row)
{
    enum : std::uint8_t { Graph = WorkOwn, Bytes, Registers, Static, Dynamic, Grid, Block = Grid + 3 };
    std::vector<Argument> arguments;
    for (const auto& [name, column] : std::to_array<std::pair<const char*, int>>({{"device", WorkDevice},
                                                                                  {"stream", WorkStream},
                                                                                  {"correlation", WorkCorrelation},
                                                                                  {"graph node id", WorkNode},
                                                                                  {"graph id", Graph},
                                                                                  {"bytes", Bytes},
                                                                                  {"registers per thread", Registers}}))
        addNumber(arguments, name, row, column);
    if (!row.isNull(Grid)) {
        const auto sizes = [&row](int x) {
            return database::sizeList(row.integer(x), row.integer(x + 1), row.integer(x + 2));
        };
        arguments.insert(arguments.end(),
                         {{"shared memory", QString::number(row.real(Static) + row.real(Dynamic), 'f', 0)},
                          {"grid", sizes(Grid)},
                          {"block", sizes(Block)}});
        if (const std::int64_t processors = facts.devices.processorsOf(row.integer(WorkDevice)); processors > 0)
            arguments.push_back(
                {"blocks per SM", QString::number(row.real(Grid) * row.real(Grid + 1) * row.real(Grid + 2)
                                                  / static_cast<double>(processors))});
    }
    std::ranges::move(facts.nccl.argumentsOf(row.integer(WorkCorrelation)), std::back_inserter(arguments));
    std::ranges::move(
        facts.devices.metricsDuring(row.integer(WorkDevice), {row.integer(WorkStart), row.integer(WorkEnd)}),
        std::back_inserter(arguments));
    return arguments;
}

std::vector<Argument> rangeArguments(const ProcessFacts& facts, const Row& row)
{
    static const QRegularExpression sequence(R"(, seq = (\d+))");
    enum : std::uint8_t { Text, Binary, Json, FirstValue, End = FirstValue + 6 };
    std::vector<Argument> arguments = facts.schemas.fieldsIn(row.text(Binary));
    if (const auto match = sequence.match(toQString(row.text(Text))); match.hasMatch())
        arguments.push_back({"Sequence number", match.captured(1)});
    for (int column = Json; column < End; ++column)
        addNumber(arguments, "payload", row, column);
    return arguments;
}

std::string nameOfCopy(std::int64_t kind, const Row& row, int sourceColumn)
{
    static const std::map<std::int64_t, std::string> directions{
        {1, "HtoD"}, {2, "DtoH"}, {3, "HtoA"},  {4, "AtoH"},  {5, "AtoA"},  {6, "AtoD"}, {7, "DtoA"},
        {8, "DtoD"}, {9, "HtoH"}, {10, "PtoP"}, {11, "HtoD"}, {12, "DtoH"}, {13, "DtoD"}};
    const auto memoryIn = [&row](int column) -> std::string {
        constexpr std::array kinds{"Pageable", "Pinned",        "Device",        "Array",
                                   "Managed",  "Device Static", "Managed Static"};
        const auto place = static_cast<std::size_t>(row.integer(column));
        return row.isNull(column) || place >= kinds.size() ? "Unknown" : kinds.at(place);
    };
    return "Memcpy " + (directions.contains(kind) ? directions.at(kind) + ' ' : "") + '(' + memoryIn(sourceColumn)
         + " -> " + memoryIn(sourceColumn + 1) + ')';
}

/// "cudaLaunchKernel_v7000" is cudaLaunchKernel.
std::string_view withoutVersion(std::string_view name)
{
    const std::size_t mark = name.rfind("_v");
    const std::string_view version = mark == std::string_view::npos ? "" : name.substr(mark + 2);
    return version.size() >= 4 && std::ranges::all_of(version, isDigit) ? name.substr(0, mark) : name;
}

class ProcessLoader {
public:
    ProcessLoader(const DatabasePtr& file, std::int64_t process, const Strings& strings, Nanos baseTime, GpuRank& rank,
                  Task& task)
        : m_file(file)
        , m_process(process)
        , m_strings(strings)
        , m_baseTime(baseTime)
        , m_rank(rank)
        , m_task(task)
    {
    }

    Status load()
    {
        OPLENS_LET(devices, Devices::read(*m_file, m_process, m_task));
        OPLENS_LET(schemas, PayloadSchemas::read(*m_file, m_task));
        *m_facts = {std::move(devices), std::move(schemas), {}};
        OPLENS_TRY(m_file->scan("ThreadNames", {"globalTid", "nameId"}, m_task, [this](const Row& row) {
            if (isOwn(row, 0))
                m_rank.nameThread(lowPartOf(row.integer(0)), m_strings[row.integer(1)]);
        }));
        OPLENS_TRY(readRanges());
        OPLENS_TRY(readCalls(callTable, SliceKind::ApiCall));
        OPLENS_TRY(readCalls(systemCallTable, SliceKind::Other));
        OPLENS_TRY(readGraphNodes());
        OPLENS_TRY(readAllWork());
        m_rank.rank().attachments[graphs::nodeCreations] = std::move(m_creations);
        m_rank.rank().hardware = m_facts->devices.hardware();
        return m_facts->devices.readMetrics(*m_file, m_rank, m_task);
    }

private:
    bool isOwn(const Row& row, int column) const { return processOf(row.integer(column)) == m_process; }

    Status readRanges()
    {
        enum : std::uint8_t { Start, End, Type, Thread, Text, TextId, Binary };
        enum EventType : std::uint8_t {
            Mark = 34,
            ThreadName = 39,
            PushPop = 59,
            StartEnd = 60,
            ExtensionPushPop = 70,
            ExtensionStartEnd = 71
        };
        const auto arguments =
            database::argumentsInRows(m_file, std::string(rangeTable),
                                      {"text", "binaryData", "jsonText", "uint64Value", "int64Value", "doubleValue",
                                       "uint32Value", "int32Value", "floatValue"},
                                      [facts = m_facts](const Row& row) { return rangeArguments(*facts, row); });
        return m_rank.read(rangeTable, {"start", "end", "eventType", "globalTid", "text", "textId", "binaryData"},
                           arguments, m_task, [this](const Row& row) {
                               if (!isOwn(row, Thread))
                                   return;
                               const std::string_view text = row.isNull(Text) && !row.isNull(TextId)
                                                               ? m_strings[row.integer(TextId)]
                                                               : row.text(Text);
                               const std::int64_t thread = lowPartOf(row.integer(Thread));
                               const std::int64_t type = row.integer(Type);
                               const Nanos start = row.integer(Start);
                               // A range that never ended has no duration to count.
                               GpuRank::Event event{start,
                                                    type == Mark      ? start
                                                    : row.isNull(End) ? std::numeric_limits<Nanos>::min()
                                                                      : row.integer(End),
                                                    0, row.id()};
                               if (type == ThreadName) {
                                   m_rank.nameThread(thread, text);
                               } else if (type == StartEnd || type == ExtensionStartEnd) {
                                   m_rank.addAsyncRange(text, event);
                               } else if (type == Mark || type == PushPop || type == ExtensionPushPop) {
                                   event.track = m_rank.thread(thread);
                                   if (text.starts_with("nccl"))
                                       m_facts->nccl.addRange(text, event, m_facts->schemas.fieldsIn(row.text(Binary)));
                                   type == Mark ? m_rank.addMark(text, event) : m_rank.addRange(text, event);
                               }
                           });
    }

    Status readCalls(std::string_view table, SliceKind kind)
    {
        enum : std::uint8_t { Start, End, Thread, Name, Correlation, Class };
        constexpr std::int64_t backtraceTwin = 67;
        const auto arguments =
            database::argumentsInRows(m_file, std::string(table), {"correlationId", "returnValue"}, [](const Row& row) {
                std::vector<Argument> found;
                addNumber(found, "correlation", row, 0);
                addNumber(found, "return value", row, 1);
                return found;
            });
        return m_rank.read(
            table, {"start", "end", "globalTid", "nameId", "correlationId", "eventClass"}, arguments, m_task,
            [&](const Row& row) {
                if (!isOwn(row, Thread) || (kind == SliceKind::ApiCall && row.integer(Class) == backtraceTwin))
                    return;
                const std::int64_t name = row.integer(Name);
                const GpuRank::Event call{row.integer(Start), row.integer(End),
                                          m_rank.thread(lowPartOf(row.integer(Thread))), row.id(),
                                          kind == SliceKind::ApiCall ? row.integer(Correlation) : 0};
                m_rank.add(m_rank.label(kind, name, [&] { return withoutVersion(m_strings[name]); }), call);
                if (call.correlation != 0)
                    m_facts->nccl.addLaunch(call);
            });
    }

    /// A node that runs is a clone of the one that was captured, perhaps by way of others.
    Status readGraphNodes()
    {
        enum : std::uint8_t { Start, Thread, Node, Original };
        std::map<std::int64_t, std::int64_t> originals;
        OPLENS_TRY(m_file->scan("CUDA_GRAPH_NODE_EVENTS", {"start", "globalTid", "graphNodeId", "originalGraphNodeId"},
                                m_task, [&](const Row& row) {
                                    if (isOwn(row, Thread) && row.integer(Original) != 0)
                                        originals[row.integer(Node)] = row.integer(Original);
                                    else if (isOwn(row, Thread))
                                        m_nodes.try_emplace(
                                            row.integer(Node),
                                            graphs::NodeCreation{noSlice, saturatingSum(row.integer(Start), m_baseTime),
                                                                 m_rank.thread(lowPartOf(row.integer(Thread)))});
                                }));
        for (const auto& [node, original] : originals) { // Ids rise, so an original comes before its clones.
            if (const auto captured = m_nodes.find(original); captured != m_nodes.end())
                m_nodes[node] = captured->second;
        }
        return {};
    }

    Status readAllWork()
    {
        using enum SliceKind;
        OPLENS_TRY(readWork(kernelTable, {"demangledName|shortName"}, [this](const Row& row) {
            const std::int64_t name = row.integer(WorkOwn);
            return m_rank.label(Kernel, name, [&] { return m_strings[name]; });
        }));
        // No string has a negative id.
        OPLENS_TRY(readWork(graphTable, {"graphId"}, [this](const Row& row) {
            const std::int64_t graph = lowPartOf(row.integer(WorkOwn));
            return m_rank.label(Kernel, -1 - graph, [graph] { return "CUDA graph " + std::to_string(graph); });
        }));
        OPLENS_TRY(readWork(copyTable, {"copyKind", "srcKind", "dstKind"}, [this](const Row& row) {
            const auto byteIn = [&row](int column) { return row.isNull(column) ? 0xff : row.integer(column) & 0xff; };
            return m_rank.label(Copy, byteIn(WorkOwn) << 16 | byteIn(WorkOwn + 1) << 8 | byteIn(WorkOwn + 2),
                                [&] { return nameOfCopy(row.integer(WorkOwn), row, WorkOwn + 1); });
        }));
        return readWork(fillTable, {},
                        [this](const Row&) { return m_rank.label(Copy, -1, [] { return "Memset (Device)"; }); });
    }

    template <typename Labeller>
    Status readWork(std::string_view table, const Database::Columns& own, Labeller labelOf)
    {
        const auto arguments = database::argumentsInRows(
            m_file, std::string(table),
            workColumns({"graphId", "bytes", "registersPerThread", "staticSharedMemory", "dynamicSharedMemory", "gridX",
                         "gridY", "gridZ", "blockX", "blockY", "blockZ"}),
            [facts = m_facts](const Row& row) { return workArguments(*facts, row); });
        std::optional<std::int64_t> lastDevice;
        return m_rank.read(table, workColumns(own), arguments, m_task, [&](const Row& row) {
            if (!isOwn(row, WorkProcess))
                return;
            const std::int64_t device = row.integer(WorkDevice);
            if (std::exchange(lastDevice, device) != device)
                m_facts->devices.use(device);
            const SliceId work = m_rank.add(labelOf(row), {row.integer(WorkStart), row.integer(WorkEnd),
                                                           m_rank.stream(device, row.integer(WorkStream)), row.id(),
                                                           row.integer(WorkCorrelation)});
            if (const auto node = m_nodes.find(row.integer(WorkNode)); node != m_nodes.end() && work != noSlice)
                m_creations.push_back({work, node->second.time, node->second.track});
        });
    }

    const DatabasePtr& m_file;
    std::int64_t m_process;
    const Strings& m_strings;
    Nanos m_baseTime;
    GpuRank& m_rank;
    Task& m_task;
    std::map<std::int64_t, graphs::NodeCreation> m_nodes;
    std::vector<graphs::NodeCreation> m_creations;
    std::shared_ptr<ProcessFacts> m_facts = std::make_shared<ProcessFacts>();
};

} // namespace

Result<Rank> loadProcess(std::int64_t process, const DatabasePtr& file, const LoadOptions& options, Task& task)
{
    Nanos baseTime = 0;
    QString name;
    QString version;
    OPLENS_TRY(file->scan("TARGET_INFO_SESSION_START_TIME", {"utcEpochNs"}, task,
                          [&](const Row& row) { baseTime = row.integer(0); }));
    OPLENS_TRY(file->scan("PROCESSES", {"globalPid", "name"}, task, [&](const Row& row) {
        name = processOf(row.integer(0)) == process ? toQString(afterLast(beforeFirst(row.text(1), ' '), '/')) : name;
    }));
    OPLENS_TRY(file->scan(
        file->has("META_DATA_EXPORT") ? "META_DATA_EXPORT" : "EXPORT_META_DATA", {"name", "value"}, task,
        [&](const Row& row) { version = row.text(0) == "EXPORT_PRODUCT_VERSION" ? toQString(row.text(1)) : version; }));
    const QString pid = QString::number(lowPartOf(process));
    GpuRank rank(file, "nsys", name.isEmpty() ? Tr::tr("Process %1").arg(pid) : Phrase(QString("CPU (%1)").arg(name)),
                 options, baseTime);
    rank.rank().details = {{QT_TRANSLATE_NOOP("Tr", "Process"), pid},
                           {QT_TRANSLATE_NOOP("Tr", "Profiler"), ("Nsight Systems " + version).trimmed()}};
    OPLENS_LET(strings, Strings::read(*file, "StringIds", "id", "value", task));
    OPLENS_TRY(ProcessLoader(file, process, strings, baseTime, rank, task).load());
    return rank.finish();
}

} // namespace oplens::nsight
