#include "tests/support/testing.h"

namespace oplens::test {

class MindSporeTest : public QObject {
    Q_OBJECT

    static constexpr auto stepHeader =
        "step_num,start_point,end_point,total,fp_point,bp_point,iteration_interval,fp_and_bp,tail\n";

private slots:
    void everyHeaderVersionGivesTheSameOperators_data()
    {
        QTest::addColumn<QByteArray>("detail");
        QTest::addColumn<QByteArray>("framework");
        QTest::addColumn<QString>("calls");
        QTest::newRow("1.x")
            << QByteArray("full_op_name,execution_time\nD/a-op1,0.5\nD/Cast-op2,5e-05\n")
            << QByteArray("task_id,full_op_name,op_name,op_type,subgraph,op_info\n1,D/a-op1,a-op1,MatMul,D,{}\n")
            << "-";
        QTest::newRow("2.2") << QByteArray("full_op_name,task_duration,execution_frequency,task_type\nD/"
                                           "a-op1,0.5,3,AI_CORE\nD/Cast-op2,5e-05,3,AI_CORE\n")
                             << QByteArray("task_id,full_op_name,op_name,op_type,subgraph,op_info,model_id,kernel_"
                                           "type\n1,D/a-op1,a-op1,MatMul,D,{},1,AI_CORE\n")
                             << "3";
        QTest::newRow("2.3") << QByteArray(
            "full_kernel_name,execution_time,execution_frequency\nD/a-op1,0.5,3\nD/Cast-op2,5e-05,3\n")
                             << QByteArray("task_id,full_kernel_name,op_name,kernel_name,kernel_type,subgraph,op_info\n"
                                           "1,D/a-op1,D/a-op1,a-op1,Old,D,{}\n1,D/a-op1,D/a-op1,a-op1,MatMul,D,{}\n")
                             << "3";
    }

    void everyHeaderVersionGivesTheSameOperators()
    {
        QFETCH(QByteArray, detail);
        QFETCH(QByteArray, framework);
        QFETCH(QString, calls);
        Sandbox sandbox;
        sandbox.write("aicore_intermediate_4_detail.csv", detail);
        sandbox.write("framework_raw_4.csv", framework);
        sandbox.write("flops_4.txt",
                      "op_full_name, MFLOPs(10^6), GFLOPS(10^9), FLOPS utilization(%)\nD/a-op1, 2.5, 5.0, 1.0\n");
        QCOMPARE(sandbox.rows(sandbox.path(), "aicore_detail",
                              "op_name,kernel_name,kernel_type,avg_execution_time,execution_frequency,MFLOPs(10^6 "
                              "cube),MFLOPs(10^6 vector)"),
                 QString("D/a-op1 a-op1 MatMul 500 %1 2.5 - | D/Cast-op2 Cast-op2 Cast 0.05 %1 - -").arg(calls));
        QCOMPARE(sandbox.rows(sandbox.path(), "operators", "name,count,mean_ns", {.groupBy = "type"}),
                 QString("MatMul %1 500000 | Cast %1 50").arg(calls));
        QCOMPARE(sandbox.rows(sandbox.path(), "summary", "rank,device"), "4 Ascend");
    }

    void ascendFixtureGroupsByTypeAndShape()
    {
        Sandbox sandbox;
        const QString path = fixture("mindspore/ascend");
        QCOMPARE(sandbox.rows(path, "aicore_type", "kernel_type,total_time,total_percent,avg_time", {.limit = 2}),
                 "ApplyMomentum 684 6.39 57 | Conv2D 4944 46.188 412");
        QCOMPARE(
            sandbox.rows(path, "operators", "name,count,total_ns,device_ns,flops", {.groupBy = "shape", .limit = 2}),
            "Conv2D [[32, 3, 32, 32]] 12 4944000 4944000 10800000000 | MatMul [[32, 3, 32, 32]] 24 4704000 4704000 "
            "6240000000");
        QCOMPARE(sandbox.rows(path, "summary", "rank,steps"), "0 12 | 1 12");
        VERIFY_CONTAINS(sandbox.rows(path, "operators", "name", {}, ofSteps(2, 3)), "totals for the whole run only");
        VERIFY_CONTAINS(sandbox.rows(path, "gpu_op_type", "op_type"), "not supported on device Ascend");
    }

