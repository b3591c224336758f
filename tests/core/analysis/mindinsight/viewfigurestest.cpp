#include "core/analysis/digest/digester.h"
#include "tests/support/mindsporejobs.h"
#include "tests/support/simulatedjob.h"

namespace oplens::test {

/// What the Cluster, Input, Memory and Strategy views say, asked as a script would. All is worked out by hand.
class ViewFiguresTest : public QObject {
    Q_OBJECT

    static QByteArray json(QByteArray text) { return text.replace('\'', '"'); }

    /// A step of 1 ms for each amount, which it allocates or releases.
    static QByteArray stepsAllocating(const std::vector<int>& mebibytes)
    {
        QByteArrayList events;
        qint64 total = 0;
        for (int step = 1; const qint64 amount : mebibytes) {
            total += amount * (1 << 20);
            events << slice("user_annotation", "ProfilerStep#" + QByteArray::number(step), step * 1000, 1000)
                   << slice("cpu_op", "aten::exp", step * 1000 + 100, 800)
                   << json(
                          QString("{'ph': 'i', 'name': '[memory]', 'pid': 1, 'tid': 1, 'ts': %1, 'args': {'Bytes': %2, "
                                  "'Addr': %1, 'Device Type': 0, 'Device Id': -1, 'Total Allocated': %3}}")
                              .arg(step * 1000 + 500)
                              .arg(amount * (1 << 20))
                              .arg(total)
                              .toUtf8());
            ++step;
        }
        return traceOf(events);
    }

private slots:
    void theTableAndTheFindingNameTheSameSlowLink()
    {
        Sandbox sandbox;
        const QString job = writePipelineJob(sandbox);
        QCOMPARE(sandbox.rows(job, "cluster_hccl", "src_dst,slower_percent,is_slow", {.table = "links"}),
                 "0-1 -25 false | 1-2 -25 false | 2-3 75 true | 3-0 -25 false");
        VERIFY_CONTAINS(sandbox.rows(job, "advice", "message"), "Link 2-3 of rank 2 is 75.0 % slower");
    }

    void linksAreComparedWithinTheirTypeAndStep()
    {
        Sandbox sandbox;
        sandbox.write("hccl_raw_0.csv",
                      json("step_num,communication_cost,wait_cost,link_info,communication_operator_cost\n"
                           "1,1,0,'{''0-0'': {''SDMA'': [1, 1, 1]}, ''0-1'': {''SDMA'': [1, 30, 1]}, "
                           "''0-2'': {''SDMA'': [1, 10, 1]}, ''0-3'': {''RDMA'': [1, 2, 1]}}',{}\n"
                           "2,1,0,'{''0-1'': {''SDMA'': [1, 11, 1]}, ''0-2'': {''SDMA'': [1, 9, 1]}}',{}\n"));
        QCOMPARE(sandbox.rows(sandbox.path(), "cluster_hccl", "step,src_dst,mean_band_width,is_slow",
                              {.groupBy = "step", .table = "links"}),
                 "1 0-0 - - | 1 0-1 20000 false | 1 0-2 20000 true | 1 0-3 2000 false | 2 0-1 10000 false | "
                 "2 0-2 10000 false");
    }

    void imbalanceIsOfAllRanksAndOfEachStage()
    {
        Sandbox sandbox;
        const QString job = writePipelineJob(sandbox);
        QCOMPARE(sandbox.rows(job, "parallel", "measure,stage_id,part,most_rank,most", {.table = "imbalance"}),
                 "split - computation 3 4 | split 1 computation 1 2 | split 2 computation 3 4 | "
                 "transfers - communication_cost 2 0.5");
        QCOMPARE(sandbox.rows(job, "parallel", "mean,least_rank,imbalance_percent,worst_percent",
                              {.table = "imbalance", .limit = 1}),
                 "6 0 50 -");
    }

