#include "core/live/jobs/agentattachment.h"
#include "core/live/platform.h"
#include "tests/support/gestures.h"
#include "tests/support/processes.h"
#include "tests/support/samples.h"
#include "ui/shell/live/liverequest.h"

#include <QLabel>

#include <csignal>

namespace oplens::test {

/// Takes dumps of real PyTorch jobs, in the window and with `oplens dump`.
class LiveDumpsTest : public QObject {
    Q_OBJECT

    Process job(const QStringList& words, const QStringList& more = {}) const
    {
        return Process(OPLENS_PROGRAM, QStringList{"run", "--", torchPython(), "-B"} + words
                                           + QStringList(m_sandbox->path("stop")) + more);
    }

    /// The exit status, and then the output.
    QString dump(const Process& stuck, const QString& folder, const QStringList& options = {}) const
    {
        Process asking(OPLENS_PROGRAM,
                       QStringList{"dump", "--pid", stuck.pidText(), "-o", m_sandbox->path(folder)} + options);
        const int status = asking.status();
        return QString("%1 %2").arg(status).arg(asking.output());
    }

    void attach(const Window& window, const Process& stuck) const
    {
        window.main().watch(
            {"job", [&services = m_sandbox->services(), pid = stuck.processId()](Task& task) {
                 return live::awaitAgentJob({}, pid, task)
                     .and_then([&](const live::AgentJob& found) {
                         return live::attachToAgents(services.connections, {1000}, found,
                                                     {.mode = live::CaptureOptions::Watch}, task);
                     })
                     .map([](const auto& attachment) { return std::shared_ptr<live::Source>(attachment); });
             }});
        QTRY_VERIFY_WITH_TIMEOUT(window.main().workspace(), 60'000);
    }

    static bool shows(const Window& window, const QString& view)
    {
        return window.main().workspace() && !window.main().workspace()->session().live() && currentView(window) == view;
    }

    bool finishes(Process& stuck) const
    {
        m_sandbox->write("stop", "");
        return stuck.status() == 0 && stuck.output().endsWith("finished\n");
    }

    std::unique_ptr<Sandbox> m_sandbox;

private slots:
    void initTestCase() { needTorchAndSsh(); }

    void init()
    {
        m_sandbox = std::make_unique<Sandbox>();
        qputenv("OPLENS_SOCKET_DIR", m_sandbox->path("sockets").toUtf8());
    }

    void aPlantedHangIsFoundAndTheJobGoesOn()
    {
        Process stuck = job({"-m", "torch.distributed.run", "--nproc-per-node=3", "--rdzv-backend=c10d",
                             "--rdzv-endpoint=127.0.0.1:0", "--local-addr=127.0.0.1", torchJob("hang.py")});
        QVERIFY(stuck.says("ready", 3));
        const QRegularExpression verdict(
            R"(Rank 1 never joined all_reduce #2 of default_pg at hang.py:\d+:main, with ranks 0, 2 waiting)");
        int tries = 0;
        QTRY_VERIFY_WITH_TIMEOUT(dump(stuck, QString::number(++tries)).contains(verdict),
                                 60'000); // Once all are there.
        VERIFY_CONTAINS(dump(stuck, "1"), QRegularExpression("^4 .*already exists"));
        VERIFY_CONTAINS(dump(stuck, "memory", {"--memory"}), QRegularExpression("^3 .*Ranks 0-2: no GPU is in use"));
        QVERIFY(!QFile::exists(m_sandbox->path("memory")));
        {
            const SshServer server("SetEnv OPLENS_SOCKET_DIR=" + m_sandbox->path("sockets"));
            VERIFY_CONTAINS(dump(stuck, "remote", {"--host", "box"}), verdict);
        }
        {
            const Window window(*m_sandbox);
            attach(window, stuck);
            Window::press(Qt::Key_F9, Qt::ShiftModifier);
            QTRY_VERIFY_WITH_TIMEOUT(shows(window, "hangs") && window.visible<QLabel>("hangVerdict"), 60'000);
            VERIFY_CONTAINS(window.label("hangVerdict"), verdict);
        }

        Task task;
        const auto silent = static_cast<pid_t>(live::awaitAgentJob({}, stuck.processId(), task)->workers().at(1).pid);
        ::kill(silent, SIGSTOP);
        const QString withoutOne = dump(stuck, "stopped");
        ::kill(silent, SIGCONT);
        VERIFY_CONTAINS(withoutOne, QRegularExpression("(?s)^0 .*Rank 1: no answer.*Rank 1 left no readable dump"));
        QVERIFY2(finishes(stuck), qPrintable(stuck.output()));
    }

    void aMemorySnapshotOpensInItsView()
    {
        const QString snapshot = sample("memory-snapshot/constructed_oom.pickle");
        Process stuck = job({torchJob("stuck_with_memory.py")}, {snapshot});
        QVERIFY(stuck.says("ready"));
        VERIFY_CONTAINS(dump(stuck, "flight"), QRegularExpression("^3 .*in no process group.*forked"));
        VERIFY_CONTAINS(dump(stuck, "memory", {"--memory"}), QRegularExpression("^0 [^\n]*written"));
        QCOMPARE(m_sandbox->ask(m_sandbox->path("memory"), "memory").value().table->rowCount(), 1U);
        QCOMPARE(m_sandbox->rows(m_sandbox->path("memory"), "memory", "peak_bytes"),
                 m_sandbox->rows(snapshot, "memory", "peak_bytes"));
        {
            const Window window(*m_sandbox);
            attach(window, stuck);
            Window::press(Qt::Key_F9, Qt::ControlModifier);
            QTRY_VERIFY_WITH_TIMEOUT(shows(window, "overview"), 60'000);
            settle();
            openView(window, "memory");
            QCOMPARE(currentView(window), "memory");
        }
        QVERIFY2(finishes(stuck), qPrintable(stuck.output()));
    }
};

static const Suite<LiveDumpsTest> liveDumpsSuite;

} // namespace oplens::test

#include "livedumpstest.moc"
