#include "core/analysis/time/deviceload.h"
#include "tests/support/simulatedgpu.h"

#include <rapidcheck.h>

namespace oplens::test {

/// `device_time` and `kernels`.
class DeviceTest : public QObject {
    Q_OBJECT

    /// In µs: gemm 110-150, a collective 140-180, a copy 170-190 and "ring" 290-320, which crosses into step 2.
    static QByteArray overlapping()
    {
        const auto launch = [](int start, int id) {
            return slice("cuda_runtime", "cudaLaunchKernel", start, 2, "\"correlation\": " + QByteArray::number(id));
        };
        return traceOf({slice("user_annotation", "ProfilerStep#1", 100, 200),
                        slice("user_annotation", "ProfilerStep#2", 300, 100), launch(101, 1), launch(104, 2),
                        launch(107, 3), launch(120, 4),
                        slice("kernel", "ampere_sgemm_128x64_nn", 110, 40,
                              R"("correlation": 1, "grid": [4, 2, 1], "block": [128, 1, 1], "shared memory": 512, )"
                              R"("registers per thread": 64, "est. achieved occupancy %": 25)",
                              0, 7),
                        slice("kernel", "ncclDevKernel_AllReduce", 140, 40, R"("correlation": 2)", 0, 8),
                        slice("gpu_memcpy", "Memcpy DtoD", 170, 20, R"("correlation": 3)", 0, 7),
                        slice("kernel", "ring", 290, 30, R"("correlation": 4)", 0, 7),
                        slice("gpu_user_annotation", "ProfilerStep#1", 110, 210, {}, 0, 7)});
    }

    const QString m_parts = "span_ns,compute_ns,communication_ns,memory_ns,idle_ns,overlap_ns";

private slots:
    void timeDividesByDeviceAndByStep()
    {
        Sandbox sandbox;
        const QString trace = sandbox.write("t.json", overlapping());
        QCOMPARE(sandbox.rows(trace, "device_time", m_parts), "300000 70000 30000 10000 190000 10000");
        QCOMPARE(sandbox.rows(trace, "device_time", m_parts, {.table = "device_span"}),
                 "210000 70000 30000 10000 100000 10000");
        QCOMPARE(sandbox.rows(trace, "device_time", "step," + m_parts, {.groupBy = "step"}),
                 "1 220000 70000 30000 10000 110000 10000 | 2 80000 0 0 0 80000 0");
        QCOMPARE(sandbox.rows(trace, "device_time", m_parts, {}, {{}, {}, Interval{145'000, 175'000}, {}}),
                 "30000 5000 25000 0 0 5000");
        QCOMPARE(sandbox.rows(trace, "device_time", m_parts, {}, ofSteps(2, 2)), "80000 0 0 0 80000 0");
        QCOMPARE(sandbox.rows(trace, "device_time", m_parts, {.table = "device_span"}, ofSteps(2, 2)), "");
    }

    void stepsSaySoWhereTheHostRunsAhead()
    {
        Sandbox sandbox;
        const auto noteOf = [&sandbox](const char* name, int kernelTime) {
            const SimulatedGpu gpu(4, [=](SimulatedGpu& program, int) { program.kernels(5, kernelTime); });
            return sandbox.ask(sandbox.write(name, gpu.trace()), "step_trace")->table->note();
        };
        VERIFY_CONTAINS(noteOf("ahead.json", 500), "The host runs ahead");
        QCOMPARE(noteOf("level.json", 1), "");
    }

    void eachDeviceHasItsOwnRow()
    {
        Sandbox sandbox;
        const QString trace = sandbox.write(
            "t.json", traceOf({slice("kernel", "a", 10, 10, {}, 0, 7), slice("kernel", "a", 15, 30, {}, 1, 7)}));
        QCOMPARE(sandbox.rows(trace, "device_time", "compute_ns,idle_ns"), "10000 0 | 30000 0");
        VERIFY_CONTAINS(
            sandbox.rows(sandbox.write("h.json", traceOf({slice("cpu_op", "a", 1, 1)})), "device_time", "x"),
            "no device work");
    }

    void anEditedPatternChangesTheClassAndTheDevicesTime()
    {
        Sandbox sandbox;
        const QString trace = sandbox.write("t.json", overlapping());
        const Query byClass{.groupBy = "class", .sort = Sort{"name", true}};
        QCOMPARE(sandbox.rows(trace, "kernels", "name,class,total_ns", byClass),
                 "communication communication 40000 | copy memory 20000 | gemm compute 40000 | other compute 30000");
        QVERIFY(sandbox.services().config.set("kernel_classes.communication", "^RING$"));
        QCOMPARE(sandbox.rows(trace, "device_time", "compute_ns,communication_ns"), "40000 60000");
        QVERIFY(sandbox.services().config.set("kernel_classes.mine", "sgemm"));
        QCOMPARE(sandbox.rows(trace, "kernels", "name", byClass), "communication | copy | mine");
        QVERIFY(!sandbox.services().config.set("kernel_classes.mine", "("));
    }

    void launchesGiveDelayDepthAndGeometry()
    {
        Sandbox sandbox;
        sandbox.write("t.json", overlapping());
        QVERIFY(runTool("gzip", {"-k", sandbox.path("t.json")}));
        for (const char* file : {"t.json", "t.json.gz"}) {
            const auto rows = [&](const QString& columns, const QString& name) {
                return sandbox.rows(sandbox.path(file), "kernels", columns,
                                    {.table = "launches", .filters = {*Filter::parse("name~" + name)}});
            };
            QCOMPARE(rows("launch_delay_ns,queue_depth,registers,shared_bytes,occupancy_percent", "sgemm"),
                     "7000 0 64 512 25");
            QCOMPARE(rows("grid", "sgemm"), "4 × 2 × 1");
            QCOMPARE(rows("launch_delay_ns,queue_depth,grid", "Memcpy"), "61000 1 -");
        }
    }

    void theBreakdownEqualsACountOfEachNanosecond()
    {
        QVERIFY(rc::check([] {
            DeviceLoad::Work work;
            std::array<std::array<bool, 3>, 100> running{};
            for (int count = *rc::gen::inRange(0, 12); count > 0; --count) {
                const auto activity = *rc::gen::inRange<std::size_t>(0, 3);
                const Nanos begin = *rc::gen::inRange(0, 70);
                const Nanos end = begin + *rc::gen::inRange(0, 30);
                work.add(static_cast<Activity>(activity), {begin, end});
                for (Nanos time = begin; time < end; ++time)
                    running[time][activity] = true;
            }
            const Interval window{*rc::gen::inRange(0, 50), *rc::gen::inRange(50, 100)};
            std::array<Nanos, 5> counts{};
            for (Nanos time = window.begin; time < window.end; ++time) {
                ++counts[std::ranges::find(running[time], true) - running[time].begin()];
                counts[4] += running[time][0] && running[time][1] ? 1 : 0;
            }
            const TimeBreakdown parts = DeviceLoad(work).within({&window, 1});
            RC_ASSERT(counts
                      == (std::array{parts.compute, parts.communication, parts.memory, parts.idle, parts.overlap}));
        }));
    }
};

static const Suite<DeviceTest> deviceSuite;

} // namespace oplens::test

#include "devicetest.moc"
