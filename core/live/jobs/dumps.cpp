#include "core/live/jobs/dumps.h"

#include "core/base/atomicfile.h"
#include "core/base/escaping.h"
#include "core/import/sources/mirror.h"
#include "core/live/platform.h"

#include <QDateTime>
#include <QDeadlineTimer>
#include <QDir>
#include <QSaveFile>

namespace oplens::live {
namespace {

using namespace std::chrono_literals;

/// What one process has answered so far.
struct Dumper {
    agent::Greeting process;
    std::unique_ptr<QSaveFile> file = {};
    bool isAsked = false; ///< It has greeted, and is yet to finish.
    QString code = "silent";
    QString detail = {};
};

/// By the codes of docs/agent.md.
Phrase meaningOf(const QString& code, const QString& detail)
{
    const QMap<QString, Phrase> meanings{
        {"silent", Tr::tr("no answer. Such a process is on another machine, has ended or is stopped, or native code "
                          "holds Python's lock.")},
        {"old_agent", Tr::tr("the job was started with the agent of an earlier release, which takes no dumps.")},
        {"no_recorder", Tr::tr("this PyTorch has no flight recorder for the job's backend.")},
        {"recorder_off", Tr::tr("the flight recorder is off. Start the job with TORCH_FR_BUFFER_SIZE=2000.")},
        {"no_calls", Tr::tr("the flight recorder holds no calls. If the job has made some, start it with "
                            "TORCH_FR_BUFFER_SIZE=2000, or in an older PyTorch TORCH_NCCL_TRACE_BUFFER_SIZE=2000.")},
        {"no_group",
         Tr::tr("it is in no process group, so it has recorded no calls. If it forked the job's ranks, those are seen "
                "only from their first step. Start them with torchrun, or with the start method spawn.")},
        {"no_device", Tr::tr("no GPU is in use, so there is no memory snapshot.")},
        {"no_history", Tr::tr("the memory history is off, so the snapshot has only the present state and no source "
                              "lines. Call torch.cuda.memory._record_memory_history() as the job starts.")},
        {"capturing", Tr::tr("a CUDA graph is being captured, which a dump could ruin. Try again.")}};
    return meanings.value(code, Tr::tr("the dump has failed: %1").arg(printable(detail)));
}

class DumpTaker {
public:
    DumpTaker(const AgentJob& job, DumpKind kind, const QString& folder)
        : m_job(job)
        , m_kind(kind)
        , m_folder(folder)
        , m_origin(Tr::tr("Job %1").arg(job.id()))
    {
    }

    Result<QStringList> take(Task& task)
    {
        OPLENS_TRY(nameFiles());
        OPLENS_LET(sockets, connectionOver(connectToWorkers(m_job, task), m_origin, agent::largestBody));
        ProfilingConnection& connection = *sockets;
        // All ranks are asked at one moment, so that a job which runs does not seem to wait for some.
        OPLENS_TRY(listen(connection, 5s, task, [](const Dumper& one) { return one.isAsked || one.code != "silent"; }));
        const char* what = m_kind == DumpKind::FlightRecord ? "flight_record" : "memory_snapshot";
        OPLENS_TRY(connection.writePackets(agent::encodeCommand({{"command", "dump"}, {"what", what}})));
        // PyTorch is silent while it gathers a long history.
        OPLENS_TRY(listen(connection, m_kind == DumpKind::FlightRecord ? 30s : 300s, task,
                          [](const Dumper& one) { return !one.isAsked; }));
        return finish();
    }

private:
    Status nameFiles()
    {
        agent::RankNumbers ranks;
        for (const agent::Greeting& process : m_job.workers()) {
            const auto pid = static_cast<std::uint32_t>(process.pid);
            const int rank = ranks.of(pid, {{"rank", process.rank.value_or(-1)}});
            const QString path = m_folder.filePath(
                QString(m_kind == DumpKind::FlightRecord ? "flight_rank_%1" : "snapshot_rank_%1.pickle").arg(rank));
            if (QFileInfo::exists(path))
                return cannotWrite(path, Tr::tr("it already exists. Name a new folder."));
            m_dumpers.emplace(pid, Dumper{process, std::make_unique<QSaveFile>(path)});
        }
        return {};
    }

