#include "tests/support/testing.h"

namespace oplens::test {

class AscendTest : public QObject {
    Q_OBJECT

    static constexpr auto kernelRows =
        "Step Id,Stream ID,Name,Type,Accelerator Core,Start Time(us),Duration(us),Input Shapes,Input Data Types\n"
        "7,2,aclnnMm_MatMulCommon_MatMulV2,MatMulV2,AI_CORE,1736408883704100.125\t,40.5,\"\"\"8,4;4,2\"\"\",FLOAT;"
        "FLOAT\n"
        "7,2,aclnnIndex_IndexAiCpu_Index,Index,AI_CPU,1736408883704200.000\t,9.25,N/A,N/A\n"
        "7,N/A,hcom_allReduce__1_0_1,hcom_allReduce_,HCCL,1736408883704300.000\t,100,N/A,N/A\n";

    static QByteArray named(const char* kind, int pid, int tid, const QByteArray& name)
    {
        return QString("{\"ph\":\"M\",\"name\":\"%1_name\",\"pid\":%2,\"tid\":%3,\"args\":{\"name\":\"%4\"}}")
            .arg(kind, QString::number(pid), QString::number(tid), name)
            .toUtf8();
    }

    static QByteArray flow(const char* phase, int pid, int tid, const QByteArray& time)
    {
        return QString("{\"ph\":\"%1\",\"bp\":\"e\",\"cat\":\"async_npu\",\"name\":\"torch_to_npu\",\"id\":"
                       "1736408883704100125,\"pid\":%2,\"tid\":%3,\"ts\":\"%4\"}")
            .arg(phase, QString::number(pid), QString::number(tid), time)
            .toUtf8();
    }

    /// The first and last of those kernels, each again on a derived lane, and a wait that is no work.
    static QByteArray traceView()
    {
        const QByteArrayList events{
            slice("cpu_op", "ProfilerStep#7", "1736408883704000", "500"),
            slice("cpu_op", "aten::mm", "1736408883704010", "20"),
            flow("s", 1, 1, "1736408883704010"),
            named("process", 2, 0, "Ascend Hardware"),
            named("thread", 2, 2, "Stream 2"),
            slice("", "aclnnMm_MatMulCommon_MatMulV2", "1736408883704100.125", "40.5", "\"Task Type\":\"AI_CORE\"", 2,
                  2),
            flow("f", 2, 2, "1736408883704100.125"),
            slice("", "NOTIFY_WAIT", "1736408883704310", "80", "\"Task Type\":\"NOTIFY_WAIT\"", 2, 2),
            named("process", 3, 0, "HCCL"),
            named("thread", 3, 0, "Group 0 Communication"),
            slice("", "hcom_allReduce__1_0_1", "1736408883704300", "100", {}, 3, 0),
            named("process", 4, 0, "Overlap Analysis"),
            slice("", "Computing", "1736408883704100.125", "40.5", {}, 4, 0),
            slice("", "Communication", "1736408883704300", "100", {}, 4, 1)};
        return '[' + events.join(",\n") + ']';
    }

    static QString output(const QString& rankFolder, const QString& file)
    {
        return rankFolder + "/ASCEND_PROFILER_OUTPUT/" + file;
    }

    /// Two iterations of one model.
    static QByteArray stepTrace(const QByteArray& thread)
    {
        const QByteArrayList events{
            named("process", 9, 0, "Step Trace"),          named("thread", 9, 9, thread),
            slice("", "Iteration 1", 1000, 400, {}, 9, 9), slice("", "FP_BP Time 1", 1050, 300, {}, 9, 9),
            slice("", "Iteration 2", 1500, 400, {}, 9, 9), slice("", "FP_BP Time 2", 1500, 350, {}, 9, 9)};
        return '[' + events.join(",\n") + ']';
    }

