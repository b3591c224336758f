#include "tests/support/processes.h"

#include <csignal>
#include <sys/prctl.h>

namespace oplens::test {

/// Runs `oplens run` and `oplens record` on real PyTorch jobs. tests/agent has the agent's own tests.
class LiveTorchTest : public QObject {
    Q_OBJECT

    Process job(const QString& script, const QStringList& launcher = {}) const
    {
        return Process(OPLENS_PROGRAM, QStringList{"run", "--", torchPython()} + launcher
                                           + QStringList{torchJob(script), m_sandbox->path("stop")});
    }

    Process record(const QString& pid, const QStringList& options = {}) const
    {
        return Process(OPLENS_PROGRAM, QStringList{"record", "-o", recording(), "--pid", pid} + options);
    }

    QString recording() const { return m_sandbox->path("job.oplens"); }

    bool finishes(Process& job) const
    {
        m_sandbox->write("stop", "");
        return job.status() == 0 && job.output().endsWith("finished\n");
    }

    QString linearCalls(const Scope& scope = {}) const
    {
        return m_sandbox->rows(recording(), "operators", "count", {.filters = {*Filter::parse("name=aten::linear")}},
                               scope);
    }

    std::unique_ptr<Sandbox> m_sandbox;

private slots:
    void initTestCase() { needTorchAndSsh(); }

    void init()
    {
        m_sandbox = std::make_unique<Sandbox>();
        qputenv("OPLENS_SOCKET_DIR", m_sandbox->path("sockets").toUtf8());
    }

    void runPassesEverythingThrough()
    {
        const QString script = "import sys; print(sys.argv[1:], input(), sys.path[1]); sys.exit(7)";
        qputenv("PYTHONPATH", "/own");
        Process python(OPLENS_PROGRAM, {"run", "--", torchPython(), "-c", script, "--help", "--", "a b", "--set"});
        qunsetenv("PYTHONPATH");
        python.write("typed\n");
        QCOMPARE(python.status(), 7);
        QCOMPARE(python.output(), "['--help', '--', 'a b', '--set'] typed /own\n");

        Process shell(OPLENS_PROGRAM,
                      {"run", "--", "sh", "-c", "trap 'exit 9' TERM; echo up; while sleep 0.05; do :; done"});
        QVERIFY(shell.says("up"));
        shell.send(SIGTERM);
        QCOMPARE(shell.status(), 9);
        QCOMPARE(Process(OPLENS_PROGRAM, {"run"}).status(), 2);
        QCOMPARE(Process(OPLENS_PROGRAM, {"run", "--", "/no/such/program"}).status(), 3);
        QCOMPARE(record(QString::number(QCoreApplication::applicationPid())).status(), 3);
    }

