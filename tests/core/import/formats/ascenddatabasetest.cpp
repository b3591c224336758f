#include "core/model/flowlinks.h"
#include "tests/support/ascenddatabases.h"
#include "tests/support/databases.h"
#include "tests/support/objects.h"
#include "tests/support/processes.h"

#include <QJsonDocument>

#include <rapidcheck.h>

namespace oplens::test {

class AscendDatabaseTest : public QObject {
    Q_OBJECT

    static constexpr auto output = "a_ascend_pt/ASCEND_PROFILER_OUTPUT/";
    static constexpr auto work = "hcom_allReduce__576_0_1 1 200 | aclnnMm_MatMulCommon_MatMulV2 1 100 | MEMCPY_ASYNC 1 "
                                 "40 | aclnnIndex_IndexAiCpu_Index 1 30";

    static QString workIn(Sandbox& sandbox, const QString& place)
    {
        return sandbox.rows(place, "kernels", "name,count,total_ns");
    }

    static RankPtr rankIn(Sandbox& sandbox, const QString& place)
    {
        Task task;
        const ProfilePtr profile = sandbox.open(place).value();
        return profile->rank(profile->rankIds()[0], task).value();
    }

    /// Of all slices with this name, or of all slices.
    static QString argumentsOf(const Trace& trace, std::string_view name = {})
    {
        QString text;
        trace.forEachSlice([&](SliceId slice) {
            if (!name.empty() && trace.name(slice) != name)
                return;
            const std::vector<Argument> arguments = trace.arguments(slice).value();
            for (const Argument& argument : arguments)
                text += argument.name + '=' + argument.value + '\n';
        });
        return text;
    }

private slots:
    void workCountsOnceAndBelongsToTheOperatorOfItsConnection()
    {
        Sandbox sandbox;
        const QString path = writeDatabase(sandbox, "any name", torchNpuTables(3));
        QCOMPARE(sandbox.rows(path, "summary", "rank,format,framework,device,steps"), "3 torch-npu PyTorch Ascend 1");
        QCOMPARE(workIn(sandbox, path), work);
        QCOMPARE(sandbox.rows(path, "operators", "name,total_ns,device_ns", {.sort = Sort{"device_ns"}}),
                 "HcclAllreduce 40 200 | aten::mm 100 130 | (unattributed) - 40 | MmBackward0 20 0");
        QCOMPARE(sandbox.rows(path, "device_time", "span_ns,compute_ns,communication_ns,memory_ns,idle_ns",
                              {.table = "device_span"}),
                 "620 130 200 40 250");
        QCOMPARE(sandbox.rows(path, "step_trace", "step,start_ns,duration_ns,device_busy_ns,optimizer_ns"),
                 "7 1000 1000 370 100");
        QCOMPARE(sandbox.rows(path, "collectives", "name,bytes,group"), "all_reduce 400 576");
        QCOMPARE(sandbox.rows(path, "aicpu_type", "kernel_type,total_time"), "Index 0.03");
        VERIFY_CONTAINS(sandbox.rows(path, "operators", "name,device_ns", {.groupBy = "module"}), "Linear_0 130");
        QCOMPARE(sandbox.warnings(path), "");

        const RankPtr rank = rankIn(sandbox, path);
        QCOMPARE(rank->hardware, "Ascend910B");
        QStringList flows;
        for (const auto& [from, to] : linksOfFlows(*rank->trace, [](std::string_view) { return true; }))
            flows << toQString(rank->trace->name(from)) + '>' + toQString(rank->trace->name(to));
        flows.sort();
        QCOMPARE(flows, QStringList({"Enqueue>Dequeue@aclnnMm", "aten::mm>MmBackward0"}));
    }

    void shapesAreReadFromEitherColumn()
    {
        for (const char* change : {"", "UPDATE PYTORCH_API SET inputShapes = inputDtypes, inputDtypes = inputShapes"}) {
            Sandbox sandbox;
            const QString path = writeDatabase(sandbox, "a.db", torchNpuTables() + change);
            VERIFY_CONTAINS(sandbox.rows(path, "operators", "name,flops"), "aten::mm 128");
            const QString arguments = argumentsOf(*rankIn(sandbox, path)->trace, "aten::mm");
            VERIFY_CONTAINS(arguments, "Input Dims=8,4");
            VERIFY_CONTAINS(arguments, "Call stack=train.py(3): main");
        }
    }

