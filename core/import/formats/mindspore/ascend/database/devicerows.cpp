#include "core/import/dialects/ascend/ascenddialect.h"
#include "core/import/formats/mindspore/ascend/database/rowarguments.h"
#include "core/import/formats/mindspore/ascend/kerneltable.h"
#include "core/model/reports.h"

namespace oplens::mindspore {
namespace {

class DeviceRows {
public:
    DeviceRows(DatabaseRows& rows, const HostConnections& hosts, Rank& rank)
        : m_rows(rows)
        , m_builder(rows.builder())
        , m_hosts(hosts)
        , m_rank(rank)
    {
    }

    Status read()
    {
        // A later table overrides an earlier one, so a copy inside a collective is only a part of that.
        OPLENS_TRY(readCopies());
        OPLENS_TRY(readCollectiveParts());
        OPLENS_TRY(readKernels());
        OPLENS_TRY(readTasks());
        OPLENS_TRY(readCollectives());
        linkLaunches();
        if (!m_kernels.launches.empty())
            m_rank.attachments[reports::kernelSums] = std::make_shared<const Aggregates>(m_kernels.sums());
        return {};
    }

private:
    /// What one of the three tables says about a task.
    struct Listed {
        TaskDetail::Table table = TaskDetail::Compute;
        std::string_view name;
        std::string_view type = {};
        std::string_view core = {};
        StringId tensors = 0; ///< In the table of kernels.
        std::int64_t plane = 0;
    };

    enum class Lane : std::uint8_t { Stream, Plane, Group };

    void list(const Row& row, const Listed& task)
    {
        if (row.isNull(0))
            return;
        m_listed[row.integer(0)] = task;
        m_details[row.integer(0)] = {task.table, row.id()};
    }

    Status readCopies()
    {
        return m_rows.scan("MEMCPY_INFO", {"globalTaskId", "memcpyOperation"}, [this](const Row& row) {
            constexpr std::array<std::string_view, 4> directions{"HtoH", "HtoD", "DtoH", "DtoD"};
            const auto direction = static_cast<std::size_t>(row.integer(1));
            const bool isKnown = !row.isNull(1) && direction < directions.size();
            list(row, {TaskDetail::Copy, isKnown ? directions[direction] : std::string_view()});
        });
    }

    Status readCollectiveParts()
    {
        return m_rows.scan("COMMUNICATION_TASK_INFO", {"globalTaskId", "taskType", "planeId"}, [this](const Row& row) {
            list(row, {.table = TaskDetail::Communication, .name = m_rows.text(row, 1), .plane = row.integer(2)});
        });
    }

    Status readKernels()
    {
        enum Column : std::uint8_t { Name = 1, Type, Core, FirstTensorList };
        std::map<TensorLists, StringId> tensors;
        const auto add = [&](const Row& row) {
            TensorLists lists;
            for (int column = FirstTensorList; std::string_view & cell : lists)
                cell = m_rows.text(row, column++);
            const auto [known, isNew] = tensors.try_emplace(lists);
            if (isNew)
                known->second = m_kernels.strings.intern(tensorsAsJson(lists));
            const std::string_view name = m_rows.text(row, Name);
            if (m_rank.framework == Framework::Unknown && traceevent::hasMindSporeScope(name))
                m_rank.framework = Framework::MindSpore;
            list(row, {TaskDetail::Compute, name, m_rows.text(row, Type), m_rows.text(row, Core), known->second});
        };
        return m_rows.scan("COMPUTE_TASK_INFO",
                           {"globalTaskId", "name", "opType", "taskType", "inputShapes", "inputDataTypes",
                            "inputFormats", "outputShapes", "outputDataTypes", "outputFormats"},
                           add);
    }

    TrackId trackOf(std::int64_t device, Lane lane, std::int64_t number)
    {
        const auto [known, isNew] = m_tracks.try_emplace({device, lane, number});
        if (isNew) {
            const QString process =
                QString("NPU %1 (%2)").arg(QString::number(device), lane == Lane::Stream ? "Ascend Hardware" : "HCCL");
            const Phrase name = (lane == Lane::Stream  ? Tr::tr("Stream %1")
                                 : lane == Lane::Plane ? Tr::tr("Plane %1")
                                                       : Tr::tr("Group %1 Communication"))
                                    .arg(QString::number(number));
            known->second =
                m_builder.track(m_builder.process(process.toStdString(), process), name.english().toStdString(), name);
        }
        return known->second;
    }

