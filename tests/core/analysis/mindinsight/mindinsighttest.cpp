#include "tests/support/mindsporejobs.h"

namespace oplens::test {

/// The analysers that follow MindInsight, on files small enough to work out by hand.
class MindInsightTest : public QObject {
    Q_OBJECT

    static QByteArray json(QByteArray text) { return text.replace('\'', '"'); }

private slots:
    void aMissingFileNamesItsOption_data()
    {
        QTest::addColumn<QString>("option");
        const QMap<QString, QString> analysersByOption{
            {"op_time=True",
             "aicore_detail aicpu_type aicpu_detail pynative_type pynative_detail dynamic_shape "
             "gpu_op_type_info gpu_cuda_type_info timeline msprof_timeline cluster_step_trace parallel"},
            {"aicore_metrics=0", "flops cluster_flops"},
            {"profile_memory=True", "memory_usage cluster_memory"},
            {"data_process=True", "minddata minddata_pipeline minddata_cpu_utilization"},
            {"profile_communication=True", "cluster_hccl"},
            {"parallel_strategy=True", "parallel_strategy"}};
        for (const auto& [option, analysers] : analysersByOption.asKeyValueRange()) {
            for (const QString& analyser : analysers.split(' '))
                QTest::newRow(qPrintable(analyser)) << option;
        }
    }
    void aMissingFileNamesItsOption()
    {
        QFETCH(const QString, option);
        Sandbox sandbox;
        sandbox.write("aicore_intermediate_0_type.csv", "op_type,execution_time,execution_frequency\nAdd,1,1\n");
        const auto answer = sandbox.ask(sandbox.path(), QTest::currentDataTag());
        QVERIFY(!answer && answer.error().code == ErrorCode::MissingData);
        VERIFY_CONTAINS(answer.error().message, option);
    }

    void aDamagedFileCostsOnlyItsOwnAnalyser()
    {
        Sandbox sandbox;
        sandbox.write("flops_summary_0.json",
                      json("{'cube_FLOPs': 3, 'vec_FLOPs': 1, 'cube_FLOPS': 20, 'vec_FLOPS': 2}"));
        sandbox.write("memory_usage_summary_0.json", json("{'peak_mem': 'much'}"));
        sandbox.write("parallel_strategy_0.json", "{\"config\": ");
        QCOMPARE(sandbox.rows(sandbox.path(), "flops", "FLOPs,FLOPS,FLOPS_Utilization"), "4 22 -");
        VERIFY_CONTAINS(sandbox.rows(sandbox.path(), "memory_usage", "peak_mem"),
                        "memory_usage_summary_0.json, at /peak_mem: expected a number");
        VERIFY_CONTAINS(sandbox.rows(sandbox.path(), "parallel_strategy", "name"), "parallel_strategy_0.json, byte");
    }

    void anAbsentColumnIsNull()
    {
        Sandbox sandbox;
        sandbox.write("aicpu_intermediate_0.csv", "op_type,total_time,run_start,run_end\nGetNext,1,10,20\n");
        QCOMPARE(sandbox.rows(sandbox.path(), "aicpu_detail", "avg_execution_time,dispatch_time"), "1000 -");
    }

    void sidesAndScopes()
    {
        Sandbox sandbox;
        sandbox.write("aicore_intermediate_0_detail.csv",
                      "full_op_name,execution_time,execution_frequency\n"
                      "Default/net/fc/MatMul-op1,0.003,2\nDefault/net/Add-op2,0.001,2\n");
        sandbox.write("flops_0.txt", "op_full_name, MFLOPs(10^6), GFLOPS(10^9)\nDefault/net/fc/MatMul-op1, 2, 5\n");
        sandbox.write("aicpu_intermediate_0.csv",
                      "serial_number,op_type,total_time,dispatch_time,run_start,run_end\n"
                      "1,GetNext-op3,0.0005,0.0001,10,11\n2,GetNext-op3,0.0015,0.0003,20,22\n");
        const QString path = sandbox.path();
        QCOMPARE(sandbox.rows(path, "aicpu_detail", "kernel_name,kernel_type,avg_execution_time,dispatch_time"),
                 "GetNext-op3 GetNext 1 0.2");
        QCOMPARE(sandbox.rows(path, "operators", "name,total_ns", {.groupBy = "side"}), "ai_core 8000 | ai_cpu 2000");
        const Query onAiCore{.within = {{"side", Filter::In, {"ai_core"}}}};
        QCOMPARE(sandbox.rows(path, "scopes", "node,parent,name,operators,total_ns,flops,percent", onAiCore),
                 "1 - Default 2 8000 4000000 100 | 2 1 net 2 8000 4000000 100 | 3 2 fc 1 6000 4000000 75 | "
                 "4 3 MatMul-op1 1 6000 4000000 75 | 5 2 Add-op2 1 2000 - 25");
        QCOMPARE(sandbox.rows(path, "scopes", "path", {.table = "scopes"}), "Default | Default/net | Default/net/fc");
    }