    void theWorstRankHasTheMostMemoryOrTheLowestRate()
    {
        Sandbox sandbox;
        for (int rank = 0; rank < 3; ++rank) {
            sandbox.write(QString("memory_usage_summary_%1.json").arg(rank),
                          json(rank == 1 ? "{'peak_mem': 6}" : "{'peak_mem': 3}"));
            sandbox.write(QString("flops_summary_%1.json").arg(rank),
                          json(rank == 2 ? "{'FLOPs': 7, 'FLOPS': 4}" : "{'FLOPs': 7, 'FLOPS': 10}"));
        }
        QCOMPARE(sandbox.rows(sandbox.path(), "parallel", "measure,mean,imbalance_percent,worst_percent",
                              {.table = "imbalance"}),
                 "peak 4 75 50 | work 7 0 0 | rate 8 75 50");
    }

    void aStragglersShareOfAllWaiting()
    {
        Sandbox sandbox;
        const auto lateness = [](int rank, int step) { return rank == (step == 1 ? 1 : 2) ? 3000 : 0; };
        const QString job = SimulatedJob{.steps = 4, .lateness = lateness}.write(sandbox, "job");
        QCOMPARE(sandbox.rows(job, "stragglers", "rank,caused_percent", {.limit = 2}), "2 75 | 1 25");
    }

    void cpuUseByUserAndByOperator()
    {
        Sandbox sandbox;
        sandbox.write("pipeline_profiling_0.json",
                      readFile(fixture("mindspore/ascend_reports/pipeline_profiling_0.json")));
        const QString columns = "name,queue_percent,cpu_percent";
        QCOMPARE(sandbox.rows(sandbox.path(), "minddata_pipeline", columns, {.sort = Sort{"op_id", true}}),
                 "DataQueueOp_0 - - | BatchOp_1 3.125 - | MapOp_2 3.125 - | ImageFolderOp_3 96.875 -");

        sandbox.write("minddata_cpu_utilization_0.json",
                      json("{'cpu_processor_num': 8, 'device_info': {'idle_utilization': [30, 50], "
                           "'user_utilization': [50, 30]}, 'process_info': {'user_utilization': [200, 220]}, "
                           "'op_info': [{'op_id': 2, 'metrics': {'user_utilization': [150, 170], "
                           "'sys_utilization': [10, 10]}}]}"));
        QCOMPARE(sandbox.rows(sandbox.path(), "minddata_cpu_utilization",
                              "name,load_percent,num_workers,user_utilization,sys_utilization", {.table = "users"}),
                 "Whole machine 60 - 40 - | This job - - 210 - | MapOp_2 85 2 160 10");
        VERIFY_CONTAINS(sandbox.rows(sandbox.path(), "minddata_pipeline", columns), "MapOp_2 3.125 85");
    }

    void theShareOfBatchesThatFindAQueueEmpty()
    {
        Sandbox sandbox;
        sandbox.write("minddata_aicpu_0.txt", "GetNext_dequeue_wait 1 2 0\nGetNext_dequeue_wait 3 4 "
                                              "1\nGetNext_dequeue_wait 5 6 2\nGetNext_dequeue_wait 7 8 2\n");
        QCOMPARE(sandbox.rows(sandbox.path(), "minddata", "queue,empty_percent"), "get_next 25");
    }

    void liveTensorsAtThePeakOrAtANode()
    {
        Sandbox sandbox;
        const QString job = writeAscendJob(sandbox);
        QCOMPARE(sandbox.rows(job, "memory_usage", "name,node_id,live_size", {.table = "live", .limit = 2}),
                 "MatMul-op4:0 3 0.2109375 | Conv2D-op1:0 3 0.2109375"); // 128 + 64 + 16 + 8 MiB
        const auto at = [](const char* node) {
            return Query{.table = "live", .within = {{"node", Filter::In, {node}}}};
        };
        const auto first = sandbox.ask(job, "memory_usage", at("0"));
        QCOMPARE(rowsOf(*first, "name"), "Conv2D-op1:0 | ApplyMomentum-op5:0");
        QCOMPARE(cellOf(*first->table, 0, u"percent").real().value(), 100.0 * 64 / 72);
        QCOMPARE(sandbox.rows(job, "memory_usage", "name", at("99")), "");
    }

