#include "tests/support/simulatedgpu.h"

#include <rapidcheck.h>

namespace oplens::test {

/// When steps begin and are done, and what each of their moments went to. Times in the traces are microseconds.
class AccountTest : public QObject {
    Q_OBJECT

    static QByteArray mark(int number, int start, int duration)
    {
        return slice("user_annotation", "ProfilerStep#" + QByteArray::number(number), start, duration);
    }

    /// A launch of 5 µs, and its kernel.
    static QByteArray launched(int launch, int start, int duration, int stream = 7, int device = 0)
    {
        const QByteArray link = "\"correlation\": " + QByteArray::number(launch);
        return slice("cuda_runtime", "cudaLaunchKernel", launch, 5, link) + ','
             + slice("kernel", "gemm", start, duration, link, device, stream);
    }

    QString write(const QByteArrayList& events) { return write(traceOf(events)); }
    QString write(const QByteArray& trace) { return m_sandbox.write(QString("%1.json").arg(++m_files), trace); }

    /// In microseconds.
    QString times(const QString& path, const QString& analyser, const QString& columns, const Query& query = {})
    {
        return m_sandbox.rows(path, analyser, columns, query).replace(QRegularExpression(R"((?<=\d)000\b)"), {});
    }

    std::map<std::int64_t, Nanos> sumsBy(const QString& path, const QString& analyser, const QString& column,
                                         const Query& query = {})
    {
        std::map<std::int64_t, Nanos> sums;
        const TablePtr table = m_sandbox.ask(path, analyser, query).value().table;
        for (std::size_t row = 0; row < table->rowCount(); ++row)
            sums[cellOf(*table, row, u"step").integer().value_or(0)] +=
                cellOf(*table, row, column).integer().value_or(0);
        return sums;
    }

    Nanos sumOf(const QString& path, const QString& analyser, const QString& column, const Query& query = {})
    {
        Nanos all = 0;
        const TablePtr table = m_sandbox.ask(path, analyser, query).value().table;
        for (std::size_t row = 0; row < table->rowCount(); ++row)
            all += cellOf(*table, row, column).integer().value_or(0);
        return all;
    }

