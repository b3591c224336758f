#include "tests/support/ownprofiles.h"

#include <rapidcheck.h>

#include <numeric>

namespace oplens::test {
namespace {

int anyUpTo(int most)
{
    return *rc::gen::resize(100, rc::gen::inRange(0, most + 1));
}

/// A data-parallel job that can be run again with other times, which are microseconds. Its ranks move in lockstep.
class RerunnableJob {
public:
    struct Factors {
        int host = 4; ///< In quarters.
        int input = 4;
        int gemm = 4;
        int transfer = 4;
        bool waits = true;

        QStringList changes() const
        {
            const auto change = [](const char* what, int quarters) {
                return QString("%1=%2").arg(what).arg(quarters / 4.0);
            };
            return {change("host", host), change("cause:input", input), change("class:gemm", gemm),
                    change("class:communication", transfer), change("cause:sync", waits ? 4 : 0)};
        }
    };

    RerunnableJob()
        : m_ranks(1 + anyUpTo(2))
        , m_layers(1 + anyUpTo(3))
        , m_load(anyUpTo(1) * anyUpTo(2000))
        , m_transfer(100 + anyUpTo(1000))
        , m_readsLoss(anyUpTo(1) == 1)
    {
        for (Rank& rank : m_ranks)
            rank = {.clock = anyUpTo(50'000), .call = 20 + anyUpTo(300), .kernel = 100 + anyUpTo(600)};
    }

    QString write(const Sandbox& sandbox, const QString& folder, const Factors& factors) const
    {
        std::vector<Rank> ranks = m_ranks;
        for (int step = 1; step <= 4; ++step)
            runStep(ranks, step, factors);
        for (std::size_t id = 0; id < ranks.size(); ++id) {
            const QString info =
                QString(R"("distributedInfo": {"rank": %1, "world_size": %2})").arg(id).arg(ranks.size());
            sandbox.write(QString("%1/rank%2.json").arg(folder).arg(id), traceOf(ranks[id].events, info.toUtf8()));
        }
        return sandbox.path(folder);
    }

private:
    struct Rank {
        int clock = 0;
        int call = 0;
        int kernel = 0;
        int now = 1000;
        int begin = 0;
        int thread = 1;
        int computed = 0; ///< When each of its streams is free.
        int reduced = 0;
        int arrival = 0;
        QByteArray launch = {};
        QByteArrayList events = {};

        void spend(const char* category, const QByteArray& name, int time)
        {
            launch = "\"correlation\": " + QByteArray::number(events.size() + 1);
            events << slice(category, name, clock + std::exchange(now, now + time), time, launch, 1, thread);
        }

        void compute(const QByteArray& name, const Factors& factors)
        {
            const int start = now;
            now += call * factors.host;
            spend("cuda_runtime", "cudaLaunchKernel", factors.host);
            events << slice("cpu_op", name, clock + start, now - start, {}, 1, thread);
            computed = std::max(computed, now + 4);
            events << slice("kernel", "gemm", clock + computed, kernel * factors.gemm, launch, 0, 7);
            computed += kernel * factors.gemm;
        }

        void waitForStream(const Factors& factors)
        {
            spend("cuda_runtime", "cudaEventRecord", factors.host);
            spend("cuda_runtime", "cudaStreamWaitEvent", factors.host);
        }
    };

    void reduce(std::vector<Rank>& ranks, const Factors& factors) const
    {
        for (Rank& rank : ranks) {
            rank.waitForStream(factors);
            rank.spend("cuda_runtime", "cudaLaunchKernel", factors.host);
            rank.arrival = std::max({rank.now + 4, rank.computed, rank.reduced});
        }
        const int end = std::ranges::max(ranks, {}, &Rank::arrival).arrival + m_transfer * factors.transfer;
        for (Rank& rank : ranks) {
            rank.events << slice("kernel", "ncclKernel_AllReduce", rank.clock + rank.arrival, end - rank.arrival,
                                 rank.launch, 0, 20);
            rank.reduced = end;
        }
    }

    void runStep(std::vector<Rank>& ranks, int step, const Factors& factors) const
    {
        for (Rank& rank : ranks) {
            rank.begin = rank.now;
            rank.spend("user_annotation", "enumerate(DataLoader)#_SingleProcessDataLoaderIter.__next__",
                       m_load * factors.input);
            for (int layer = 0; layer < m_layers; ++layer)
                rank.compute("aten::mm", factors);
            rank.thread = 2;
        }
        for (int layer = 0; layer < m_layers; ++layer) {
            for (Rank& rank : ranks)
                rank.compute("autograd::engine::evaluate_function: MmBackward0", factors);
            reduce(ranks, factors);
        }
        for (Rank& rank : ranks) {
            rank.waitForStream(factors);
            rank.computed = std::max(rank.computed, rank.reduced);
            rank.thread = 1;
            rank.compute("aten::add_", factors);
            if (m_readsLoss)
                rank.spend("cuda_runtime", "cudaStreamSynchronize", 1 + (factors.waits ? rank.computed - rank.now : 0));
            rank.events << slice("user_annotation", "ProfilerStep#" + QByteArray::number(step), rank.clock + rank.begin,
                                 rank.now - rank.begin);
        }
    }

    std::vector<Rank> m_ranks;
    int m_layers;
    int m_load;
    int m_transfer;
    bool m_readsLoss;
};

/// Slices of every kind that overlap, cross and start before their launches.
QByteArray disorderedTrace(int rank)
{
    static const std::vector<std::pair<QByteArray, QByteArray>> kinds{
        {"cpu_op", "aten::mm"},
        {"cpu_op", "aten::_local_scalar_dense"},
        {"cpu_op", "c10d::allreduce_"},
        {"user_annotation", "gloo:all_reduce"},
        {"user_annotation", "gloo:recv"},
        {"user_annotation", "gloo:send"},
        {"user_annotation", "enumerate(DataLoader)#_SingleProcessDataLoaderIter.__next__"},
        {"python_function", "train.py(3): train"},
        {"cuda_runtime", "cudaLaunchKernel"},
        {"cuda_runtime", "cudaMemcpyAsync"},
        {"cuda_runtime", "cudaStreamWaitEvent"},
        {"cuda_runtime", "cudaStreamSynchronize"},
        {"cuda_runtime", "cudaDeviceSynchronize"},
        {"kernel", "gemm"},
        {"kernel", "ncclKernel_AllReduce"},
        {"gpu_memcpy", "Memcpy DtoH (Device -> Pageable)"}};
    QByteArrayList events;
    for (int step = 1 + anyUpTo(3); step > 0; --step)
        events << slice("user_annotation", "ProfilerStep#" + QByteArray::number(step), 100 * (20 * step + anyUpTo(9)),
                        100 * (1 + anyUpTo(19)));
    for (int count = anyUpTo(60); count > 0; --count) {
        const auto& [category, name] = kinds[anyUpTo(static_cast<int>(kinds.size()) - 1)];
        const bool isWork = category == "kernel" || category == "gpu_memcpy";
        events << slice(category, name, 100 * (1 + anyUpTo(100)), 100 * anyUpTo(anyUpTo(1) == 1 ? 2 : 30),
                        "\"correlation\": " + QByteArray::number(1 + anyUpTo(12)), isWork ? 0 : 1, 1 + anyUpTo(2));
    }
    return traceOf(events, QString(R"("distributedInfo": {"rank": %1})").arg(rank).toUtf8());
}

} // namespace

/// What holds for the replay of any job.
class ReplayPropertiesTest : public QObject {
    Q_OBJECT

