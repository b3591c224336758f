#include "core/analysis/cluster/waits.h"
#include "tests/support/simulatedjob.h"

#include <rapidcheck.h>

#include <random>
#include <set>

namespace oplens::test {

class StragglersTest : public QObject {
    Q_OBJECT

    QString waits(const QString& folder, const Scope& scope = {})
    {
        return m_sandbox.rows(folder, "stragglers", "rank,caused_wait_ns,wait_ns,transfer_ns,last_count", {}, scope);
    }

    Sandbox m_sandbox;
    const QString m_rankTwoIsLate =
        "2 27000000 0 1500000 3 | 0 0 9000000 1500000 0 | 1 0 9000000 1500000 0 | 3 0 9000000 1500000 0";

private slots:
    void namesTheLateRankAndWhatItDid()
    {
        const QString job = SimulatedJob().write(m_sandbox, "plain");
        QCOMPARE(waits(job), m_rankTwoIsLate);
        QCOMPARE(m_sandbox.rows(job, "stragglers",
                                "delay_ns,delay_per_step_ns,doing,doing_ns,moment_ns,moment_length_ns", {.limit = 1}),
                 "9000000 3000000 save_checkpoint 9000000 121100000 3000000");
        QCOMPARE(m_sandbox.rows(job, "stragglers", "rank,name,kind,time_ns,peer_ns,step,moment_ns",
                                {.table = "meanwhile", .limit = 1}),
                 "2 save_checkpoint annotation 9000000 - 1 121100000");
        QCOMPARE(waits(job, {{1}, StepRange{2, 2}, {}, {}}), "1 0 3000000 500000 0");
        VERIFY_CONTAINS(waits(job, ofSteps(7, 9)), "recorded steps are 1 to 3");
        VERIFY_CONTAINS(waits(job, ofRank(9)), "has no rank 9");
    }

    void ranksThatTakeTurnsAreNoStragglers()
    {
        QCOMPARE(m_sandbox.rows(SimulatedJob().write(m_sandbox, "one"), "stragglers", "is_straggler", {.limit = 2}),
                 "true | false");
        const SimulatedJob turns{.steps = 4,
                                 .lateness = [](int rank, int step) { return rank == step - 1 ? 3000 : 0; }};
        const SimulatedJob slight{.lateness = [](int rank, int) { return rank == 2 ? 100 : 0; }};
        for (const QString& job : {turns.write(m_sandbox, "turns"), slight.write(m_sandbox, "slight")}) {
            const Answer answer = m_sandbox.ask(job, "stragglers", {.limit = 1}).value();
            QCOMPARE(rowsOf(answer, "is_straggler,doing"), "false -");
            VERIFY_CONTAINS(answer.table->note(), "None of these ranks is a straggler");
        }
    }

    void givesCellsAndCollectives()
    {
        const QString job = SimulatedJob{.lateness = [](int rank, int step) {
                                return rank == step ? 1000 * step : 0;
                            }}.write(m_sandbox, "turns");
        QCOMPARE(m_sandbox.rows(job, "stragglers", "step,caused_wait_ns,wait_ns,moment_ns,moment_length_ns",
                                {.table = "steps"}, ofRank(2)),
                 "1 0 1000000 121100000 1000000 | 2 6000000 0 141100000 2000000 | 3 0 3000000 161100000 3000000");
        QCOMPARE(m_sandbox.rows(job, "stragglers",
                                "name,step,last_rank,ranks,bytes,wait_ns,transfer_ns,bandwidth,bus_bandwidth",
                                {.table = "collectives", .limit = 1}),
                 "all_reduce 3 3 4 4000000 3000000 500000 8000000000 12000000000");
        QCOMPARE(m_sandbox.rows(job, "stragglers", "count,wait_ns,transfer_ns,bandwidth", {.table = "sizes"}),
                 "3 6000000 1500000 8000000000");
    }

    void survivesClocksThatDiffer()
    {
        const QString job = SimulatedJob{.clock = [](int rank) {
                                return rank == 2 ? -70'000 : rank * 5'000'000;
                            }}.write(m_sandbox, "clocks");
        QCOMPARE(waits(job), m_rankTwoIsLate);
        QCOMPARE(m_sandbox.rows(job, "stragglers", "clock_offset_ns"), "-70000000 | 0 | 5000000000 | 15000000000");
    }

    void pairsWithinAProcessGroup()
    {
        for (const bool onHost : {false, true}) {
            const QString job = SimulatedJob{.groupSize = 2, .describesOnHost = onHost}.write(m_sandbox, "groups");
            QCOMPARE(waits(job), "2 9000000 0 1500000 3 | 0 0 0 1500000 0 | 1 0 0 1500000 0 | 3 0 9000000 1500000 0");
        }
    }

