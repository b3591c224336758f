#include "core/analysis/compare/comparison.h"
#include "tests/support/simulatedserver.h"

namespace oplens::test {

class ServingTest : public QObject {
    Q_OBJECT

    using Batches = std::vector<SimulatedServer::Batch>;

    /// The only finding must be `rule`, and gain what the server saves once it is mended.
    static void verifyFinding(const QString& rule, const SimulatedServer& faulty, const SimulatedServer& mended,
                              const QString& remedy)
    {
        Sandbox sandbox;
        const QString path = faulty.write(sandbox, "faulty");
        QCOMPARE(sandbox.rows(path, "advice", "rule"), rule);
        VERIFY_CONTAINS(sandbox.rows(path, "advice", "remedy"), remedy);
        const Nanos gain = sandbox.rows(path, "advice", "gain_ns").toLongLong();
        const Nanos saved = faulty.meanStep() - mended.meanStep();
        QVERIFY2(std::abs(gain - saved) < saved / 8, qPrintable(QString("%1 against %2").arg(gain).arg(saved)));
        QCOMPARE(sandbox.rows(mended.write(sandbox, "mended"), "advice", "rule"), "");
    }

    static compare::Comparison compared(Sandbox& sandbox, const SimulatedServer& base, const SimulatedServer& changed,
                                        const QString& grouping = {})
    {
        Task task;
        return compare::Comparison::of(
                   sandbox.services().analysers, {sandbox.open(base.write(sandbox, "base")).value()},
                   {sandbox.open(changed.write(sandbox, "new")).value()}, {.groupBy = grouping}, task)
            .value();
    }

private slots:
    void eachEngineTellsItsCounts_data()
    {
        QTest::addColumn<QByteArray>("range");
        QTest::addColumn<QString>("counts");
        const auto row = [](const char* range, const char* counts) {
            QTest::newRow(range) << QByteArray(range) << counts;
        };
        row("execute_context_2(512)_generation_30(60)", "mixed 32 572 572000");
        row("execute_542_context_2(sq512sk600sqsq9sqsk9)_generation_30(sq30sk900sqsq30sqsk900)", "mixed 32 542 542000");
        row("execute_context_0(0)_generation_0(0)", "- 0 0 0");
        row("execute_new_2_cached_30", "- 32 - -");
        row("step[EXTEND bs=2 toks=512]", "prefill 2 512 512000");
        row("step[DECODE bs=30]", "decode 30 30 30000");
        row("step[MIXED bs=32]", "mixed 32 - -");
        row("step[MIXED bs=2 c=1 g=1 c_sq=5 c_sk=8 g_sq=1 g_sk=12]", "mixed 2 6 6000");
        row("step[TARGET_VERIFY bs=8 g_sq=32 g_sk=99]", "decode 8 32 32000");
        row("[Executor] _forward_step 65: 1 ctx reqs, 512 ctx tokens, 30 gen reqs", "mixed 31 542 542000");
        row("[Executor] _forward_step: 1 ctx reqs, 30 gen reqs", "mixed 31 - -");
        row("[Executor] _forward_step 7: 0 ctx reqs, 30 gen reqs", "decode 30 30 30000");
        row("prefill[bs=2 tok=512 ctx=[1, 2]]", "prefill 2 512 512000");
        row("decode[bs=117/128 tok=117 d=117]", "decode 117 117 117000");
        row("step[DECODE bs=99999999999999999999]", "decode - - -");
    }

    void eachEngineTellsItsCounts()
    {
        QFETCH(QByteArray, range);
        QFETCH(QString, counts);
        Sandbox sandbox;
        const QString path = sandbox.write("step.json", traceOf({slice("user_annotation", range, 0, 1000)}));
        QCOMPARE(sandbox.rows(path, "step_trace", "kind,requests,tokens,tokens_per_s"), counts);
    }

    void aCallThatTwoRangesDescribeCountsOnce()
    {
        Sandbox sandbox;
        const QString path = sandbox.write(
            "step.json", traceOf({slice("user_annotation", "ProfilerStep#4", 0, 2000),
                                  slice("user_annotation", "step[MIXED bs=3]", 10, 900),
                                  slice("user_annotation", "execute_context_1(98)_generation_2(2)", 20, 800)}));
        QCOMPARE(sandbox.rows(path, "step_trace", "step,kind,requests,tokens,tokens_per_s"), "4 mixed 3 100 50000");
    }

