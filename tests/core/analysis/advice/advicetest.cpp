#include "tests/support/testing.h"

namespace oplens::test {

class AdviceTest : public QObject {
    Q_OBJECT

    /// One step of 10 ms, and its average.
    static void writeSteps(const Sandbox& sandbox, int rank, int intervalUs)
    {
        const int interval = intervalUs * 100;
        const QString row = QString(",100,1000100,1000000,%1,%2,0\n").arg(interval).arg(1000000 - interval);
        sandbox.write(
            QString("step_trace_raw_%1_detail_time.csv").arg(rank),
            ("step_num,start_point,end_point,total,iteration_interval,fp_and_bp,tail\n1" + row + '-' + row).toUtf8());
    }

    /// `times` are those of one step, in milliseconds.
    static void writeSplit(const Sandbox& sandbox, const QString& layout, int rank, const QByteArray& times)
    {
        writeSteps(sandbox, rank, 100);
        sandbox.write(QString("ascend_cluster_analyse_%1_%2.csv").arg(layout).arg(rank),
                      "computation_time,communication_alone_time,stage_time,receive_alone_time,collective_time\n"
                          + times + '\n' + times + '\n');
    }

    /// From the root to the source, with the use of each queue but the root's.
    static void writePipeline(const Sandbox& sandbox, const QByteArrayList& uses)
    {
        sandbox.write("minddata_pipeline_raw_0.csv",
                      "op_id,op_type,output_queue_usage_rate,parent_id,children_id\n0,DataQueueOp,,,[1]\n1,BatchOp,"
                          + uses[0] + ",0,[2]\n2,MapOp," + uses[1] + ",1,[3]\n3,GeneratorOp," + uses[2] + ",2,\n");
    }

private slots:
    void theIntervalMustExceedItsSetting()
    {
        Sandbox sandbox;
        writeSteps(sandbox, 0, 500);
        const Answer healthy = sandbox.ask(sandbox.path(), "advice").value();
        QCOMPARE(healthy.table->rowCount(), 0U);
        QCOMPARE(healthy.table->note(), "No rule found a problem.");

        QVERIFY(sandbox.services().config.set("advice.step_interval_us", "400"));
        QCOMPARE(sandbox.rows(sandbox.path(), "advice", "rule,gain_ns,gain_percent,view,rank"),
                 "step_trace-iter_interval 100000 1 steps 0");
        QCOMPARE(sandbox.rows(sandbox.path(), "advice", "first_step,last_step", {}, ofSteps(1, 1)), "1 1");
        VERIFY_CONTAINS(sandbox.rows(sandbox.path(), "advice", "rule", {}, ofSteps(4, 5)), "no step from 4 to 5");
    }

    void ranksShareAFindingAndOnlyAllFixesTogetherCountNoTimeTwice()
    {
        Sandbox sandbox;
        writeSteps(sandbox, 0, 1000);
        writeSteps(sandbox, 1, 3000);
        QCOMPARE(sandbox.rows(sandbox.path(), "advice", "rule,gain_ns"),
                 "input_bound 3000000 | step_trace-iter_interval 2500000 | step_interval 1000000");
        QCOMPARE(sandbox.rows(sandbox.path(), "advice", "step_ns,predicted_ns,problems", {.table = "summary"}),
                 "10000000 7000000 3");
        QVERIFY(sandbox.services().config.set("advice.input_percent", "30"));
        QCOMPARE(sandbox.rows(sandbox.path(), "advice", "rule,gain_ns,rank,ranks"),
                 "step_trace-iter_interval 2500000 1 [0,1] | step_interval 1000000 1 [1]");
        VERIFY_CONTAINS(sandbox.rows(sandbox.path(), "advice", "method", {.offset = 1}), "upper bound");
        VERIFY_CONTAINS(sandbox.rows(sandbox.path(), "advice", "message"),
                        "This figure is from rank 1, the worst of 2.");
        QCOMPARE(sandbox.rows(sandbox.path(), "advice", "rule,gain_ns", {}, ofRank(0)),
                 "step_trace-iter_interval 500000");
    }

    void queuesBlameThePipelineOrTheTransfer()
    {
        Sandbox sandbox;
        const auto findings = [&sandbox](int hostEmpty, const QByteArray& deviceSize) {
            QByteArray lines;
            for (int step = 1; step <= 10; ++step)
                lines += "1 4 " + QByteArray::number(step) + (step <= hostEmpty ? " 0\n" : " 2\n");
            sandbox.write("device_queue_profiling_0.txt", lines);
            sandbox.write("minddata_aicpu_0.txt", "GetNext 0 700 " + deviceSize + '\n');
            return sandbox.rows(sandbox.path(), "advice", "title,gain_ns",
                                {.filters = {{"severity", Filter::In, {"problem"}}}});
        };
        QCOMPARE(findings(4, "0"), "Input pipeline too slow 700000");
        QCOMPARE(findings(3, "0"), "Batches reach the device late 700000");
        QCOMPARE(findings(3, "1"), "");
        QCOMPARE(sandbox.rows(sandbox.path(), "advice", "rule,severity"),
                 "minddata_get_next_queue remark | minddata_device_queue remark");
    }

