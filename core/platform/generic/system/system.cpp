// What Oplens does on a system of which it knows only Qt and the standard library.

#include "core/base/platform.h"

#include <csignal>
#include <limits>

namespace oplens::platform {

std::int64_t memoryLeft()
{
    return std::numeric_limits<std::int64_t>::max();
}

void releaseFreedMemory() { }

void shareMemoryAmongThreads() { }

void allowManyOpenFiles() { }

void markAsOutput(const QFileDevice& /*file*/) { }

bool hasOutputMark(const QString& /*path*/)
{
    return false;
}

bool syncToDisk(const QFileDevice& /*file*/)
{
    return true; // QSaveFile does it when it commits, though it reports no failure.
}

QString lastingPathOf(const QFileDevice& /*file*/)
{
    return {};
}

void surviveFileSizeLimit() { }

std::vector<int> stopSignals()
{
    return {SIGINT, SIGTERM};
}

bool errorsGoToTerminal()
{
    return false;
}

} // namespace oplens::platform
