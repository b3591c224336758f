#include "core/import/formats/rocpd/rocpdformat.h"

#include "core/base/escaping.h"
#include "core/base/text.h"
#include "core/import/formats/database/databaseformat.h"
#include "core/import/formats/database/gpurank.h"

#include <QJsonDocument>
#include <QJsonObject>

namespace oplens::rocpd {
namespace {

using namespace database;

QJsonObject jsonIn(const Row& row, int column)
{
    return QJsonDocument::fromJson(QByteArrayView(row.text(column)).toByteArray()).object();
}

/// The hardware counters of each kernel's event, by name.
using Counts = std::unordered_map<std::int64_t, std::map<std::string, double>>;

/// All of a process's tables end in one suffix, and its ids mean nothing outside them.
class ProcessLoader {
public:
    ProcessLoader(const DatabasePtr& file, std::string suffix, GpuRank& rank, Task& task)
        : m_file(file)
        , m_suffix(std::move(suffix))
        , m_rank(rank)
        , m_task(task)
    {
    }

    Status load()
    {
        OPLENS_LET(strings, Strings::read(*m_file, table("string"), "id", "string", m_task));
        m_strings = std::move(strings);
        OPLENS_TRY(readDescriptions());
        OPLENS_TRY(readRegions());
        OPLENS_TRY(readMarks());
        OPLENS_TRY(readKernels());
        OPLENS_TRY(readCopies());
        m_hardware.removeAll(QString());
        m_rank.rank().hardware = m_hardware.join("; ");
        return {};
    }

private:
    struct EventFacts {
        std::int64_t category = 0;
        std::int64_t stack = 0; ///< Work shares it with its launch.
        std::string message;
    };
    struct Agent {
        bool isGpu = false;
        std::int64_t number = 0;
        QString name;
    };

    std::string table(std::string_view name) const { return "rocpd_" + std::string(name) + m_suffix; }
    bool isMarker(const EventFacts& event) const { return m_strings[event.category].starts_with("MARKER_CORE"); }

    Status readDescriptions()
    {
        OPLENS_TRY(
            m_file->scan(table("event"), {"id", "category_id", "stack_id", "extdata"}, m_task, [this](const Row& row) {
                EventFacts& event = m_events[row.integer(0)] = {row.integer(1), row.integer(2), {}};
                if (isMarker(event))
                    event.message = jsonIn(row, 3)["message"].toString().toStdString();
            }));
        OPLENS_TRY(m_file->scan(
            table("info_agent"), {"id", "type", "type_index", "product_name"}, m_task, [this](const Row& row) {
                m_agents[row.integer(0)] = {row.text(1) == "GPU", row.integer(2), toQString(row.text(3))};
            }));
        OPLENS_TRY(m_file->scan(table("info_thread"), {"tid", "name"}, m_task,
                                [this](const Row& row) { m_rank.nameThread(row.integer(0), row.text(1)); }));
        OPLENS_LET(names, Strings::read(*m_file, table("info_pmc"), "id", "name", m_task));
        return m_file->scan(table("pmc_event"), {"event_id", "pmc_id", "value"}, m_task, [&](const Row& row) {
            (*m_counts)[row.integer(0)][std::string(names[row.integer(1)])] += row.real(2);
        });
    }

    Status readRegions()
    {
        const std::string name = table("region");
        return m_rank.read(name, {"start", "end", "tid", "name_id", "event_id"}, nullptr, m_task,
                           [this](const Row& row) {
                               const EventFacts& event = m_events[row.integer(4)];
                               const std::string_view call = m_strings[row.integer(3)];
                               GpuRank::Event slice{row.integer(0), row.integer(1), 0, row.id()};
                               const std::string_view text = event.message.empty() ? call : event.message;
                               if (isMarker(event) && call.starts_with("roctxProcessRange"))
                                   return m_rank.addAsyncRange(text, slice);
                               slice.track = m_rank.thread(row.integer(2));
                               if (isMarker(event))
                                   return m_rank.addRange(text, slice);
                               const bool isApi = startsWithAny(m_strings[event.category], {"HIP_", "HSA_", "RCCL_"});
                               slice.correlation = isApi ? event.stack : 0;
                               m_rank.add(m_rank.label(isApi ? SliceKind::ApiCall : SliceKind::Other, row.integer(3),
                                                       [call] { return call; }),
                                          slice);
                           });
    }

