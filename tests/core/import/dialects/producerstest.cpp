#include "core/export/tracewriter.h"
#include "core/model/launches.h"
#include "tests/support/testing.h"

#include <QBuffer>

namespace oplens::test {

/// Trace Event JSON from other writers than today's PyTorch on CUDA. The events follow each writer's source.
class ProducersTest : public QObject {
    Q_OBJECT

    static QByteArray processName(int pid, const QByteArray& name)
    {
        return R"({"ph": "M", "name": "process_name", "pid": )" + QByteArray::number(pid) + ", \"args\": {\"name\": \""
             + name + "\"}}";
    }

    static QByteArray flow(char phase, int id, const QByteArray& pid, int tid, int time)
    {
        return QString(R"({"ph": "%1", "cat": "link", "id": %2, "pid": %3, "tid": %4, "ts": %5})")
            .arg(phase)
            .arg(id)
            .arg(pid)
            .arg(tid)
            .arg(time)
            .toUtf8();
    }

    static QByteArray edge(char phase, const QByteArray& name, int time, const QByteArray& rest)
    {
        return "{\"ph\": \"" + QByteArray(1, phase) + R"(", "name": ")" + name
             + "\", \"ts\": " + QByteArray::number(time) + ", " + rest + '}';
    }

    QString write(const QByteArrayList& events, const QByteArray& moreKeys = {})
    {
        return m_sandbox.write("trace.json", traceOf(events, moreKeys));
    }

    QString byName(const QString& path, const QString& analyser, const QString& columns)
    {
        return m_sandbox.rows(path, analyser, columns, {.sort = Sort{"name", true}});
    }

    QString deviceTimes(const QString& path)
    {
        return m_sandbox.rows(path, "device_time", "compute_ns,communication_ns,memory_ns");
    }

    /// For each piece of device work, the name of its launch or its owner.
    QString linksOf(const QString& path, SliceId Launches::Work::*link)
    {
        Task task;
        const RankPtr rank = m_sandbox.open(path).value()->rank(0, task).value();
        QStringList names;
        for (const Launches::Work& work : rank->trace->derived<Launches>().work())
            names << (work.*link == noSlice ? "-" : toQString(rank->trace->name(work.*link)));
        return names.join(' ');
    }

    QString exported(const QString& path)
    {
        const ProfilePtr profile = m_sandbox.open(path).value();
        QBuffer buffer;
        buffer.open(QIODevice::WriteOnly);
        Task task;
        const Status written =
            writeTrace(buffer, {profile, {}, m_sandbox.services().settingsOf(profile->run())}, {}, task);
        return written ? m_sandbox.write("exported.json", buffer.data()) : QString();
    }

    /// The file, and what Oplens exports of it.
    QStringList withExport(const QByteArrayList& events)
    {
        const QString path = write(events);
        return {path, exported(path)};
    }

    Sandbox m_sandbox;

private slots:
    void aVendorsCategoriesGoByTheirEndings()
    {
        for (const QByteArray vendor : {"mlu", "musa"}) {
            const QString path = write({slice("cpu_op", "aten::add", 10, 50),
                                        slice(vendor + "_runtime", "launch", 20, 5, R"("correlation": 1)"),
                                        slice(vendor + "_driver", "fill", 30, 5, R"("correlation": 2)"),
                                        slice("kernel", "add", 40, 25, R"("correlation": 1)", 0, 7),
                                        slice(vendor + "_memset", "Memset", 70, 4, R"("correlation": 2)", 0, 7),
                                        slice(vendor + "_user_annotation", "forward", 40, 34, {}, 0, 7)});
            QCOMPARE(byName(path, "operators", "name,device_ns"), "aten::add 29000");
            QCOMPARE(deviceTimes(path), "25000 0 4000");
            QCOMPARE(m_sandbox.warnings(path), "");
        }
    }

    void anUnknownCategoryOnADeviceIsNamed()
    {
        const QByteArray host = slice("cpu_op", "aten::add", 10, 50);
        for (const QByteArrayList& events :
             {QByteArrayList{host, slice("kernel", "add", 40, 5, {}, 0, 7), slice("engine", "task", 50, 5, {}, 0, 8)},
              {host, processName(0, "GPU 0"), slice("engine", "task", 50, 5, {}, 0, 8)},
              {host, slice("engine", "task", 50, 5, R"("correlation": 1)", 0, 8)}}) {
            const Answer answer = m_sandbox.ask(write(events), "summary").value();
            QCOMPARE(answer.warnings.all().size(), 1U);
            QCOMPARE(answer.warnings.all()[0].code(), "unknown_device_work");
            VERIFY_CONTAINS(answer.warnings.all()[0].message(), "category \"engine\"");
        }
        QCOMPARE(m_sandbox.warnings(write({host, slice("mine", "range", 5, 60), slice("mine", "other", 5, 6, {}, 2),
                                           slice("kernel", "add", 40, 5, {}, 0, 7)})),
                 "");
    }

