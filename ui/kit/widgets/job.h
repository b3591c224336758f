#pragma once

#include "core/base/task.h"

#include <QCoreApplication>
#include <QThreadPool>

namespace oplens {

/// Runs one piece of work at a time off the GUI thread. Starting another, or destroying the job, cancels the last
/// and drops its answer. So `done` may use the job's owner freely, while `work` must own all that it uses.
class Job {
public:
    /// The number of unfinished jobs among some. Only for the GUI thread.
    using Tally = std::shared_ptr<int>;
    /// Jobs that are made while one of these exists count towards its tally, as do those that their answers make.
    class Counting {
    public:
        explicit Counting(Tally tally)
            : m_outer(std::exchange(currentTally(), std::move(tally)))
        {
        }
        ~Counting() { currentTally() = m_outer; }
        Q_DISABLE_COPY_MOVE(Counting)

    private:
        Tally m_outer;
    };
    static Tally& currentTally();

    Job() = default;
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
        ++*m_tally;
        pool().start([this, task = m_task, tally = m_tally, work = std::move(work), done = std::move(done)]() mutable {
            const auto outcome = std::make_shared<Outcome>(attempt(work, *task));
            QMetaObject::invokeMethod(
                qApp,
                [this, task, tally, outcome, done]() mutable {
                    const Counting counting(tally);
                    if (!task->isCancelled()) {
                        m_task.reset();
                        done(std::move(*outcome));
                    }
                    --unfinished();
                    --*tally;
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
    Tally m_tally = currentTally();
};

} // namespace oplens
