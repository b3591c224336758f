#include "core/sources/ssh.h"

#include <QProcess>

namespace oplens {

QString shellWord(const QString& text)
{
    return '\'' + QString(text).replace('\'', R"('\'')") + '\'';
}

Status runOverSsh(const QString& host, const QString& script, Task& task,
                  const std::function<Status(const QByteArray&)>& receive)
{
    constexpr int pollMs = 50;
    QProcess ssh;
    // The script goes through standard input, so the user's login shell, whichever it is, has nothing to interpret.
    ssh.start("ssh", {"-T", "--", host, "sh"});
    if (!ssh.waitForStarted())
        return fail(ErrorCode::BadInput,
                    Tr::tr("%1: the program ssh cannot be started: %2").arg(host, ssh.errorString()));
    // A login script may print a greeting, so our output starts after a mark.
    const QByteArray mark = "oplens-output-follows\n";
    ssh.write("printf " + shellWord(mark).toUtf8() + '\n' + script.toUtf8() + '\n');
    ssh.closeWriteChannel();

    Status status;
    std::optional<QByteArray> greeting = QByteArray();
    while (status && (ssh.state() != QProcess::NotRunning || ssh.bytesAvailable() > 0)) {
        ssh.waitForReadyRead(pollMs);
        QByteArray output = ssh.readAllStandardOutput();
        if (greeting) {
            const qsizetype markAt = (*greeting += output).indexOf(mark);
            output = markAt < 0 ? QByteArray() : std::exchange(greeting, std::nullopt)->mid(markAt + mark.size());
        }
        status = task.check().and_then([&] { return receive(output); });
    }
    if (!status) {
        ssh.kill();
        ssh.waitForFinished();
    } else if (ssh.exitStatus() != QProcess::NormalExit || ssh.exitCode() != 0 || greeting) {
        return fail(ErrorCode::BadInput,
                    Tr::tr("%1: ssh failed: %2").arg(host, QString(ssh.readAllStandardError()).trimmed().right(600)));
    }
    return status;
}

} // namespace oplens