    void stepsKeepEveryTick()
    {
        Sandbox sandbox;
        QCOMPARE(sandbox.rows(fixture("mindspore/gpu_graph"), "step_trace",
                              "step,start_ns,duration_ns,iteration_interval_ns,fp_and_bp_ns,tail_ns,other_ns", {},
                              ofSteps(2, 2)),
                 "2 1724861689733177740 17286770 202070 15059570 2025130 0");
        QCOMPARE(sandbox.rows(fixture("mindspore/inference"), "step_trace", "iteration_interval_ns,fp_ns", {},
                              ofSteps(2, 2)),
                 "95350 3086970");
        QCOMPARE(sandbox.rows(fixture("mindspore/ascend"), "step_trace", "lane,name,offset_ns,duration_ns",
                              {.table = "lanes", .offset = 3}, ofSteps(1, 1)),
                 "phases tail 945050 306170 | stream 3 stream_3_0_AllReduce-op6 472520 154040 | stream 3 "
                 "stream_3_1_AllReduce-op7 955040 156660");
    }

    void aPlaceholderAverageIsComputed()
    {
        Sandbox sandbox;
        sandbox.write(
            "step_trace_raw_0_detail_time.csv",
            stepHeader
                + QByteArray(
                    "1,1.00E+02,200,100,110,180,10,70,20\n2,200,500,300,230,480,30,250,20\n0,0,0,0,0,0,99,0,0\n"));
        QCOMPARE(sandbox.rows(sandbox.path(), "step_trace", "name,duration_ns", {.table = "lanes"}),
                 "total 2000 | iteration_interval 200 | fp_and_bp 1600 | tail 200");
    }

    void recordedCallsGiveCountsAndSteps()
    {
        Sandbox sandbox;
        sandbox.write("aicore_intermediate_0_detail.csv", "full_op_name,execution_time\nD/Mul-op1,0.002\n");
        sandbox.write(
            "output_timeline_data_0.txt",
            "op_name, stream_id, start_time(ms), duration(ms)\nD/Mul-op1,5,1.1,0.001\nD/Mul-op1,5,2.1,0.003\n");
        sandbox.write("step_trace_raw_0_detail_time.csv",
                      stepHeader
                          + QByteArray("1,100000,200000,100000,0,0,0,100000,0\n2,200000,300000,100000,0,0,0,100000,"
                                       "0\n3,300000,400000,100000,0,0,0,100000,0\n"));
        QCOMPARE(sandbox.rows(sandbox.path(), "operators", "count,total_ns,max_ns"), "2 4000 3000");
        QCOMPARE(sandbox.rows(sandbox.path(), "operators", "count,total_ns", {}, ofSteps(2, 2)), "1 3000");
        QCOMPARE(sandbox.rows(sandbox.path(), "step_trace", "device_busy_ns"), "1000 | 3000 | -");
        VERIFY_CONTAINS(sandbox.ask(sandbox.path(), "operators")->table->note(), "only 2 of these 3 steps");
        VERIFY_CONTAINS(sandbox.rows(sandbox.path(), "kernels", "name", {}, ofSteps(3, 3)), "They end in step 2");
    }

