#include "ui/kit/widgets/job.h"

#include "core/base/parallel.h"

namespace oplens {

QThreadPool& Job::pool()
{
    // More threads than cores: jobs wait for a loading rank, and must not keep other tabs waiting too.
    static QThreadPool instance;
    [[maybe_unused]] static const bool isSized = (instance.setMaxThreadCount(coreCount() + 16), true);
    return instance;
}

Job::Tally& Job::currentTally()
{
    static Tally tally = std::make_shared<int>();
    return tally;
}

int& Job::unfinished()
{
    static int count = 0;
    return count;
}

} // namespace oplens