    void countersAreTracksOrBesideTheirKernel()
    {
        Sandbox sandbox;
        const QString path = writeDatabase(sandbox, "a.db", torchNpuTables());
        QCOMPARE(sandbox.rows(path, "counters", "name,unit,samples,max,last", {.sort = Sort{"name", true}}),
                 "AI Core frequency MHz 2 1800 800 | HBM 1 read bandwidth B/s 1 5000 5000 | PTA memory allocated bytes "
                 "2 3072 2048 | PTA memory reserved bytes 2 8192 8192");
        QCOMPARE(sandbox.rows(path, "memory", "peak_bytes,operator"), "3072 aten::mm");
        const QString arguments = argumentsOf(*rankIn(sandbox, path)->trace, "aclnnMm_MatMulCommon_MatMulV2");
        VERIFY_CONTAINS(arguments, "Block Dim=24\n");
        VERIFY_CONTAINS(arguments, "aic_mac_ratio=0.75\naic_total_cycles=13532911\n");
    }

    void msprofsOwnFileHasRangesStepsAndCopies()
    {
        Sandbox sandbox;
        writeDatabase(sandbox, "PROF_1_2_A/msprof_20250109154800.db", "CREATE TABLE STRING_IDS(id, value)");
        writeDatabase(sandbox, "PROF_1_2_A/analyze/communication_analyzer.db", analysisTables());
        writeDatabase(sandbox, "PROF_1_2_A/msprof_20250109154900.db",
                      msprofTables(-1)
                          + "INSERT INTO STRING_IDS VALUES (40,'forward'),(41,'train'),(42,'mark');"
                            "CREATE TABLE MSTX_EVENTS(startNs, endNs, eventType, message, globalTid, connectionId);"
                            "INSERT INTO MSTX_EVENTS VALUES (1290,1450,1,40,12,70),(1010,1990,2,41,12,71),"
                            "(1700,1700,0,42,12,72); INSERT INTO TASK VALUES (1100,1730,0,71,9,0,2);"
                            "CREATE TABLE MEMCPY_INFO(globalTaskId, size, memcpyOperation);"
                            "INSERT INTO MEMCPY_INFO VALUES (4,4096,1),(5,400,3);");
        sandbox.write("PROF_1_2_A/device_0/info.json.0", "{\"rank_id\": 5}");
        const QString path = sandbox.path();
        QCOMPARE(sandbox.rows(path, "summary", "rank,format,steps"), "5 msprof 1");
        QCOMPARE(workIn(sandbox, path), QString(work).replace("MEMCPY_ASYNC", "HtoD"));
        QCOMPARE(sandbox.rows(path, "step_trace", "step,duration_ns,device_busy_ns"), "7 1000 370");
        QCOMPARE(sandbox.rows(path, "slices", "name,duration_ns,track",
                              {.filters = {{"name", Filter::In, {"forward", "train"}}}}),
                 "train 980 CPU (CANN) / Async mstx | train 630 NPU 0 (Ascend Hardware) / Stream 2 | forward 160 CPU "
                 "(CANN) / Thread 12");
        QCOMPARE(sandbox.rows(path, "cluster_hccl", "communication_cost"), "1.5");
        const RankPtr rank = rankIn(sandbox, path);
        VERIFY_CONTAINS(argumentsOf(*rank->trace, "HtoD"), "bytes=4096");
        const auto hasMark = [](const auto& segment) { return segment->instants.size() == 1; };
        QCOMPARE(std::ranges::count_if(rank->trace->segments(), hasMark), 1);
    }

    void summariesFillTheClusterTables()
    {
        Sandbox sandbox;
        const QString events = writeDatabase(sandbox, QString(output) + "ascend_pytorch_profiler.db", torchNpuTables());
        const QString summaries = writeDatabase(sandbox, QString(output) + "analysis.db", analysisTables());
        const QString copied = writeDatabase(sandbox, "copied/x.db", torchNpuTables());
        writeDatabase(sandbox, "copied/y.db", analysisTables());
        for (const QString& path : {sandbox.path("a_ascend_pt"), events, summaries, copied, sandbox.path("copied"),
                                    writeDatabase(sandbox, "alone", analysisTables())}) {
            QCOMPARE(sandbox.rows(path, "cluster_step_trace", "computation,communication_alone"), "3.0005 2");
            QCOMPARE(sandbox.rows(path, "cluster_hccl", "communication_cost,wait_cost"), "1.5 0.25");
            QCOMPARE(sandbox.rows(path, "cluster_hccl", "src_dst,communication_size", {.table = "links"}), "0-1 3000");
            QCOMPARE(workIn(sandbox, path) == work, !path.endsWith("alone"));
        }
    }

