#include "core/base/parallel.h"

#include <QThread>

#include <algorithm>
#include <atomic>
#include <future>
#include <vector>

namespace oplens {

int coreCount()
{
    return std::max(1, QThread::idealThreadCount());
}

void parallelFor(std::size_t count, const std::function<void(std::size_t)>& work, int threads)
{
    // Threads of our own: callers already run in Qt's pool, where they could starve their helpers.
    std::atomic<std::size_t> next = 0;
    const auto drain = [&] {
        for (std::size_t index = next++; index < count; index = next++)
            work(index);
    };
    std::vector<std::future<void>> helpers;
    for (std::size_t helper = 1; helper < std::min(count, static_cast<std::size_t>(threads)); ++helper)
        helpers.push_back(std::async(std::launch::async | std::launch::deferred, drain));
    drain();
    for (auto& helper : helpers)
        helper.get();
}

} // namespace oplens