    static QByteArray msprofEvents()
    {
        const QByteArrayList events{
            named("process", 2, 0, "Ascend Hardware"), named("thread", 2, 2, "Stream 2"),
            slice("", "Default/net/fc/MatMul-op1", 1100, 100, "\"Task Type\":\"AI_CORE\",\"Model Id\":4", 2, 2),
            slice("", "Default/net/act/Relu-op2", 1200, 50, "\"Task Type\":\"AI_CPU\",\"Model Id\":5", 2, 2)};
        return '[' + events.join(",\n") + ']';
    }

private slots:
    void eachKernelCountsOnceWhicheverFilesListIt()
    {
        const QString all = "hcom_allReduce__1_0_1 communication 1 100000 | aclnnMm_MatMulCommon_MatMulV2 compute 1 "
                            "40500 | aclnnIndex_IndexAiCpu_Index compute 1 9250";
        const QString columns = "name,class,count,total_ns";
        Sandbox sandbox;
        sandbox.write(output("host_1_ascend_pt", "kernel_details.csv"), kernelRows);
        QCOMPARE(sandbox.rows(sandbox.path(), "kernels", columns), all);
        QCOMPARE(sandbox.rows(sandbox.path(), "step_trace", "step,start_ns"), "7 1736408883704100125");

        sandbox.write(output("host_1_ascend_pt", "op_statistic.csv"),
                      "OP Type,Core Type,Count,Total Time(us)\nMatMulV2,AI_CORE,1,40.5\n");
        const QString trace = sandbox.write(output("host_1_ascend_pt", "trace_view.json"), traceView());
        QCOMPARE(sandbox.rows(sandbox.path(), "kernels", columns), all);
        QCOMPARE(sandbox.rows(trace, "kernels", columns), all.section(" | ", 0, 1));
        QCOMPARE(sandbox.rows(sandbox.path(), "operators", "name,device_ns"), "(unattributed) 109250 | aten::mm 40500");
        QCOMPARE(sandbox.rows(sandbox.path(), "summary", "format,framework,device,steps"),
                 "torch-npu PyTorch Ascend 1");
        QCOMPARE(sandbox.rows(sandbox.path(), "aicore_type", "kernel_type,total_time"), "MatMulV2 40.5");
        QCOMPARE(sandbox.rows(sandbox.path(), "aicpu_type", "kernel_type,total_time,percent"), "Index 9.25 100");
        QCOMPARE(sandbox.warnings(sandbox.path()), "");
    }

    void cannCallsHaveTheirClass()
    {
        Sandbox sandbox;
        for (const auto& [name, opClass] :
             {std::pair("Conv2DBackpropInput", "convolution"), std::pair("aclnnAddmm", "matmul"),
              std::pair("aclnnInplaceRelu", "elementwise"), std::pair("aclnnEqTensor", "elementwise"),
              std::pair("aclnnDivs", "elementwise"), std::pair("aclnnLogSoftmaxBackward", "normalisation"),
              std::pair("HcclAllreduce", "collective"), std::pair("npu::npu_dtype_cast", "copy"),
              std::pair("NllLossBackward0", "other"), std::pair("aclnnNovelty", "other")}) {
            const QString trace = sandbox.write(QString(name) + ".json", traceView().replace("aten::mm", name));
            QCOMPARE(sandbox.rows(trace, "operators", "name,device_ns", {.groupBy = "class", .offset = 1}),
                     QString(opClass) + " 40500");
        }
    }

    void filesOfDifferentRunsGetAWarning()
    {
        Sandbox sandbox;
        sandbox.write(output("host_1_ascend_pt", "kernel_details.csv"), kernelRows);
        sandbox.write(output("host_1_ascend_pt", "trace_view.json"), msprofEvents());
        QCOMPARE(sandbox.warnings(sandbox.path()), "mismatched_files×1");
    }

