#include "core/live/jobs/sampler.h"
#include "tests/support/testing.h"

#include <rapidcheck.h>

namespace oplens::test {

class SamplerTest : public QObject {
    Q_OBJECT

    using Seconds = live::Sampler::Seconds;

    /// Steps of 10 ms up to `last`, with one reading of memory.
    static agent::LogPiece logUpTo(std::int64_t last, double memory = 1e9)
    {
        return {{}, {{last, 0, 10'000}}, {{"host_memory", true}}, {{{last, memory}, 0}}};
    }

    static QString take(live::Sampler& sampler, double now, double cost = 0.01)
    {
        const auto sample = sampler.next(Seconds(now));
        if (!sample)
            return "none";
        sampler.noteCost(Seconds(cost));
        sampler.noteEnd(Seconds(now + cost));
        return QString("%1 %2 %3").arg(sample->trigger).arg(sample->steps).arg(sample->firstStep);
    }

private slots:
    void samplesComeOnAttachingAtIntervalsAndOnRequest()
    {
        live::Sampler sampler(5);
        QCOMPARE(take(sampler, 100), "attach 5 0");
        QCOMPARE(take(sampler, 129), "none");
        QCOMPARE(take(sampler, 131, 10), "interval 5 0");
        QCOMPARE(take(sampler, 2000), "none");
        sampler.request();
        QCOMPARE(take(sampler, 2000), "request 5 0");
    }

    void ranksAreProfiledInTheSameSteps()
    {
        live::Sampler sampler(5);
        sampler.noteLog(1, logUpTo(1000));
        sampler.noteLog(2, logUpTo(990));
        QCOMPARE(take(sampler, 0), "attach 5 1051");
    }

    void slowStepsAndGrowingMemoryTrigger()
    {
        live::Sampler sampler(5);
        sampler.noteLog(1, logUpTo(10));
        take(sampler, 0);
        sampler.noteLog(1, logUpTo(100, 1.05e9));
        QCOMPARE(take(sampler, 1), "none");
        sampler.noteLog(1, logUpTo(200, 1.2e9));
        QCOMPARE(take(sampler, 2), "memory 5 0");
        for (const int step : {1000, 2000}) {
            sampler.noteSlowStep(step);
            QCOMPARE(take(sampler, step / 100.0), "slow_step 5 0");
        }
        // The third shows that they recur, so the fourth is profiled itself.
        sampler.noteSlowStep(3000);
        sampler.noteLog(1, logUpTo(3010));
        QCOMPARE(take(sampler, 30), "none");
        sampler.noteLog(1, logUpTo(3900));
        QCOMPARE(take(sampler, 39), "slow_step 5 3999");
    }

    void noRunOfTriggersBreaksTheBudget()
    {
        QVERIFY(rc::check([] {
            const double cost = *rc::gen::inRange(1, 5000) / 1000.0;
            const int stepsBetween = *rc::gen::inRange(1, 50);
            constexpr int seconds = 7200;
            live::Sampler sampler(5);
            double spent = 0;
            for (int now = 0; now < seconds; ++now) {
                if (now % stepsBetween == 0)
                    sampler.noteSlowStep(std::int64_t(now) * now);
                spent += take(sampler, now, cost) == "none" ? 0 : cost;
            }
            RC_ASSERT(spent > cost);
            RC_ASSERT(spent < 0.02 * seconds);
        }));
    }
};

static const Suite<SamplerTest> samplerSuite;

} // namespace oplens::test

#include "samplertest.moc"