    void ranksComeFromTheMapAndThenFromTheName()
    {
        Sandbox sandbox;
        writeDatabase(sandbox, "loose/b.db", torchNpuTables(0));
        writeDatabase(sandbox, "loose/ascend_pytorch_profiler_9.db", torchNpuTables(1));
        writeDatabase(sandbox, "loose/ascend_pytorch_profiler_2.db", torchNpuTables(-1));
        QCOMPARE(sandbox.open(sandbox.path("loose")).value()->rankIds(), std::vector({0, 1, 2}));
        QCOMPARE(sandbox.ask(sandbox.path("loose"), "stragglers").value().selection.rows.size(), 3U);

        writeDatabase(sandbox, "job/a_ascend_ms/ASCEND_PROFILER_OUTPUT/ascend_mindspore_profiler_0.db",
                      msprofTables(0));
        writeDatabase(sandbox, "job/b_ascend_ms/ASCEND_PROFILER_OUTPUT/renamed", msprofTables(1));
        QCOMPARE(sandbox.open(sandbox.path("job")).value()->rankIds(), std::vector({0, 1}));
        QCOMPARE(sandbox.rows(sandbox.path("job/b_ascend_ms"), "summary", "rank,framework"), "1 MindSpore");
    }

    void onlyOneExportOfARunIsLoaded()
    {
        for (const char* folder : {output, "copied/"}) {
            Sandbox sandbox;
            const QString file =
                writeDatabase(sandbox, QString(folder) + "ascend_pytorch_profiler_0.db", torchNpuTables());
            const QString table = sandbox.write(QString(folder) + "kernel_details.csv",
                                                "Name,Accelerator Core,Start Time(us),Duration(us)\nAdd,AI_CORE,2,1\n");
            QCOMPARE(workIn(sandbox, sandbox.path()), work);
            QCOMPARE(workIn(sandbox, table), "Add 1 1000");
            sandbox.write(QString(folder) + "trace_view.json", '[' + slice("cpu_op", "aten::add", 1, 1) + ']');
            QCOMPARE(workIn(sandbox, sandbox.path()), "Add 1 1000");
            QCOMPARE(workIn(sandbox, file), work);
            QVERIFY(QFile::remove(table));
            QCOMPARE(sandbox.rows(sandbox.path(), "operators", "name"), "aten::add");
        }

        Sandbox sandbox;
        writeDatabase(sandbox, "a.db", torchNpuTables());
        sandbox.write("other.json", threeSteps());
        VERIFY_CONTAINS(workIn(sandbox, sandbox.path()), "holds 2 run");
    }

    void itOpensPackedInArchivesAndOverSsh()
    {
        Sandbox sandbox;
        const QString events =
            writeDatabase(sandbox, QString(output) + "ascend_pytorch_profiler_0.db", torchNpuTables());
        const QString summaries = writeDatabase(sandbox, QString(output) + "analysis.db", analysisTables());
        const QString lone = writeDatabase(sandbox, "lone", torchNpuTables());
        QVERIFY(runTool("gzip", {events, summaries, lone}));
        QVERIFY(runTool("tar", {"cf", "run.tar", "a_ascend_pt"}, sandbox.path()));
        const auto check = [&](const QString& host) {
            QCOMPARE(workIn(sandbox, host + lone + ".gz"), work);
            QCOMPARE(workIn(sandbox, host + sandbox.path("a_ascend_pt")), work);
            QCOMPARE(sandbox.rows(host + sandbox.path("a_ascend_pt"), "cluster_hccl", "wait_cost"), "0.25");
        };
        check({});
        QCOMPARE(workIn(sandbox, sandbox.path("run.tar")), work);
        QCOMPARE(sandbox.rows(sandbox.path("run.tar"), "cluster_hccl", "wait_cost"), "0.25");
        NEED(SshServer::isInstalled(), "OpenSSH's client and server are not installed.");
        const SshServer server;
        check("box:");
    }