    /// The model takes 62 + 4 (244 + 5 size + tokens) µs. Sampling, its wait, scheduling and the launch add 16.
    void theFiguresOfEachKindFollowFromTheSimulation()
    {
        Sandbox sandbox;
        const QString path = SimulatedServer::busy().write(sandbox, "run");
        QCOMPARE(sandbox.rows(path, "serving",
                              "step,period_ns,context,graphs,padded_tokens,between_ns,between_tokens_ns",
                              {.table = "steps"}, ofSteps(2, 4)),
                 "2 1150000 400 1 4 10000 1150000 | 3 13342000 512 0 - 10000 - | 4 1234000 500 1 8 10000 14576000");
        QCOMPARE(sandbox.rows(path, "serving", "kind,size,period_ns", {.table = "batches"}, ofSteps(2, 8)),
                 "prefill 512 13342000 | decode 4 1150000 | decode 5 1234000 | decode 6 1238000 | mixed 261 7318000");
        // Of 31 tokens, 4 wait for the prefill, and 5 for the mixed step.
        VERIFY_CONTAINS(sandbox.rows(path, "serving", "percentile,time_ns", {.table = "between_tokens"}),
                        "50 1238000 | 75 7318000 | 90 14576000");
        const Query decode{.filters = {{"kind", Filter::In, {"decode"}}}};
        QCOMPARE(sandbox.rows(path, "serving", "steps,padding_percent,graph_percent", decode, ofSteps(4, 8)),
                 "4 31.25 100");

        const double bytes = 2.0 * (4 * (4 * 8 * 1024 + (8 + 1024) * 9216) + 8 * 1024 + (8 + 1024) * 32000);
        const double bandwidth = sandbox.rows(path, "serving", "bytes_per_s", decode, ofSteps(4, 5)).toDouble();
        QCOMPARE(bandwidth, bytes / ((4 * 5 * 48 + 50) * 1e-6));
        QCOMPARE(sandbox.rows(path, "serving", "peak_percent", decode, ofSteps(4, 5)).toDouble(), bandwidth / 4.8e10);
    }

    void decodeStepsThatFallOutOfGraphs()
    {
        SimulatedServer faulty{.batches = Batches(12, {8, 0, 8}), .launchTime = 90};
        std::fill_n(faulty.batches.begin() + 6, 4, SimulatedServer::Batch{12});
        SimulatedServer mended = faulty;
        std::fill_n(mended.batches.begin() + 6, 4, SimulatedServer::Batch{12, 0, 12});
        verifyFinding("decode_outside_graphs", faulty, mended, "up to 8 tokens here");
        faulty.batches = Batches(12, {8});
        mended.batches = Batches(12, {8, 0, 8});
        verifyFinding("launch_bound", faulty, mended, "--enforce-eager");
    }

    void aSchedulerThatLeavesTheDeviceIdle()
    {
        const Batches batches(20, {8, 0, 8});
        verifyFinding("scheduler_idle", {.batches = batches, .schedulerTime = 1500}, {.batches = batches},
                      "--async-scheduling");
    }

    void prefillsThatStallDecoding()
    {
        const SimulatedServer mended{.batches = Batches(20, {8, 0, 8})};
        SimulatedServer faulty = mended;
        faulty.batches[7] = faulty.batches[14] = {8, 1024};
        verifyFinding("prefill_stalls", faulty, mended, "--max-num-batched-tokens");
    }

    void wastedPadding()
    {
        SimulatedServer faulty{.batches = Batches(20, {33, 0, 64})};
        faulty.batches[3] = {32, 0, 32};
        SimulatedServer mended{.batches = Batches(20, {33, 0, 33})};
        mended.batches[3] = faulty.batches[3];
        verifyFinding("graph_padding", faulty, mended, "cudagraph_capture_sizes");
    }

    void anExposedAllReduce()
    {
        verifyFinding("exposed_communication", {.allReduceTime = 120}, {}, "Tensor parallelism");
    }