    void pynativeTables()
    {
        Sandbox sandbox;
        sandbox.write("pynative_op_intermediate_0_type.csv", "op_type,execution_time,execution_frequency,percent\n"
                                                             "Add,1.23456,4,99.5\n");
        sandbox.write("pynative_op_intermediate_0_detail.csv", "full_op_name,execution_time\nAdd-op1,0.25\n");
        QCOMPARE(sandbox.rows(sandbox.path(), "pynative_type", "op_type,execution_time,percent"), "Add 1235 99.5");
        QCOMPARE(sandbox.rows(sandbox.path(), "pynative_detail", "op_type,avg_execution_time,full_op_name"),
                 "Add 250 Default/Add-op1");
    }

    void timeAgainstShape()
    {
        Sandbox sandbox;
        sandbox.write("gpu/dynamic_shape_info_0.json",
                      json("{'operator': {'1': [{'op_type': 'Add', 'op_name': 'Add-op1', 'dur': 2.5, 'shape_info': "
                           "[[4, 2], [2]]}], '2': [{'op_type': 'Mul', 'op_name': 'Mul-op2', 'dur': 4}]}, "
                           "'operator_type': {'1': {'Add': [2.5, 1, 2.5]}, '2': {'Mul': [4, 1, 4]}}}"));
        const QString gpu = sandbox.path("gpu");
        QCOMPARE(sandbox.rows(gpu, "gpu_op_type_info", "step,op_name,duration,elements"),
                 "1 Add-op1 2.5 10 | 2 Mul-op2 4 -");
        QCOMPARE(sandbox.rows(gpu, "gpu_op_type_info", "op_name", {}, ofSteps(2, 2)), "Mul-op2");
        QCOMPARE(sandbox.rows(gpu, "gpu_op_type_info", "op_type,avg_time", {.table = "series"}),
                 "Add 2.5 | Add 0 | Mul 0 | Mul 4");
        VERIFY_CONTAINS(sandbox.rows(gpu, "gpu_op_type_info", "op_name", {}, ofSteps(5, 6)), "no step from 5 to 6");
        VERIFY_CONTAINS(sandbox.rows(gpu, "dynamic_shape", "op_name"), "another device");

        sandbox.write(
            "npu/dynamic_shape_info_0.json",
            json("{'Add': [{'Add-op1': {'op_exe_time': [0.5], 'op_shape': [{'Input_0': {'shape': '8,64'}}]}}]}"));
        QCOMPARE(sandbox.rows(sandbox.path("npu"), "dynamic_shape", "step,op_exe_time,shape,elements"),
                 "1 0.5 [[8, 64]] 512");

        sandbox.write("text/dynamic_shape_info_0.json",
                      json("{'Add': [{'Add-op1': {'op_exe_time': [0.5], 'op_shape': ['{Input_0: {format: ND, shape: "
                           "8,64}, Input_1: {shape: 64}, Output_0: {shape: 8,64}}']}}]}"));
        QCOMPARE(sandbox.rows(sandbox.path("text"), "dynamic_shape", "shape,elements"), "[[8, 64], [64]] 576");
        sandbox.write("quoted/dynamic_shape_info_0.json",
                      json("{'operator': {'1': [{'op_type': 'Add', 'op_name': 'Add-op1', 'dur': 2, 'shape_info': "
                           "['[32, 2]', '[3]']}]}, 'operator_type': {'1': {'Add': [2, 1, 2]}}}"));
        QCOMPARE(sandbox.rows(sandbox.path("quoted"), "gpu_op_type_info", "shape,elements"), "[[32, 2], [3]] 67");
    }