    void mindSporeKernelsAreOperatorsWithSidesAndShapes()
    {
        Sandbox sandbox;
        for (const int rank : {0, 3}) {
            const QString folder = QString("host_%1_20250109154803000_ascend_ms").arg(100 - rank);
            sandbox.write(output(folder, "kernel_details.csv"), kernelRows);
            sandbox.write(folder + QString("/profiler_info_%1.json").arg(rank), "{}");
        }
        QCOMPARE(sandbox.rows(sandbox.path(), "summary", "rank,framework"), "0 MindSpore | 3 MindSpore");
        QCOMPARE(sandbox.rows(sandbox.path(), "operators", "type,side,shape",
                              {.filters = {{"count", Filter::Above, {"0"}}}}),
                 "MatMulV2 ai_core [[8, 4], [4, 2]] | Index ai_cpu -");
    }

    void aResavedKernelTableGivesTheSameOrNamesTheCause()
    {
        Sandbox sandbox;
        const QString file = output("a_ascend_pt", "kernel_details.csv");
        sandbox.write(
            file,
            "\xEF\xBB\xBFKernels;;\r\n\r\nNAME;START TIME(US);DURATION(US)\r\nmm;1736408883704100,125;40,5\r\n;;\r\n");
        QCOMPARE(sandbox.rows(sandbox.path(), "slices", "name,start_ns,duration_ns"), "mm 1736408883704100125 40500");
        // The tab makes a spreadsheet keep the timestamp as text.
        sandbox.write(file, "Name;Start Time(us);Duration(us)\nmm;1736408883704100.125\t;40,5\n");
        QCOMPARE(sandbox.rows(sandbox.path(), "slices", "name,start_ns,duration_ns"), "mm 1736408883704100125 40500");
        sandbox.write(file, "Name,Start Time(us),Duration(us)\nmm,1.73641E+15,40.5\n");
        const QString message = sandbox.rows(sandbox.path(), "kernels", "name");
        VERIFY_CONTAINS(message, "kernel_details.csv, line 2");
        VERIFY_CONTAINS(message, "lost digits");
        sandbox.write(file, "Name,Start Time(us),Duration(us)\nmm,10\nadd,20,5\n");
        QCOMPARE(sandbox.rows(sandbox.path(), "kernels", "name"), "add");
        QCOMPARE(sandbox.warnings(sandbox.path()), "skipped_row×1");
    }

    void aBadCellCostsOnlyItsRow()
    {
        Sandbox sandbox;
        const QString file = output("a_ascend_pt", "kernel_details.csv");
        for (const auto& [good, bad, column] :
             {std::tuple("9.25", "NaN", "Duration(us)"), std::tuple("9.25", "soon", "Duration(us)"),
              std::tuple("9.25", "-1", "Duration(us)"), std::tuple("9.25", "9.2.5", "Duration(us)"),
              std::tuple("1736408883704200.000", "N/A", "Start Time(us)"),
              std::tuple("7,2,aclnnIndex", "x,2,aclnnIndex", "Step Id")}) {
            sandbox.write(file, QByteArray(kernelRows).replace(good, bad));
            const Answer answer = sandbox.ask(sandbox.path(), "kernels").value();
            QCOMPARE(rowsOf(answer, "total_ns"), "100000 | 40500");
            QCOMPARE(sandbox.warnings(sandbox.path()), "skipped_row×1");
            VERIFY_CONTAINS(answer.warnings.all()[0].message(), QString("csv, line 3: column \"%1\"").arg(column));
        }
        sandbox.write(file, QByteArray(kernelRows) + "7,2,aclnnCut,Cut,AI_CORE,1736408883704500,1,\"\"\"8,");
        QCOMPARE(sandbox.rows(sandbox.path(), "kernels", "total_ns"), "100000 | 40500 | 9250");
        // Skipping such cells would lose exactly the longest kernels.
        sandbox.write(file, QByteArray(kernelRows).replace(",100,", ",\"1,000.5\","));
        VERIFY_CONTAINS(sandbox.rows(sandbox.path(), "kernels", "name"), "could mark decimals or thousands");
    }

