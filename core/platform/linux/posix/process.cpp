#include "core/platform/linux/posix/process.h"

#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <filesystem>

namespace oplens::posix {
namespace {

std::vector<char*> argumentsOf(const std::vector<std::string>& command)
{
    std::vector<char*> arguments(command.size() + 1);
    std::ranges::transform(command, arguments.begin(),
                           [](const std::string& word) { return const_cast<char*>(word.c_str()); });
    return arguments;
}

/// glibc has closefrom() only since 2.34.
void closeInheritedFiles()
{
    std::vector<int> numbers;
    std::error_code ignored;
    std::ranges::transform(std::filesystem::directory_iterator("/proc/self/fd", ignored), std::back_inserter(numbers),
                           [](const auto& entry) { return std::stoi(entry.path().filename().string()); });
    for (const int number : numbers) {
        if (number > STDERR_FILENO)
            ::close(number);
    }
}

} // namespace

std::unique_ptr<ChildProcess> ChildProcess::start(const std::vector<std::string>& command, const Descriptor& socket)
{
    Descriptor errors(::memfd_create("errors", MFD_CLOEXEC)); // Unlike a pipe, it never fills up.
    posix_spawn_file_actions_t actions;
    ::posix_spawn_file_actions_init(&actions);
    ::posix_spawn_file_actions_adddup2(&actions, socket.number(), STDIN_FILENO);
    ::posix_spawn_file_actions_adddup2(&actions, socket.number(), STDOUT_FILENO);
    ::posix_spawn_file_actions_adddup2(&actions, errors.number(), STDERR_FILENO);
    pid_t pid = 0;
    const int error = socket && errors ? ::posix_spawnp(&pid, command[0].c_str(), &actions, nullptr,
                                                        argumentsOf(command).data(), environ)
                                       : EMFILE;
    ::posix_spawn_file_actions_destroy(&actions);
    errno = error;
    return error == 0 ? std::unique_ptr<ChildProcess>(new ChildProcess(pid, std::move(errors))) : nullptr;
}

ChildProcess::ChildProcess(pid_t pid, Descriptor errors)
    : m_pid(pid)
    , m_errors(std::move(errors))
{
}

ChildProcess::~ChildProcess()
{
    if (m_pid != 0) {
        ::kill(m_pid, SIGKILL);
        succeeds();
    }
}

bool ChildProcess::succeeds()
{
    int status = -1;
    while (m_pid != 0 && ::waitpid(m_pid, &status, 0) < 0 && errno == EINTR) { }
    m_pid = 0;
    return status == 0;
}

std::string ChildProcess::errorOutput() const
{
    constexpr off_t mostBytes = 600;
    std::string text(mostBytes, '\0');
    const off_t size = ::lseek(m_errors.number(), 0, SEEK_END);
    const ssize_t count = ::pread(m_errors.number(), text.data(), text.size(), std::max<off_t>(size - mostBytes, 0));
    text.resize(static_cast<std::size_t>(std::max<ssize_t>(count, 0)));
    return text;
}

void replaceProcessWith(const std::vector<std::string>& command)
{
    ::execvp(command[0].c_str(), argumentsOf(command).data());
}

bool leaveParent()
{
    for (const int signal : {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP})
        std::signal(signal, SIG_IGN);
    closeInheritedFiles();
    const pid_t child = ::fork();
    if (child > 0)
        ::_exit(0);
    return child == 0 && ::setsid() >= 0 && ::chdir("/") == 0;
}

bool isRunning(pid_t pid)
{
    return pid > 0 && (::kill(pid, 0) == 0 || errno == EPERM);
}

} // namespace oplens::posix