    void theEnvironmentReachesNothing()
    {
        Sandbox sandbox;
        const QString path = writeDatabase(
            sandbox, "a.db",
            torchNpuTables()
                + "INSERT INTO META_DATA VALUES ('ENV_VARIABLES','{\"API_KEY\":\"hunter2\"}'),('API_KEY','hunter2');"
                  "INSERT INTO STRING_IDS VALUES (99,'API_KEY=hunter2');");
        const RankPtr rank = rankIn(sandbox, path);
        QVERIFY(!argumentsOf(*rank->trace).contains("hunter2"));
        QVERIFY(!rank->trace->catalogue().strings.find("API_KEY=hunter2"));
        for (const auto& [view, file] :
             {std::pair("trace", "out.json"), std::pair("database", "out.sqlite"), std::pair("overview", "out.md")}) {
            QVERIFY(runTool(OPLENS_PROGRAM, {"export", path, view, "-o", sandbox.path(file)}));
            QVERIFY(!readFile(sandbox.path(file)).contains("hunter2"));
        }
        VERIFY_CONTAINS(QString(readFile(sandbox.path("out.json"))), "aic_mac_ratio");
        for (const char* analyser : {"run_details", "summary"}) {
            const QJsonArray rows = objectsOf(sandbox.ask(path, analyser).value());
            QVERIFY(!rows.isEmpty() && !QJsonDocument(rows).toJson().contains("hunter2"));
        }
    }

    void damageIsNamed()
    {
        Sandbox sandbox;
        const QString times = writeDatabase(
            sandbox, "times.db",
            torchNpuTables()
                + "INSERT INTO TASK VALUES (NULL,5,0,1,1,6,2),(9,8,0,1,1,6,2),('x','y',0,1,1,6,2),(1,9e18,0,1,1,6,2)");
        QCOMPARE(workIn(sandbox, times), work);
        QCOMPARE(sandbox.warnings(times), "invalid_time×4");
        VERIFY_CONTAINS(rankIn(sandbox, times)->warnings.all()[0].firstPlace, "times.db, table TASK, row 6");

        const QString cut = sandbox.write("cut", readFile(times).first(20000));
        VERIFY_CONTAINS(workIn(sandbox, cut), "cut: the database is cut off");
        sandbox.write("job/b_ascend_pt/ASCEND_PROFILER_OUTPUT/ascend_pytorch_profiler_0.db", "text");
        VERIFY_CONTAINS(workIn(sandbox, sandbox.path("job")), "profiler_0.db: this is not an SQLite database");
        writeDatabase(sandbox, "job/b_ascend_pt/ASCEND_PROFILER_OUTPUT/ascend_pytorch_profiler_0.db",
                      "CREATE TABLE TASK(a)");
        VERIFY_CONTAINS(workIn(sandbox, sandbox.path("job")), "has no table STRING_IDS");

        writeDatabase(sandbox, QString(output) + "ascend_pytorch_profiler_0.db", torchNpuTables());
        sandbox.write(QString(output) + "analysis.db", "text");
        QCOMPARE(workIn(sandbox, sandbox.path("a_ascend_pt")), work);
        QCOMPARE(sandbox.warnings(sandbox.path("a_ascend_pt")), "unreadable_file×1");
        VERIFY_CONTAINS(workIn(sandbox, writeDatabase(sandbox, "analysis.db", "CREATE TABLE other(a)")),
                        "not from a profiler that Oplens knows");
    }

    void rowOrderAndMissingTablesCostNoKernel()
    {
        Sandbox sandbox;
        int count = 0;
        QVERIFY(rc::check([&](std::uint16_t dropped, std::uint16_t reversed) {
            QString sql = "BEGIN;" + torchNpuTables();
            for (int bit = 0;
                 const QString table : {"TASK", "COMPUTE_TASK_INFO", "STRING_IDS", "CANN_API", "PYTORCH_API",
                                        "CONNECTION_IDS", "COMMUNICATION_OP", "COMMUNICATION_TASK_INFO",
                                        "RANK_DEVICE_MAP", "STEP_TIME", "NPU_INFO", "MEMORY_RECORD"}) {
                if (bit > 2 && (dropped >> bit & 1) != 0)
                    sql += "DROP TABLE " + table + ';';
                else if ((reversed >> bit & 1) != 0)
                    sql += "UPDATE " + table + " SET rowid = 1000 - rowid;";
                ++bit;
            }
            const QString path = writeDatabase(sandbox, QString::number(++count), sql + "COMMIT");
            RC_ASSERT(sandbox.rows(path, "device_time", "compute_ns", {.table = "device_span"}).toStdString() == "130");
        }));
    }
};

static const Suite<AscendDatabaseTest> ascendDatabaseSuite;

} // namespace oplens::test

#include "ascenddatabasetest.moc"
