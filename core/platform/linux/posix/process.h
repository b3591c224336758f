#pragma once

#include "core/platform/linux/posix/descriptor.h"

#include <memory>
#include <string>
#include <vector>

/// What fails leaves its cause in errno.
namespace oplens::posix {

/// A program whose standard input and output are a socket. It is ended with this object.
class ChildProcess {
public:
    /// The program is looked up in PATH. Null if it cannot be started.
    static std::unique_ptr<ChildProcess> start(const std::vector<std::string>& command, const Descriptor& socket);
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;
    ~ChildProcess();

    /// Waits for its end.
    bool succeeds();
    /// The end of what it has written to standard error.
    std::string errorOutput() const;

private:
    ChildProcess(pid_t pid, Descriptor errors);

    pid_t m_pid;
    Descriptor m_errors;
};

/// Becomes the program, which is looked up in PATH. Returns only if that fails.
void replaceProcessWith(const std::vector<std::string>& command);

/// Goes on in a new process that has no terminal and no parent to wait for it, and that the usual signals do not end.
/// It keeps only its standard streams.
bool leaveParent();

bool isRunning(pid_t pid);

} // namespace oplens::posix