    Status readMarks()
    {
        std::map<std::int64_t, std::int64_t> threads;
        OPLENS_TRY(m_file->scan(table("track"), {"id", "tid"}, m_task,
                                [&](const Row& row) { threads[row.integer(0)] = row.integer(1); }));
        const std::string name = table("sample");
        return m_rank.read(name, {"timestamp", "track_id", "event_id"}, nullptr, m_task, [&](const Row& row) {
            if (const EventFacts& event = m_events[row.integer(2)]; isMarker(event))
                m_rank.addMark(event.message,
                               {row.integer(0), row.integer(0), m_rank.thread(threads[row.integer(1)]), row.id()});
        });
    }

    GpuRank::Event workIn(const Row& row, const Agent& agent)
    {
        if (!m_hardware.contains(agent.name))
            m_hardware << agent.name;
        return {row.integer(0), row.integer(1), m_rank.stream(agent.number, row.integer(2)), row.id(),
                m_events[row.integer(3)].stack};
    }

    static std::vector<Argument> kernelArguments(const Counts& counts, const Row& row)
    {
        enum : std::uint8_t { Event, Stream, Queue, Shared, Block, Grid = Block + 3 };
        // Its grid is counted in threads.
        const auto blocks = [&row](int axis) {
            return std::llround(std::ceil(row.real(Grid + axis) / std::max(row.real(Block + axis), 1.0)));
        };
        std::vector<Argument> arguments{
            {"stream", toQString(row.text(Stream))},
            {"queue", toQString(row.text(Queue))},
            {"grid", sizeList(blocks(0), blocks(1), blocks(2))},
            {"block", sizeList(row.integer(Block), row.integer(Block + 1), row.integer(Block + 2))}};
        if (!row.isNull(Shared))
            arguments.push_back({"shared memory", toQString(row.text(Shared))});
        if (const auto own = counts.find(row.integer(Event)); own != counts.end()) {
            for (const auto& [name, value] : own->second)
                arguments.push_back({toQString(name), QString::number(value, 'g', 15)});
        }
        return arguments;
    }

    Status readKernels()
    {
        OPLENS_LET(names,
                   Strings::read(*m_file, table("info_kernel_symbol"), "id", "display_name|kernel_name", m_task));
        const std::string name = table("kernel_dispatch");
        const auto arguments =
            argumentsInRows(m_file, name,
                            {"event_id", "stream_id", "queue_id", "group_segment_size", "workgroup_size_x",
                             "workgroup_size_y", "workgroup_size_z", "grid_size_x", "grid_size_y", "grid_size_z"},
                            [counts = m_counts](const Row& row) { return kernelArguments(*counts, row); });
        return m_rank.read(
            name, {"start", "end", "stream_id", "event_id", "agent_id", "kernel_id"}, arguments, m_task,
            [&](const Row& row) {
                const Agent& agent = m_agents[row.integer(4)];
                m_rank.add(m_rank.label(SliceKind::Kernel, row.integer(5), [&] { return names[row.integer(5)]; }),
                           workIn(row, agent));
                if (const auto own = m_counts->find(row.integer(3)); own != m_counts->end()) {
                    for (const auto& [counter, value] : own->second)
                        m_rank.addSample(agent.number, counter, row.integer(0), value);
                }
            });
    }

    Status readCopies()
    {
        const std::string name = table("memory_copy");
        const auto arguments = argumentsInRows(m_file, name, {"stream_id", "size"}, [](const Row& row) {
            return std::vector<Argument>{{"stream", toQString(row.text(0))}, {"bytes", toQString(row.text(1))}};
        });
        return m_rank.read(name, {"start", "end", "stream_id", "event_id", "dst_agent_id", "src_agent_id", "name_id"},
                           arguments, m_task, [this](const Row& row) {
                               const Agent& target = m_agents[row.integer(4)];
                               const auto nameOf = [&] {
                                   return toQString(m_strings[row.integer(6)])
                                       .replace("MEMORY_COPY_", "Memcpy ")
                                       .replace("HOST", "H")
                                       .replace("DEVICE", "D")
                                       .replace("_TO_", "to")
                                       .toStdString();
                               };
                               m_rank.add(m_rank.label(SliceKind::Copy, row.integer(6), nameOf),
                                          workIn(row, target.isGpu ? target : m_agents[row.integer(5)]));
                           });
    }

