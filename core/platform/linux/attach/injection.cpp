#include "core/platform/linux/attach/injection.h"

#include "core/base/atomicfile.h"
#include "core/platform/linux/attach/procfile.h"

#include <QDir>
#include <QProcess>
#include <QRegularExpression>

#include <unistd.h>

namespace oplens::live {
namespace {

QString programOf(qint64 pid)
{
    return QFileInfo(QString("/proc/%1/exe").arg(pid)).symLinkTarget();
}

bool isTorchUnderNewPython(qint64 pid)
{
    static const QRegularExpression python(R"(/python3\.(\d+)[a-z]*$)");
    return python.match(programOf(pid)).captured(1).toInt() >= 14 && procFile(pid, "maps").contains("/libtorch");
}

qint64 parentOf(qint64 pid)
{
    const QByteArray status = procFile(pid, "stat"); // The name in brackets may hold anything.
    return status.mid(status.lastIndexOf(')') + 2).split(' ').value(1).toLongLong();
}

/// torchrun, Lightning and torch.multiprocessing start these. A forked one has its parent's command.
bool isWorkerOf(qint64 pid, qint64 parent)
{
    const QByteArray command = procFile(pid, "cmdline");
    return ('\0' + procFile(pid, "environ")).contains(QByteArrayView("\0LOCAL_RANK=", 12))
        || command.contains("--multiprocessing-fork") || command == procFile(parent, "cmdline");
}

bool isHelperProcess(qint64 pid)
{
    return procFile(pid, "comm").startsWith("pt_data_worker") || procFile(pid, "cmdline").contains("compile_worker");
}

/// It leaves the job's path and namespace alone.
Result<QString> writeLoader(qint64 job)
{
    OPLENS_LET(folder, installAgent());
    const QString path = QString("%1/attach-%2.py").arg(folder).arg(job);
    OPLENS_TRY(writeAtomically(path, QString(R"(import importlib.util, os, sys
if "oplens_agent" not in sys.modules:
    os.environ["OPLENS_JOB"] = "%1"
    spec = importlib.util.spec_from_file_location("oplens_agent", os.fsdecode(bytes.fromhex("%2")))
    sys.modules["oplens_agent"] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(sys.modules["oplens_agent"])
)")
                                         .arg(job)
                                         .arg(QFile::encodeName(folder + "/oplens_agent.py").toHex())
                                         .toUtf8()));
    return path;
}

Phrase remedyForRefusal(const QString& complaint)
{
    if (complaint.startsWith("PermissionError"))
        return Tr::tr("The system does not let one process attach to another (ptrace). Allow it with \"sudo sysctl "
                      "kernel.yama.ptrace_scope=0\", or in a container with --cap-add=SYS_PTRACE. Or start the job "
                      "with \"oplens run -- COMMAND\".");
    return Tr::tr("Its Python may have remote debugging turned off, as by PYTHON_DISABLE_REMOTE_DEBUG. Start the job "
                  "with \"oplens run -- COMMAND\".");
}

} // namespace

std::vector<AgentJob> findJobsWithoutAgent()
{
    std::map<qint64, qint64> parents;
    for (const QFileInfo& entry : QDir("/proc").entryInfoList({"[1-9]*"}, QDir::Dirs)) {
        const qint64 pid = entry.fileName().toLongLong();
        if (entry.ownerId() == ::geteuid() && isTorchUnderNewPython(pid) && !isHelperProcess(pid)
            && !procFile(pid, "environ").contains("OPLENS_JOB="))
            parents[pid] = parentOf(pid);
    }
    std::map<qint64, AgentJob> byRoot;
    for (const auto& [pid, parent] : parents) {
        qint64 root = pid;
        for (std::size_t depth = 0;
             depth < parents.size() && parents.contains(parents[root]) && isWorkerOf(root, parents[root]); ++depth)
            root = parents[root];
        const QString command = QString::fromLocal8Bit(procFile(root, "cmdline").replace('\0', ' ')).trimmed();
        byRoot[root].processes.push_back({.pid = pid, .job = root, .rank = {}, .command = command, .torchVersion = {}});
    }
    std::vector<AgentJob> jobs;
    for (auto& [root, job] : byRoot) {
        job.lacksAgent = true;
        jobs.push_back(std::move(job));
    }
    return jobs;
}

Status injectAgent(const AgentJob& job)
{
    OPLENS_LET(loader, writeLoader(job.id()));
    for (const agent::Greeting& process : job.workers()) {
        // Only the same version of Python can do it, so the job's own program is asked to.
        QProcess python;
        python.start(programOf(process.pid),
                     {"-I", "-S", "-c", "import sys; sys.remote_exec(int(sys.argv[1]), sys.argv[2])",
                      QString::number(process.pid), loader});
        if (python.waitForFinished(10'000) && python.exitStatus() == QProcess::NormalExit && python.exitCode() == 0)
            continue;
        const QStringList lines = QString::fromLocal8Bit(python.readAllStandardError()).split('\n', Qt::SkipEmptyParts);
        const qsizetype denial = lines.indexOf(QRegularExpression("PermissionError.*"));
        const QString complaint =
            lines.isEmpty() ? python.errorString() : lines[denial < 0 ? lines.size() - 1 : denial];
        return fail(ErrorCode::BadInput,
                    Tr::tr("The agent cannot be loaded into the process %1 (%2). %3")
                        .arg(QString::number(process.pid), complaint, remedyForRefusal(complaint)));
    }
    return {};
}

} // namespace oplens::live