    void kernelTimeAgainstGrid()
    {
        Sandbox sandbox;
        const QString path = fixture("mindspore/gpu_operators");
        QCOMPARE(
            sandbox.rows(path, "gpu_cuda_type_info", "op_name,op_full_name,duration,block_dim,grid_dim,elements", {},
                         ofSteps(2, 2)),
            "sgemm Default/fc/MatMul-op1 160 128,1,1 8,2,1 16 | relu_kernel Default/act/ReLU-op2 40 256,1,1 4,1,1 4");
        QCOMPARE(sandbox.rows(path, "gpu_cuda_type_info", "op_type,step,avg_time", {.table = "series"}),
                 "sgemm 1 80 | sgemm 2 160 | relu_kernel 1 20 | relu_kernel 2 40");
    }

    void aiCpuTypesScopesOfFlopsAndRecommendations()
    {
        Sandbox sandbox;
        const QString path = fixture("mindspore/ascend_host");
        QCOMPARE(sandbox.rows(path, "aicpu_type", "kernel_type,total_time,execution_frequency,percent"),
                 "GetNext 6 2 75 | Unique 2 1 25");
        QCOMPARE(sandbox.rows(path, "flops", "name", {.table = "nodes"}), "Total | net | fc | Add-op2");
        QCOMPARE(sandbox.rows(path, "flops", "source,target,value", {.table = "links"}),
                 "Total net 3 | net fc 2 | net Add-op2 1");
        QCOMPARE(sandbox.rows(path, "msadvisor", "subject,text"), "TransData Keep one layout between convolutions.");
    }

    void samplesOfAQueue()
    {
        Sandbox sandbox;
        const Query query{.table = "samples", .filters = {{"op_type", Filter::In, {"MapOp"}}}, .limit = 4};
        QCOMPARE(sandbox.rows(writeAscendJob(sandbox), "minddata_pipeline",
                              "time,output_queue_size,output_queue_length", query),
                 "0 1 16 | 100 0 16 | 200 0 16 | 300 2 16");
    }

    void communicationByOperator()
    {
        Sandbox sandbox;
        QCOMPARE(sandbox.rows(writePipelineJob(sandbox), "cluster_hccl", "rank_id,name,communication_cost,wait_cost",
                              {.table = "operators"}),
                 "0 Send-op0 0.1 3 | 1 Send-op1 0.1 3 | 2 Send-op2 0.5 3 | 3 Send-op3 0.1 3");
    }

    void steadyMeansLeaveOutWarmUp()
    {
        Sandbox sandbox;
        sandbox.write("step_trace_raw_0_detail_time.csv",
                      "step_num,start_point,total,iteration_interval,fp_and_bp,tail\n1,0,900000,0,900000,0\n"
                      "2,900000,100000,0,100000,0\n3,1000000,100000,0,100000,0\n4,1100000,100000,0,100000,0\n"
                      "-,0,300000,0,300000,0\n");
        sandbox.write("hccl_raw_0.csv", "step_num,communication_cost,wait_cost,link_info,communication_operator_cost\n"
                                        "1,1,8,{},{}\n2,1,0.5,{},{}\n-,1,4.25,{},{}\n");
        QCOMPARE(sandbox.rows(sandbox.path(), "cluster_hccl", "wait_cost"), "4.25");
        VERIFY_CONTAINS(sandbox.ask(sandbox.path(), "cluster_hccl")->table->note(), "include warm-up");
        QCOMPARE(sandbox.rows(sandbox.path(), "cluster_hccl", "wait_cost", {.groupBy = "steady"}), "0.5");
        QCOMPARE(sandbox.rows(sandbox.path(), "cluster_step_trace", "total", {.groupBy = "steady"}), "1");
    }

