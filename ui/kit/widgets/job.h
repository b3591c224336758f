#pragma once

#include "core/base/task.h"

#include <QCoreApplication>
#include <QThreadPool>

namespace oplens {

/// Counts the unfinished work of some jobs. Only for the GUI thread.
class JobTally : public QObject {
    Q_OBJECT

public:
    /// Jobs that are made while one of these exists count towards its tally.
    class Counting {
    public:
        explicit Counting(std::shared_ptr<JobTally> tally)
            : m_outer(std::exchange(current(), std::move(tally)))
        {
        }
        ~Counting() { current() = m_outer; }
        Q_DISABLE_COPY_MOVE(Counting)

    private:
        std::shared_ptr<JobTally> m_outer;
    };
    static std::shared_ptr<JobTally>& current();

    bool isBusy() const { return m_count > 0; }
    void begin() { ++m_count; }
    void end();
    /// Calls `work` from the event loop, and is busy until then.
    void post(std::function<void()> work);

signals:
    void settled();

private:
    int m_count = 0;
};

/// Runs one piece of work at a time off the GUI thread. Starting another, or destroying the job, cancels the last
/// and drops its answer. So `done` may use the job's owner freely, while `work` must own all that it uses.
class Job {
public:
    explicit Job(std::shared_ptr<JobTally> tally = JobTally::current())
        : m_tally(std::move(tally))
    {
    }
    Job(const Job&) = delete;
    Job& operator=(const Job&) = delete;
    ~Job() { cancel(); }

    /// `work(Task&)` returns a Result, which `done` gets on the GUI thread.
    template <typename Work, typename Done>
    void start(Work work, Done done)
    {
        using Outcome = std::invoke_result_t<Work, Task&>;
        cancel();
        m_task = std::make_shared<Task>();
        ++unfinished();
        m_tally->begin();
        pool().start([this, task = m_task, tally = m_tally, work = std::move(work), done = std::move(done)]() mutable {
            const auto outcome = std::make_shared<Outcome>(attempt(work, *task));
            QMetaObject::invokeMethod(
                qApp,
                [this, task, tally = std::move(tally), outcome, done]() mutable {
                    if (!task->isCancelled()) {
                        m_task.reset();
                        done(std::move(*outcome));
                    }
                    --unfinished();
                    tally->end();
                },
                Qt::QueuedConnection);
        });
    }

    void cancel()
    {
        if (const auto task = std::exchange(m_task, nullptr))
            task->cancel();
    }

    bool isRunning() const { return m_task != nullptr; }
    std::optional<double> progress() const { return m_task ? m_task->progress() : std::nullopt; }

    /// Whether every job has delivered or dropped its answer.
    static bool allDone() { return unfinished() == 0; }
    /// Blocks until no work runs any more.
    static void waitForWorkers() { pool().waitForDone(); }

private:
    template <typename Work>
    static std::invoke_result_t<Work, Task&> attempt(Work& work, Task& task)
    {
        OPLENS_TRY(task.check());
        try {
            return work(task);
        } catch (const std::bad_alloc&) {
            return fail(ErrorCode::TooLarge,
                        Tr::tr("The system ran out of memory. Select fewer steps, or close other profiles."));
        }
    }

    static QThreadPool& pool();
    static int& unfinished();

    std::shared_ptr<Task> m_task;
    std::shared_ptr<JobTally> m_tally;
};

} // namespace oplens
