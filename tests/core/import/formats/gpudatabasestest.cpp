#include "tests/support/gpudatabases.h"
#include "tests/support/databases.h"
#include "tests/support/processes.h"

#include <rapidcheck.h>

namespace oplens::test {

/// Nsight Systems, rocpd and rpd, on small databases.
class GpuDatabasesTest : public QObject {
    Q_OBJECT

    QString database(const QString& sql, const QString& name = "job.sqlite") const
    {
        return writeDatabase(*m_sandbox, name, sql);
    }

    QString rows(const QString& path, const QString& analyser, const QString& columns, int rank = 1,
                 const Query& query = {}) const
    {
        return m_sandbox->rows(path, analyser, columns, query, ofRank(rank));
    }

    /// Of the first slice with this name.
    QString argumentsOf(const QString& path, std::string_view name) const
    {
        Task task;
        const RankPtr rank = m_sandbox->open(path).value()->rank(1, task).value();
        QStringList parts;
        rank->trace->forEachSlice([&](SliceId slice) {
            for (const Argument& argument : parts.isEmpty() && rank->trace->name(slice).starts_with(name)
                                                ? rank->trace->arguments(slice).value()
                                                : std::vector<Argument>())
                parts << argument.name + '=' + argument.value;
        });
        return parts.join("; ");
    }

    static QString outputOf(const QStringList& arguments)
    {
        Process program(OPLENS_PROGRAM, arguments);
        const int status = program.status();
        return QString::number(status) + ' ' + program.output();
    }

    std::unique_ptr<Sandbox> m_sandbox;

private slots:
    void init() { m_sandbox = std::make_unique<Sandbox>(); }

    void anNsightExportHasRanksOperatorsStepsAndMetrics()
    {
        const QString path = database(nsightExport());
        QCOMPARE(rows(path, "step_trace", "step,start_ns,device_busy_ns"), "4 1000000 510 | 5 1001000 140");
        QCOMPARE(rows(path, "operators", "name,count,device_ns", 1, {.filters = {*Filter::parse("name~mm")}}),
                 "aten::mm 2 300");
        VERIFY_CONTAINS(rows(path, "operators", "shape,flops", 1, {.groupBy = "shape"}), "[[2, 3], [3, 4]] 48");
        QCOMPARE(rows(path, "kernels", "name,class", 1),
                 "gemm compute | ncclDevKernel_AllReduce_Sum_f32 communication | CUDA graph 1 compute | Memcpy HtoD "
                 "(Pageable -> Device) memory");
        QCOMPARE(rows(path, "kernels", "name,total_ns", 0), "other 50");
        QCOMPARE(rows(path, "slice_totals", "count", 1, {.filters = {*Filter::parse("name=cudaLaunchKernel")}}), "4");
        QCOMPARE(rows(path, "counters", "name,samples,max"), "SMs Active 3 60");
        VERIFY_CONTAINS(rows(path, "run_details", "name,value"), "GPU three");
        VERIFY_CONTAINS(argumentsOf(path, "gemm"), "grid=[20, 1, 1]; block=[64, 1, 1]; blocks per SM=2; SMs Active=50");
        VERIFY_CONTAINS(argumentsOf(path, "ncclDevKernel"), "In msg nelems=4096; dtype=Byte");
        QCOMPARE(m_sandbox->warnings(path), "");
    }

    void aLoneProcessHasTheRankOfItsEnvironmentOrItsName()
    {
        const QString lone =
            nsightExport() + "DROP TABLE MPI_RANKS; DELETE FROM CUPTI_ACTIVITY_KIND_KERNEL WHERE globalPid = 2 << 24;";
        QCOMPARE(m_sandbox->rows(database(lone), "summary", "rank"), "7");
        for (const char* name : {"job/run_rank0.sqlite", "job/run_rank1.sqlite"})
            database(lone + "DROP TABLE META_DATA_CAPTURE;", name);
        QCOMPARE(m_sandbox->open(m_sandbox->path("job")).value()->rankIds(), (std::vector{0, 1}));
    }