    void aiCpuEventsThatLackTheDispatchGiveNoSpread()
    {
        Sandbox sandbox;
        sandbox.write("aicpu_intermediate_0.csv", "serial_number,op_type,total_time,dispatch_time,run_start,run_end\n"
                                                  "1,GetNext,0.9,0.1,1000,1500\n2,Unique,0.2,0,2000,2200\n");
        QCOMPARE(sandbox.rows(sandbox.path(), "operators", "name,mean_ns,max_ns"),
                 "GetNext 900000 - | Unique 200000 200000");
    }

    void timelineHasScopesByDepth()
    {
        Sandbox sandbox;
        const QByteArrayList events{slice("", "Default", 0, 30, {}, 0, 100001), slice("", "fc", 0, 10, {}, 0, 100001),
                                    slice("", "act", 10, 20, {}, 0, 100001),
                                    slice("", "MatMul-op1", 1, 8, "\"fullname\":\"Default/fc/MatMul-op1\"", 0, 5)};
        sandbox.write("ascend_timeline_display_0.json", '[' + events.join(',') + ']');
        QCOMPARE(sandbox.rows(sandbox.path(), "timeline", "name,scope_depth", {.table = "events"}),
                 "Default 1 | fc 2 | MatMul-op1 0 | act 2");
        QCOMPARE(sandbox.rows(sandbox.path(), "timeline", "total_time,op_exe_times,max_scope_name_num"), "8 1 2");
    }

    void memoryCurveAndLiveTensors()
    {
        Sandbox sandbox;
        sandbox.write(
            "memory_usage_details_0.json",
            json("{'2': {'static_mem': 1, 'fp_start': 0, 'bp_end': 1, 'nodes': [{'name': 'a', 'allocated': 2}, "
                 "{'name': 'b', 'allocated': 0.5}, {'name': 'c', 'allocated': -2}], 'breakdowns': ["
                 "[{'tensor_name': 'x', 'size': 2}], [{'tensor_name': 'x', 'size': 2}, {'tensor_name': 'y', "
                 "'size': 0.5}], [{'tensor_name': 'y', 'size': 0.5}]]}}"));
        const QString path = sandbox.path();
        QCOMPARE(sandbox.rows(path, "memory_usage", "name,in_use", {.table = "nodes"}), "a 3 | b 3.5 | c 1.5");
        QCOMPARE(sandbox.rows(path, "memory_usage", "graph_id,peak_node,bp_end", {.table = "graphs"}), "2 1 1");
        QCOMPARE(sandbox.rows(path, "cluster_memory", "rank_id,peak_mem"), "0 3.5");
        for (const auto& [node, live] : {std::pair("0", "x"), std::pair("1", "x | y"), std::pair("2", "y")})
            QCOMPARE(sandbox.rows(path, "memory_usage", "tensor_name",
                                  {.table = "tensors", .within = {{"node", Filter::In, {node}}}}),
                     live);
    }

    void queuesAndCpuUseFollowTheSteps()
    {
        Sandbox sandbox;
        sandbox.write("device_queue_profiling_0.txt", "1 4 2 4 200\n0 0 2 3\n1 4 1 0 100\n0 0 1 9\n");
        sandbox.write("minddata_aicpu_0.txt", "GetNext_dequeue_wait 0 2000 0\nGetNext_dequeue_wait 3000 4000 1\n");
        sandbox.write(
            "minddata_cpu_utilization_0.json",
            json("{'time_stamp': [0, 50, 100, 150, 250], 'device_info': {'idle_utilization': [99, 2, 3, 40]}}"));
        const QString path = sandbox.path();
        QCOMPARE(sandbox.rows(path, "minddata", "step,get_next_queue,get_next_time,device_queue,get_cost",
                              {.table = "steps"}),
                 "1 0 2 0 9 | 2 1 1 4 3");
        const QString counts = "queue,empty_batch_count,full_batch_count,status";
        QCOMPARE(sandbox.rows(path, "minddata", counts), "get_next 1 - normal | device_queue 1 1 data_process");
        QCOMPARE(sandbox.rows(path, "minddata", counts, {}, ofSteps(2, 2)),
                 "get_next 0 - normal | device_queue 0 1 normal");
        QCOMPARE(sandbox.rows(path, "minddata_cpu_utilization", "avg_value,metrics"), "15 [2,3,40]");
        QCOMPARE(sandbox.rows(path, "minddata_cpu_utilization", "avg_value", {}, ofSteps(1, 1)), "2"); // Half to even.
    }