    void commonCategoriesDoNotNamePyTorch()
    {
        const QByteArrayList events{slice("operator", "conv", 10, 5), slice("kernel", "k", 20, 5, {}, 2)};
        QCOMPARE(m_sandbox.rows(write(events), "summary", "framework"), "-");
        QCOMPARE(m_sandbox.rows(write(events, R"("schemaVersion": 1)"), "summary", "framework"), "PyTorch");
        QCOMPARE(m_sandbox.rows(write({slice("runtime", "gc", 10, 5), slice("trace", "all", 0, 50)}), "summary",
                                "framework,span_ns"),
                 "- 50000");
    }

    void backwardNodesWithoutTheEnginesRange()
    {
        QByteArrayList events{slice("Operator", "ProfilerStep#1", 0, 1000), slice("Operator", "aten::mm", 10, 100),
                              slice("Operator", "MmBackward0", 200, 300, {}, 1, 2),
                              slice("Operator", "torch::autograd::AccumulateGrad", 500, 40, {}, 1, 2)};
        QCOMPARE(m_sandbox.rows(write(events), "step_trace", "forward_ns,backward_ns"), "100000 340000");
        events = {events[0], slice("cpu_op", "_GatherForwardSplitBackward", 10, 100),
                  slice("cpu_op", "autograd::engine::evaluate_function: MmBackward0", 200, 300, {}, 1, 2)};
        QCOMPARE(m_sandbox.rows(write(events), "step_trace", "forward_ns,backward_ns"), "100000 300000");
    }

    void theAutogradProfilerWithCuda()
    {
        QByteArrayList events;
        const auto add = [&events](const QByteArray& name, int start, int duration, int onDevice, int deviceTime) {
            const QByteArray own = "{\"ph\": \"X\", \"args\": {}, \"name\": \"" + name;
            events << own
                          + QString("\", \"ts\": %1, \"dur\": %2, \"tid\": 1, \"pid\": \"CPU functions\"}")
                                .arg(start)
                                .arg(duration)
                                .toUtf8()
                   << flow('s', start, "\"CPU functions\"", 1, start)
                   << flow('f', start, "\"CUDA functions\"", 0, onDevice)
                   << own
                          + QString("\", \"ts\": %1, \"dur\": %2, \"tid\": 0, \"pid\": \"CUDA functions\"}")
                                .arg(onDevice)
                                .arg(deviceTime)
                                .toUtf8();
        };
        add("model", 5, 200, 8, 500);
        add("aten::linear", 10, 100, 20, 300);
        add("aten::addmm", 30, 50, 40, 250);
        add("aten::relu", 120, 20, 330, 40);
        for (const QString& path : withExport(events)) {
            QCOMPARE(byName(path, "operators", "name,self_ns"),
                     "aten::addmm 50000 | aten::linear 50000 | aten::relu 20000");
            QCOMPARE(byName(path, "kernels", "name,total_ns"), "aten::linear 300000 | aten::relu 40000");
            QCOMPARE(linksOf(path, &Launches::Work::owner), "aten::linear aten::relu");
            QCOMPARE(m_sandbox.rows(path, "summary", "framework,device"), "PyTorch GPU");
            QCOMPARE(m_sandbox.warnings(path), "");
        }
    }

    void aTensorFlowTimelineCountsWorkOnce()
    {
        const auto op = [](const QByteArray& node, const QByteArray& type, int pid, int start, int duration) {
            return slice("Op", type, start, duration, "\"name\": \"" + node + R"(", "op": ")" + type + '"', pid, 0);
        };
        const QByteArrayList events{processName(1, "/job:localhost/replica:0/task:0/device:GPU:0 Compute"),
                                    processName(3, "/device:GPU:0/stream:all Compute"),
                                    processName(5, "/device:GPU:0/stream:12 Compute"),
                                    processName(7, "/device:GPU:0/stream:13 Compute"),
                                    processName(9, "/device:GPU:0/memcpy Compute"),
                                    op("fc1/MatMul", "MatMul", 1, 10, 20),
                                    op("fc1/Relu", "Relu", 1, 40, 5),
                                    op("fc1/MatMul", "MatMul", 3, 100, 70),
                                    op("fc1/MatMul", "MatMul", 5, 100, 70),
                                    op("fc1/Relu", "Relu", 3, 180, 9),
                                    op("edge_3", "Recv", 7, 200, 30),
                                    op("edge_3", "Recv", 9, 200, 30)};
        for (const QString& path : withExport(events)) {
            QCOMPARE(deviceTimes(path), "79000 0 30000");
            QCOMPARE(byName(path, "operators", "name,count,device_ns"),
                     "(unattributed) - 30000 | fc1/MatMul 1 70000 | fc1/Relu 1 9000");
            QCOMPARE(m_sandbox.rows(path, "summary", "framework"), "TensorFlow");
            QCOMPARE(m_sandbox.warnings(path), "");
        }
    }

