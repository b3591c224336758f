#include "tests/support/testing.h"

namespace oplens::test {

/// Captures whose files are sound, but which lack something or hold something impossible.
class IncompleteTest : public QObject {
    Q_OBJECT

    static QByteArray kernel(const QByteArray& name, int start, int duration, int stream = 7, int correlation = 0)
    {
        return slice("kernel", name, start, duration, "\"correlation\": " + QByteArray::number(correlation), 0, stream);
    }

    static QByteArray call(const QByteArray& name, int start, int correlation)
    {
        return slice("cuda_runtime", name, start, 1, "\"correlation\": " + QByteArray::number(correlation));
    }

    /// The first `recorded` launches have their kernel.
    static QByteArrayList launches(int count, int recorded)
    {
        QByteArrayList events;
        for (int number = 1; number <= count; ++number) {
            events << call("cudaLaunchKernel", 10 * number, number);
            if (number <= recorded)
                events << kernel("k", 10 * number + 5, 2, 7, number);
        }
        return events;
    }

    static QByteArray ofJob(int rank, int worldSize)
    {
        return threeSteps(
            QString(R"("distributedInfo": {"rank": %1, "world_size": %2})").arg(rank).arg(worldSize).toUtf8());
    }

    QString messageOf(const QString& path)
    {
        const Answer answer = m_sandbox.ask(path, "summary").value();
        return answer.warnings.all().empty() ? QString() : answer.warnings.all()[0].message();
    }

    QString write(const QByteArrayList& events) { return m_sandbox.write("trace.json", traceOf(events)); }

    Sandbox m_sandbox;

private slots:
    void aRunawayKernelEndsAtItsSuccessor()
    {
        const QByteArray runaway = kernel("gemm", 1050, 5'000'000);
        const QString path = write({kernel("relu", 1100, 10), kernel("gemm", 1000, 40), runaway});
        QCOMPARE(m_sandbox.rows(path, "slices", "name,duration_ns", {.sort = Sort{"start_ns", true}}),
                 "gemm 40000 | gemm 50000 | relu 10000");
        QCOMPARE(m_sandbox.warnings(path), "runaway_kernel×1");
        const QByteArray content = readFile(path);
        VERIFY_CONTAINS(messageOf(path), QString("byte %1").arg(content.indexOf(runaway.trimmed())));
    }

    void longKernelsThatArePossibleStay()
    {
        const QByteArray slow = kernel("slow", 1000, 5'000'000);
        for (const QByteArrayList& events :
             {QByteArrayList{slow},
              {slow, kernel("other stream", 1100, 10, 8)},
              {slow, kernel("tail", 5'000'900, 10)},
              {kernel("ncclKernel_AllReduce", 1000, 5'000'000), kernel("in the same graph", 1100, 10)}}) {
            const QString path = write(events);
            QCOMPARE(m_sandbox.rows(path, "slices", "duration_ns", {.sort = Sort{"duration_ns"}, .limit = 1}),
                     "5000000000");
            QCOMPARE(m_sandbox.warnings(path), "");
        }
    }

    void launchesWithoutWorkAreCounted()
    {
        QCOMPARE(m_sandbox.warnings(write(launches(20, 0))), "lost_device_work×20");
        QCOMPARE(m_sandbox.warnings(write(launches(20, 12))), "lost_device_work×8");
        QCOMPARE(m_sandbox.warnings(write(launches(200, 199))), ""); // One may still be queued at the end.

        QByteArrayList withGraph = launches(20, 12) << call("cudaGraphLaunch", 300, 30);
        for (int node = 0; node < 50; ++node)
            withGraph << kernel("node", 310 + node, 1, 7, 30);
        QCOMPARE(m_sandbox.warnings(write(withGraph)), "lost_device_work×8");
    }

    void aDriversCallIsNoSecondLaunch()
    {
        QByteArrayList events = launches(20, 12);
        for (int number = 1; number <= 20; ++number)
            events << call("zeCommandListAppendLaunchKernel", 10 * number, number);
        QCOMPARE(m_sandbox.warnings(write(events)), "lost_device_work×8");
    }

    void callsThatStartNoWorkAreNotLost()
    {
        QCOMPARE(m_sandbox.warnings(write(launches(20, 12) << call("cudaStreamBeginCapture", 125, 90)
                                                           << call("cudaStreamEndCapture", 205, 91)
                                                           << call("cudaLaunchHostFunc", 300, 92))),
                 "");
    }

    void anErrorForMissingDataCarriesTheWarnings()
    {
        const QString path = write({slice("cpu_op", "aten::mm", 10, 5), slice("kernel", "gemm", 20, -5)});
        for (const char* analyser : {"kernels", "device_time", "collectives"}) {
            const auto answer = m_sandbox.ask(path, analyser);
            QVERIFY(!answer);
            QCOMPARE(answer.error().message.count("Events without a usable time were skipped"), 1);
        }
    }

    void missingRanksAreListed()
    {
        const QString first = m_sandbox.write("job/a.json", R"({"distributedInfo": {"rank": 1, "world_size": 8}, )"
                                                                + threeSteps().mid(1));
        VERIFY_CONTAINS(messageOf(m_sandbox.path("job")), "without rank 0, 2-7");
        m_sandbox.write("job/b.json", ofJob(4, 8));
        QCOMPARE(m_sandbox.warnings(m_sandbox.path("job")), "missing_ranks×6");
        VERIFY_CONTAINS(messageOf(m_sandbox.path("job")), "without rank 0, 2-3, 5-7");
        QCOMPARE(m_sandbox.warnings(first), "");

        for (const int rank : {0, 1})
            m_sandbox.write(QString("whole/%1.json").arg(rank), ofJob(rank, 2));
        QCOMPARE(m_sandbox.warnings(m_sandbox.path("whole")), "");
    }

    void withoutAWorldSizeOnlyGapsShow()
    {
        for (const int rank : {8, 9, 11})
            m_sandbox.write(QString("node/flops_summary_%1.json").arg(rank), "{}");
        VERIFY_CONTAINS(messageOf(m_sandbox.path("node")), "without rank 10");
        QCOMPARE(m_sandbox.warnings(m_sandbox.path("node")), "missing_ranks×1");
        m_sandbox.write("node/profiler_info_8.json", R"({"rank_size": 16})");
        QCOMPARE(m_sandbox.warnings(m_sandbox.path("node")), "missing_ranks×13");
    }
};

static const Suite<IncompleteTest> incompleteSuite;

} // namespace oplens::test

#include "incompletetest.moc"