    void ranksByStepAndStage()
    {
        Sandbox sandbox;
        for (const int rank : {0, 1, 2}) { // Of four.
            sandbox.write(QString("ascend_cluster_analyse_pipeline-parallel_2_4_%1.csv").arg(rank),
                          "computation_time,communication_alone_time,stage_time,receive_alone_time,collective_time\n"
                          "1,1,1,1,0\n2,2,2,1,1\n6,6,6,1,5\n6,2,7,0.5,1.5\n");
        }
        const QString path = sandbox.path();
        QCOMPARE(sandbox.rows(path, "cluster_step_trace", "rank_id,stage_id,computation"), "0 1 6 | 1 1 6 | 2 2 6");
        QCOMPARE(sandbox.rows(path, "cluster_step_trace", "computation", {.limit = 1}, ofSteps(2, 3)), "4");
        QCOMPARE(sandbox.rows(path, "cluster_step_trace", "step,computation", {.groupBy = "step"}, ofRank(2)),
                 "1 1 | 2 2 | 3 6");
        QCOMPARE(sandbox.rows(path, "parallel", "rank_size,communication_rate,between_stage_rate"), "4 0.25 0.0625");
        QCOMPARE(sandbox.rows(path, "parallel", "within_stage_rate,rank_ids", {.table = "stages"}),
                 "0.1875 [0,1] | 0.1875 [2]");
        VERIFY_CONTAINS(sandbox.rows(path, "parallel", "rank_size", {}, ofSteps(8, 9)), "no step from 8 to 9");

        sandbox.write("flops_summary_2.json", json("{'FLOPs': 5}"));
        const Answer flops = sandbox.ask(path, "cluster_flops").value();
        QCOMPARE(rowsOf(flops, "rank_id,FLOPs_norm,stage_id"), "2 1 2");
        VERIFY_CONTAINS(flops.table->note(), "1 of the 3 ranks");
    }

    void strategyShowsShardsAndInsertedCommunication()
    {
        Sandbox sandbox;
        for (const QByteArray rank : {"0", "1"}) {
            sandbox.write(
                "parallel_strategy_" + rank + ".json",
                json("{'config': {'parallelType': 'semi_auto_parallel', 'stageId': 1}, 'graph': {'parameters': "
                     "[{'name': "
                     "'w'}], 'node': [{'name': '8', 'fullName': 'D/AllGather-op1', 'opType': 'AllGather', "
                     "'instanceName': "
                     "'redistribution_op', 'input': [{'name': 'w'}, {'name': 'lost'}], 'attribute': [{'name': 'group', "
                     "'value': {'dtype': 'DT_STRING', 'strVal': 'g"
                     + rank
                     + "'}}]}, {'name': '9', 'fullName': "
                       "'D/MatMul-op2', 'opType': 'MatMul', 'input': [{'name': '8'}], 'attribute': [{'name': "
                       "'in_strategy', "
                       "'value': {'dtype': 'DT_TUPLE', 'values': [{'dtype': 'DT_TUPLE', 'values': [{'dtype': "
                       "'DT_INT64', "
                       "'intVal': '2'}, {'dtype': 'DT_INT64', 'intVal': '1'}]}]}}]}]}}"));
        }
        QCOMPARE(sandbox.rows(sandbox.path(), "parallel_strategy",
                              "node_id,instance_type,parallel_shard,parallel_group,input,inserted_inputs"),
                 json("1 Redistribution [] ['g0','g1'] ['w'] - | 2 - [[2,1]] [] ['1'] AllGather | w - [] [] [] -"));
        QCOMPARE(sandbox.rows(sandbox.path(), "parallel_strategy", "stage_id,rank_ids,operators,inserted",
                              {.table = "stages"}),
                 "1 [0,1] 2 1");
        QCOMPARE(sandbox.rows(sandbox.path(), "parallel_strategy", "type", {}, {{}, {}, {}, {"matmul"}}), "MatMul");
    }
};

static const Suite<MindInsightTest> mindInsightSuite;

} // namespace oplens::test

#include "mindinsighttest.moc"