    void gpuKernelsBelongToTheOperatorThatRanThem()
    {
        Sandbox sandbox;
        sandbox.write(
            "gpu_op_detail_info_0.csv",
            "op_side,op_type,op_name,op_full_name,op_occurrences,op_total_time(us),op_avg_time(us),total_proportion,"
            "cuda_activity_cost_time(us),cuda_activity_call_count\n"
            "Device,Fill,Fill-op1,D/Fill-op1,1,10,10,0.25,4,2\nDevice,Fill,Fill-op2,D/Fill-op2,1,30,30,0.75,6,2\n");
        sandbox.write("gpu_activity_data_0.csv",
                      "name,type,op_full_name,stream_id,block_dim,grid_dim,occurrences,total_duration(us),avg_duration("
                      "us),max_duration(us),min_duration(us)\n"
                      "\"fill<int, 2>\",cuLaunchKernel,D/Fill-op1,7,\"1,1,1\",\"2,1,1\",2,8,4,5,3\n");
        sandbox.write("gpu_op_execute_timestamp_0.txt", "D/Fill-op1;GpuOps;1000,10\nD/Fill-op2;GpuOps;20000,30 \n");
        sandbox.write("activity_execute_timestamp_0.txt", "fill<int, 2>;7;2000;3\nfill<int, 2>;7;21000;5\n");
        QCOMPARE(sandbox.rows(sandbox.path(), "operators", "name,total_ns,device_ns"),
                 "D/Fill-op2 30000 5000 | D/Fill-op1 10000 3000");
        QCOMPARE(sandbox.rows(sandbox.path(), "kernels", "name,count,total_ns"), "fill<int, 2> 2 8000");
        QCOMPARE(sandbox.rows(sandbox.path(), "gpu_op_info",
                              "op_name,op_total_time,proportion,cuda_activity_call_count", {.limit = 1}),
                 "Fill-op1 10 0.25 2");
        QCOMPARE(sandbox.rows(sandbox.path(), "gpu_cuda_activity", "grid_dim,max_duration"), "2,1,1 5");
        QCOMPARE(sandbox.rows(fixture("mindspore/gpu_graph"), "gpu_op_type",
                              "op_type,total_time,execution_frequency,total_percent", {.limit = 1}),
                 "Conv2D 60000 6 66.667");
    }

    void cpuFilesHoldMilliseconds()
    {
        Sandbox sandbox;
        sandbox.write("cpu_op_type_info_0.csv", "op_type,type_occurrences,execution_frequency(per-step),total_compute_"
                                                "time,avg_time(ms),percent\nMul,4,2,0.002,0.0005,0.5\n");
        sandbox.write("cpu_op_detail_info_0.csv",
                      "op_side,op_type,op_name,full_op_name,op_occurrences,op_total_time(ms),op_avg_time(ms),total_"
                      "proportion,subgraph,pid\nHost,Mul,Mul-op1,D/Mul-op1,4,0.002,0.0005,0.5,D,9\n");
        QCOMPARE(sandbox.rows(sandbox.path(), "cpu_op_type",
                              "execution_frequency,total_compute_time,avg_time,total_time_proportion"),
                 "2 2 0.5 50");
        QCOMPARE(sandbox.rows(sandbox.path(), "cpu_op_info", "op_total_time,total_time_proportion,subgraph"),
                 "2 0.5 D");
        QCOMPARE(sandbox.rows(sandbox.path(), "operators", "self_ns,device_ns"), "2000 -");
    }

    void aTimelineFileOpensAloneOrStandsInForRawEvents()
    {
        Sandbox sandbox;
        const QString file = sandbox.write(
            "ascend_timeline_display_0.json",
            R"([{"name": "Mul-op1", "ph": "X", "tid": "5", "ts": 1, "dur": 2, "pid": 0, "args": {"fullname": "D/Mul-op1"}},)"
            R"({"name": "AllReduce-op2", "ph": "X", "tid": 6, "ts": 4, "dur": 1, "pid": 10000}, {"name": "D", "ph": "X", "tid": 100001, "ts": 1, "dur": 9, "pid": 0}])");
        QCOMPARE(sandbox.rows(file, "kernels", "name,class"), "Mul-op1 compute | AllReduce-op2 communication");
        QCOMPARE(sandbox.rows(file, "summary", "framework,device"), "MindSpore Ascend");
        sandbox.write("min_cycle_counter_0.txt", "500.0\n");
        QCOMPARE(sandbox.rows(sandbox.path(), "calls", "type,start_ns"), "Mul 6000");
    }