    void workThatOnlyTheTraceHasCounts()
    {
        Sandbox sandbox;
        sandbox.write(output("a_ascend_pt", "trace_view.json"), traceView());
        const QString table = output("a_ascend_pt", "kernel_details.csv");
        sandbox.write(table, QByteArray(kernelRows).replace("40.5", "?"));
        QCOMPARE(sandbox.rows(sandbox.path(), "kernels", "total_ns"), "100000 | 40500 | 9250");
        QCOMPARE(sandbox.rows(sandbox.path(), "aicore_type", "kernel_type,total_time"), "MatMulV2 40.5");
        sandbox.write(table, QByteArray(kernelRows).replace("aclnnMm_MatMulCommon_MatMulV2", "Renamed"));
        QCOMPARE(sandbox.rows(sandbox.path(), "kernels", "total_ns"), "100000 | 40500 | 9250");
    }

    void tasksOfAnyTypeAreWorkOrAreNamed()
    {
        const auto task = [](const QByteArray& name, const QByteArray& type, int start, int duration, int stream = 2) {
            return slice("", name, start, duration, "\"Task Type\":\"" + type + '"', 2, stream);
        };
        QByteArrayList events{named("process", 2, 0, "Ascend Hardware"),
                              task("Mm", "Other", 100, 50),
                              task("EVENT_WAIT", "Other", 100, 300, 3),
                              task("Notify Wait", "UNKNOWN", 100, 300, 4),
                              task("Fused", "FFTS_PLUS", 199, 32),
                              task("Fused", "MIX_AIC", 200, 30),
                              task("hcom_send__1", "COMMUNICATION", 300, 20),
                              task("Novel", "NEW_UNIT", 500, 10)};
        Sandbox sandbox;
        const QString alone = sandbox.write("alone.json", '[' + events.join(',') + ']');
        QCOMPARE(sandbox.rows(alone, "kernels", "name,total_ns"),
                 "Mm 50000 | Fused 30000 | hcom_send__1 20000 | Novel 10000");
        QCOMPARE(sandbox.warnings(alone), "");

        events << named("process", 4, 0, "Overlap Analysis") << slice("", "Computing", 100, 50, {}, 4, 0)
               << slice("", "Computing", 200, 30, {}, 4, 0) << named("process", 3, 0, "HCCL")
               << named("thread", 3, 0, "Group 0 Communication") << slice("", "hcom_send__1", 300, 20, {}, 3, 0);
        const QString analysed = sandbox.write("analysed.json", '[' + events.join(',') + ']');
        const Answer answer = sandbox.ask(analysed, "kernels").value();
        QCOMPARE(rowsOf(answer, "name,total_ns"), "Mm 50000 | Fused 30000 | hcom_send__1 20000");
        QCOMPARE(sandbox.warnings(analysed), "unknown_device_work×1");
        VERIFY_CONTAINS(answer.warnings.all()[0].message(), "NEW_UNIT");
    }

    void copiedTablesOpenAnywhere()
    {
        const QString all = "100000 | 40500 | 9250";
        Sandbox sandbox;
        const QString renamed = sandbox.write("mail/slow run (1).csv", kernelRows);
        QCOMPARE(sandbox.rows(renamed, "kernels", "total_ns"), all);
        QCOMPARE(sandbox.rows(sandbox.path("mail"), "kernels", "total_ns"), all);
        QCOMPARE(sandbox.rows(renamed, "summary", "framework,device"), "- Ascend");

        sandbox.write("output/kernel_details.csv", kernelRows);
        sandbox.write("output/trace_view.json", traceView());
        for (const char* place : {"output", "output/kernel_details.csv"})
            QCOMPARE(sandbox.rows(sandbox.path(place), "operators", "name,device_ns"),
                     "(unattributed) 109250 | aten::mm 40500");

        VERIFY_CONTAINS(
            sandbox.rows(sandbox.write("kernel_details.csv", "Name,Duration(us)\na,1\n"), "kernels", "name"),
            "the header has no column \"start_time\"");

        const QString types = sandbox.write("types.csv", "OP Type,Core Type,Count,Total Time(us)\nMul,AI_CORE,2,8\n");
        QCOMPARE(sandbox.rows(types, "aicore_type", "kernel_type,total_time"), "Mul 8");
        VERIFY_CONTAINS(
            sandbox.rows(sandbox.write("other.csv", "Name,Start Time,Duration\na,1,2\n"), "summary", "rank"),
            "does not know its format");
    }

