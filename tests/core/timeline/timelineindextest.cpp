#include "core/model/tracebuilder.h"
#include "core/timeline/flows.h"
#include "core/timeline/matches.h"
#include "tests/support/testing.h"
#include "ui/views/timeline/viewport.h"

#include <rapidcheck.h>

#include <random>

namespace oplens::test {

class TimelineIndexTest : public QObject {
    Q_OBJECT

    static Nanos upTo(Nanos limit) { return *rc::gen::resize(100, rc::gen::inRange<Nanos>(0, limit)); }

    /// Dense bursts and long gaps, around zero or at an epoch time.
    static std::vector<Bar> randomBars()
    {
        std::mt19937_64 random(upTo(1 << 30));
        const auto length = [&random] { return static_cast<Nanos>(random() % (1U << random() % 14)); };
        std::vector<Bar> bars(upTo(3000));
        Nanos time = *rc::gen::element<Nanos>(-100'000, 1'712'195'495'406'752'797);
        for (std::uint32_t item = 0; item < bars.size(); ++item) {
            const Nanos start = time + length();
            time = start + length();
            bars[item] = {start, time, item, 0};
        }
        return bars;
    }

private slots:
    void aLaneEqualsAPlainScan()
    {
        QVERIFY(rc::check([] {
            const std::vector<Bar> bars = randomBars();
            RC_PRE(!bars.empty());
            const Lane lane(bars);
            const Nanos begin = bars.front().start + upTo(bars.back().end - bars.front().start + 1);
            const Interval window{begin, begin + upTo(3'000'000)};
            const Nanos pixel = Nanos(1) << upTo(22);
            const auto shift = lane.shiftFor(pixel);
            RC_ASSERT((Nanos(1) << shift.value_or(0)) <= pixel);

            std::map<Nanos, Bar> longest;
            for (const Bar& bar : bars) {
                Bar& kept = longest.try_emplace(shift ? bar.start >> *shift : bar.item, bar).first->second;
                kept = bar.end - bar.start > kept.end - kept.start ? bar : kept;
            }
            std::vector<Bar> expected;
            for (const auto& [bucket, bar] : longest) {
                if (bar.end >= window.begin && bar.start <= window.end)
                    expected.push_back(bar);
            }
            RC_ASSERT(std::ranges::equal(lane.visible(window, pixel), expected));
            RC_ASSERT(std::ssize(lane.touching(window)) == std::ranges::count_if(bars, [&](const Bar& b) {
                          return b.end >= window.begin && b.start <= window.end;
                      }));
        }));
    }

    void aFrameTouchesAFewBarsAPixel()
    {
        std::vector<Bar> bars;
        for (Nanos start = 0; start < 10'000'000; start += 10)
            bars.push_back({start, start + 7, 0, 0});
        const Lane lane(bars);
        for (Nanos pixel = 1; pixel <= 10'000; pixel *= 10)
            QVERIFY(lane.visible({0, 1000 * pixel}, pixel).size() <= 8000);
    }

    void aCounterEqualsAPlainScan()
    {
        QVERIFY(rc::check([](const std::vector<std::int8_t>& values) {
            RC_PRE(!values.empty());
            std::vector<CounterSample> samples(values.size());
            for (int index = 0; index < std::ssize(values); ++index)
                samples[index] = {Nanos(index + 1) * 10, static_cast<double>(values[index]), 0};
            const Nanos begin = upTo(1100);
            const Interval window{begin, begin + 1 + upTo(500)};
            std::optional<CounterSeries::Range> expected;
            for (Nanos time = std::max<Nanos>(window.begin, 10); time < window.end; ++time) {
                const double value = samples[std::min(time / 10, std::ssize(samples)) - 1].value;
                expected = {std::min(expected ? expected->least : value, value),
                            std::max(expected ? expected->most : value, value)};
            }
            std::ranges::reverse(samples);
            RC_ASSERT(CounterSeries(samples).rangeIn(window) == expected);
        }));
    }

    void nothingIsHiddenAndChildrenLieBelowParents()
    {
        QVERIFY(rc::check([](const std::vector<std::tuple<std::uint8_t, std::uint8_t, std::uint8_t>>& slices) {
            TraceBuilder builder;
            const std::array kinds{SliceKind::Operator, SliceKind::Kernel, SliceKind::Frame, SliceKind::DeviceRange};
            for (const auto& [start, length, choice] : slices) {
                builder.addSlice({start * Nanos(1000), length % 40 * Nanos(1000),
                                  builder.label("x", {}, {kinds[choice % 4]}),
                                  builder.track(builder.process({}, {}), choice < 128 ? "a" : "b", {})});
            }
            const auto trace = builder.finish();
            const auto& index = trace->derived<TimelineIndex>();
            std::size_t bars = 0;
            for (const auto& band : index.bands()) {
                for (const Lane& lane : band.lanes) {
                    bars += lane.bars().size();
                    RC_ASSERT(std::ranges::adjacent_find(lane.bars(),
                                                         [](const Bar& a, const Bar& b) { return a.end > b.start; })
                              == lane.bars().end());
                }
            }
            RC_ASSERT(bars == slices.size());
            trace->forEachSlice([&](SliceId slice) {
                const auto [band, lane, bar] = index.placeOfSlice(slice);
                RC_ASSERT(index.bands()[band].lanes[lane].bars()[bar].item == slice);
                if (const SliceId parent = trace->derived<Hierarchy>().parent(slice); parent != noSlice)
                    RC_ASSERT(index.placeOfSlice(parent).lane < lane);
            });
        }));
    }

    void zoomingKeepsTheTimeUnderThePointer()
    {
        QVERIFY(rc::check([] {
            const Nanos begin = 1'712'195'495'406'752'797 + upTo(1000);
            const Viewport before{{begin, begin + 1 + (Nanos(1) << upTo(40))}, 200, 1000};
            const auto x = static_cast<double>(200 + upTo(1000));
            const Viewport after{before.zoomed(*rc::gen::element(0.01, 0.7, 1.4), x), 200, 1000};
            RC_ASSERT(after.window.length() >= 1);
            RC_ASSERT(std::abs(after.timeAt(x) - before.timeAt(x)) <= 1);
        }));
    }

    void flowsJoinLaunchesAndBackwardOperators()
    {
        Sandbox sandbox;
        Task task;
        const RankPtr rank = *sandbox.open(sandbox.write("t.json", threeSteps())).value()->rank(0, task);
        const Trace& trace = *rank->trace;
        QStringList arrows;
        trace.forEachSlice([&](SliceId from) {
            for (const SliceId to : trace.derived<Flows>().outgoing(from)) {
                QCOMPARE(trace.derived<Flows>().incoming(to), std::vector{from});
                arrows << QString("%1>%2").arg(trace.start(from) / 1000).arg(trace.start(to) / 1000);
            }
        });
        QCOMPARE(arrows.join(' '), "1100>1600 1120>1200 2100>2600 2120>2200 3100>3600 3120>3200");
        QCOMPARE(Matches(trace, {"relu|^gemm", true}).slices.size(), 4U);
    }
};

static const Suite<TimelineIndexTest> timelineIndexSuite;

} // namespace oplens::test

#include "timelineindextest.moc"