    const DatabasePtr& m_file;
    std::string m_suffix;
    GpuRank& m_rank;
    Task& m_task;
    Strings m_strings;
    std::unordered_map<std::int64_t, EventFacts> m_events;
    std::map<std::int64_t, Agent> m_agents;
    std::shared_ptr<Counts> m_counts = std::make_shared<Counts>();
    QStringList m_hardware;
};

Result<Rank> loadProcess(const std::string& suffix, std::int64_t pid, const DatabasePtr& file,
                         const LoadOptions& options, Task& task)
{
    GpuRank rank(file, "rocpd", Tr::tr("Process %1").arg(QString::number(pid)), options);
    rank.rank().details = {{QT_TRANSLATE_NOOP("Tr", "Process"), QString::number(pid)},
                           {QT_TRANSLATE_NOOP("Tr", "Profiler"), QString("rocprofv3")}};
    OPLENS_TRY(ProcessLoader(file, suffix, rank, task).load());
    return rank.finish();
}

Status checkVersion(const Database& file, const std::string& suffix, Task& task)
{
    std::string version = "3";
    OPLENS_TRY(file.scan("rocpd_metadata" + suffix, {"tag", "value"}, task, [&](const Row& row) {
        version = row.text(0) == "schema_version" ? validUtf8(row.text(1)) : version;
    }));
    if (beforeFirst(version, '.') == "3")
        return {};
    return fail(ErrorCode::BadInput,
                Tr::tr("%1 has version %2 of rocpd's schema, and Oplens reads version 3. Record with "
                       "\"rocprofv3 --output-format pftrace\".")
                    .arg(file.path(), toQString(version).left(20)));
}

class RocpdFormat final : public DatabaseFormat {
public:
    QString description() const override { return Tr::tr("the databases of rocprofv3"); }

private:
    QString nameOfKind() const override { return Tr::tr("rocprofv3 database"); }

    Result<std::vector<FoundProcess>> processesIn(const Database& file, Task& task) const override
    {
        constexpr std::string_view marker = "rocpd_info_node";
        std::vector<FoundProcess> processes;
        std::vector<FoundProcess> idle; // Such as a launcher.
        for (const std::string& table : file.tables()) {
            if (!table.starts_with(marker))
                continue;
            const std::string suffix = table.substr(marker.size());
            OPLENS_TRY(checkVersion(file, suffix, task));
            FoundProcess process;
            OPLENS_TRY(file.scan("rocpd_info_process" + suffix, {"pid", "environment"}, task, [&](const Row& row) {
                process.deviceAndPid.second = row.integer(0);
                const QJsonObject environment = jsonIn(row, 1);
                for (auto variable = environment.begin(); variable != environment.end(); ++variable)
                    process.takeVariable(variable.key().toStdString(), variable->toVariant().toString().toStdString());
            }));
            process.load = std::bind_front(loadProcess, suffix, process.deviceAndPid.second);
            bool works = false;
            for (const char* work : {"rocpd_memory_copy", "rocpd_kernel_dispatch"})
                OPLENS_TRY(file.scan(work + suffix, {"agent_id|dst_agent_id"}, task, [&](const Row& row) {
                    works = true;
                    process.deviceAndPid.first = row.integer(0);
                }));
            (works ? processes : idle).push_back(std::move(process));
        }
        if (processes.empty() && idle.empty())
            return fail(ErrorCode::MissingData, {});
        return processes.empty() ? idle : processes;
    }
};

} // namespace

std::unique_ptr<Format> makeFormat()
{
    return std::make_unique<RocpdFormat>();
}

} // namespace oplens::rocpd