    void headersStateTheUnit()
    {
        Sandbox sandbox;
        sandbox.write(output("a_ascend_pt", "step_trace_time.csv"),
                      "Step,Computing(ms),Communication(Not Overlapped),Free(ms)\n3,2,500,0.25\n");
        QCOMPARE(sandbox.rows(sandbox.path(), "cluster_step_trace", "computation,total"), "2 2.75");
        sandbox.write(output("a_ascend_pt", "operator_memory.csv"),
                      "Name,Size(MB),Allocation Time(us),Release Time(us),Allocation Total Allocated(KB)\n"
                      "kept,256,10,,524288\n");
        QCOMPARE(sandbox.rows(sandbox.path(), "memory_usage", "size,in_use", {.table = "nodes"}), "0.25 0.5");
    }

    void msprofOf2023()
    {
        Sandbox sandbox;
        const QString device = "PROF_000001_20230818142704322_A/device_5/";
        sandbox.write(device + "info.json.5", "{\"rank_id\": 2}");
        sandbox.write(device + "timeline/msprof_5_4_1.json", msprofEvents());
        sandbox.write(device + "timeline/step_trace_5_4_1.json", stepTrace("Model ID:4"));
        QCOMPARE(sandbox.rows(sandbox.path(), "summary", "rank,device,steps"), "2 Ascend 2");
        QCOMPARE(sandbox.rows(sandbox.path(), "step_trace", "step,iteration_interval_ns,fp_and_bp_ns,tail_ns"),
                 "1 50000 300000 50000 | 2 100000 350000 50000");
        QCOMPARE(sandbox.rows(sandbox.path(), "operators", "name,device_ns", {.groupBy = "side"}),
                 "ai_core 100000 | ai_cpu 50000");
        QCOMPARE(sandbox.rows(sandbox.path(), "msprof_timeline", "rank_id,model_list", {.table = "options"}), "2 [4]");
        QCOMPARE(sandbox.rows(sandbox.path(), "msprof_timeline", "name,process",
                              {.table = "detail", .within = {{"model", Filter::In, {"5"}}}}),
                 "Default/net/act/Relu-op2 Ascend Hardware Rank2");
        QCOMPARE(sandbox.rows(sandbox.path(), "msprof_timeline", "name,thread,duration_ns", {.table = "scopes"}),
                 "fc layer2 100000 | act layer2 50000 | net layer1 150000 | Default layer0 150000");
    }

    void laterMsprofJoinsTheNewestSlicesAndCorrectsTheClock()
    {
        Sandbox sandbox;
        const QString exported = "profiler/PROF_000001_20250109154803000_A/mindstudio_profiler_output/";
        const QByteArray header = "Op Name,OP Type,Task Type,Task Start Time(us),Task Duration(us)\n";
        sandbox.write("profiler/profiler_info_0.json", "{\"diff_time\": 100}");
        sandbox.write(exported + "msprof_20250109154900.json", msprofEvents());
        sandbox.write(exported + "step_trace_20250109154900.json", stepTrace("Step Trace(Model ID:4)"));
        sandbox.write(exported + "op_summary_20250109154800.csv", header + "Stale,Stale,AI_CORE,1100,7\n");
        sandbox.write(exported + "op_summary_slice_0_20250109154900.csv",
                      header + "Default/net/fc/MatMul-op1,MatMulV2,AI_CORE,1100\t,100\n");
        sandbox.write(exported + "op_summary_slice_1_20250109154900.csv",
                      header + "Default/net/act/Relu-op2,Relu,AI_CPU,1200\t,50\n");
        QCOMPARE(sandbox.rows(sandbox.path(), "calls", "type,step,start_ns", {.sort = Sort{"start_ns", true}}),
                 "MatMulV2 1 1000000 | Relu 1 1100000");
        QCOMPARE(sandbox.rows(sandbox.path(), "msprof_timeline", "name,start_ns", {.limit = 1}), "Iteration 1 900000");
    }