    std::vector<Nanos> column(const QString& path, const QString& analyser, QStringView name, const Query& query = {})
    {
        const TablePtr table = m_sandbox.ask(path, analyser, query).value().table;
        std::vector<Nanos> values;
        for (std::size_t row = 0; row < table->rowCount(); ++row)
            values.push_back(cellOf(*table, row, name).integer().value_or(-1));
        return values;
    }

    bool givesBackTheRecording(const QString& path)
    {
        // A step that a watched job has only timed has no phases, and is not replayed.
        const Query withPhases{.filters = {*Filter::parse("other_ns>-1000000000000000")}};
        return m_sandbox.rows(path, "what_if", "step,predicted_ns,predicted_gap_ns")
            == m_sandbox.rows(path, "step_trace", "step,pace_ns,gap_ns", withPhases);
    }

    /// Each step's pieces follow each other, and are together as long as its pace.
    bool pathFillsEachStep(const QString& path, const QStringList& changes)
    {
        const Query ofPath{.table = "path", .changes = changes};
        const auto starts = column(path, "critical_path", u"start_ns", ofPath);
        const auto lengths = column(path, "critical_path", u"duration_ns", ofPath);
        std::size_t piece = 0;
        for (Nanos left : column(path, "what_if", u"predicted_ns", {.changes = changes})) {
            if (left < 0) // It has no prediction.
                return true;
            for (const std::size_t first = piece; left > 0 && piece < starts.size(); left -= lengths[piece++]) {
                if (lengths[piece] <= 0 || (piece > first && starts[piece] != starts[piece - 1] + lengths[piece - 1]))
                    return false;
            }
            if (left != 0)
                return false;
        }
        const auto critical = column(path, "critical_path", u"critical_ns", {.changes = changes});
        return piece == starts.size()
            && std::reduce(critical.begin(), critical.end()) == std::reduce(lengths.begin(), lengths.end());
    }

