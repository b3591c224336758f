#include "tests/support/processes.h"

#include <sys/resource.h>
#include <unistd.h>

#include <csignal>

namespace oplens::test {

/// Runs `oplens record` as the server of a real Arm NN application.
class LiveArmNnTest : public QObject {
    Q_OBJECT

    std::unique_ptr<Process> listening(const QStringList& options = {}, const std::function<void()>& inChild = {})
    {
        auto viewer = std::make_unique<Process>(OPLENS_PROGRAM,
                                                QStringList{"record", "--armnn", "-o", recording()} + options, inChild);
        return viewer->says("start yours now") ? std::move(viewer) : nullptr;
    }

    Process job(const QStringList& options = {}) const
    {
        return Process(OPLENS_ARMNN_JOB, QStringList(m_sandbox->path("stop")) + options);
    }
    QString recording() const { return m_sandbox->path("job.bin"); }
    int stepsIn(const QString& path) const { return m_sandbox->rows(path, "summary", "steps").toInt(); }

    /// Lets the job end, and gives the number of inferences that it ran. Negative if it did not end well.
    int finish(Process& job) const
    {
        m_sandbox->write("stop", "");
        return job.status() == 0 ? job.output().section("finished ", 1).toInt() : -1;
    }

    /// Those that this test's viewers started, and that have not ended.
    int keepers() const
    {
        int count = 0;
        for (const QString& pid : QDir("/proc").entryList({"[0-9]*"}, QDir::Dirs))
            count += readFile("/proc/" + pid + "/comm") == "armnn-keeper\n"
                  && readFile("/proc/" + pid + "/environ").contains(m_sandbox->configFolder().chopped(7).toUtf8());
        return count;
    }

    std::unique_ptr<Sandbox> m_sandbox;

private slots:
    void initTestCase() { NEED(QFile::exists(OPLENS_ARMNN_JOB), "Needs Arm NN's library."); }
    void init() { m_sandbox = std::make_unique<Sandbox>(); }
    void cleanup() { QTRY_COMPARE(keepers(), 0); }