    void aJobIsAttachedToRepeatedlyAndOutlivesItsViewer()
    {
        Process train = job("train.py");
        Process once = record(train.pidText(), {"--steps", "3", "--shapes"}); // While it is still starting.
        QCOMPARE(once.status(), 0);
        VERIFY_CONTAINS(once.output(), "attached");
        QCOMPARE(m_sandbox->rows(recording(), "summary", "framework,steps"), "PyTorch 3");
        QCOMPARE(linearCalls(), "6");
        VERIFY_CONTAINS(m_sandbox->rows(recording(), "operators", "shape", {.groupBy = "shape"}),
                        "[[16, 32], [64, 32], [64]]");

        Process killed = record(train.pidText());
        QTRY_VERIFY_WITH_TIMEOUT(m_sandbox->rows(recording(), "summary", "steps").toInt() > 20, 60'000);
        Process second(OPLENS_PROGRAM, {"record", "-o", m_sandbox->path("second"), "--pid", train.pidText()});
        QCOMPARE(second.status(), 3);
        VERIFY_CONTAINS(second.output(), "another viewer");
        killed.send(SIGKILL);

        QTRY_COMPARE_WITH_TIMEOUT(record(train.pidText(), {"--duration", "1"}).status(), 0, 60'000);
        QCOMPARE(m_sandbox->warnings(recording()), "");
        QVERIFY(finishes(train));
        QCOMPARE(train.output(), "ready\nfinished\n");
        QVERIFY(QDir(m_sandbox->path("sockets")).entryList(QDir::System).isEmpty());
    }

    void aCaptureWithoutDataLeavesAnOlderFileWhole()
    {
        Process train = job("train.py");
        QVERIFY(train.says("ready"));
        m_sandbox->write("job.oplens", "older");
        train.send(SIGSTOP);
        Process refused = record(train.pidText());
        QCOMPARE(refused.status(), 3);
        VERIFY_CONTAINS(refused.output(), "does not answer");
        train.send(SIGCONT);

        Process endless = record(train.pidText(), {"--steps", "1000000"});
        QVERIFY(endless.says("attached"));
        train.send(SIGKILL);
        QCOMPARE(endless.status(), 3);
        VERIFY_CONTAINS(endless.output(), "nothing was written");
        QCOMPARE(readFile(recording()), "older");
    }

    void anInferenceLoopIsCapturedForSeconds()
    {
        Process infer = job("infer.py");
        QVERIFY(infer.says("ready"));
        QCOMPARE(record(infer.pidText(), {"--seconds", "0.5"}).status(), 0);
        QVERIFY(linearCalls().toInt() > 0);
        QVERIFY(finishes(infer));
    }

    void allRanksAttachTogetherAlsoOverSsh()
    {
        const SshServer server("SetEnv OPLENS_SOCKET_DIR=" + m_sandbox->path("sockets"));
        Process train = job("train.py", {"-m", "torch.distributed.run", "--nproc-per-node=2", "--rdzv-backend=c10d",
                                         "--rdzv-endpoint=127.0.0.1:0", "--local-addr=127.0.0.1"});
        QVERIFY(train.says("ready", 2));
        for (const QStringList& where : {QStringList(), QStringList{"--host", "box"}}) {
            Process jobs(OPLENS_PROGRAM, QStringList{"jobs", "--format", "csv"} + where);
            QCOMPARE(jobs.status(), 0);
            const QStringList lines = jobs.output().split('\n', Qt::SkipEmptyParts);
            QCOMPARE(lines.size(), 3);
            QCOMPARE(lines[2].section(',', 1, 2), "1," + train.pidText());
            QFile::remove(recording());
            QCOMPARE(record(lines[2].section(',', 0, 0), where + QStringList{"--steps", "2"}).status(), 0);
            QCOMPARE(m_sandbox->rows(recording(), "summary", "rank,steps"), "0 2 | 1 2");
            QCOMPARE(linearCalls(ofRank(1)), "4");
        }
        Process killed = record(train.pidText(), {"--host", "box"});
        QTRY_VERIFY_WITH_TIMEOUT(linearCalls().toInt() > 4, 60'000);
        killed.send(SIGKILL);
        QVERIFY(finishes(train));
    }

    void aStuckJobShowsItsStacksAndRecordingEnds()
    {
        const SshServer server("SetEnv OPLENS_SOCKET_DIR=" + m_sandbox->path("sockets"));
        Process stuck = job("hang.py", {"-m", "torch.distributed.run", "--nproc-per-node=3", "--rdzv-backend=c10d",
                                        "--rdzv-endpoint=127.0.0.1:0", "--local-addr=127.0.0.1"});
        QVERIFY(stuck.says("ready", 3));
        const auto stacks = [&stuck](const QStringList& where) {
            Process asking(OPLENS_PROGRAM, QStringList{"stacks", "--pid", stuck.pidText()} + where);
            return asking.status() == 0 ? asking.output() : QString();
        };
        QTRY_VERIFY(stacks({}).contains("Ranks 0, 2 · MainThread"));
        for (const QStringList& where : {QStringList(), QStringList{"--host", "box"}}) {
            const QString text = stacks(where);
            VERIFY_CONTAINS(
                text,
                QRegularExpression(
                    R"((?s)^Rank 1 · MainThread\n.*hang.py\(\d+\): read_a_slow_disk\n.*Ranks 0, 2 · MainThread\n +torch/\S+ all_reduce\n.*Ranks 0-2 · heartbeat)"));
            QVERIFY(!text.contains("oplens_agent"));
        }

        Process recorder = record(stuck.pidText(), {"--seconds", "0.2"});
        QVERIFY(recorder.status() == 0 || recorder.output().contains("nothing was written"));
        VERIFY_CONTAINS(recorder.output(), QRegularExpression("Ranks 0(, |-)2 sent nothing"));
        QVERIFY2(finishes(stuck), qPrintable(stuck.output()));
    }

    void watchingFindsAStallFromBeforeAndItsRank()
    {
        Process train = job("stalling.py", {"-m", "torch.distributed.run", "--nproc-per-node=2", "--rdzv-backend=c10d",
                                            "--rdzv-endpoint=127.0.0.1:0", "--local-addr=127.0.0.1"});
        QVERIFY(train.says("ready", 2));
        Process watch = record(train.pidText(), {"--watch"});
        const auto profiled = [this](int rank) {
            return m_sandbox->rows(recording(), "step_trace", "step",
                                   {.filters = {*Filter::parse("forward_ns>0")}, .limit = 5}, ofRank(rank));
        };
        QTRY_VERIFY_WITH_TIMEOUT(profiled(0).count('|') == 4 && profiled(1).count('|') == 4, 60'000);
        QVERIFY(finishes(train));
        QCOMPARE(watch.status(), 0);
        VERIFY_CONTAINS(watch.output(), "profiling slowed the job by");
        QCOMPARE(profiled(0), profiled(1));
        QCOMPARE(m_sandbox->rows(recording(), "step_trace", "step,kind", {.limit = 2}), "1 training | 2 training");
        QCOMPARE(m_sandbox->rows(recording(), "advice", "rule,rank",
                                 {.filters = {*Filter::parse("message~save_checkpoint")}}),
                 "step_spikes 1");
    }

    void aJobWithTheReleasedAgentIsRecordedAndWatched()
    {
        QVERIFY(
            runTool("gunzip", {m_sandbox->write("oplens_agent.py.gz", readFile(fixture("formats/agent-1.py.gz")))}));
        const QString script = m_sandbox->write(
            "job.py", "import sys, oplens_agent; sys.path.append(sys.argv[2]); import train; train.main()");
        Process train(torchPython(), {"-B", script, m_sandbox->path("stop"), torchJob({})});
        QVERIFY(train.says("ready"));
        QCOMPARE(record(train.pidText(), {"--steps", "3"}).status(), 0);
        QCOMPARE(linearCalls(), "6");
        Process watch = record(train.pidText(), {"--watch"});
        QVERIFY(watch.says("older agent"));
        QTRY_COMPARE_WITH_TIMEOUT(linearCalls(), "10", 60'000);
        QVERIFY(finishes(train));
        QCOMPARE(watch.status(), 0);
    }

    void aJobOfPython314NeedsNoPreparation()
    {
        const QString python = qEnvironmentVariable("FRAMEWORKS_PYTHON");
        NEED(!python.isEmpty(), "Needs FRAMEWORKS_PYTHON to name Python 3.14 with PyTorch.");
        // Yama lets only a process's ancestors enter it, unless it says otherwise.
        const auto allowEntry = [] { ::prctl(PR_SET_PTRACER, PR_SET_PTRACER_ANY); };
        Process closed(python, {"-B", "-X", "disable-remote-debug", torchJob("train.py"), m_sandbox->path("stop")},
                       allowEntry);
        Process train(python, {"-B", torchJob("train.py"), m_sandbox->path("stop")}, allowEntry);
        QVERIFY(closed.says("ready") && train.says("ready"));
        Process refused = record(closed.pidText());
        QCOMPARE(refused.status(), 3);
        VERIFY_CONTAINS(refused.output(), "remote debugging turned off");
        for (const char* steps : {"2", "3"}) {
            QCOMPARE(record(train.pidText(), {"--steps", steps}).status(), 0);
            QCOMPARE(m_sandbox->rows(recording(), "summary", "steps"), steps);
        }
        QVERIFY(finishes(train) && finishes(closed));
        QCOMPARE(train.output(), "ready\nfinished\n");
    }

    void aCopiedAgentWorksWithoutRun()
    {
        QCOMPARE(Process(OPLENS_PROGRAM, {"agent", "-o", m_sandbox->path("oplens_agent.py")}).status(), 0);
        const QString script =
            m_sandbox->write("serve.py", "import os, sys, oplens_agent, torch\n"
                                         "print('ready', flush=True)\n"
                                         "while not os.path.exists(sys.argv[1]):\n"
                                         "    torch.nn.functional.linear(torch.ones(2, 2), torch.ones(2, 2))\n"
                                         "    oplens_agent.step()\n"
                                         "print('finished')\n");
        Process serve(torchPython(), {script, m_sandbox->path("stop")});
        QVERIFY(serve.says("ready"));
        QCOMPARE(record(serve.pidText(), {"--steps", "4"}).status(), 0);
        QCOMPARE(linearCalls(), "4");
        QVERIFY(finishes(serve));
    }
};

static const Suite<LiveTorchTest> liveTorchSuite;

} // namespace oplens::test

#include "livetorchtest.moc"
