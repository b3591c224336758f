#include "tests/support/ranks.h"

namespace oplens::test {

class OnnxRuntimeTest : public QObject {
    Q_OBJECT

    static QByteArray node(const QByteArray& name, int start, int duration, const QByteArray& provider = "CPU",
                           int thread = 1)
    {
        return slice("Node", name + "_kernel_time", start, duration,
                     QByteArray("'output_type_shape': [{'float':[2,4]}], 'input_type_shape': [{'float':[2,3]}], "
                                "'op_name': 'MatMul', 'provider': '"
                                + provider + "ExecutionProvider'")
                         .replace('\'', '"'),
                     1, thread);
    }

    QString write(const QByteArrayList& events)
    {
        return m_sandbox.write(QString(QTest::currentTestFunction()) + ".json", '[' + events.join(',') + ']');
    }

    Sandbox m_sandbox;

private slots:
    void runsAreStepsAndNodesAreOperators()
    {
        const QString path =
            write({slice("Session", "model_loading_uri", 1, 5), slice("Session", "session_initialization", 10, 80),
                   slice("Node", "fc_fence_before", 101, 0, "\"op_name\": \"MatMul\""), node("fc", 102, 400),
                   slice("Session", "model_run", 100, 500), node("fc", 701, 8, "CPU", 2),
                   slice("Session", "model_run", 700, 10), slice("Session", "model_run", 800, 10)});
        QCOMPARE(m_sandbox.rows(path, "summary", "framework,device,steps"), "ONNX Runtime CPU 3");
        QCOMPARE(m_sandbox.rows(path, "step_trace", "step,duration_ns,forward_ns"),
                 "1 500000 400000 | 2 10000 8000 | 3 10000 0");
        QCOMPARE(m_sandbox.rows(path, "operators", "count,total_ns", {}, ofSteps(2, 3)), "1 8000");
        QCOMPARE(m_sandbox.warnings(path), "");
        const auto rank = loadRank(path);
        QCOMPARE(operatorsOf(*rank), "fc MatMul matmul 48 104 | fc MatMul matmul 48 104");
        QCOMPARE(detailOf(*rank, "Providers"), "CPUExecutionProvider");
        VERIFY_CONTAINS(detailOf(*rank, "Session start"), "80");
        VERIFY_CONTAINS(detailOf(*rank, "First run"), "500");
        VERIFY_CONTAINS(detailOf(*rank, "Later runs"), "99th percentile 10");
    }

    void theStartAndTheFirstRunStandApartFromSteadyState()
    {
        QByteArrayList events{slice("Session", "model_loading_uri", 1, 5),
                              slice("Session", "session_initialization", 10, 80),
                              slice("Session", "model_run", 100, 70)};
        for (int run = 1; run <= 100; ++run) // Each of 1 to 100 µs once.
            events << slice("Session", "model_run", run * 200, run * 37 % 101);
        const QString path = write(events);
        QCOMPARE(m_sandbox.rows(path, "step_trace", "part,name,count,mean_ns,min_ns,p50_ns,p90_ns,p99_ns,max_ns",
                                {.table = "latency"}),
                 "session_start model_loading_uri 1 5000 5000 5000 5000 5000 5000 | "
                 "session_start session_initialization 1 80000 80000 80000 80000 80000 80000 | "
                 "first_run - 1 70000 70000 70000 70000 70000 70000 | "
                 "steady - 100 50500 1000 50000 90000 99000 100000");
        QCOMPARE(m_sandbox.rows(path, "step_trace", "part,total_ns", {.table = "latency"}, ofSteps(2, 3)),
                 "steady 111000");
    }

    void aStrayCommaCostsNoShape()
    {
        const QString path = write({node("fc", 11, 2).replace("[2,3]}]", "[2,3]},]")});
        QCOMPARE(operatorsOf(*loadRank(path)), "fc MatMul matmul 48 104");
        QCOMPARE(m_sandbox.warnings(path), "repaired_event×1");
    }

    void kernelsBelongToTheNodeBeforeThem()
    {
        const QByteArray parent = "\"op_name\": \"MatMul\", \"parent_name\": \"fc_kernel_time\"";
        const QString path =
            write({node("fc", 11, 2, "CUDA"), slice("Kernel", "gemm", 25, 4, parent, -1, -1),
                   slice("Session", "model_run", 10, 9), node("fc", 21, 2, "CUDA"),
                   slice("Kernel", "gemm", 30, 6, parent, -1, -1),
                   slice("Kernel", "MemcpyDeviceToHost", 37, 1, {}, -1, -1), slice("Session", "model_run", 20, 20)});
        QCOMPARE(m_sandbox.rows(path, "summary", "framework,device"), "ONNX Runtime GPU");
        QCOMPARE(m_sandbox.rows(path, "step_trace", "device_busy_ns"), "4000 | 7000");
        QCOMPARE(m_sandbox.rows(path, "operators", "device_ns"), "10000 | 1000");
    }

    void runsOnSeveralThreadsKeepTheirOwnNodes()
    {
        const QString path =
            write({node("a", 30, 5), node("b", 25, 7, "CPU", 2), slice("Session", "model_run", 20, 20, {}, 1, 2),
                   slice("Session", "model_run", 10, 40)});
        QCOMPARE(m_sandbox.rows(path, "step_trace", "duration_ns,forward_ns"), "40000 5000 | 20000 7000");
    }

    void theSilentLimitIsReported()
    {
        QByteArrayList events(999'999, "{\"ph\":\"X\",\"ts\":1,\"dur\":0}");
        events << slice("Session", "model_run", 1, 5);
        const auto rank = loadRank(write(events));
        QCOMPARE(rank->warnings.all().size(), 1U);
        QCOMPARE(rank->warnings.all()[0].code(), "event_cap");
        VERIFY_CONTAINS(rank->warnings.all()[0].message(), "stops recording after 1,000,000 events");
    }
};

static const Suite<OnnxRuntimeTest> onnxRuntimeSuite;

} // namespace oplens::test

#include "onnxruntimetest.moc"
