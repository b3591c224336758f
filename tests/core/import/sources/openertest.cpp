#include "core/import/sources/mirror.h"
#include "tests/support/testing.h"

namespace oplens::test {

class OpenerTest : public QObject {
    Q_OBJECT

    static QByteArray ofRankNumber(int rank)
    {
        return threeSteps(R"("distributedInfo": {"rank": )" + QByteArray::number(rank) + '}');
    }

    /// Each run as "location:ranks".
    static QString runsIn(Sandbox& sandbox, const QString& name = {})
    {
        Task task;
        const auto runs =
            sandbox.services().opener.find(sandbox.path(name), sandbox.services().config.effective(), task);
        if (!runs)
            return QString(runs.error().message).remove(sandbox.path());
        QStringList found;
        for (const Run& run : *runs) {
            found << run.location.mid(sandbox.path().size()) + ':';
            for (const RankSource& rank : run.ranks)
                found.last() += rank.id ? QString::number(*rank.id) + ',' : "?";
        }
        return found.join(' ');
    }

private slots:
    void ranksAreFoundByContentAmongOtherFiles()
    {
        Sandbox sandbox;
        sandbox.write("a.dat", ofRankNumber(10));
        sandbox.write("b.json", ofRankNumber(2));
        sandbox.write("rank7.json", threeSteps());
        QVERIFY(runTool("gzip", {"-k", "b.json"}, sandbox.path()));
        for (const QByteArray other : {R"({"lr": 0.1})", R"([{"epoch": 1}])", "[1, 2]", "notes"})
            sandbox.write("other" + QString::number(other.size()) + ".json", other);
        QCOMPARE(runsIn(sandbox), ":2,7,10,");
        QCOMPARE(sandbox.rows(sandbox.path(), "summary", "rank,slices"), "2 16 | 7 16 | 10 16");
        QCOMPARE(sandbox.warnings(sandbox.path()), "missing_ranks×6");
        sandbox.write("rank3.json", "");
        QCOMPARE(sandbox.warnings(sandbox.path()), "unreadable_file×1 missing_ranks×6");
    }

    void severalRunsAreKeptApart()
    {
        Sandbox sandbox;
        for (const int rank : {0, 1}) {
            sandbox.write(QString("new_rank%1.json").arg(rank), ofRankNumber(rank));
            sandbox.write(QString("old_rank%1.json").arg(rank), ofRankNumber(rank));
        }
        sandbox.write("lone.json", threeSteps());
        sandbox.write("ms/profiler/cpu_op_type_info_3.csv", "");
        sandbox.write("ms/profiler/host_info/timeline_3.json", threeSteps());
        QCOMPARE(runsIn(sandbox), "/lone.json:? /ms/profiler:3, #new_rank:0,1, #old_rank:0,1,");
        VERIFY_CONTAINS(sandbox.open(sandbox.path()).error().message, "holds 4 runs");
        QCOMPARE(sandbox.rows(sandbox.path() + "#old_rank", "summary", "rank"), "0 | 1");
    }

    void cyclesAndRankFoldersJoin()
    {
        Sandbox sandbox;
        const auto cycle = [](int step) {
            return traceOf({slice("user_annotation", "ProfilerStep#" + QByteArray::number(step), step * 100, 50)});
        };
        sandbox.write("cycles/host_1.1700000000001.pt.trace.json", cycle(2));
        sandbox.write("cycles/host_1.1700000000002.pt.trace.json", cycle(7));
        QCOMPARE(sandbox.rows(sandbox.path("cycles"), "step_trace", "step"), "2 | 7");
        sandbox.write("job/rank_0/t.json", threeSteps().insert(1, R"("distributedInfo": {"rank": 0}, )"));
        sandbox.write("job/rank_1/t.json", ofRankNumber(1));
        QCOMPARE(runsIn(sandbox, "job"), "/job:0,1,");
    }

