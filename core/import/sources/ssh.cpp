#include "core/import/sources/ssh.h"

#include "core/base/atomicfile.h"

#include <QDir>
#include <QProcess>
#include <QScopeGuard>
#include <QTemporaryFile>

namespace oplens {
namespace {

/// A login script may print a greeting, so our output starts after a mark.
constexpr QByteArrayView outputMark = "oplens-output-follows\n";

} // namespace

QString shellWord(const QString& text)
{
    return '\'' + QString(text).replace('\'', R"('\'')") + '\'';
}

SshCall::SshCall(QString host, const QString& script)
    : m_host(std::move(host))
    , m_input(QString("{ printf %1\n%2\n}; exit\n").arg(shellWord(QString::fromUtf8(outputMark)), script).toUtf8())
{
}

QStringList SshCall::command() const
{
    // The script goes through standard input, so the user's login shell, whichever it is, has nothing to interpret.
    // A RemoteCommand in the user's configuration would make ssh refuse ours.
    return {"ssh", "-T", "-o", "RemoteCommand=none", "--", m_host, "sh"};
}

QByteArray SshCall::withoutGreeting(const QByteArray& output)
{
    if (m_hasAnswered)
        return output;
    m_greeting = m_greeting.right(outputMark.size()) + output;
    const qsizetype mark = m_greeting.indexOf(outputMark);
    m_hasAnswered = mark >= 0;
    return m_hasAnswered ? m_greeting.sliced(mark + outputMark.size()) : QByteArray();
}

tl::unexpected<Error> SshCall::cannotStart(const QString& cause) const
{
    return fail(ErrorCode::BadInput, Tr::tr("%1: the program ssh cannot be started: %2").arg(m_host, cause));
}

tl::unexpected<Error> SshCall::failure(const QString& errorOutput) const
{
    return fail(ErrorCode::BadInput, Tr::tr("%1: ssh failed: %2").arg(m_host, errorOutput.trimmed()));
}

Status runOverSsh(const QString& host, const QString& script, Task& task,
                  const std::function<Status(const QByteArray&)>& receive)
{
    SshCall call(host, script);
    // Writing to a QProcess would make Qt ignore SIGPIPE for good, and "oplens query | head" end in an error.
    QTemporaryFile input;
    if (!input.open() || input.write(call.input()) < 0 || !input.flush())
        return cannotWrite(QDir::tempPath(), input.errorString());
    QProcess ssh;
    ssh.setStandardInputFile(input.fileName());
    const auto ending = qScopeGuard([&ssh] {
        ssh.kill();
        ssh.waitForFinished();
    });
    ssh.start(call.command().front(), call.command().sliced(1));
    if (!ssh.waitForStarted())
        return call.cannotStart(ssh.errorString());

    QByteArray lastErrors;
    for (bool isRunning = true; isRunning;) {
        ssh.waitForReadyRead(50);
        isRunning = ssh.state() != QProcess::NotRunning;
        OPLENS_TRY(task.check());
        lastErrors = (lastErrors + ssh.readAllStandardError()).right(600);
        if (const QByteArray bytes = call.withoutGreeting(ssh.readAllStandardOutput()); !bytes.isEmpty())
            OPLENS_TRY(receive(bytes));
    }
    const bool isDone = call.hasAnswered() && ssh.exitStatus() == QProcess::NormalExit && ssh.exitCode() == 0;
    return isDone ? Status() : call.failure(QString::fromUtf8(lastErrors));
}

} // namespace oplens