    void pipelineBottlenecks()
    {
        Sandbox sandbox;
        const auto findings = [&sandbox](const QByteArrayList& uses) {
            writePipeline(sandbox, uses);
            return sandbox.rows(sandbox.path(), "advice", "rule").remove("minddata_pipeline-");
        };
        QCOMPARE(findings({"0.8", "1", "1"}), "");
        QCOMPARE(findings({"0.7", "0.8", "0.6"}), "");
        QCOMPARE(findings({"0.5", "0.5", "0.9"}), "general | map_op");
        QCOMPARE(findings({"0.1", "0.5", "0.5"}), "general | dataset_op | batch_op | generator_op");
        VERIFY_CONTAINS(sandbox.rows(sandbox.path(), "advice", "message", {.limit = 1}), "GeneratorOp_3/BatchOp_1");
        QCOMPARE(sandbox.rows(sandbox.path(), "minddata_pipeline", "op_id,bottleneck"),
                 "0 false | 1 true | 2 false | 3 true");
    }

    void busyCpusAndMsAdvisor()
    {
        Sandbox sandbox;
        sandbox.write("minddata_cpu_utilization_0.json", "{\"device_info\": {\"idle_utilization\": [20]}}");
        QCOMPARE(sandbox.rows(sandbox.path(), "advice", "rule"), "");
        sandbox.write("minddata_cpu_utilization_0.json", "{\"device_info\": {\"idle_utilization\": [19]}}");
        sandbox.write("msadvisor/device_0/recommendation/a.json", "{\"model\": [{\"TransData\": [\"Use NZ.\"]}]}");
        QCOMPARE(sandbox.rows(sandbox.path(), "advice", "rule"), "minddata_cpu_utilization | msadvisor");
        QCOMPARE(sandbox.rows(sandbox.path(), "advice", "title,message", {.offset = 1}),
                 "msadvisor: TransData Use NZ.");
    }

    void clusterRulesNeedEveryRank()
    {
        Sandbox sandbox;
        writeSplit(sandbox, "model-parallel_1_3", 0, "6,2,,,");
        writeSplit(sandbox, "model-parallel_1_3", 1, "6,2,,,");
        QCOMPARE(sandbox.rows(sandbox.path(), "advice", "rule"), "");
        writeSplit(sandbox, "model-parallel_1_3", 2, "6,2,,,");
        sandbox.write("flops_summary_0.json", "{\"FLOPs\": 1, \"FLOPS\": 50}");
        sandbox.write("flops_summary_1.json", "{\"FLOPs\": 1, \"FLOPS\": 125}");
        QCOMPARE(sandbox.rows(sandbox.path(), "advice", "rule,gain_ns"), "model_parallel_communication_rate 2000000");
        sandbox.write("flops_summary_2.json", "{\"FLOPs\": 1, \"FLOPS\": 125}");
        QCOMPARE(sandbox.rows(sandbox.path(), "advice", "rule,gain_ns,rank"),
                 "flops_per_second 3000000 0 | model_parallel_communication_rate 2000000 -");
    }

    void pipelineStagesAndTheirGainsFitInTheStep()
    {
        Sandbox sandbox;
        writeSplit(sandbox, "pipeline-parallel_2_2", 0, "1,9,2,8,1");
        writeSplit(sandbox, "pipeline-parallel_2_2", 1, "3,7,10,1,6");
        sandbox.write("flops_summary_0.json", "{\"FLOPs\": 1, \"FLOPS\": 5}");
        sandbox.write("flops_summary_1.json", "{\"FLOPs\": 3, \"FLOPS\": 5}");
        QCOMPARE(sandbox.rows(sandbox.path(), "advice", "rule,gain_ns"),
                 "pipeline_parallel_between_stage 4500000 | pipeline_parallel_within_stage 3000000 | "
                 "pipeline_parallel_flops 1000000");
        QCOMPARE(sandbox.rows(sandbox.path(), "advice", "gain_ns", {.table = "summary"}), "7500000");
    }

    void aSlowLinkIsJudgedBySizeOverTime()
    {
        Sandbox sandbox;
        const auto write = [&sandbox](int rank, const QByteArray& time) {
            const QByteArray links = "{'0-1': {'SDMA': [" + time + ", 600, 7]}, '0-0': {'SDMA': [9, 1, 7]}}";
            sandbox.write(QString("hccl_raw_%1.csv").arg(rank),
                          "step_num,communication_cost,wait_cost,link_info\n1,1,0,\""
                              + QByteArray(links).replace("'", "\"\"") + "\"\n");
        };
        write(0, "1");
        write(1, "3");
        QCOMPARE(sandbox.rows(sandbox.path(), "advice", "rule,rank,gain_ns"), "cluster_link 1 1500000");
    }

    void anUnreadableFileIsAWarningAndOtherFormatsAreNoError()
    {
        Sandbox sandbox;
        writeSteps(sandbox, 0, 900);
        sandbox.write("minddata_cpu_utilization_0.json", "{");
        const Answer answer = sandbox.ask(sandbox.path(), "advice").value();
        QCOMPARE(rowsOf(answer, "rule"), "step_trace-iter_interval");
        VERIFY_CONTAINS(answer.warnings.all().at(0).message(), "minddata_cpu_utilization_0.json");
        QVERIFY(sandbox.ask(sandbox.write("other/trace.json", threeSteps()), "advice"));
    }
};

static const Suite<AdviceTest> adviceSuite;

} // namespace oplens::test

#include "advicetest.moc"