    void pairsByIdentityWhereCountsAreOff()
    {
        const SimulatedJob job{.losesCollective = [](int rank, int step) { return rank == 0 && step == 1; },
                               .marksSteps = false,
                               .hasIdentities = true};
        const QString folder = job.write(m_sandbox, "identities");
        QCOMPARE(m_sandbox.rows(folder, "stragglers", "ranks,start_ns", {.table = "collectives"}),
                 "3 124100000 | 4 144100000 | 4 164100000");
        QVERIFY(m_sandbox.services().config.set("step_source", "none", folder));
        VERIFY_CONTAINS(m_sandbox.rows(folder, "stragglers", "rank", {.table = "steps"}), "No rank has steps");
    }

    void survivesMissingAndUnreadableRanks()
    {
        const QString job = SimulatedJob().write(m_sandbox, "gaps");
        QVERIFY(QFile::remove(job + "/rank0.json"));
        const auto profile = m_sandbox.open(job);
        m_sandbox.write("gaps/rank1.json", "overwritten");
        Task task;
        const auto answer = m_sandbox.services().analysers.run(**profile, {"stragglers"}, task);
        QVERIFY2(answer, answer ? "" : qPrintable(answer.error().message));
        QCOMPARE(rowsOf(*answer, "rank,caused_wait_ns"), "2 9000000 | 3 0");
        VERIFY_CONTAINS(answer->table->note(), "2 of the job's 4 ranks");
        VERIFY_CONTAINS(answer->warnings.all().back().message(), "rank1.json");
    }

    void saysWhatItCannotKnow()
    {
        const QString job = SimulatedJob().write(m_sandbox, "alone");
        QCOMPARE(waits(job + "/rank1.json"), "1 - - - -");
        m_sandbox.write("silent/rank0.json", threeSteps());
        m_sandbox.write("silent/rank1.json", threeSteps());
        VERIFY_CONTAINS(waits(m_sandbox.path("silent")), "no collectives");
        QCOMPARE(m_sandbox.rows(m_sandbox.path("silent"), "stragglers", "rank,wait_ns,moment_ns", {.table = "steps"},
                                ofSteps(2, 2)),
                 "0 - 2000000 | 1 - 2000000");
        QVERIFY(m_sandbox.services().config.set("parallel_strategy", "one_device", job));
        VERIFY_CONTAINS(waits(job), "independent runs");
    }

    void countsOverlappingWaitsOnceAndLeavesOutMessages()
    {
        const auto call = [](const QByteArray& name, int start, int end, int thread, int elements) {
            return slice("user_annotation", "gloo:" + name, start, end - start,
                         "\"Input type\": [\"float\"], \"Input Dims\": [[" + QByteArray::number(elements) + "]]", 1,
                         thread);
        };
        // The two all-reduces start in the opposite order on rank 1.
        m_sandbox.write("gloo/rank0.json",
                        traceOf({call("all_reduce", 100, 1100, 2, 10), call("all_reduce", 200, 1200, 3, 20),
                                 call("send", 2000, 2010, 2, 1)}));
        m_sandbox.write("gloo/rank1.json",
                        traceOf({call("all_reduce", 900, 1200, 2, 20), call("all_reduce", 1000, 1100, 3, 10),
                                 call("recv", 1300, 2010, 2, 1)}));
        QCOMPARE(waits(m_sandbox.path("gloo")), "1 900000 0 300000 2 | 0 0 900000 200000 0");
        QCOMPARE(m_sandbox.rows(m_sandbox.path("gloo"), "stragglers", "bytes,wait_ns", {.table = "collectives"}),
                 "40 900000 | 80 700000");
    }

    /// Ranks 0 and 1 take 10 ms a step. Ranks 2 and 3 take 50 ms, since rank 3 comes 40 ms late.
    void separatesGlooGroupsByTheirPace()
    {
        for (int rank = 0; rank < 4; ++rank) {
            QByteArrayList events;
            for (int step = 1; step <= 6; ++step) {
                const int length = rank == 2 ? 41'000 : rank < 2 ? 500 : 1000;
                const int end = 7000 * rank + step * (rank < 2 ? 10'000 : 50'000);
                events << slice("user_annotation", "gloo:all_reduce", end - length, length);
            }
            m_sandbox.write(QString("paces/rank%1.json").arg(rank), traceOf(events));
        }
        QCOMPARE(waits(m_sandbox.path("paces")),
                 "3 240000000 0 6000000 6 | 0 0 0 3000000 0 | 1 0 0 3000000 0 | 2 0 240000000 6000000 0");
    }

