#include "core/base/system.h"

#include "core/base/units.h"

#include <QFile>
#include <QRegularExpression>

#include <sys/resource.h>

#include <algorithm>
#include <limits>
#include <optional>

namespace oplens {
namespace {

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

std::int64_t availableMemory()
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

Status checkRoomFor(std::int64_t bytes, const QString& what, const QString& advice)
{
    constexpr std::int64_t notWorthAsking = 16 << 20;
    if (const std::int64_t available = bytes < notWorthAsking ? bytes : availableMemory(); bytes > available)
        return fail(ErrorCode::TooLarge, Tr::tr("%1 needs about %2 of memory, but only %3 is free. %4")
                                             .arg(what, formatBytes(bytes), formatBytes(available), advice));
    return {};
}

} // namespace oplens