    void unknownHeadersAreReadByPosition()
    {
        Sandbox sandbox;
        for (const char* header : {"full_kernel_time,execution_time,execution_frequency", "kernel,mean,calls",
                                   "Exported today\n\nkernel,mean,calls"}) {
            sandbox.write("a/aicore_intermediate_0_detail.csv", header + QByteArray("\nD/Mul-op1,0.5,3\n"));
            QCOMPARE(sandbox.rows(sandbox.path("a"), "aicore_detail", "op_name,avg_execution_time,execution_frequency"),
                     "D/Mul-op1 500 3");
        }
        sandbox.write("a/aicore_intermediate_0_detail.csv", "full_op_name,execution_frequency\nD/Mul-op1,3\n");
        VERIFY_CONTAINS(sandbox.rows(sandbox.path("a"), "aicore_detail", "op_name"), "no column \"execution_time\"");

        // As MindSpore 1.2 heads them.
        sandbox.write("b/cpu_op_type_info_0.csv",
                      "op_type,total_called_times,called_times(per-step),total_compute_time,"
                      "compute_time(ms per-step),percent\nMul,4,2,0.002,0.001,0.5\n");
        sandbox.write("b/cpu_op_detail_info_0.csv",
                      "op_side,op_type,op_name,full_op_name,op_occurrences,compute_time(ms),avg_execution_time(ms),"
                      "total_proportion,subgraph,pid\nHost,Mul,Mul-op1,D/Mul-op1,4,0.002,0.0005,0.5,D,9\n");
        QCOMPARE(
            sandbox.rows(sandbox.path("b"), "cpu_op_type", "type_occurrences,execution_frequency,total_compute_time"),
            "4 2 2");
        QCOMPARE(sandbox.rows(sandbox.path("b"), "cpu_op_info", "op_total_time,op_avg_time"), "2 0.5");

        sandbox.write("c/aicpu_intermediate_0.csv", "n;kernel;all;queued;from;to\n1;GetNext-op1;0,5;0,1;1000;1400\n");
        sandbox.write("c/output_timeline_data_0.txt", "kernel,stream,start,length\nD/Mul-op1,5,2,0.25\n");
        QCOMPARE(sandbox.rows(sandbox.path("c"), "aicpu_detail", "kernel_type,avg_execution_time"), "GetNext 500");
        QCOMPARE(sandbox.rows(sandbox.path("c"), "kernels", "name,total_ns"), "GetNext-op1 500000 | D/Mul-op1 250000");
        QCOMPARE(sandbox.rows(sandbox.path("c"), "slices", "duration_ns"), "400000 | 250000");
        QCOMPARE(sandbox.warnings(sandbox.path("c")), "");
    }

    void aPipelineIsNeverTakenForDataParallel()
    {
        const QByteArray steps = stepHeader + QByteArray("1,100,200,100,110,180,10,70,20\n");
        const QByteArray named = "computation,communication_alone_time,stage_time,receive_alone_time,"
                                 "collective_communication_time\n6,2,7,0.5,1.5";
        Sandbox sandbox;
        int count = 0;
        for (const auto& [name, content] :
             {std::pair("ascend_cluster_analyse_pipeline-parallel_1_2_0.csv", named),
              std::pair("ascend_cluster_analyse_pipeline-parallel_0.csv", named),
              std::pair("cluster_analyse_0.csv", named),
              std::pair("gpu_cluster_analyse_pipeline-parallel_2_2_0.csv", QByteArray("a;b;c;d;e\n6;2;7;0,5;1,5\n"))}) {
            const QString folder = QString::number(++count);
            sandbox.write(folder + "/step_trace_raw_0_detail_time.csv", steps);
            sandbox.write(folder + '/' + name, content);
            QCOMPARE(
                sandbox.rows(sandbox.path(folder), "parallel", "parallel_mode,communication_rate,between_stage_rate"),
                "pipeline-parallel 0.25 0.0625");
        }
        sandbox.write("4/step_trace_raw_1_detail_time.csv", steps);
        QCOMPARE(sandbox.rows(sandbox.path("4"), "parallel", "parallel_mode,stage_num", {}, ofRank(1)),
                 "pipeline-parallel 2");
        sandbox.write("info/step_trace_raw_3_detail_time.csv", steps);
        sandbox.write("info/profiler_info_3.json", R"({"stage_num": "2", "rank_size": 4})");
        QCOMPARE(sandbox.rows(sandbox.path("info"), "cluster_step_trace", "rank_id,stage_id"), "3 2");
    }