    Sandbox m_sandbox;
    int m_jobs = 0;

private slots:
    void aPredictionEqualsASecondRun()
    {
        QVERIFY(rc::check([this] {
            const RerunnableJob job;
            const auto quarters = [] { return *rc::gen::element(4, 4, 1, 2, 3, 8); };
            const RerunnableJob::Factors factors{quarters(), quarters(), quarters(), quarters(), anyUpTo(1) == 1};
            const QString path = job.write(m_sandbox, QString::number(++m_jobs), {});
            const auto truth =
                column(job.write(m_sandbox, QString::number(++m_jobs), factors), "step_trace", u"period_ns");
            const auto predicted = column(path, "what_if", u"predicted_period_ns", {.changes = factors.changes()});
            RC_ASSERT(predicted.size() == truth.size());
            // A launch's latency that the recording never showed is a guess.
            for (std::size_t step = 0; step < truth.size(); ++step)
                RC_ASSERT(std::abs(predicted[step] - truth[step]) <= 10'000);
        }));
    }

    void anyDisorderIsGivenBack()
    {
        QVERIFY(rc::check([this] {
            const QString folder = QString::number(++m_jobs);
            for (int rank = anyUpTo(1); rank >= 0; --rank)
                m_sandbox.write(QString("%1/rank%2.json").arg(folder).arg(rank), disorderedTrace(rank));
            const QString path = m_sandbox.path(folder);
            RC_ASSERT(givesBackTheRecording(path));
            RC_ASSERT(pathFillsEachStep(path, {}));
            const auto factor = [] { return QString::number(*rc::gen::element(0.0, 0.3, 1.0, 7.0, 1e6)); };
            const QStringList changes{"host=" + factor(), "cause:work=" + factor(), "cause:sync=" + factor(),
                                      "class:communication=" + factor(), "cause:launch=" + factor()};
            RC_ASSERT(std::ranges::min(column(path, "what_if", u"predicted_ns", {.changes = changes})) >= 0);
            RC_ASSERT(pathFillsEachStep(path, changes));
        }));
    }

    void everyFormatIsGivenBack()
    {
        int replayed = 0;
        for (const auto& [name, path] : ownProfiles(m_sandbox)) {
            if (const auto answer = m_sandbox.ask(path, "what_if"); !answer) {
                QVERIFY2(!m_sandbox.ask(path, "slices") || !m_sandbox.ask(path, "step_trace"), name);
                continue;
            }
            ++replayed;
            QVERIFY2(givesBackTheRecording(path), name);
            QVERIFY2(pathFillsEachStep(path, {}), name);
            QVERIFY2(pathFillsEachStep(path, {"host=0.3", "cause:work=1.7"}), name);
        }
        QVERIFY(replayed > 20);
    }
};

static const Suite<ReplayPropertiesTest> replayPropertiesSuite;

} // namespace oplens::test

#include "replaypropertiestest.moc"