    /// Rank 2 waits 10 ms for rank 1 in their own group, and then happens to be the last to join rank 0.
    void blamesTheRankThatHeldUpTheLast()
    {
        const auto call = [](const QByteArray& group, int start, int end) {
            return slice("kernel", "ncclKernel_AllReduce", start, end - start,
                         "\"Process Group Name\": \"" + group + '"', 0, 7);
        };
        m_sandbox.write("chain/rank0.json", traceOf({call("all", 1000, 13'000)}));
        m_sandbox.write("chain/rank1.json", traceOf({call("pair", 11'000, 11'500), call("all", 11'900, 13'000)}));
        m_sandbox.write("chain/rank2.json", traceOf({call("pair", 1000, 11'500), call("all", 12'000, 13'000)}));
        QCOMPARE(m_sandbox.rows(m_sandbox.path("chain"), "stragglers", "rank,caused_wait_ns"),
                 "1 21100000 | 0 0 | 2 0");
    }

    void findsGlooGroupsByTheirThreads()
    {
        QByteArrayList events;
        for (int call = 0; const int thread : {77, 57, 76}) {
            const QByteArray id = QByteArray::number(thread);
            events << slice("user_annotation", "gloo:all_reduce", 1000 * ++call, 100, {}, 1, thread)
                   << "{\"ph\": \"M\", \"name\": \"thread_sort_index\", \"pid\": 1, \"tid\": " + id
                          + ", \"args\": {\"sort_index\": " + id + "}}";
        }
        const QByteArray job = "\"distributedInfo\": {\"pg_config\": ["
                               "{\"pg_name\": \"0\", \"backend_config\": \"cpu:gloo\", \"pg_size\": 4},"
                               "{\"pg_name\": \"1\", \"backend_config\": \"cuda:nccl\", \"pg_size\": 4},"
                               "{\"pg_name\": \"3\", \"backend_config\": \"cpu:gloo\", \"pg_size\": 2}]}";
        QCOMPARE(
            m_sandbox.rows(m_sandbox.write("threads.json", traceOf(events, job)), "collectives", "group,group_size"),
            "gloo 3 2 | gloo - | gloo 3 2");
    }

    void pairsHcclByName()
    {
        const auto call = [](const QByteArray& name, int start, int end) {
            return slice("kernel", "hccl/hcom_allReduce__" + name, start, end - start,
                         "\"count\": 8, \"data_type\": \"FP32\"", 0, 7);
        };
        m_sandbox.write("hccl/rank0.json",
                        traceOf({call("586_0_1", 100, 500), call("77_0_1", 600, 900), call("586_1_1", 1000, 1500)}));
        m_sandbox.write("hccl/rank1.json", traceOf({call("586_1_1", 1400, 1500)}));
        QCOMPARE(m_sandbox.rows(m_sandbox.path("hccl"), "stragglers", "group,ranks,bytes,wait_ns,last_rank",
                                {.table = "collectives", .limit = 1}),
                 "586 2 32 400000 1");
    }

    void readsMindSporeStepTables()
    {
        const auto answer = m_sandbox.ask(fixture("mindspore/ascend"), "stragglers", {.table = "sizes"});
        QCOMPARE(rowsOf(answer.value(), "name,ranks,count"), "all_reduce 2 24");
    }

    /// Any clocks, a late start of the capture, and a few lost events.
    void findsTheTruePairs()
    {
        QVERIFY(rc::check([](std::uint32_t seed, bool hasSteps) {
            using namespace cluster;
            std::mt19937 random(seed);
            std::vector<RankCalls> ranks(2 + random() % 4);
            std::vector<Nanos> ends{0};
            while (ends.size() < 60)
                ends.push_back(ends.back() + 20'000'000 + static_cast<Nanos>(random() % 80'000'000));
            for (std::size_t rank = 0; rank < ranks.size(); ++rank) {
                const Nanos clock = static_cast<Nanos>(random()) * 1000;
                const std::size_t lost = rank == 0 ? ends.size() : 30 + random() % 30;
                for (std::size_t index = rank == 0 ? 0 : random() % 5; index < ends.size(); ++index) {
                    const Nanos end = ends[index] + clock + static_cast<Nanos>(random() % 100'000);
                    if (index != lost)
                        ranks[rank].push_back({.time = {end - 1 - static_cast<Nanos>(random() % 2'000'000), end},
                                               .step = hasSteps ? static_cast<std::int64_t>(index / 6) : noStep,
                                               .slice = static_cast<SliceId>(index)});
                }
            }
            const std::uint32_t count = pairCollectives(ranks);
            RC_ASSERT(count == ends.size());
            for (const RankCalls& calls : ranks) {
                for (const CollectiveCall& call : calls)
                    RC_ASSERT(call.collective == ranks[0][call.slice].collective);
            }
            const Waits waits(ranks, count, {});
            WaitSums all;
            for (std::size_t rank = 0; rank < ranks.size(); ++rank)
                all.add(waits.ofRank(rank));
            RC_ASSERT(all.caused == all.waited);
        }));
    }

    void readsEachLibrarysNames()
    {
        QStringList kinds;
        for (const char* name :
             {"ncclKernel_AllReduce_RING_LL(ncclWork*)", "nccl:_all_gather_base", "_reduce_scatter_base",
              "gloo:barrier", "alltoall_base", "hcom_broadcast__483_0", "Default/ReduceNet/Receive-op663",
              "ncclDevKernel_Reduce_Sum", "ncclDevKernel_Generic(SendArgs)"})
            kinds << toQString(nameOf(collectiveKindOf(name)));
        QCOMPARE(kinds.join(' '), "all_reduce all_gather reduce_scatter barrier all_to_all broadcast recv reduce ");
    }
};

static const Suite<StragglersTest> stragglersSuite;

} // namespace oplens::test

#include "stragglerstest.moc"