    void ranksWithUnevenExperts()
    {
        Sandbox sandbox;
        for (const int rank : {0, 1}) {
            const SimulatedServer server{
                .expertTime = rank == 0 ? 100 : 300,
                .allReduceTime = rank == 0 ? 210 : 10,
                .moreKeys = QString(R"("distributedInfo":{"rank":%1,"world_size":2})").arg(rank).toUtf8()};
            sandbox.write(QString("job/rank%1.json").arg(rank), server.trace());
        }
        const Query uneven{.filters = {{"rule", Filter::In, {"uneven_experts"}}}};
        VERIFY_CONTAINS(sandbox.rows(sandbox.path("job"), "advice", "message", uneven),
                        "rank 1 run longer than those of the average rank, by 400 µs");
        QVERIFY(sandbox.rows(sandbox.path("job"), "advice", "gain_ns", uneven).toLongLong() > 200'000);
    }

    void aServerGetsNoAdviceForTraining()
    {
        Sandbox sandbox;
        QByteArrayList events;
        for (int start = 0; start < 60'000; start += 10'000) {
            const QByteArray link = R"("correlation":)" + QByteArray::number(start + 1);
            events << slice("user_annotation", "step[DECODE bs=1]", start, 10'000)
                   << slice("user_annotation", "enumerate(DataLoader)#_SingleProcessDataLoaderIter.__next__", start,
                            4000)
                   << slice("user_annotation", "Optimizer.step#SGD.step", start + 4000, 5000)
                   << slice("cuda_runtime", "cudaMemcpyAsync", start + 9000, 900, link)
                   << slice("gpu_memcpy", "Memcpy HtoD (Pageable -> Device)", start + 9010, 880, link, 0, 7);
        }
        const QString advice = sandbox.rows(sandbox.write("odd.json", traceOf(events)), "advice", "rule,remedy");
        VERIFY_CONTAINS(advice, "slow_copies");
        QVERIFY2(!advice.contains(QRegularExpression("(?i)loader|optimizer|DDP")), qPrintable(advice));
    }

    void aComparisonIsAtEqualBatchSize()
    {
        Sandbox sandbox;
        SimulatedServer light{.batches = Batches(20, {4, 0, 4})};
        SimulatedServer heavy{.batches = Batches(20, {32, 0, 32})};
        VERIFY_CONTAINS(compared(sandbox, light, heavy).steps.details().join(' '), "no batch size in common");
        std::fill_n(light.batches.begin() + 10, 6, SimulatedServer::Batch{8, 0, 8});
        std::fill_n(heavy.batches.begin() + 10, 6, SimulatedServer::Batch{8, 0, 8});
        light.batches[5] = {0, 500};
        heavy.batches[5] = {0, 520};
        const compare::Comparison same = compared(sandbox, light, heavy);
        QCOMPARE(same.steps.gate(2), compare::StepComparison::Gate::Passed);
        QCOMPARE(rowsOf(*same.answer({.table = "step"}), "kind,tokens,base_token_ns,new_token_ns"),
                 "decode 8 155750 155750 | prefill 1000 26108 26027");

        heavy.slowLayer = 2;
        heavy.batches[5] = heavy.batches[4];
        light.batches[5] = light.batches[4];
        const compare::Comparison slower = compared(sandbox, light, heavy);
        VERIFY_CONTAINS(slower.steps.headline(),
                        "Slower: the median decode step of 8 tokens went from 1.25 ms to 1.44 ms");
        QCOMPARE(rowsOf(*slower.answer({.limit = 1}), "name,delta_ns,verdict"),
                 "vllm::unified_attention 196000 slower");
        QCOMPARE(rowsOf(*compared(sandbox, light, heavy, "layer").answer({.limit = 1}), "name,delta_ns"),
                 "layer 2 196000");
    }

    void twoEnginesOnTwoDevicesAreComparedByPart()
    {
        Sandbox sandbox;
        const SimulatedServer other{.slowLayer = 0,
                                    .isSglang = true,
                                    .isRocm = true,
                                    .moreKeys = R"("deviceProperties":[{"id":0,"name":"AMD Instinct MI325X"}])"};
        const compare::Comparison comparison = compared(sandbox, {}, other);
        QCOMPARE(comparison.steps.verdict(), compare::Verdict::Slower);
        QCOMPARE(rowsOf(*comparison.answer({.limit = 1}), "name,delta_ns"), "attention 196000");
    }
};

static const Suite<ServingTest> servingSuite;

} // namespace oplens::test

#include "servingtest.moc"
