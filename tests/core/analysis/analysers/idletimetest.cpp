#include "core/analysis/time/causes.h"
#include "tests/support/simulatedgpu.h"

#include <rapidcheck.h>

namespace oplens::test {

class IdleTimeTest : public QObject {
    Q_OBJECT

    static void mixedStep(SimulatedGpu& gpu, int step)
    {
        gpu.load(1000 * step);
        gpu.kernels(3, 5);
        gpu.range("log_metrics", [&] { gpu.idle(5000); });
        gpu.kernels(1, 400);
        gpu.item();
        gpu.idle(300);
        gpu.kernels(1, 5, "fill_kernel");
    }

    static qint64 sumOf(const Result<Answer>& answer, QStringView column)
    {
        qint64 sum = 0;
        for (const std::uint32_t row : answer.value().selection.rows)
            sum += cellOf(*answer->table, row, column).integer().value();
        return sum;
    }

private slots:
    void eachMomentGoesToItsFirstClaim()
    {
        using Layers = std::vector<std::vector<std::pair<std::uint8_t, std::uint8_t>>>;
        QVERIFY(rc::check([](const Layers& layers, std::uint8_t from, std::uint8_t length) {
            CauseMap map;
            std::vector<Cause> ticks(512, Cause::Other);
            for (std::size_t layer = 0; layer < std::min<std::size_t>(layers.size(), 4); ++layer) {
                const auto cause = static_cast<Cause>(layer);
                std::vector<Stretch> claims;
                for (const auto& [begin, size] : layers[layer]) {
                    claims.push_back({{begin, begin + size % 24}, noSlice, cause});
                    std::replace(&ticks[begin], &ticks[begin + size % 24], Cause::Other, cause);
                }
                map.claim(claims);
            }
            std::vector<Cause> found;
            map.divide({from, from + length}, [&](const Stretch& part) {
                RC_ASSERT(part.time.begin == from + std::ssize(found));
                found.insert(found.end(), static_cast<std::size_t>(part.time.length()), part.cause);
            });
            RC_ASSERT(std::ranges::equal(found, std::span(ticks).subspan(from, length)));
        }));
    }

    void gapsSayWhatTheHostWasDoing()
    {
        Sandbox sandbox;
        const QString path = sandbox.write("run.json", SimulatedGpu(2, mixedStep).trace());
        QCOMPARE(sandbox.rows(path, "idle_time", "duration_ns,step,cause,name,waited_in,next", {.limit = 5}),
                 "5015000 1 host log_metrics - gemm | 5015000 2 host log_metrics - gemm | "
                 "2015000 2 input enumerate(DataLoader)#_SingleProcessDataLoaderIter.__next__ - gemm | "
                 "1021000 1 input enumerate(DataLoader)#_SingleProcessDataLoaderIter.__next__ - gemm | "
                 "322000 1 sync (untraced) aten::item fill_kernel");
        QCOMPARE(sandbox.rows(path, "idle_time", "duration_ns", {}, ofSteps(1, 1)),
                 "5015000 | 1021000 | 322000 | 15000 | 15000");
        QCOMPARE(sandbox.rows(path, "idle_time", "step", {}, {{}, {}, {}, {"METRICS"}}), "1 | 2");
        QCOMPARE(sandbox.rows(path, "idle_time", "duration_ns", {}, {{}, {}, Interval{3'000'000, 4'000'000}, {}}),
                 "1000000");
    }

    void causesAddUpToTheIdleTimeAndToTheSteps()
    {
        Sandbox sandbox;
        const QString path = sandbox.write("run.json", SimulatedGpu(3, mixedStep).trace());
        const qint64 idle = sumOf(sandbox.ask(path, "device_time"), u"idle_ns");
        QCOMPARE(sumOf(sandbox.ask(path, "idle_time"), u"duration_ns"), idle);
        QCOMPARE(sumOf(sandbox.ask(path, "idle_time", {.table = "causes"}), u"idle_ns"), idle);
        QCOMPARE(sandbox.rows(path, "idle_time", "cause", {.table = "causes"}), "host | input | sync | launch");
        QCOMPARE(sumOf(sandbox.ask(path, "step_costs"), u"time_ns"),
                 sumOf(sandbox.ask(path, "step_trace"), u"pace_ns"));
    }

    void workThatWasLaunchedInTimeIsNotTheHostsFault()
    {
        Sandbox sandbox;
        const QString path =
            sandbox.write("run.json", traceOf({slice("cuda_runtime", "cudaLaunchKernel", 10, 5, "\"correlation\": 1"),
                                               slice("cuda_runtime", "cudaLaunchKernel", 20, 5, "\"correlation\": 2"),
                                               slice("kernel", "a", 20, 100, "\"correlation\": 1", 0, 7),
                                               slice("kernel", "b", 900, 100, "\"correlation\": 2", 0, 7),
                                               slice("kernel", "c", 1200, 100, {}, 0, 7)}));
        QCOMPARE(sandbox.rows(path, "idle_time", "cause,duration_ns"), "queued 780000 | other 200000 | launch 10000");
    }

    void aRunWithoutADeviceSaysHowToRecordOne()
    {
        VERIFY_CONTAINS(Sandbox().rows(fixture("faults/healthy.json.gz"), "idle_time", "cause"),
                        "ProfilerActivity.CUDA");
    }
};

static const Suite<IdleTimeTest> idleTimeSuite;

} // namespace oplens::test

#include "idletimetest.moc"