    void addWork(const Row& row, int connection, Interval time, LabelId label, TrackId track, SignatureId signature = 0)
    {
        const SliceId work = m_rows.addSlice(row, time, label, track, signature);
        const auto launch = m_hosts.launches.find(row.integer(connection));
        if (row.isNull(connection) || launch == m_hosts.launches.end())
            return;
        m_builder.openEnd().correlations.push_back({launch->second, rowOf(work)});
        m_launches.push_back(launch->second);
    }

    SignatureId countKernel(Interval time, const Listed& kernel)
    {
        KernelTable::Launch& launch = m_kernels.add(time, kernel.name, kernel.type, kernel.core);
        launch.tensors = kernel.tensors;
        return m_kernels.signatureOf(launch, m_builder);
    }

    Status readTasks()
    {
        enum Column : std::uint8_t { Device = 2, Stream, Type, Id, Connection };
        m_builder.beginFile(argumentsOfTasks(m_rows, std::move(m_details)));
        const auto add = [&](const Row& row) {
            const auto time = m_rows.interval(row);
            if (!time)
                return;
            m_device = row.integer(Device);
            const std::string_view type = m_rows.text(row, Type);
            const auto found = row.isNull(Id) ? m_listed.end() : m_listed.find(row.integer(Id));
            const Listed task = found == m_listed.end() ? Listed{TaskDetail::Copy, {}} : found->second;
            const auto label = [&](std::string_view name, SliceKind kind) {
                return m_builder.label(name.empty() ? type : name, {}, {kind});
            };
            if (task.table == TaskDetail::Communication) {
                m_rows.addSlice(row, *time, label(task.name, SliceKind::DeviceRange),
                                trackOf(m_device, Lane::Plane, task.plane));
                return;
            }
            const TrackId stream = trackOf(m_device, Lane::Stream, row.integer(Stream));
            if (task.table == TaskDetail::Compute) {
                addWork(row, Connection, *time, label(task.name, traceevent::ascendKernelKind(m_rank.framework)),
                        stream, countKernel(*time, task));
            } else if (type == "MEMCPY_ASYNC") {
                addWork(row, Connection, *time, label(task.name, SliceKind::Copy), stream);
            } else { // Waits and signals, the device's side of MSTX, and tasks that lie over kernels or collectives.
                const auto message = m_hosts.messages.find(row.integer(Connection));
                const bool isMark = !row.isNull(Connection) && message != m_hosts.messages.end();
                m_rows.addSlice(row, *time, label(isMark ? message->second : type, SliceKind::DeviceRange), stream);
            }
        };
        return m_rows.scan(
            "TASK", {"startNs", "endNs", "deviceId", "streamId", "taskType", "globalTaskId", "connectionId"}, add);
    }

    Status readCollectives()
    {
        enum Column : std::uint8_t { Device = 2, Name, Group, Connection };
        OPLENS_LET(dataTypes, m_rows.namesIn("ENUM_HCCL_DATA_TYPE"));
        m_builder.beginFile(argumentsOfCollectives(m_rows, std::move(dataTypes)));
        std::map<std::int64_t, std::int64_t> groups;
        const auto add = [&](const Row& row) {
            if (const auto time = m_rows.interval(row)) {
                const std::int64_t group = groups.try_emplace(row.integer(Group), std::ssize(groups)).first->second;
                addWork(row, Connection, *time, m_builder.label(m_rows.text(row, Name), {}, {SliceKind::Collective}),
                        trackOf(row.isNull(Device) ? m_device : row.integer(Device), Lane::Group, group));
            }
        };
        return m_rows.scan("COMMUNICATION_OP", {"startNs", "endNs", "deviceId", "opName", "groupName", "connectionId"},
                           add);
    }

    /// The correlation of work is the id of its launch's slice.
    void linkLaunches()
    {
        std::ranges::sort(m_launches);
        m_launches.erase(std::ranges::unique(m_launches).begin(), m_launches.end());
        for (const SliceId launch : m_launches)
            m_builder.segments()[segmentOf(launch)]->correlations.push_back({launch, rowOf(launch)});
    }

    DatabaseRows& m_rows;
    TraceBuilder& m_builder;
    const HostConnections& m_hosts;
    Rank& m_rank;
    std::unordered_map<std::int64_t, Listed> m_listed; ///< By `globalTaskId`.
    TaskDetails m_details;
    KernelTable m_kernels;
    std::map<std::tuple<std::int64_t, Lane, std::int64_t>, TrackId> m_tracks;
    std::vector<SliceId> m_launches;
    std::int64_t m_device = 0; ///< That of the tasks, since early versions name none for a collective.
};

} // namespace

Status readDeviceRows(DatabaseRows& rows, const HostConnections& hosts, Rank& rank)
{
    return DeviceRows(rows, hosts, rank).read();
}

} // namespace oplens::mindspore