    void stepsWhoseNumbersRepeatAreCounted()
    {
        const QString path =
            database(nsightExport() + "UPDATE NVTX_EVENTS SET text = 'Warm-up Step 5' WHERE text = 'step 4';");
        QCOMPARE(rows(path, "step_trace", "step"), "1 | 2");
    }

    void aMergedRocpdFileKeepsItsProcessesApart()
    {
        const QString path = database(rocpdProcess("_a", 1) + rocpdProcess("_b", 0));
        QCOMPARE(rows(path, "kernels", "name,total_ns"), "gemm 101 | Memcpy DtoH 10");
        QCOMPARE(rows(path, "operators", "name,device_ns", 0, {.limit = 1}), "aten::mm 100");
        QCOMPARE(rows(path, "device_time", "device", 1, {.table = "device_span"}), "GPU 5");
        QCOMPARE(rows(path, "counters", "name,max"), "SQ_WAVES 42");
        VERIFY_CONTAINS(argumentsOf(path, "gemm"), QRegularExpression(R"(grid=\[10, .*SQ_WAVES=42)"));
        VERIFY_CONTAINS(
            rows(database(rocpdProcess("_a", 1) + "UPDATE rocpd_metadata_a SET value = '4.0';"), "summary", "rank"),
            "version 4.0");
    }

    void anRpdFileHasARankForEachProcessThatLaunches()
    {
        const QString path = database(rpdDatabase());
        QCOMPARE(rows(path, "operators", "name,device_ns,shape", 0), "my_op 100 [[2]]");
        QCOMPARE(rows(path, "summary", "slices", 0), "3");
        QCOMPARE(rows(path, "kernels", "name,total_ns"), "gemm 30 | Memcpy HtoD 10");
    }

    void theyOpenPackedInArchivesAndOverSsh()
    {
        NEED(SshServer::isInstalled(), "Needs OpenSSH's client and server.");
        const QString path = database(nsightExport() + "CREATE TABLE padding AS SELECT randomblob(300000);");
        QVERIFY(runTool("zstd", {"-q", path}) && runTool("gzip", {"-k", path})
                && runTool("tar", {"czf", "job.tar.gz", "job.sqlite"}, m_sandbox->path()));
        const SshServer server;
        for (const QString& place : QStringList{path + ".zst", path + ".gz", m_sandbox->path("job.tar.gz"),
                                                "box:" + path, "box:" + path + ".zst"}) {
            QCOMPARE(rows(place, "kernels", "name,total_ns", 0), "other 50");
            VERIFY_CONTAINS(argumentsOf(place, "gemm"), "grid=[20, 1, 1]");
        }
    }

    void noSecretGetsOut()
    {
        for (const QString& sql : {nsightExport(), rocpdProcess("_a", 1) + rocpdProcess("_b", 0)}) {
            const QString path = database(sql);
            QVERIFY(readFile(path).contains("sk-secret"));
            const QString out = m_sandbox->path("out");
            for (const QStringList& call : {QStringList{"export", path, "trace", "--rank", "1", "-o", out + ".json"},
                                            {"export", path, "database", "--rank", "all", "-o", out + ".db"},
                                            {"report", path, "--rank", "1", "-o", out + ".html"},
                                            {"digest", path, "--rank", "1", "-o", out + ".oplens-digest"}}) {
                const QString said = outputOf(call);
                QVERIFY2(said.startsWith("0 ") && !said.contains("sk-secret")
                             && !readFile(call.back()).contains("sk-secret"),
                         qPrintable(said));
            }
            QVERIFY(!rows(out + ".oplens-digest", "run_details", "value").contains("sk-secret"));
        }
    }

