#include "core/import/sources/ssh.h"

#include "core/posix/socket.h"

namespace oplens {
namespace {

/// Waits for some bytes. Gives none at the end.
Result<QByteArray> receiveFrom(const Descriptor& socket, qsizetype most, Task& task)
{
    QByteArray bytes(most, Qt::Uninitialized);
    for (;; posix::waitForInput(socket, std::chrono::milliseconds(50))) {
        OPLENS_TRY(task.check());
        if (const auto count = posix::receive(socket, std::span(bytes.data(), static_cast<std::size_t>(most)))) {
            bytes.truncate(static_cast<qsizetype>(*count));
            return bytes;
        }
    }
}

tl::unexpected<Error> sshFailure(const QString& host, const posix::ChildProcess& ssh)
{
    return fail(ErrorCode::BadInput, Tr::tr("%1: ssh failed: %2").arg(host, toQString(ssh.errorOutput()).trimmed()));
}

} // namespace

QString shellWord(const QString& text)
{
    return '\'' + QString(text).replace('\'', R"('\'')") + '\'';
}

Result<SshStream> openOverSsh(const QString& host, const QString& script, Task& task)
{
    auto [socket, theirs] = posix::socketPair();
    // The script goes through standard input, so the user's login shell, whichever it is, has nothing to interpret.
    // A RemoteCommand in the user's configuration would make ssh refuse ours.
    auto ssh =
        posix::ChildProcess::start({"ssh", "-T", "-o", "RemoteCommand=none", "--", host.toStdString(), "sh"}, theirs);
    if (!ssh)
        return fail(ErrorCode::BadInput,
                    Tr::tr("%1: the program ssh cannot be started: %2").arg(host, qt_error_string(errno)));
    theirs = Descriptor();

    // A login script may print a greeting, so our output starts after a mark.
    const QByteArray mark = "oplens-output-follows\n";
    posix::sendWhole(socket, QString("{ printf %1\n%2\n}; exit\n").arg(shellWord(mark), script).toStdString());
    for (QByteArray greeting; !greeting.endsWith(mark);) {
        OPLENS_LET(byte, receiveFrom(socket, 1, task));
        if (byte.isEmpty()) {
            ssh->succeeds();
            return sshFailure(host, *ssh);
        }
        greeting = greeting.right(mark.size()) + byte;
    }
    return SshStream{std::move(socket), std::move(ssh)};
}

Status runOverSsh(const QString& host, const QString& script, Task& task,
                  const std::function<Status(const QByteArray&)>& receive)
{
    OPLENS_LET(stream, openOverSsh(host, script, task));
    posix::stopSending(stream.socket);
    for (;;) {
        OPLENS_LET(bytes, receiveFrom(stream.socket, 256 << 10, task));
        if (bytes.isEmpty())
            return stream.ssh->succeeds() ? Status() : sshFailure(host, *stream.ssh);
        OPLENS_TRY(receive(bytes));
    }
}

} // namespace oplens
