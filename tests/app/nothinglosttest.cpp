#include "core/base/atomicfile.h"
#include "tests/support/processes.h"
#include "tests/support/simulatedjob.h"

#include <QDirIterator>

#include <csignal>
#include <sys/resource.h>

namespace oplens::test {

class NothingLostTest : public QObject {
    Q_OBJECT

    static QMap<QString, QByteArray> contentOf(const QString& folder)
    {
        QMap<QString, QByteArray> files;
        for (QDirIterator all(folder, QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot,
                              QDirIterator::Subdirectories);
             all.hasNext();) {
            const QString path = all.next();
            files[path] = QFileInfo(path).isFile() ? readFile(path) : QByteArray();
        }
        return files;
    }

    static QByteArray manyOperators(int count)
    {
        std::vector<TimedCall> calls(static_cast<std::size_t>(count));
        for (int index = 0; TimedCall & call : calls)
            call = {"op" + QByteArray::number(qHash(++index), 36), index % 97 + 1};
        return runOfSteps(3, [&calls](int) { return calls; });
    }

    static ProgramOutcome runLimited(const Sandbox& sandbox, const QString& arguments, qsizetype mostBytes)
    {
        return runProgram(
            sandbox, arguments,
            {"XDG_CONFIG_HOME=" + sandbox.path("config"), "prlimit", "--fsize=" + QString::number(mostBytes)});
    }

private slots:
    void aShortWriteFailsEvenIfTheWriterIgnoresIt()
    {
        const Sandbox sandbox;
        const QString path = sandbox.write("old", "precious");
        rlimit usual{};
        getrlimit(RLIMIT_FSIZE, &usual);
        const auto handler = std::signal(SIGXFSZ, SIG_IGN);
        // Qt buffers small writes and passes on large ones.
        for (const qsizetype size : {1001, 16'384, 16'385, 100'000}) {
            const rlimit limit{1000, usual.rlim_max};
            setrlimit(RLIMIT_FSIZE, &limit);
            const Status status = writeAtomically(path, QByteArray(size, 'x'));
            setrlimit(RLIMIT_FSIZE, &usual);
            QVERIFY(!status);
            VERIFY_CONTAINS(status.error().message, "old: cannot write the file: File too large");
            QCOMPARE(contentOf(sandbox.path()), (QMap<QString, QByteArray>{{path, "precious"}}));
        }
        std::signal(SIGXFSZ, handler);
    }

    void everyWriterLeavesTheOldFileOnAFullDisk_data()
    {
        QTest::addColumn<QString>("call");
        QTest::addColumn<QString>("file");
        const auto add = [](const QString& call, const QString& file) {
            QTest::newRow(qPrintable(call + ' ' + file)) << call + " -o " + file << file;
        };
        add("agent", "agent.py");
        add("digest t.json", "t.oplens-digest");
        add("list", "list.csv");
        add("config list", "settings.csv");
        for (const QString suffix : {"txt", "csv", "json", "md", "xlsx"}) {
            add("query t.json operators", "out." + suffix);
            add("diff t.json t.json", "out." + suffix);
        }
        for (const QString suffix : {"png", "svg", "pdf"})
            add("export t.json steps", "out." + suffix);
        add("export t.json trace", "out.json");
        add("export t.json trace", "out.json.gz");
        add("export t.json database", "out.sqlite");
        QTest::newRow("config set") << "config set kernel_classes.mine " + QString(20'000, 'x')
                                    << "config/oplens/settings.json";
    }

    /// The disk fills up at the start, in the middle, and just before the end.
    void everyWriterLeavesTheOldFileOnAFullDisk()
    {
        QFETCH(QString, call);
        QFETCH(QString, file);
        const Sandbox sandbox;
        sandbox.write("t.json", manyOperators(400));
        QCOMPARE(runLimited(sandbox, call, qsizetype(1) << 40).status, 0);
        const qsizetype size = QFileInfo(sandbox.path(file)).size();
        sandbox.write(file, R"({"schema_version": 1})");
        const auto before = contentOf(sandbox.path());
        for (const qsizetype limit : {qsizetype(0), size / 2, size - 100}) {
            const ProgramOutcome outcome = runLimited(sandbox, call, limit);
            QCOMPARE(outcome.status, 4);
            VERIFY_CONTAINS(outcome.error, file + ": cannot write the file");
            QVERIFY(!outcome.error.contains("LOG ERROR"));
            QVERIFY(contentOf(sandbox.path()) == before);
        }
    }

    void aKilledExportLeavesNothing()
    {
        const Sandbox sandbox;
        const QString trace = sandbox.write("t.json", manyOperators(40'000));
        for (const auto& [view, file] : {std::pair("database", "out.sqlite"), std::pair("timeline", "out.xlsx")}) {
            Process program(OPLENS_PROGRAM, {"export", trace, view, "-o", sandbox.path(file)});
            const auto isWriting = [&] {
                const QFileInfoList open =
                    QDir("/proc/" + program.pidText() + "/fd").entryInfoList(QDir::Files | QDir::System);
                return std::ranges::any_of(open, [&](const QFileInfo& link) {
                    return link.symLinkTarget().startsWith(sandbox.path()) && link.symLinkTarget() != trace
                        && link.size() > 0;
                });
            };
            QVERIFY(QTest::qWaitFor(isWriting, 60'000));
            program.send(SIGKILL);
            QCOMPARE(program.status(), -1);
            QCOMPARE(contentOf(sandbox.path()).keys(), QStringList(trace));
        }
    }

    void noFileOfAProfileIsReplaced()
    {
        const Sandbox sandbox;
        sandbox.write("flat/aicore_intermediate_0_detail.csv", "full_op_name,execution_time\nD/Mul-op1,1\n");
        sandbox.write("npu/a_ascend_pt/ASCEND_PROFILER_OUTPUT/kernel_details.csv",
                      "Name,Start Time(us),Duration(us)\nmm,10,5\n");
        SimulatedJob{.ranks = 2, .groupSize = 2}.write(sandbox, "job");
        sandbox.write("a#b/t.json", threeSteps());
        QVERIFY(runTool("tar", {"cf", "t.tar", "t.json"}, sandbox.path("a#b")));
        QStringList calls{"query job/rank0.json summary -o job/rank1.json", "agent -o job/rank1.json",
                          "digest job/rank0.json -o job/rank1.json", "query a#b/t.tar summary -o a#b/t.tar"};
        for (const QString unread :
             {"flat/memory_usage_0.pb", "flat/start_time_0.txt", "flat/host_info/dataset_0.csv",
              "npu/a_ascend_pt/profiler_metadata.json", "npu/profiler_info_0.json",
              "npu/a_ascend_pt/ASCEND_PROFILER_OUTPUT/l2_cache.csv", "npu/a_ascend_pt/FRAMEWORK/torch.op_range",
              "npu/cluster_analysis_output/cluster_step_trace_time.csv"}) {
            sandbox.write(unread, "precious");
            const QString profile = unread.section('/', 0, 0);
            calls << QString("query %1 summary -o %2").arg(profile, unread)
                  << QString("digest %1 -o %2").arg(profile, unread)
                  << QString("diff %1 %1 --format md -o %2").arg(profile, unread);
        }
        const auto before = contentOf(sandbox.path());
        for (const QString& call : std::as_const(calls)) {
            const ProgramOutcome outcome = runProgram(sandbox, call);
            QVERIFY2(outcome.status == 4 && outcome.error.contains("never overwrites"),
                     qPrintable(call + outcome.error));
        }
        QVERIFY(contentOf(sandbox.path()) == before);

        QStringList repeatable{"query flat summary -o flat/mine.md", "query job summary -o job/mine.csv",
                               "export job/rank0.json trace -o part.json"};
        if (writeAtomically(sandbox.path("probe"), "") && isMarkedAsOutput(sandbox.path("probe")))
            repeatable << "query flat summary -o flat/mine.csv";
        for (const QString& call : repeatable + repeatable)
            QVERIFY2(runProgram(sandbox, call).status == 0, qPrintable(call));
    }
};

static const Suite<NothingLostTest> nothingLostSuite;

} // namespace oplens::test

#include "nothinglosttest.moc"
