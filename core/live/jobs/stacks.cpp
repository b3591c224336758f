#include "core/live/jobs/stacks.h"

#include "core/base/escaping.h"
#include "core/live/platform.h"

#include <QDeadlineTimer>
#include <QJsonArray>

namespace oplens::live {
namespace {

using namespace std::chrono_literals;

/// Threads of the same name at the same place.
struct EqualStacks {
    bool isMain = false;
    QString thread;
    QStringList frames;
    std::vector<agent::Greeting> processes = {};
};

/// By pid.
Result<std::map<qint64, QJsonObject>> askForStacks(const AgentJob& job, Task& task)
{
    std::vector<PeerPtr> peers = connectToWorkers(job, task);
    const std::size_t count = peers.size();
    const QString origin = Tr::tr("Job %1").arg(job.id());
    OPLENS_LET(connection, connectionOver(std::move(peers), origin, agent::largestBody));
    OPLENS_TRY(connection->writePackets(agent::encodeCommand({{"command", "stacks"}})));
    std::map<qint64, QJsonObject> answers;
    const QDeadlineTimer deadline(job.host.isEmpty() ? 1s : 5s);
    while (answers.size() < count && !connection->isAtEnd() && !deadline.hasExpired()) {
        OPLENS_TRY(task.check());
        OPLENS_LET(packet, connection->readPacket(20ms));
        if (packet && agent::kindOf(*packet) == agent::Stacks) {
            OPLENS_LET(answer, agent::jsonOf(*packet, origin));
            answers[agent::pidOf(*packet)] = answer;
        }
    }
    return answers;
}

void addThreads(const agent::Greeting& process, const QJsonArray& threads, std::vector<EqualStacks>& all)
{
    for (const QJsonValue thread : threads) {
        const EqualStacks own{thread["main"].toBool(), thread["name"].toString(),
                              thread["frames"].toVariant().toStringList()};
        const auto known = std::ranges::find_if(all, [&own](const EqualStacks& other) {
            return other.isMain == own.isMain && other.thread == own.thread && other.frames == own.frames;
        });
        (known == all.end() ? all.emplace_back(own) : *known).processes.push_back(process);
    }
}

} // namespace

Result<QString> stacksOf(const AgentJob& job, Task& task)
{
    OPLENS_LET(answers, askForStacks(job, task));
    if (answers.empty())
        return fail(ErrorCode::MissingData,
                    Tr::tr("The job did not send its stacks. It may have ended or be stopped, native code may hold "
                           "Python's lock (the GIL), or it may use the agent of an earlier release."));
    std::vector<EqualStacks> all;
    std::vector<agent::Greeting> silent = job.absentRanks();
    qint64 leftOut = 0;
    for (const agent::Greeting& process : job.workers()) {
        if (!answers.contains(process.pid)) {
            silent.push_back(process);
            continue;
        }
        addThreads(process, answers[process.pid]["threads"].toArray(), all);
        leftOut += answers[process.pid]["left_out"].toInt();
    }
    std::ranges::stable_sort(
        all, {}, [](const EqualStacks& stacks) { return std::pair(!stacks.isMain, stacks.processes.size()); });

    QStringList entries;
    if (!silent.empty())
        entries << Tr::tr("%1: no answer. Such a process is on another machine, has ended or is stopped, or native "
                          "code holds Python's lock.")
                       .arg(nameOfProcesses(silent));
    for (const EqualStacks& stacks : all) {
        QString entry = nameOfProcesses(stacks.processes) + " · " + printable(stacks.thread);
        for (const QString& frame : stacks.frames)
            entry += "\n    " + printable(frame);
        entries << entry;
    }
    if (leftOut > 0)
        entries << Tr::tr("Threads that did not fit: %1.").arg(leftOut);
    return entries.join("\n\n") + '\n';
}

} // namespace oplens::live
