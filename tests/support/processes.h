#pragma once

#include "tests/support/testing.h"

#include <QProcess>

namespace oplens::test {

/// A program that a test talks to. It is killed with this object.
class Process : public QProcess {
public:
    Process(const QString& program, const QStringList& arguments, const std::function<void()>& inChild = {});
    ~Process() override;

    /// Standard output and standard error so far.
    QString output();
    /// Waits until it has said `text` so many times.
    bool says(const QString& text, int times = 1);
    /// Waits for its end. After a signal, the status is -1.
    int status();
    void send(int signal);
    QString pidText() const { return QString::number(processId()); }

private:
    QString m_output;
};

/// The Python that has the modules of the tests.
QString testPython();
/// From TORCH_PYTHON. Empty if that is not set.
QString torchPython();
/// Ends the program as skipped without PyTorch or OpenSSH, or as failed if that happens in CI.
void needTorchAndSsh();
/// The path of a script in tests/agent/jobs.
QString torchJob(const QString& script);

/// An sshd on loopback. While it lives, the system's ssh reaches it under any host name.
class SshServer {
public:
    static bool isInstalled();
    /// `moreConfiguration` is for the server.
    explicit SshServer(const QString& moreConfiguration = {});

private:
    Sandbox m_files;
    std::unique_ptr<Process> m_sshd;
};

} // namespace oplens::test
