#include "core/timeline/busycurve.h"
#include "tests/support/simulatedjob.h"
#include "tests/support/smallmodel.h"

#include <random>

namespace oplens::test {

class AreaTest : public QObject {
    Q_OBJECT

private slots:
    void slicesAreCutToTheArea()
    {
        Sandbox sandbox;
        const QString path = sandbox.write("model.json", smallModel());
        const Scope range{.time = Interval{1'200'000, 1'700'000}};
        QCOMPARE(sandbox.rows(path, "area", "name,count,total_ns,max_ns", {}, range),
                 "gemm 2 100000 70000 | elementwise 1 20000 20000");
        QCOMPARE(sandbox.rows(path, "area", "name,self_ns", {.groupBy = "module"}, ofSteps(2, 2)),
                 "Net_0/Linear_0 250000 | Net_0/ReLU_0 20000");
        const Query ofThread{.within = {{"track", Filter::Contains, {"Thread 2"}}}};
        QCOMPARE(sandbox.rows(path, "area", "name,total_ns,self_ns", ofThread, range),
                 "aten::mm 80000 70000 | autograd::engine::evaluate_function: AddmmBackward0 100000 10000 | "
                 "AddmmBackward0 90000 10000 | cudaLaunchKernel 10000 10000");
    }

    void arrivalsTellEachRanksWait()
    {
        Sandbox sandbox;
        const QString path = SimulatedJob{.clock = [](int rank) { return rank * 7000; }}.write(sandbox, "job");
        QCOMPARE(sandbox.rows(path, "arrivals", "rank,wait_ns,is_last,clock_offset_ns", {}, ofSteps(2, 2)),
                 "0 3000000 false 0 | 1 3000000 false 7000000 | 2 0 true 14000000 | 3 3000000 false 21000000");
    }

    void theBusyCurveAgreesWithTheAccount()
    {
        std::mt19937 random(1);
        DeviceLoad::Work work;
        Nanos now = 0;
        for (int run = 0; run < 5000; ++run, now += static_cast<Nanos>(random() % 400))
            work.add(static_cast<Activity>(random() % 3), {now, now + static_cast<Nanos>(random() % 300)});
        const DeviceLoad load(std::move(work));
        const BusyCurve curve(load);
        for (const Nanos pixel : {1, 50, 3000, 40'000}) {
            constexpr int pixels = 30;
            const Nanos begin = pixel > 1000 ? -pixel : 77'777;
            const auto shares = curve.sample({begin, begin + pixels * pixel}, pixels);
            for (int x = 0; x < pixels; ++x) {
                const TimeBreakdown times =
                    load.within(std::array{Interval{begin + x * pixel, begin + (x + 1) * pixel}});
                const std::array exact{times.compute, times.communication, times.memory};
                for (std::size_t part = 0; part < exact.size(); ++part)
                    QVERIFY(std::abs(shares[x][part] - static_cast<double>(exact[part]) / static_cast<double>(pixel))
                            < 0.07);
            }
        }
    }
};

static const Suite<AreaTest> areaSuite;

} // namespace oplens::test

#include "areatest.moc"