    void theRecordingEqualsTheJobsOwnDump()
    {
        const auto viewer = listening({"--commands", m_sandbox->path("sent")});
        QVERIFY(viewer);
        Process application = job({"--dump", m_sandbox->path("own.bin"), "--networks", "2"});
        QTRY_VERIFY_WITH_TIMEOUT(stepsIn(recording()) > 20, 60'000);
        const int inferences = finish(application);
        QCOMPARE(viewer->status(), 0);
        QVERIFY(readFile(recording()) == readFile(m_sandbox->path("own.bin")));
        QCOMPARE(stepsIn(recording()), inferences);
        QCOMPARE(m_sandbox->rows(recording(), "operators", "name,count", {.sort = Sort{"name", true}}),
                 QString("in %1 | out %1 | relu %1 | softmax %1").arg(inferences));
        QCOMPARE(m_sandbox->rows(recording(), "counters", "name,total", {.limit = 1}), "Network loads 2");
        QCOMPARE(readFile(m_sandbox->path("sent")).toHex(),
                 "0000010000000000000004000e0000001027000000000100020003000400");
    }

    void theJobOutlivesItsViewer_data()
    {
        QTest::addColumn<int>("signal");
        QTest::newRow("killed") << SIGKILL;
        QTest::newRow("crashed") << SIGSEGV;
        QTest::newRow("interrupted") << SIGINT;
    }

    void theJobOutlivesItsViewer()
    {
        QFETCH(int, signal);
        const auto viewer = listening();
        QVERIFY(viewer);
        Process application = job();
        QTRY_VERIFY_WITH_TIMEOUT(stepsIn(recording()) > 5, 60'000);
        viewer->send(signal);
        QCOMPARE(viewer->status() == 0, signal == SIGINT);
        const auto canListen = [this] {
            Process next(OPLENS_PROGRAM, {"record", "-o", m_sandbox->path("next"), "--duration", "0.2"});
            return next.status() == 3 && next.output().contains("No job sent anything");
        };
        QTRY_VERIFY(canListen());
        QTRY_COMPARE(keepers(), 1);
        QVERIFY(finish(application) > stepsIn(recording()));
        QVERIFY(!QFileInfo::exists(m_sandbox->path("next")));
    }

    void aJobThatCameWhileTheViewerHungSurvivesToo()
    {
        const auto viewer = listening();
        QVERIFY(viewer);
        viewer->send(SIGSTOP);
        Process application = job();
        QTest::qWait(500);
        viewer->send(SIGKILL);
        QVERIFY(application.says("ready"));
        QVERIFY(finish(application) > 0);
    }

    void severalJobsGetAFileEach()
    {
        const QString unrelated = m_sandbox->write("job-2.bin", "precious");
        const auto viewer = listening({"--counters", "inferences", "--period", "20"});
        QVERIFY(viewer);
        Process first = job();
        QVERIFY(first.says("ready"));
        Process second = job({"--no-timeline"});
        QVERIFY(viewer->says("sends only counters"));
        const int inferences = finish(first);
        QVERIFY(finish(second) > 0);
        QCOMPARE(viewer->status(), 0);
        QCOMPARE(stepsIn(recording()), inferences);
        QCOMPARE(readFile(unrelated), "precious");
        const QString other = m_sandbox->path("job-3.bin");
        QCOMPARE(m_sandbox->rows(other, "counters", "name", {.filters = {*Filter::parse("samples>0")}}),
                 "Inferences run");
        VERIFY_CONTAINS(m_sandbox->rows(other, "run_details", "value"), "20.0 ms");
        VERIFY_CONTAINS(m_sandbox->rows(other, "operators", "name"), "m_TimelineEnabled");
    }

    void aSecondListenerIsToldWhy()
    {
        const auto viewer = listening();
        QVERIFY(viewer);
        const QString kept = m_sandbox->write("kept", "older");
        Process second(OPLENS_PROGRAM, {"record", "--armnn", "-o", kept});
        QCOMPARE(second.status(), 3);
        VERIFY_CONTAINS(second.output(), "is in use");
        QCOMPARE(readFile(kept), "older");
        QCOMPARE(Process(OPLENS_PROGRAM, {"record", "-o", m_sandbox->path("no/folder")}).status(), 4);
        QCOMPARE(Process(OPLENS_PROGRAM, {"record", "-o", kept, "--armnn", "--pid", "1"}).status(), 2);
        QCOMPARE(Process(OPLENS_PROGRAM, {"record", "-o", "-", "--duration", "0.1"}).status(), 2);
    }

    void aFullDiskStopsTheRecordingAndNotTheJob()
    {
        const auto viewer = listening({}, [] {
            const rlimit limit{30'000, 30'000};
            setrlimit(RLIMIT_FSIZE, &limit);
        });
        QVERIFY(viewer);
        Process application = job();
        QCOMPARE(viewer->status(), 4);
        VERIFY_CONTAINS(viewer->output(), "the recording stopped");
        QVERIFY(stepsIn(recording()) > 0);
        QCOMPARE(m_sandbox->warnings(recording()), "");
        QVERIFY(finish(application) >= stepsIn(recording()));
    }

    void anotherUsersJobIsShownOnlyIfASettingAllowsIt()
    {
        if (geteuid() != 0)
            QSKIP("Only root can start a job as another user.");
        QTemporaryDir open;
        QFile::setPermissions(open.path(), QFile::permissions(open.path()) | QFile::ExeGroup | QFile::ExeOther);
        QVERIFY(QFile::copy(OPLENS_ARMNN_JOB, open.filePath("job")));
        for (const QString users : {"own", "any"}) {
            const auto viewer = listening({"--set", "live.armnn_users=" + users});
            QVERIFY(viewer);
            Process application(open.filePath("job"), {open.path()}, [] {
                constexpr uid_t nobody = 65534;
                if (setuid(nobody) != 0)
                    _exit(1);
            });
            QCOMPARE(application.status(), 0);
            QVERIFY(viewer->says(users == "own" ? "belongs to another user" : "recorded"));
            viewer->send(SIGINT);
            QVERIFY(viewer->status() == 3 || users == "any");
            QCOMPARE(QFileInfo::exists(recording()), users == "any");
        }
    }
};

static const Suite<LiveArmNnTest> liveArmNnSuite;

} // namespace oplens::test

#include "livearmnntest.moc"