    void thePeakAgainstTheDevice()
    {
        Sandbox sandbox;
        sandbox.write("known/memory_usage_summary_0.json", json("{'capacity': 32, 'peak_mem': 8, 'static_mem': 6}"));
        sandbox.write("unknown/memory_usage_summary_0.json", json("{'peak_mem': 8}"));
        const QString columns = "peak_percent,free_mem,static_percent";
        QCOMPARE(sandbox.rows(sandbox.path("known"), "memory_usage", columns), "25 24 75");
        QCOMPARE(sandbox.rows(sandbox.path("unknown"), "memory_usage", columns), "- - -");
    }

    void rolesInAShardedGraph()
    {
        Sandbox sandbox;
        const QString job = writePipelineJob(sandbox);
        const Query ofFirstStage{.filters = {{"stage_id", Filter::In, {"0"}}}, .sort = Sort{"type", true}};
        QCOMPARE(sandbox.rows(job, "parallel_strategy", "type,role,sharding,purpose", ofFirstStage),
                 "AllGather inserted - Redistribution | Const constant - - | MatMul sharded 2×1 - | ReLU whole - -");
        QCOMPARE(sandbox.rows(job, "parallel_strategy", "model_operators,sharded,inserted", {.table = "stages"}),
                 "2 1 1 | 2 1 1");
    }

    void growthIsAMedian_data()
    {
        QTest::addColumn<QByteArray>("trace");
        QTest::addColumn<QString>("growth");
        QTest::newRow("leak") << stepsAllocating({50, 1, 1, 1, 1}) << "1048576 5 5 true";
        QTest::newRow("one jump") << stepsAllocating({1, 0, 40, 0, 0}) << "0 5 2 false";
        QTest::newRow("released later") << stepsAllocating({1, 1, 1, 1, -4}) << "1048576 5 4 false";
        QTest::newRow("too few steps") << stepsAllocating({1, 1}) << "1048576 2 2 false";
    }
    void growthIsAMedian()
    {
        QFETCH(const QByteArray, trace);
        QFETCH(const QString, growth);
        Sandbox sandbox;
        const QString path = sandbox.write("t.json", trace);
        QCOMPARE(sandbox.rows(path, "memory", "bytes_per_step,steps,growing_steps,is_leak", {.table = "growth"}),
                 growth);
        QCOMPARE(sandbox.rows(path, "advice", "rule").contains("memory_growth"), growth.endsWith("true"));
    }

    /// The recorded program keeps 2^18 floats in each step. A digest stores only the table `steps`.
    void aDigestGivesTheSameGrowth()
    {
        Sandbox sandbox;
        Task task;
        const QString trace = fixture("faults/memory_growth.json.gz");
        const Run run = sandbox.services().opener.findOne(trace, {}, task).value();
        const QString digest = sandbox.write("d.oplens-digest", {});
        QVERIFY(QFile::remove(digest));
        const digest::DigestWork work{&run, 0, digest, sandbox.services().settingsOf(run)};
        QVERIFY(work.perform(sandbox.services().analysers, {}, task));
        for (const QString& path : {trace, digest}) {
            const QString columns = "device,bytes_per_step,steps,is_leak";
            QCOMPARE(sandbox.rows(path, "memory", columns, {.table = "growth"}), "CPU 1048576 8 true");
            QCOMPARE(sandbox.rows(path, "memory", columns, {.table = "growth"}, ofSteps(6, 7)), "CPU 1048576 2 false");
        }
    }
};

static const Suite<ViewFiguresTest> viewFiguresSuite;

} // namespace oplens::test

#include "viewfigurestest.moc"
