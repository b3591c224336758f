#include "core/live/jobs/agentjobs.h"

#include "core/base/atomicfile.h"
#include "core/base/numberranges.h"
#include "core/import/sources/mirror.h"
#include "core/live/jobs/smallfiles.h"
#include "core/live/platform.h"

#include <QCryptographicHash>
#include <QDir>

#include <set>

namespace oplens::live {

bool AgentJob::hasPid(qint64 pid) const
{
    return id() == pid || std::ranges::count(processes, pid, &agent::Greeting::pid) > 0;
}

std::vector<agent::Greeting> AgentJob::workers() const
{
    std::vector<agent::Greeting> workers = processes;
    std::erase_if(workers, [this](const agent::Greeting& process) {
        return processes.size() > 1 && process.pid == process.job && process.steps == 0 && !process.rank;
    });
    return workers;
}

std::vector<agent::Greeting> AgentJob::absentRanks() const
{
    constexpr int mostRanks = 1 << 20;
    const agent::Greeting last = workers().back();
    std::vector<agent::Greeting> absent;
    for (int rank = 0; last.rank && rank < std::min(last.worldSize, mostRanks); ++rank) {
        if (std::ranges::count(processes, std::optional(rank), &agent::Greeting::rank) == 0)
            absent.emplace_back().rank = rank;
    }
    return absent;
}

QString nameOfProcesses(const std::vector<agent::Greeting>& processes)
{
    const bool haveRanks =
        std::ranges::all_of(processes, [](const agent::Greeting& process) { return process.rank.has_value(); });
    std::set<qint64> numbers;
    for (const agent::Greeting& process : processes)
        numbers.insert(haveRanks ? process.rank.value_or(0) : process.pid);
    if (haveRanks)
        return (numbers.size() == 1 ? Tr::tr("Rank %1") : Tr::tr("Ranks %1")).arg(rangesOf(numbers));
    return (numbers.size() == 1 ? Tr::tr("Process %1") : Tr::tr("Processes %1")).arg(rangesOf(numbers));
}

Table tableOfJobs(const std::vector<AgentJob>& jobs)
{
    Table table({{"pid", Quantity::Id, Tr::tr("Process")},
                 {"rank", Quantity::Id, Tr::tr("Rank")},
                 {"job", Quantity::Id, Tr::tr("Job"), Tr::tr("The job's id, which all of its ranks share.")},
                 {"steps", Quantity::Count, Tr::tr("Steps"), Tr::tr("How many steps it has run so far.")},
                 {"busy", Quantity::Flag, Tr::tr("Busy"), Tr::tr("Another viewer is capturing it.")},
                 {"name", Quantity::Text, Tr::tr("Command")}});
    for (const AgentJob& job : jobs) {
        for (const agent::Greeting& process : job.workers())
            table.addRow({process.pid, process.rank, process.job, job.lacksAgent ? Value() : process.steps,
                          process.isBusy, process.command.toStdString()});
    }
    return table;
}

std::vector<PeerPtr> connectToWorkers(const AgentJob& job, Task& task)
{
    std::vector<PeerPtr> peers;
    for (const agent::Greeting& process : job.workers()) {
        if (auto peer = connectToAgent(job.host, process.pid, task))
            peers.push_back(std::move(*peer));
    }
    return peers;
}

QByteArray agentSource()
{
    return contentOf(":/agent/oplens_agent.py");
}

Result<QString> installAgent()
{
    const std::array files{std::pair("oplens_agent.py", agentSource()),
                           std::pair("sitecustomize.py", contentOf(":/agent/sitecustomize.py"))};
    // A folder for each version, since a job of an older Oplens may still spawn workers.
    const QByteArray version =
        QCryptographicHash::hash(files[0].second + files[1].second, QCryptographicHash::Sha256).toHex().first(12);
    const QDir folder(cacheFolder() + "/agent-" + version);
    folder.mkpath(".");
    for (const auto& [name, content] : files) {
        if (contentOf(folder.filePath(name)) != content)
            OPLENS_TRY(writeAtomically(folder.filePath(name), content));
    }
    return folder.absolutePath();
}

} // namespace oplens::live