    Sandbox m_sandbox;
    int m_files = 0;

private slots:
    void aStepIsDoneWhenItsWorkIs()
    {
        const QString path = write({mark(1, 0, 100), launched(10, 20, 300), mark(2, 100, 100), launched(110, 320, 300),
                                    mark(3, 700, 400), launched(710, 720, 300)});
        QCOMPARE(times(path, "step_trace", "duration_ns,pace_ns,gap_ns,period_ns,source"),
                 "100 320 0 320 marked | 100 300 0 300 marked | 400 400 80 480 marked");
        QCOMPARE(times(path, "device_time", "span_ns,compute_ns,idle_ns"), "1100 900 200");
        QCOMPARE(times(path, "device_time", "span_ns,idle_ns", {.table = "device_span"}), "1000 100");
        QVERIFY(m_sandbox.services().config.set("batch_size", "48", path));
        QCOMPARE(m_sandbox.rows(path, "step_trace", "samples_per_s", {}, ofSteps(3, 3)).toDouble(), 100'000.0);
    }

    void backgroundWorkHoldsNoStepBack()
    {
        const QString path = write({mark(1, 0, 100), launched(5, 12, 900, 8), launched(10, 20, 50), mark(2, 100, 100),
                                    launched(110, 120, 50)});
        QCOMPARE(times(path, "step_trace", "pace_ns"), "100 | 100");
    }

    void theFirstStepBeginsAfterEarlierWork()
    {
        QCOMPARE(times(write({launched(1, 10, 240), mark(1, 100, 100), launched(110, 250, 100)}), "step_trace",
                       "begin_ns,pace_ns"),
                 "250 100");
        QCOMPARE(times(write({slice("kernel", "old", 90, 160, {}, 0, 7), mark(1, 100, 100), launched(110, 250, 100)}),
                       "step_trace", "pace_ns"),
                 "100");
        const QString unrecorded = write({mark(1, 100, 100), launched(110, 5115, 100)});
        QCOMPARE(times(unrecorded, "step_trace", "pace_ns"), "115");
        QVERIFY(m_sandbox.ask(unrecorded, "step_trace")->warnings.all().empty());
    }

    void timeBetweenCyclesIsNotCounted_data()
    {
        QTest::addColumn<QByteArrayList>("files");
        const auto cycle = [](int first, int start) {
            return QByteArrayList{mark(first, start, 100), launched(start + 10, start + 20, 70),
                                  mark(first + 1, start + 110, 100), launched(start + 120, start + 130, 70)};
        };
        const auto span = [](int start) { return slice("Trace", "PyTorch Profiler (0)", start, 220, {}, 9); };
        QTest::newRow("two files") << QByteArrayList{traceOf(cycle(1, 0)), traceOf(cycle(3, 9'000'000))};
        QTest::newRow("numbers jump") << QByteArrayList{traceOf(cycle(1, 0) + cycle(11, 9'000'000))};
        QTest::newRow("two spans") << QByteArrayList{
            traceOf(cycle(1, 0) + cycle(3, 9'000'000) << span(0) << span(9'000'000))};
    }
    void timeBetweenCyclesIsNotCounted()
    {
        QFETCH(const QByteArrayList, files);
        const QString folder = QTest::currentDataTag();
        for (int index = 0; index < files.size(); ++index)
            m_sandbox.write(QString("%1/host.170000000%2.pt.trace.json").arg(folder).arg(index), files[index]);
        const QString path = m_sandbox.path(folder);
        QCOMPARE(times(path, "step_trace", "gap_ns"), "0 | 10 | 0 | 10");
        QCOMPARE(times(path, "device_time", "span_ns,idle_ns"), "420 140");
        QCOMPARE(sumOf(path, "idle_time", "duration_ns"), 140'000);
    }

    void aLoaderOutsideTheMarkIsPartOfTheCost()
    {
        QByteArrayList events;
        for (int step = 0; step < 5; ++step) {
            const int start = step * 10'000;
            events << slice("user_annotation", "enumerate(DataLoader)#Iter.__next__", start, 7000)
                   << mark(step, start + 7000, 3000) << launched(start + 7010, start + 7020, 2980);
        }
        const QString path = write(events);
        QCOMPARE(m_sandbox.rows(path, "step_costs", "cause,time_ns,gap_ns", {.limit = 2}, ofSteps(2, 2)),
                 "work 2980000 0 | input 0 7000000");
        QCOMPARE(m_sandbox.rows(path, "advice", "rule,gain_ns", {.limit = 1}), "input_bound 5600000");
        QVERIFY(m_sandbox.services().config.set("step_gaps", "ignore", path));
        QCOMPARE(m_sandbox.rows(path, "step_trace", "period_ns", {}, ofSteps(2, 2)), "3000000");
        QCOMPARE(m_sandbox.rows(path, "advice", "rule"), "");
    }

    void aServerWithoutRequestsOnlyWaits()
    {
        const auto call = [](const char* counts, int start) {
            return slice("user_annotation", QByteArray("execute_") + counts, start, 1000) + ','
                 + launched(start + 10, start + 20, 900);
        };
        const char* prefill = "context_1(8)_generation_0(0)";
        const char* decode = "context_0(0)_generation_1(1)";
        const QString path = write({call(prefill, 0), call(decode, 1200), call(decode, 2400), call(prefill, 90'000)});
        QCOMPARE(times(path, "step_trace", "kind,period_ns"),
                 "prefill 1000 | decode 1200 | decode 1200 | prefill 1000");
        QCOMPARE(times(path, "idle_time", "cause,idle_ns", {.table = "causes", .limit = 1}), "waiting 86600");
    }

    void aMarkTakesTheKindOfTheEnginesRange()
    {
        const QString path =
            write({mark(3, 0, 100), slice("user_annotation", "execute_context_1(8)_generation_0(0)", 10, 50),
                   mark(4, 100, 100), slice("user_annotation", "execute_context_0(0)_generation_1(1)", 110, 50)});
        QCOMPARE(times(path, "step_trace", "step,kind,duration_ns"), "3 prefill 100 | 4 decode 100");
    }

    void processesThatMarkOneStepShareIt()
    {
        const auto range = [](int start, int duration, int pid) {
            return slice("c", "train", start, duration, {}, pid);
        };
        const QString path = write({range(0, 100, 1), range(20, 100, 2), range(100, 100, 1), range(120, 100, 2),
                                    range(30, 10, 1), launched(105, 110, 40)});
        QVERIFY(m_sandbox.services().config.set("step_pattern", "train", path));
        QCOMPARE(times(path, "step_trace", "step,pace_ns,device_busy_ns"), "1 120 - | 2 100 40");
    }

    void workWithoutLaunchesGoesFromMarkToMark()
    {
        QByteArrayList events;
        for (int step = 0; step < 3; ++step)
            events << mark(step, step * 1000, 10) << slice("kernel", "gemm", step * 1000 + 50, 960, {}, 0, 7);
        QCOMPARE(times(write(events), "step_trace", "duration_ns,pace_ns"), "10 1000 | 10 1000 | 10 1010");
    }

    void eachDeviceHasItsOwnIdleTime()
    {
        const QString path = write({mark(1, 0, 1000), launched(10, 20, 480), launched(30, 500, 200, 7, 5)});
        QCOMPARE(times(path, "device_time", "span_ns,idle_ns"), "1000 520 | 1000 800");
        QCOMPARE(times(path, "device_time", "span_ns,idle_ns", {.groupBy = "step"}), "1000 660");
        QCOMPARE(times(path, "idle_time", "cause,idle_ns", {.table = "causes", .limit = 1}), "other_device 680");
        QCOMPARE(sumOf(path, "idle_time", "idle_ns", {.table = "causes"}), 1'320'000);
    }

    void aWaitForNothingRecordedIsAnIncompleteCapture_data()
    {
        QTest::addColumn<QByteArray>("event");
        QTest::addColumn<QString>("unrecorded");
        QTest::newRow("the host waits") << slice("cuda_runtime", "cudaStreamSynchronize", 100, 8000) << "7980";
        QTest::newRow("work does not start") << launched(50, 8120, 100) << "8000";
    }
    void aWaitForNothingRecordedIsAnIncompleteCapture()
    {
        QFETCH(const QByteArray, event);
        const QString path = write({mark(1, 0, 8300), launched(10, 20, 100), event});
        const Query onlyThat{.filters = {{"cause", Filter::In, {"unrecorded"}}}};
        QTEST(times(path, "step_costs", "time_ns", onlyThat), "unrecorded");
        for (const char* analyser : {"summary", "step_trace", "device_time", "advice"})
            QCOMPARE(m_sandbox.ask(path, analyser)->warnings.all().at(0).code(), "incomplete_capture");
        QCOMPARE(m_sandbox.rows(path, "advice", "rule"), "");
    }

    void stalledLaunchesAreNotManyLaunches()
    {
        QByteArrayList events{mark(1, 0, 23'000)};
        for (int kernel = 0; kernel < 12; ++kernel)
            events << launched(kernel * 200, kernel * 200 + 10, 190);
        events << slice("cuda_runtime", "cudaLaunchKernel", 2400, 20'000, "\"correlation\": 1")
               << slice("kernel", "first_use", 22'405, 595, "\"correlation\": 1", 0, 7);
        const QString path = write(events);
        QCOMPARE(times(path, "idle_time", "cause,idle_ns", {.table = "causes", .limit = 1}), "slow_launch 20000");
        QCOMPARE(m_sandbox.rows(path, "advice", "rule"), "");
    }

    void aClosureIsNoWorkOfTheOptimizer()
    {
        const QString path =
            write({mark(1, 0, 1000), slice("user_annotation", "Optimizer.step#LBFGS.step", 50, 900),
                   slice("cpu_op", "aten::mm", 100, 200),
                   slice("cpu_op", "autograd::engine::evaluate_function: MmBackward0", 350, 400, {}, 1, 2),
                   slice("cpu_op", "aten::add_", 800, 100)});
        QCOMPARE(times(path, "step_trace", "forward_ns,backward_ns,optimizer_ns,other_ns"), "200 400 200 200");
    }

    void memoryThatIsReleasedBetweenStepsIsNoLeak()
    {
        const auto change = [](int time, int bytes, int total) {
            return QString(R"({"ph": "i", "name": "[memory]", "pid": 1, "tid": 1, "ts": %1, "args": {"Bytes": %2, )"
                           R"("Total Allocated": %3, "Device Type": 0, "Device Id": -1, "Addr": 64}})")
                .arg(time)
                .arg(bytes)
                .arg(total)
                .toUtf8();
        };
        QByteArrayList events;
        for (int step = 0; step < 5; ++step)
            events << mark(step, step * 200, 100) << change(step * 200 + 50, 1 << 20, 1 << 20)
                   << change(step * 200 + 150, -(1 << 20), 0);
        const QString path = write(events);
        QCOMPARE(m_sandbox.rows(path, "memory", "growth_bytes", {.table = "steps", .limit = 4}), "0 | 0 | 0 | 0");
        QCOMPARE(m_sandbox.rows(path, "advice", "rule"), "");
    }

    void theSumsAgreeForAnyJob()
    {
        QVERIFY(rc::check([this] {
            const auto upTo = [](int most) { return *rc::gen::resize(100, rc::gen::inRange(0, most + 1)); };
            const SimulatedGpu job(1 + upTo(4), [&](SimulatedGpu& gpu, int /*step*/) {
                gpu.load(upTo(1) * upTo(4000));
                gpu.kernels(1 + upTo(5), 1 + upTo(900));
                gpu.kernels(upTo(1), 1 + upTo(900), "ncclKernel_AllReduce", "c10d::allreduce_");
                if (upTo(1) == 1)
                    gpu.copy(1 + upTo(500), upTo(1) == 1 ? "Pageable" : "Pinned");
                if (upTo(1) == 1)
                    gpu.item();
                gpu.idle(upTo(1) * upTo(3000));
            });
            const QString path = write(job.trace());
            const Query byStep{.groupBy = "step"};
            const auto paces = sumsBy(path, "step_trace", "pace_ns");
            const Nanos whole = sumOf(path, "step_trace", "pace_ns") + sumOf(path, "step_trace", "gap_ns");
            RC_ASSERT(whole / 1000 / std::ssize(paces) * 1000 == job.meanStep());
            RC_ASSERT(sumsBy(path, "step_costs", "time_ns") == paces);
            RC_ASSERT(sumsBy(path, "device_time", "span_ns", byStep) == paces);
            RC_ASSERT(sumOf(path, "device_time", "span_ns") == whole);
            Nanos parts = 0;
            for (const char* part : {"compute_ns", "communication_ns", "memory_ns", "idle_ns"})
                parts += sumOf(path, "device_time", part);
            RC_ASSERT(parts == whole);
            RC_ASSERT(sumOf(path, "idle_time", "idle_ns", {.table = "causes"})
                      == sumOf(path, "device_time", "idle_ns"));
            RC_ASSERT(sumOf(path, "step_activity", "time_ns") + sumOf(path, "device_time", "communication_ns")
                      <= whole);
            RC_ASSERT(sumOf(path, "advice", "gain_ns", {.table = "summary"}) < whole);
        }));
    }
};

static const Suite<AccountTest> accountSuite;

} // namespace oplens::test

#include "accounttest.moc"
