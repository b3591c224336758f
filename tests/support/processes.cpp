#include "tests/support/processes.h"

#include <QStandardPaths>
#include <QTcpServer>

#include <unistd.h>

#include <csignal>

namespace oplens::test {
namespace {

constexpr int patienceMs = 90'000;

QString sshdPath()
{
    return QStandardPaths::findExecutable("sshd", (qEnvironmentVariable("PATH") + ":/usr/sbin").split(':'));
}

} // namespace

Process::Process(const QString& program, const QStringList& arguments, const std::function<void()>& inChild)
{
    setProcessChannelMode(MergedChannels);
    setChildProcessModifier(inChild);
    start(program, arguments);
    if (!waitForStarted())
        qFatal("Cannot start %s", qPrintable(program));
}

Process::~Process()
{
    kill();
    waitForFinished();
}

QString Process::output()
{
    return m_output += readAll();
}

bool Process::says(const QString& text, int times)
{
    const bool isOver =
        QTest::qWaitFor([&] { return output().count(text) >= times || state() == NotRunning; }, patienceMs);
    if (!isOver || output().count(text) < times)
        qWarning("%s said: %s", qPrintable(program()), qPrintable(output()));
    return output().count(text) >= times;
}

int Process::status()
{
    return QTest::qWaitFor([this] { return state() == NotRunning; }, patienceMs) && exitStatus() == NormalExit
             ? exitCode()
             : -1;
}

void Process::send(int signal)
{
    if (state() == Running)
        ::kill(static_cast<pid_t>(processId()), signal);
}

QString testPython()
{
    return qEnvironmentVariable("OPLENS_PYTHON", "/usr/bin/python3");
}

QString torchPython()
{
    return qEnvironmentVariable("TORCH_PYTHON");
}

void needTorchAndSsh()
{
    if (torchPython().isEmpty() || !SshServer::isInstalled())
        skipProgram("Needs OpenSSH's client and server, and TORCH_PYTHON to name a Python with PyTorch 2.");
}

QString torchJob(const QString& script)
{
    return OPLENS_SOURCE_DIR "/tests/agent/jobs/" + script;
}

bool SshServer::isInstalled()
{
    return !sshdPath().isEmpty() && !QStandardPaths::findExecutable("ssh").isEmpty();
}

SshServer::SshServer(const QString& moreConfiguration)
{
    for (const char* key : {"host", "user"})
        runTool("ssh-keygen", {"-q", "-t", "ed25519", "-N", "", "-f", m_files.path(key)});
    QTcpServer freePort;
    freePort.listen(QHostAddress::LocalHost);
    const quint16 port = freePort.serverPort();
    freePort.close();
    if (geteuid() == 0)
        QDir().mkpath("/run/sshd"); // As root it insists on this folder, which its service would have made.

    const auto filled = [&](const QString& text) { return text.arg(m_files.path()).arg(port).toUtf8(); };
    const QString configuration = m_files.write(
        "sshd_config", filled("ListenAddress 127.0.0.1:%2\nHostKey %1/host\nAuthorizedKeysFile %1/user.pub\n"
                              "PidFile none\nStrictModes no\nPasswordAuthentication no\n")
                           + moreConfiguration.toUtf8());
    m_sshd = std::make_unique<Process>(sshdPath(), QStringList{"-De", "-f", configuration});
    if (!m_sshd->says("Server listening"))
        qFatal("sshd does not start");

    // ssh finds its configuration through the password file, so a wrapper names the test's own.
    m_files.write(
        "ssh_config",
        filled("Host *\nHostName 127.0.0.1\nPort %2\nIdentityFile %1/user\nIdentitiesOnly yes\nIdentityAgent none\n"
               "UserKnownHostsFile %1/known\nStrictHostKeyChecking accept-new\nBatchMode yes\nLogLevel error\n"
               "RemoteCommand tmux attach\n"));
    const QString wrapper = QString("#!/bin/sh\nexec %1 -F %2/ssh_config \"$@\"\n")
                                .arg(QStandardPaths::findExecutable("ssh"), m_files.path());
    QFile::setPermissions(m_files.write("bin/ssh", wrapper.toUtf8()), QFile::ReadOwner | QFile::ExeOwner);
    qputenv("PATH", m_files.path("bin").toUtf8() + ':' + qgetenv("PATH"));
}

} // namespace oplens::test