    Status listen(ProfilingConnection& connection, std::chrono::seconds patience, Task& task,
                  bool (*isDone)(const Dumper&))
    {
        const auto areAllDone = [&] {
            return std::ranges::all_of(m_dumpers, [isDone](const auto& entry) { return isDone(entry.second); });
        };
        for (QDeadlineTimer silence(patience); !areAllDone() && !silence.hasExpired();) {
            OPLENS_TRY(task.check());
            OPLENS_LET(packet, connection.readPacket(20ms));
            if (!packet && connection.isAtEnd())
                break;
            if (const auto known = packet ? m_dumpers.find(agent::pidOf(*packet)) : m_dumpers.end();
                known != m_dumpers.end()) {
                OPLENS_TRY(takePacket(*packet, known->second));
                silence.setRemainingTime(patience);
            }
        }
        return {};
    }

    Status takePacket(const Packet& packet, Dumper& dumper)
    {
        const char kind = agent::kindOf(packet);
        if (QSaveFile& file = *dumper.file; kind == agent::DumpPiece) {
            if (!file.isOpen() && !m_folder.mkpath("."))
                return cannotWrite(file.fileName(), qt_error_string(errno));
            const bool isWritten = (file.isOpen() || file.open(QIODevice::WriteOnly))
                                && file.write(packet.body.data(), std::ssize(packet.body)) == std::ssize(packet.body);
            return isWritten ? Status() : cannotWrite(file.fileName(), file.errorString());
        }
        if (kind != agent::Hello && kind != agent::DumpEnd)
            return {};
        OPLENS_LET(json, agent::jsonOf(packet, m_origin));
        dumper.isAsked = kind == agent::Hello && json["takes_dumps"].toBool();
        if (!dumper.isAsked)
            dumper.code = kind == agent::Hello ? "old_agent" : json["code"].toString();
        dumper.detail = json["detail"].toString();
        return {};
    }

    Result<QStringList> finish()
    {
        std::map<std::pair<QString, QString>, std::vector<agent::Greeting>> byCode;
        for (const agent::Greeting& absent : m_job.absentRanks())
            byCode[{"silent", {}}].push_back(absent);
        bool isOfUse = false;
        for (const auto& [pid, dumper] : m_dumpers) {
            isOfUse = isOfUse || (isWhole(dumper) && dumper.code != "no_calls" && dumper.code != "no_group");
            if (!dumper.code.isEmpty())
                byCode[{dumper.code, dumper.detail}].push_back(dumper.process);
        }
        QStringList remarks;
        for (const auto& [answer, processes] : byCode)
            remarks << Tr::tr("%1: %2").arg(nameOfProcesses(processes), meaningOf(answer.first, answer.second));
        if (!isOfUse)
            return fail(ErrorCode::MissingData, remarks.join('\n'));
        for (const auto& [pid, dumper] : m_dumpers) {
            if (isWhole(dumper) && !dumper.file->commit())
                return cannotWrite(dumper.file->fileName(), dumper.file->errorString());
        }
        return remarks;
    }

    static bool isWhole(const Dumper& dumper) { return dumper.file->isOpen() && !dumper.isAsked; }

    const AgentJob& m_job;
    DumpKind m_kind;
    QDir m_folder;
    QString m_origin;
    std::map<std::uint32_t, Dumper> m_dumpers;
};

} // namespace

Result<QStringList> takeDumps(const AgentJob& job, DumpKind kind, const QString& folder, Task& task)
{
    const bool isNew = !QFileInfo::exists(folder);
    auto remarks = DumpTaker(job, kind, folder).take(task);
    if (!remarks && isNew)
        QDir().rmdir(folder);
    return remarks;
}

QString newDumpFolder(DumpKind kind)
{
    constexpr qsizetype mostKept = 10;
    const QDir all(cacheFolder() + "/dumps");
    for (const QFileInfo& old :
         all.entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot | QDir::NoSymLinks, QDir::Time).mid(mostKept - 1))
        QDir(old.filePath()).removeRecursively();
    const QString name = (kind == DumpKind::FlightRecord ? "flight-record-" : "memory-snapshot-")
                       + QDateTime::currentDateTime().toString("MMdd-HHmmss");
    QString unique = name;
    for (int number = 2; all.exists(unique); ++number)
        unique = name + '-' + QString::number(number);
    return all.filePath(unique);
}

} // namespace oplens::live