    void rocprofHasExactTimesAndOneDevice()
    {
        const auto record = [](const QByteArray& name, int pid, qint64 begin, qint64 end) {
            constexpr qint64 origin = 7'000'000'000;
            return slice("", name, QByteArray::number(begin / 1000), QByteArray::number((end - begin) / 1000),
                         QString(R"("BeginNs": "%1", "EndNs": "%2", "dev-id": "0", "Name": "%3")")
                             .arg(origin + begin)
                             .arg(origin + end)
                             .arg(name)
                             .toUtf8(),
                         pid, 0);
        };
        const QByteArrayList events{processName(2, "0 CPU HIP API"),
                                    processName(1, "1 COPY"),
                                    processName(6, "2 GPU0"),
                                    record("hipLaunchKernel", 2, 10'300, 15'100),
                                    record("scale(float*)", 6, 20'400, 21'250),
                                    record("Marker", 6, 22'000, 29'000),
                                    record("CopyDeviceToHost", 1, 30'000, 36'500),
                                    flow('s', 1, "2", 0, 10),
                                    flow('t', 1, "6", 0, 20)};
        for (const QString& path : withExport(events)) {
            QCOMPARE(deviceTimes(path), "850 0 6500");
            QCOMPARE(m_sandbox.rows(path, "summary", "framework,device"), "- GPU");
            QCOMPARE(m_sandbox.warnings(path), "");
            QCOMPARE(linksOf(path, &Launches::Work::launch), "hipLaunchKernel -");
        }
    }

    void paddleNamesLoseTheirTimes()
    {
        const auto own = [](const QByteArray& category, const QByteArray& name, int start, const QByteArray& duration,
                            const QByteArray& thread, const QByteArray& args = {}) {
            return "{\"ph\": \"X\", \"pid\": 9, \"tid\": \"9(" + thread + ")\", \"cat\": \"" + category
                 + R"(", "name": ")" + name + '[' + duration + " us]\", \"dur\": " + duration + R"(, "ts": )"
                 + QByteArray::number(start) + R"(, "args": {)" + args + "}}";
        };
        const QByteArrayList events{
            own("ProfileStep", "ProfileStep#7", 100, "900.000", "Python"),
            own("Dataloader", "Dataloader", 100, "50.000", "Python"),
            own("Operator", "matmul", 200, "20.100", "C++"),
            own("CudaRuntime", "cudaLaunchKernel", 215, "5.700", "C++", R"("correlation id": 4)"), // It ends later.
            own("Backward", "Gradient Backward", 300, "200.000", "Python"),
            own("Operator", "matmul", 310, "31.000", "C++"),
            own("Optimization", "Optimization Step", 600, "70.000", "Python"),
            slice("Kernel", "sgemm[0.100 ms]", 230, 100, R"("correlation id": 4)", 0, 7),
            QByteArray(
                "{\"name\": \"[memory]\", \"pid\": 9, \"tid\": \"9(C++)\", \"ts\": 205, \"ph\": \"i\", \"cat\": "
                "\"Allocate\", \"args\": {\"place\": \"Place(gpu:1)\", \"addr\": \"77\", \"increase_bytes\": 64, "
                "\"current_allocated\": 192}}")};
        for (const QString& path : withExport(events)) {
            QCOMPARE(byName(path, "operators", "name,count,device_ns"), "matmul 2 100000");
            QCOMPARE(m_sandbox.rows(path, "step_trace", "step,duration_ns"), "7 900000");
            QCOMPARE(m_sandbox.rows(path, "memory", "device,peak_bytes,operator"), "GPU 1 192 matmul");
            QCOMPARE(m_sandbox.rows(path, "summary", "framework"), "PaddlePaddle");
            QCOMPARE(m_sandbox.warnings(path), "");
        }
        QCOMPARE(m_sandbox.rows(write(events.first(7)), "step_trace", "input_ns,backward_ns,optimizer_ns"),
                 "50000 200000 70000");
        QCOMPARE(m_sandbox.rows(write({slice("mine", "wait[5 ms]", 1, 2)}), "slices", "name"), "wait[5 ms]");
    }

