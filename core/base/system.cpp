#include "core/base/system.h"

#include "core/base/platform.h"
#include "core/base/units.h"

namespace oplens {

std::int64_t availableMemory()
{
    return platform::memoryLeft();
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