    void badInputNamesFileAndCause()
    {
        Sandbox sandbox;
        VERIFY_CONTAINS(runsIn(sandbox), ": no profile was found");
        VERIFY_CONTAINS(runsIn(sandbox, "gone"), "/gone: there is no such file");
        const auto messageFor = [&](const QByteArray& content) {
            return sandbox.warnings(sandbox.write("x", content)).remove(sandbox.path());
        };
        VERIFY_CONTAINS(messageFor(""), "/x: the file is empty");
        VERIFY_CONTAINS(messageFor("%PDF"), "/x: Oplens does not know its format");
        VERIFY_CONTAINS(messageFor(R"({"a": 1})"), "/x: it is JSON, but holds no trace events");
        VERIFY_CONTAINS(messageFor(R"({"a": [1})"), "/x: the JSON is damaged at byte 8");
        VERIFY_CONTAINS(messageFor(R"({"traceEvents": []})"), "/x: the trace holds no timed events");
        VERIFY_CONTAINS(messageFor("\x1f\x8b\x08"), "the compressed data ends early");
    }

    void ranksLoadInTurnWithinABudget()
    {
        Sandbox sandbox;
        for (int rank = 0; rank < 6; ++rank)
            sandbox.write(QString("rank%1.json").arg(rank), threeSteps());
        Task task;
        const Run run = *sandbox.services().opener.findOne(sandbox.path(), {}, task);
        const std::int64_t rankBytes = (*Profile::open(run, {}, task))->rank(0, task).value()->memoryBytes;
        const ProfilePtr profile = *Profile::open(run, {.threads = 4, .memoryBudget = rankBytes * 3 / 2}, task);
        QCOMPARE(rowsOf(sandbox.services().analysers.run(*profile, {"summary"}, task).value(), "slices"),
                 "16 | 16 | 16 | 16 | 16 | 16");

        const RankPtr held = *profile->rank(0, task);
        QCOMPARE(profile->rank(1, task).error().code, ErrorCode::TooLarge);
    }

    void archivesOpenLikeTheirFolders()
    {
        Sandbox sandbox;
        sandbox.write("job/a.json", ofRankNumber(0));
        sandbox.write("job/b.json", ofRankNumber(1).chopped(1));
        QVERIFY(QFile::link(sandbox.write("outside.json", ofRankNumber(5)), sandbox.path("job/link.json")));
        QVERIFY(runTool("tar", {"czf", "job.tar.gz", "job"}, sandbox.path())
                && runTool("zip", {"-qry", "job.zip", "job"}, sandbox.path()));
        for (const QString& archive : {sandbox.path("job.tar.gz"), sandbox.path("job.zip")}) {
            QCOMPARE(sandbox.rows(archive, "summary", "rank,slices"), "0 16 | 1 16");
            VERIFY_CONTAINS(sandbox.ask(archive, "summary")->warnings.all().at(0).firstPlace, archive + "/job/b.json");
        }
        QVERIFY(QDir(cacheFolder() + "/unpacked").isEmpty());
        VERIFY_CONTAINS(sandbox.warnings(sandbox.write("cut.zip", readFile(sandbox.path("job.zip")).first(300))),
                        "the archive cannot be read");
    }

    void archivesStayInsideTheirFolderAndSize()
    {
        Sandbox sandbox;
        sandbox.write("a.json", threeSteps());
        for (const QString& name : {QString("../../escaped"), sandbox.path("escaped")}) {
            QVERIFY(
                runTool("tar", {"cPf", "bad.tar", "--transform", "s|a.json|" + name + '|', "a.json"}, sandbox.path()));
            VERIFY_CONTAINS(sandbox.warnings(sandbox.path("bad.tar")), "would lead outside");
        }
        QVERIFY(!QFile::exists(sandbox.path("escaped")) && !QFile::exists(cacheFolder() + "/escaped"));

        sandbox.write("zeros", QByteArray(3 << 20, '\0'));
        QVERIFY(runTool("zip", {"-q", "big.zip", "a.json", "zeros"}, sandbox.path()));
        QVERIFY(sandbox.services().config.set("archive.unpacked_mib", "2"));
        VERIFY_CONTAINS(sandbox.warnings(sandbox.path("big.zip")), "unpacks to more than 2.0 MiB");
    }
};

static const Suite<OpenerTest> openerSuite;

} // namespace oplens::test

#include "openertest.moc"
