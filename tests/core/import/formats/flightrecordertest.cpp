#include "tests/support/flightdumps.h"
#include "tests/support/samples.h"

namespace oplens::test {

/// Finding and reading dumps. HangsTest has what follows from them.
class FlightRecorderTest : public QObject {
    Q_OBJECT

    static QByteArray stalledDump(int rank)
    {
        return readFile(sample("flight-recorder/gloo_stalled/trace_") + QString::number(rank));
    }

    /// The job in which rank 2 stalls. In `pattern`, %1 is the rank, %2 a host and %3 a pid.
    void copyJob(const QString& pattern)
    {
        for (int rank = 0; rank < 4; ++rank) {
            m_sandbox->write("job/"
                                 + QString(pattern)
                                       .replace("%1", QString::number(rank))
                                       .replace("%2", rank < 2 ? "a7" : "b5")
                                       .replace("%3", QString::number(4800 - rank)),
                             stalledDump(rank));
        }
    }

    QString summary(const QString& columns = "verdict,culprits,missing_dumps", const QString& place = "job")
    {
        return m_sandbox->rows(m_sandbox->path(place), "hangs", columns, {.table = "summary"});
    }

    std::unique_ptr<Sandbox> m_sandbox;

private slots:
    void init() { m_sandbox = std::make_unique<Sandbox>(); }

    void anyNamesWillDo_data()
    {
        QTest::addColumn<QString>("pattern");
        for (const char* pattern : {"%1", "nccl_trace_rank_%2_%1", "dump.%1.pkl", "2026-01-05 run 7 #00%1.json",
                                    "rank%1_pid%3", "rank_%1_%2.pickle", "%2/trace_%1", "rank_%1/dump", "deep/er/x%1",
                                    "trace_%1_%2", "trace_%1_node1", "dump_%1_20270104.pkl", "%1/fr"})
            QTest::newRow(pattern) << pattern;
    }
    void anyNamesWillDo()
    {
        QFETCH(const QString, pattern);
        copyJob(pattern);
        m_sandbox->write("job/rank_5.log", "");
        QCOMPARE(summary(), "stalled [2] []");
        QCOMPARE(m_sandbox->warnings(m_sandbox->path("job")), "");
    }

    void noNameAddsARankThatTheGroupsLack()
    {
        copyJob("trace_%1");
        for (const QString name : {"stderr_9", "trace_7.lock", "trace_5"})
            m_sandbox->write("job/" + name, "");
        m_sandbox->write("job/trace_6", stalledDump(0));
        QCOMPARE(summary("culprits,world_size"), "[2] 4");
    }

    void pidsAreNoRanks()
    {
        for (int rank = 0; rank < 4; ++rank)
            m_sandbox->write(QString("job/fr_%1.pkl").arg(998 + rank), stalledDump(rank));
        QCOMPARE(summary(), "stalled [2] []");
        const QString warning = m_sandbox->ask(m_sandbox->path("job"), "hangs").value().warnings.all().at(0).message();
        VERIFY_CONTAINS(warning, QRegularExpression("a guess.*in the order of the names"));
    }

    void packedDumpsAndArchivesOpen()
    {
        copyJob("trace_%1");
        QVERIFY(runTool("gzip", {"trace_0", "trace_2"}, m_sandbox->path("job")));
        QVERIFY(runTool("gzip", {"-k", "trace_1"}, m_sandbox->path("job")));
        QVERIFY(runTool("tar", {"czf", "job.tgz", "job"}, m_sandbox->path()));
        QCOMPARE(summary(), "stalled [2] []");
        QCOMPARE(summary("culprits", "job.tgz"), "[2]");
    }

    void aDamagedDumpCountsAsMissing_data()
    {
        QTest::addColumn<QByteArray>("content");
        QTest::addColumn<QString>("cause");
        FlightDumps json(4);
        json.call(2, "0", 1, "all_reduce", false, {{"collective_seq_id", "one"}});
        QTest::newRow("empty") << QByteArray() << "the file is empty";
        QTest::newRow("cut") << stalledDump(2).first(2000) << "ends too early";
        QTest::newRow("cut early") << stalledDump(2).first(9) << "ends too early";
        QTest::newRow("zeros") << QByteArray(4096, '\0') << "not a pickle";
        QTest::newRow("code") << QByteArray("\x80\x02"
                                            "cos\nsystem\n)R.")
                              << "os.system";
        QTest::newRow("cut JSON") << json.of(2).chopped(20) << "not valid JSON";
        QTest::newRow("entry") << json.of(2) << "entry 0 has no usable collective_seq_id";
        QTest::newRow("members") << json.of(1).replace("[0, 1, 2, 3]", "[0, 2000000000]") << "not a list of ranks";
    }
    void aDamagedDumpCountsAsMissing()
    {
        QFETCH(const QByteArray, content);
        QFETCH(const QString, cause);
        copyJob("trace_%1");
        m_sandbox->write("job/trace_2", content);
        QCOMPARE(m_sandbox->rows(m_sandbox->path("job"), "hangs", "rank,reason", {.limit = 1}), "2 no_dump");
        VERIFY_CONTAINS(summary("lacking"), QRegularExpression("rank 2 could be read: .*trace_2.*" + cause));
    }

    void withoutAnySoundDumpItIsAnError()
    {
        const QString path = m_sandbox->write("job/trace_0", stalledDump(0).first(2000));
        QCOMPARE(m_sandbox->ask(path, "summary").error().code, ErrorCode::BadInput);
        QCOMPARE(m_sandbox->ask(m_sandbox->path("job"), "hangs").error().code, ErrorCode::BadInput);
    }

    void oneDumpSaysThatItIsAlone()
    {
        copyJob("trace_%1");
        VERIFY_CONTAINS(summary("message", "job/trace_1"), "Only rank 1 has a dump here");
    }

    void twoAttemptsAreNotMerged()
    {
        copyJob("first_%1");
        for (int rank = 0; rank < 4; ++rank)
            m_sandbox->write(QString("job/second_%1").arg(rank),
                             readFile(sample("flight-recorder/gloo_healthy/trace_") + QString::number(rank)));
        VERIFY_CONTAINS(summary(), "holds 2 runs");
        QCOMPARE(summary("verdict", "job#first_0"), "stalled");
        QCOMPARE(summary("verdict", "job#second_0"), "healthy");
    }

    void aStrayCopyIsLeftOutWithAWarning()
    {
        copyJob("trace_%1");
        m_sandbox->write("job/trace_2.bak", stalledDump(0));
        m_sandbox->write("job/stderr_9", "");
        QCOMPARE(summary(), "stalled [2] []");
        QCOMPARE(m_sandbox->warnings(m_sandbox->path("job")), "unreadable_file×1");
    }

    void tracesBesideDumpsAreARunOfTheirOwn()
    {
        copyJob("trace_%1");
        for (const QString name : {"job/rank0.json", "job/rank1.json"})
            m_sandbox->write(name, threeSteps());
        QCOMPARE(m_sandbox->rows(m_sandbox->path("job"), "summary", "steps"), "3 | 3");
        QCOMPARE(summary("culprits", "job#flight-record"), "[2]");
    }

    void aTraceWithGroupsIsNoDump()
    {
        const QByteArray trace = threeSteps().sliced(1).prepend("{\"version\": 1, \"pg_config\": [], ");
        QCOMPARE(m_sandbox->rows(m_sandbox->write("trace_0.json", trace), "summary", "steps"), "3");
    }
};

static const Suite<FlightRecorderTest> flightRecorderSuite;

} // namespace oplens::test

#include "flightrecordertest.moc"
