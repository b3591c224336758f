#include "ui/kit/widgets/job.h"

#include "core/base/parallel.h"

namespace oplens {

std::shared_ptr<JobTally>& JobTally::current()
{
    static auto tally = std::make_shared<JobTally>();
    return tally;
}

void JobTally::end()
{
    if (--m_count == 0)
        emit settled();
}

void JobTally::post(std::function<void()> work)
{
    begin();
    QMetaObject::invokeMethod(
        this,
        [this, work = std::move(work)] {
            work();
            end();
        },
        Qt::QueuedConnection);
}

QThreadPool& Job::pool()
{
    // More threads than cores: jobs wait for a loading rank, and must not keep other tabs waiting too.
    static QThreadPool instance;
    [[maybe_unused]] static const bool isSized = (instance.setMaxThreadCount(coreCount() + 16), true);
    return instance;
}

int& Job::unfinished()
{
    static int count = 0;
    return count;
}

} // namespace oplens
