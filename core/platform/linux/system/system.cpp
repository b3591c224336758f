#include "core/base/platform.h"

#include <QFile>
#include <QRegularExpression>

#include <malloc.h>
#include <sys/resource.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <limits>
#include <optional>

namespace oplens::platform {
namespace {

constexpr auto outputAttribute = "user.oplens.output";

QString firstMatchIn(const QString& path, const char* pattern)
{
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? QRegularExpression(pattern).match(file.readAll()).captured(1) : QString();
}

std::optional<std::int64_t> numberIn(const QString& path, const char* pattern)
{
    const QString digits = firstMatchIn(path, pattern);
    return digits.isEmpty() ? std::nullopt : std::optional(digits.toLongLong());
}

} // namespace

std::int64_t memoryLeft()
{
    std::int64_t available = std::numeric_limits<std::int64_t>::max();
    if (const auto kib = numberIn("/proc/meminfo", R"(MemAvailable:\s*(\d+))"))
        available = *kib * 1024;

    // A batch scheduler puts its limit on a group above ours, so every level counts.
    const QString root = "/sys/fs/cgroup";
    for (QString group = root + firstMatchIn("/proc/self/cgroup", "(?m)^0::(.*)"); group.startsWith(root);
         group.truncate(group.lastIndexOf('/'))) {
        if (const auto limit = numberIn(group + "/memory.max", R"((\d+))"))
            available = std::min(available, *limit - numberIn(group + "/memory.stat", R"(anon (\d+))").value_or(0));
    }

    if (rlimit limit{}; getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY) {
        const std::int64_t mapped = numberIn("/proc/self/status", R"(VmSize:\s*(\d+))").value_or(0) * 1024;
        available = std::min(available, static_cast<std::int64_t>(limit.rlim_cur) - mapped);
    }
    return std::max<std::int64_t>(available, 0);
}

void releaseFreedMemory()
{
    malloc_trim(0);
}

void shareMemoryAmongThreads()
{
    mallopt(M_ARENA_MAX, 2);
}

void allowManyOpenFiles()
{
    if (rlimit limit{}; getrlimit(RLIMIT_NOFILE, &limit) == 0 && limit.rlim_cur < limit.rlim_max) {
        limit.rlim_cur = limit.rlim_max;
        setrlimit(RLIMIT_NOFILE, &limit);
    }
}

void markAsOutput(const QFileDevice& file)
{
    fsetxattr(file.handle(), outputAttribute, "", 0, 0);
}

bool hasOutputMark(const QString& path)
{
    return getxattr(QFile::encodeName(path).constData(), outputAttribute, nullptr, 0) >= 0;
}

bool syncToDisk(const QFileDevice& file)
{
    return fsync(file.handle()) == 0 || errno == EINVAL || errno == ENOTSUP;
}

QString lastingPathOf(const QFileDevice& file)
{
    return "/proc/self/fd/" + QString::number(file.handle());
}

void surviveFileSizeLimit()
{
    std::signal(SIGXFSZ, SIG_IGN);
}

std::vector<int> stopSignals()
{
    return {SIGINT, SIGTERM, SIGHUP};
}

bool errorsGoToTerminal()
{
    return isatty(STDERR_FILENO) != 0;
}

} // namespace oplens::platform