    void mxNetOperatorsOnAGpuAreItsWork()
    {
        const QByteArray onGpu = R"("cat": "operator", "pid": 4, "tid": 1)";
        const QString path = write({processName(0, "cpu/0"), processName(4, "gpu/0"),
                                    edge('B', "CopyCPU2GPU", 10, onGpu), edge('E', "CopyCPU2GPU", 15, onGpu),
                                    edge('B', "Convolution", 20, onGpu), edge('E', "Convolution", 60, onGpu)});
        QCOMPARE(deviceTimes(path), "40000 0 5000");
        QCOMPARE(m_sandbox.rows(path, "summary", "framework,device"), "MXNet GPU");
    }

    void asynchronousEndsFindTheirName()
    {
        const QByteArray job = R"("cat": "job", "id": 1, "pid": 1)";
        const QString path =
            write({edge('b', "load", 10, job), edge('b', "decode", 20, job), edge('e', "earlier", 25, job),
                   edge('e', "load", 30, job), edge('e', "decode", 60, job), edge('b', "open", 70, job),
                   edge('e', "close", 75, job)});
        QCOMPARE(byName(path, "slice_totals", "name,total_ns"), "decode 40000 | load 20000 | open 5000");
        QCOMPARE(m_sandbox.warnings(path), "unmatched_end×1");

        const auto local = [](char pid) {
            return R"("cat": "job", "id2": {"local": "1"}, "pid": )" + QByteArray(1, pid);
        };
        QCOMPARE(m_sandbox.rows(write({edge('b', "a", 10, local('1')), edge('b', "a", 20, local('2')),
                                       edge('e', "a", 30, local('1')), edge('e', "a", 60, local('2'))}),
                                "slices", "duration_ns"),
                 "20000 | 40000");
    }

    void aLaunchOnABoundaryGoesByItsExternalId_data()
    {
        QTest::addColumn<int>("id");
        QTest::addColumn<QString>("owner");
        QTest::newRow("before") << 2 << "aten::mm";
        QTest::newRow("after") << 3 << "aten::relu";
        QTest::newRow("around") << 1 << "aten::linear";
        QTest::newRow("elsewhere") << 4 << "aten::relu";
    }

    void aLaunchOnABoundaryGoesByItsExternalId()
    {
        QFETCH(int, id);
        QFETCH(QString, owner);
        const auto external = [](int number) { return R"("External id": )" + QByteArray::number(number); };
        for (const QString& path : withExport(
                 {slice("cpu_op", "aten::linear", 5, 90, external(1)), slice("cpu_op", "aten::mm", 10, 40, external(2)),
                  slice("cpu_op", "aten::relu", 50, 20, external(3)),
                  slice("cpu_op", "aten::add", 200, 20, external(4)),
                  slice("cuda_runtime", "cudaLaunchKernel", 50, 0, R"("correlation": 9, )" + external(id)),
                  slice("kernel", "k", 60, 100, R"("correlation": 9)", 0, 7)}))
            QCOMPARE(linksOf(path, &Launches::Work::owner), owner);
    }

    void failedAllocationsAreListedAndAdvised()
    {
        const auto memory = [](const QByteArray& name, int time, int bytes) {
            return edge('i', name, time,
                        R"("pid": 1, "tid": 1, "args": {"Total Reserved": 1000, "Total Allocated": 400, )"
                        R"("Device Type": 1, "Device Id": 0, "Bytes": )"
                            + QByteArray::number(bytes) + '}');
        };
        for (const QString& path : withExport({slice("cpu_op", "aten::mm", 10, 50), memory("[memory]", 15, 400),
                                               memory("[OutOfMemory]", 20, 600), memory("[OutOfMemory]", 70, 601)})) {
            QCOMPARE(m_sandbox.rows(path, "memory", "peak_bytes,events"), "400 1");
            QCOMPARE(m_sandbox.rows(path, "memory", "device,requested_bytes,verdict,name", {.table = "out_of_memory"}),
                     "GPU 0 600 fragmentation aten::mm | GPU 0 601 exhausted -");
            QCOMPARE(m_sandbox.rows(path, "advice", "rule,severity,view"),
                     "out_of_memory problem memory | out_of_memory problem memory"); // One for each cause.
        }
    }
};

static const Suite<ProducersTest> producersSuite;

} // namespace oplens::test

#include "producerstest.moc"