    void aBadRowOrCompanionCostsOnlyItself()
    {
        Sandbox sandbox;
        sandbox.write("aicore_intermediate_0_detail.csv",
                      "full_op_name,execution_time\nD/A-op1,1\nD/B-op2,?\nD/C-op3,2");
        sandbox.write("framework_raw_0.csv", "");
        sandbox.write("output_timeline_data_0.txt", "op_name,stream_id,start_time(us),duration(us)\n"
                                                    "D/A-op1,5,1,1\nD/A-op1,5,soon,1\nD/C-op3,5,9,2\n");
        sandbox.write("cpu_op_execute_timestamp_0.txt", "D/H-op4;HostCpuOps;1000,0.001\nD/H-op5;HostCp");
        QCOMPARE(sandbox.rows(sandbox.path(), "aicore_detail", "kernel_type"), "A | C");
        QCOMPARE(sandbox.rows(sandbox.path(), "slices", "name,duration_ns", {.sort = Sort{"name", true}}),
                 "D/A-op1 1000 | D/C-op3 2000 | D/H-op4 1000");
        QCOMPARE(sandbox.warnings(sandbox.path()), "skipped_row×3 unreadable_file×1");
    }

    void anEmptyQueueFileBlamesNoOne()
    {
        Sandbox sandbox;
        sandbox.write("minddata_aicpu_0.txt", "GetNext 10 20 0\nGetNext 30 40 0\n");
        const QByteArray starved = "1 16 1 0\n1 16 2 0\n";
        sandbox.write("device_queue_profiling_0.txt", starved);
        QCOMPARE(sandbox.rows(sandbox.path(), "minddata", "status"), "normal | data_process");
        sandbox.write("device_queue_profiling_0.txt", "\n");
        QCOMPARE(sandbox.rows(sandbox.path(), "minddata", "status"), "unknown");
        QCOMPARE(sandbox.warnings(sandbox.path()), "unreadable_file×1");
        sandbox.write("dataset_iterator_profiling_0.txt", starved);
        QCOMPARE(sandbox.rows(sandbox.path(), "minddata", "status"), "normal | data_process");
    }

    void aNegativeCountIsRefused()
    {
        Sandbox sandbox;
        sandbox.write("aicore_intermediate_0_type.csv", "op_type,total_time,execution_frequency\nMul,1,-2\n");
        sandbox.write("aicore_intermediate_0_detail.csv", "full_op_name,execution_time\nD/Mul-op1,1\n");
        VERIFY_CONTAINS(sandbox.rows(sandbox.path(), "aicore_type", "kernel_type"), "not a possible count");
    }

    void aBadTableCostsOnlyItsOwnAnalysers()
    {
        Sandbox sandbox;
        sandbox.write("aicore_intermediate_0_type.csv", "op_type,execution_frequency\nMul,1\n");
        sandbox.write("aicore_intermediate_0_detail.csv", "full_op_name,execution_time\nD/Mul-op1,1\n");
        sandbox.write("step_trace_raw_0_detail_time.csv",
                      stepHeader + QByteArray("1,1.72486E+17,1.72486E+17,100,0,0,10,70,20\n"));
        VERIFY_CONTAINS(sandbox.rows(sandbox.path(), "aicore_type", "kernel_type"),
                        "aicore_intermediate_0_type.csv, line 1: the header has no column \"total_time\"");
        VERIFY_CONTAINS(sandbox.rows(sandbox.path(), "step_trace", "step"), "has lost digits in a spreadsheet");
        QCOMPARE(sandbox.rows(sandbox.path(), "aicore_detail", "kernel_type"), "Mul");
        QCOMPARE(sandbox.warnings(sandbox.path()), "unreadable_file×1 unreadable_file×1");
        sandbox.write("output_timeline_data_0.txt",
                      "op_name, stream_id, start_time(ms), duration(ms)\nD/Mul-op1,5,soon,1\n");
        VERIFY_CONTAINS(sandbox.rows(sandbox.path(), "slices", "name"), "output_timeline_data_0.txt, line 2");
    }
};

static const Suite<MindSporeTest> mindSporeSuite;

} // namespace oplens::test

#include "mindsporetest.moc"
