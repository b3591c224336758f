#include "core/import/sources/ssh.h"
#include "core/live/platform.h"
#include "core/platform/linux/attach/injection.h"
#include "core/platform/linux/attach/peer.h"
#include "core/platform/linux/attach/procfile.h"
#include "core/platform/linux/posix/socket.h"

#include <QCoreApplication>
#include <QDeadlineTimer>
#include <QDir>

#include <thread>

namespace oplens::live {
namespace {

using namespace std::chrono_literals;

QDir socketFolder()
{
    // Not the runtime or temporary folder of the session, since those differ under ssh and batch schedulers.
    return qEnvironmentVariable("OPLENS_SOCKET_DIR", QString("/tmp/oplens-%1").arg(::getuid()));
}

/// The other machine needs no Oplens: the agent's own file does the work there.
QString remoteScript(const QString& arguments)
{
    return QString("exec python3 -c %1 %2").arg(shellWord(agentSource()), arguments);
}

Result<PeerPtr> connectOverSsh(SshCall call, Task& task)
{
    auto [socket, theirs] = posix::socketPair();
    std::vector<std::string> command;
    std::ranges::transform(call.command(), std::back_inserter(command), &QString::toStdString);
    auto ssh = posix::ChildProcess::start(command, theirs);
    if (!ssh)
        return call.cannotStart(qt_error_string(errno));
    theirs = Descriptor();

    posix::sendWhole(socket, call.input().toStdString());
    while (!call.hasAnswered()) {
        OPLENS_TRY(task.check());
        posix::waitForInput(socket, 50ms);
        char byte = 0; // What follows the greeting stays in the socket.
        const auto count = posix::receive(socket, {&byte, 1});
        if (count == 0) {
            ssh->succeeds();
            return call.failure(toQString(ssh->errorOutput()));
        }
        if (count)
            call.withoutGreeting(QByteArray(1, byte));
    }
    return std::make_shared<Peer>(Peer{.socket = std::move(socket), .ssh = std::move(ssh)});
}

Result<Descriptor> connectLocally(const QString& path)
{
    Descriptor socket = posix::connectTo(QFile::encodeName(path).toStdString());
    if (!socket)
        return fail(ErrorCode::BadInput, Tr::tr("%1: cannot connect: %2").arg(path, qt_error_string(errno)));
    if (const auto peer = posix::peerOf(socket); !peer || peer->user != ::geteuid())
        return fail(ErrorCode::BadInput, Tr::tr("%1 belongs to another user.").arg(path));
    return socket;
}

/// Empty if the process does not answer in time, as when it is stopped.
std::string greetingOf(const Descriptor& socket, const QDeadlineTimer& deadline)
{
    PacketFramer framer({}, agent::largestBody);
    std::array<char, 4096> buffer{};
    while (posix::waitForInput(socket, std::chrono::milliseconds(deadline.remainingTime()))) {
        const auto count = posix::receive(socket, buffer);
        framer.append({buffer.data(), count.value_or(0)});
        const auto packet = framer.next();
        if (!packet || *packet || count == 0)
            return std::string(packet && *packet ? (*packet)->bytes : "");
    }
    return {};
}

std::string localGreetings()
{
    std::vector<Descriptor> sockets;
    for (const QFileInfo& file : socketFolder().entryInfoList({"*.sock"}, QDir::System)) {
        if (auto socket = connectLocally(file.filePath()))
            sockets.push_back(std::move(*socket));
        else if (const int pid = file.baseName().toInt(); pid > 0 && !posix::isRunning(pid))
            QFile::remove(file.filePath()); // Its job was killed.
    }
    std::string greetings;
    for (const QDeadlineTimer deadline(1s); const Descriptor& socket : sockets)
        greetings += greetingOf(socket, deadline);
    return greetings;
}

} // namespace

Result<std::vector<AgentJob>> findAgentJobs(const QString& host, Task& task)
{
    const QString origin = host.isEmpty() ? socketFolder().path() : host;
    PacketFramer greetings(origin, agent::largestBody);
    if (host.isEmpty()) {
        greetings.append(localGreetings());
    } else {
        OPLENS_TRY(runOverSsh(host, remoteScript("list"), task, [&](const QByteArray& bytes) {
            greetings.append(bytes.toStdString());
            return Status();
        }));
    }

    std::vector<AgentJob> jobs;
    for (;;) {
        OPLENS_LET(packet, greetings.next());
        if (!packet)
            break;
        OPLENS_LET(process, agent::Greeting::parse(*packet, origin));
        const auto known = std::ranges::find(jobs, process.job, &AgentJob::id);
        (known == jobs.end() ? jobs.emplace_back(AgentJob{host, {}}) : *known).processes.push_back(process);
    }
    for (AgentJob& job : jobs)
        std::ranges::sort(job.processes, {},
                          [](const agent::Greeting& process) { return std::pair(process.rank, process.pid); });
    for (AgentJob& plain : host.isEmpty() ? findJobsWithoutAgent() : std::vector<AgentJob>()) {
        const auto listens = [](const agent::Greeting& process) {
            return socketFolder().exists(QString("%1.sock").arg(process.pid));
        };
        if (std::ranges::none_of(plain.processes, listens))
            jobs.push_back(std::move(plain));
    }
    return jobs;
}

Result<AgentJob> awaitAgentJob(const QString& host, qint64 pid, Task& task, bool awaitsRanks)
{
    // A process listens once it has imported torch, which can take long. Ranks on other machines never show up here.
    const auto patience = [&] {
        return !host.isEmpty() ? 0s : procFile(pid, "environ").contains("OPLENS_JOB=") ? 120s : 2s;
    };
    const auto since = std::chrono::steady_clock::now();
    QDeadlineTimer forAnswer(QDeadlineTimer::Forever);
    std::size_t injected = 0;
    for (QDeadlineTimer forRanks(QDeadlineTimer::Forever);; std::this_thread::sleep_for(100ms)) {
        OPLENS_TRY(task.check());
        OPLENS_LET(jobs, findAgentJobs(host, task));
        const auto job = std::ranges::find_if(jobs, [pid](const AgentJob& found) { return found.hasPid(pid); });
        if (job != jobs.end() && job->lacksAgent) {
            if (std::exchange(injected, job->workers().size()) == 0) {
                OPLENS_TRY(injectAgent(*job));
                pid = job->id();
                forAnswer.setRemainingTime(10s);
            } else if (forAnswer.hasExpired()) {
                return fail(ErrorCode::BadInput,
                            Tr::tr("The process %1 has not loaded the agent, since its main thread runs no Python. To "
                                   "see where a stuck job is, start it with \"oplens run -- COMMAND\".")
                                .arg(pid));
            }
        } else if (job != jobs.end()) {
            const auto workers = job->workers();
            if (forRanks.isForever())
                forRanks.setRemainingTime(10s);
            const bool areAllThere = injected > 0
                                       ? workers.size() >= injected
                                       : std::ssize(workers) >= workers.back().worldSize || workers.back().steps > 0;
            if (areAllThere || (!awaitsRanks && injected == 0) || forRanks.hasExpired())
                return std::move(*job);
        } else if (host.isEmpty() && !posix::isRunning(static_cast<pid_t>(pid))) {
            return fail(ErrorCode::BadInput, Tr::tr("There is no process %1 to attach to.").arg(pid));
        } else if (host.isEmpty() && socketFolder().exists(QString("%1.sock").arg(pid))) {
            if (forAnswer.isForever())
                forAnswer.setRemainingTime(5s);
            if (forAnswer.hasExpired())
                return fail(ErrorCode::BadInput, Tr::tr("The process %1 does not answer. It may be stopped.").arg(pid));
        } else if (std::chrono::steady_clock::now() - since >= patience()) {
            return fail(ErrorCode::BadInput, Tr::tr("The process %1 cannot be attached to. A job must be your own, and "
                                                    "must have imported torch. Before "
                                                    "Python 3.14 it must also have been started with \"oplens run -- "
                                                    "COMMAND\", or import oplens_agent.")
                                                 .arg(pid));
        }
    }
}

Result<PeerPtr> connectToAgent(const QString& host, qint64 pid, Task& task)
{
    if (!host.isEmpty())
        return connectOverSsh({host, remoteScript(QString("relay %1").arg(pid))}, task);
    OPLENS_LET(socket, connectLocally(socketFolder().filePath(QString("%1.sock").arg(pid))));
    return std::make_shared<Peer>(Peer{std::move(socket)});
}

Status becomeJob(const std::vector<std::string>& command)
{
    OPLENS_LET(folder, installAgent());
    const QByteArray searchPath = qgetenv("PYTHONPATH");
    qputenv("PYTHONPATH", QFile::encodeName(folder) + (searchPath.isEmpty() ? "" : ':' + searchPath));
    qputenv("OPLENS_JOB", QByteArray::number(QCoreApplication::applicationPid()));
    posix::replaceProcessWith(command);
    return fail(ErrorCode::BadInput,
                Tr::tr("%1 cannot be started: %2").arg(toQString(command[0]), qt_error_string(errno)));
}

} // namespace oplens::live