    void nothingIsWrittenAndNothingOfTheFileRuns()
    {
        const QString path = database("PRAGMA journal_mode = WAL;" + nsightExport() + R"(
            CREATE VIEW OSRT_API AS WITH RECURSIVE n(start) AS (SELECT 1 UNION ALL SELECT start FROM n) SELECT * FROM n;
            ALTER TABLE NVTX_EVENTS ADD COLUMN textId AS (length(zeroblob(2000000000)));)");
        const QByteArray before = readFile(path);
        QCOMPARE(rows(path, "summary", "steps"), "2");
        QCOMPARE(QDir(m_sandbox->path()).entryList(QDir::Files | QDir::Hidden), QStringList{"job.sqlite"});
        VERIFY_CONTAINS(outputOf({"export", database(rpdDatabase(), "other.rpd"), "database", "-o", path}),
                        "never overwrites");
        QCOMPARE(readFile(path), before);
    }

    void aCutLockedOrForeignDatabaseSaysSo()
    {
        const QString path = database(nsightExport());
        VERIFY_CONTAINS(rows(m_sandbox->write("cut.db", readFile(path).first(9000)), "summary", "rank"),
                        "cut.db: the database is cut off");
        VERIFY_CONTAINS(rows(database("CREATE TABLE StringTable(a);", "a.nvvp"), "summary", "rank"), "nvprof");
        VERIFY_CONTAINS(rows(database("CREATE TABLE people(a);", "a.db"), "summary", "rank"),
                        "not from a profiler that Oplens knows");

        sqlite3* writer = nullptr;
        sqlite3_open(path.toUtf8(), &writer);
        const auto close = qScopeGuard([writer] { sqlite3_close(writer); });
        sqlite3_exec(writer, "BEGIN EXCLUSIVE", nullptr, nullptr, nullptr);
        VERIFY_CONTAINS(outputOf({"query", path, "summary"}), QRegularExpression("^3 .*is locked"));
        sqlite3_exec(writer, "COMMIT; PRAGMA journal_mode = WAL; DELETE FROM GPU_METRICS", nullptr, nullptr, nullptr);
        VERIFY_CONTAINS(outputOf({"query", path, "summary"}), QRegularExpression("(?s)^0 .*-wal file"));
    }

    void damageGivesAResultOrNamesTheFile()
    {
        const QByteArray whole = readFile(database("PRAGMA page_size = 512;" + nsightExport()));
        QVERIFY(rc::check([&] {
            QByteArray damaged = whole;
            for (int count = 0; count < 8; ++count)
                damaged[*rc::gen::resize(100, rc::gen::inRange<qsizetype>(100, whole.size()))] =
                    *rc::gen::arbitrary<char>();
            const auto answer = m_sandbox->ask(m_sandbox->write("damaged.db", damaged), "summary");
            if (!answer)
                RC_ASSERT(answer.error().message.contains("damaged.db"));
        }));
    }

    void aClosedReportIsExportedOnceByTheUsersNsys()
    {
        const QString report = m_sandbox->write("my run.nsys-rep", "NVIDIA Tegra Profiler Report 2025@5@1@");
        const QByteArray searchPath = qgetenv("PATH");
        const auto restore = qScopeGuard([&] { qputenv("PATH", searchPath); });
        qputenv("PATH", m_sandbox->path("bin").toUtf8());
        VERIFY_CONTAINS(rows(report, "summary", "steps"), "nsys export -t sqlite '" + report + "'");

        const auto standIn = [this](const QByteArray& script) {
            QFile::setPermissions(m_sandbox->write("bin/nsys", "#!/bin/sh\n" + script),
                                  QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
        };
        standIn("echo 'The report is of a later version.'; exit 1");
        VERIFY_CONTAINS(rows(report, "summary", "steps"), "could not export it: The report is of a later version.");
        standIn("[ $4 = -o ] && echo '[==50%  ]' && /bin/cp " + database(nsightExport(), "source/job.sqlite").toUtf8()
                + " \"$5\"");
        QCOMPARE(rows(report, "summary", "steps"), "2");
        standIn("exit 1");
        QCOMPARE(m_sandbox->open(report).value()->run().location, report);
    }
};

static const Suite<GpuDatabasesTest> gpuDatabasesSuite;

} // namespace oplens::test

#include "gpudatabasestest.moc"