    void stepTableCommunicationAndMemory()
    {
        Sandbox sandbox;
        sandbox.write(output("a_ascend_pt", "step_trace_time.csv"),
                      "Step,Computing,Communication(Not Overlapped),Overlapped,Communication,Free,Stage,Bubble\n"
                      "3,1000,500,100,600,250,1,0\n4,3000,500,100,600,250,1,0\n");
        QCOMPARE(sandbox.rows(sandbox.path(), "cluster_step_trace", "computation,communication_alone,free,total"),
                 "2 0.5 0.25 2.75");
        sandbox.write(output("a_ascend_pt", "step_trace_time.csv"),
                      "Step,Computing,Communication(Not Overlapped),Free\n3,,5,5\n");
        VERIFY_CONTAINS(sandbox.rows(sandbox.path(), "cluster_step_trace", "total"), "line 2: column \"Computing\"");
        QFile::remove(sandbox.path(output("a_ascend_pt", "step_trace_time.csv")));

        const QByteArray collective =
            "{\"Communication Time Info\": {\"Elapse Time(ms)\": 5, \"Transit Time(ms)\": 2, \"Wait Time(ms)\": 3}, "
            "\"Communication Bandwidth Info\": {\"HCCS\": {\"Transit Size(MB)\": 8}, \"SDMA\": {\"Transit Size(MB)\": "
            "8}}}";
        const QByteArray link =
            "{\"0-1\": {\"Transport Type\": \"HCCS\", \"Transit Size(MB)\": 8, \"Transit Time(ms)\": 2}}";
        sandbox.write(output("a_ascend_pt", "communication.json"),
                      "{\"step3\": {\"collective\": {\"ar@1\": " + collective + ", \"Total Op Info\": " + collective
                          + "}}}");
        sandbox.write(output("a_ascend_pt", "communication_matrix.json"),
                      "{\"step3\": {\"collective\": {\"ar-top1@1\": " + link + ", \"ar-total@1\": " + link + "}}}");
        QCOMPARE(sandbox.rows(sandbox.path(), "cluster_hccl", "communication_cost,wait_cost,communication_size"),
                 "2 3 8000");
        QCOMPARE(
            cellOf(*sandbox.ask(sandbox.path(), "cluster_hccl", {.table = "links"})->table, 0, u"band_width").real(),
            4e6);

        sandbox.write(output("a_ascend_pt", "operator_memory.csv"),
                      "Name,Size(KB),Allocation Time(us),Release Time(us),Allocation Total Allocated(MB)\n"
                      "kept,524288,10,,512\nbrief,262144,20,25,768\nlate,131072,30,40,640\n");
        QCOMPARE(sandbox.rows(sandbox.path(), "memory_usage", "peak_mem,peak_name", {.table = "graphs"}), "0.75 brief");
        QCOMPARE(sandbox.rows(sandbox.path(), "memory_usage", "tensor_name",
                              {.table = "tensors", .within = {{"node", Filter::In, {"2"}}}}),
                 "kept | late");
    }

    void aRunThatWasNeverExportedSaysHowTo()
    {
        Sandbox sandbox;
        sandbox.write("msprof/PROF_1_20250109154803000_A/device_0/info.json.0", "{}");
        VERIFY_CONTAINS(sandbox.rows(sandbox.path("msprof"), "summary", "rank"), "holds only raw data");
        sandbox.write("raw/a_ascend_ms/FRAMEWORK/op_range", "x");
        VERIFY_CONTAINS(sandbox.rows(sandbox.path("raw"), "summary", "rank"), "has not been analysed yet");
    }
};

static const Suite<AscendTest> ascendSuite;

} // namespace oplens::test

#include "ascendtest.moc"
