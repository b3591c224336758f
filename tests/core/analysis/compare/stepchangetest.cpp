#include "core/analysis/compare/stepchange.h"
#include "tests/support/testing.h"

#include <random>

namespace oplens::test {

class StepChangeTest : public QObject {
    Q_OBJECT

    using Shape = std::function<double(int step)>;

    /// Steps of `shape` times 10 ms, each off by about the share `jitter`.
    std::vector<compare::TimedStep> stepsOf(int count, double jitter, const Shape& shape)
    {
        std::vector<compare::TimedStep> steps;
        for (int step = 1; step <= count; ++step) {
            double normal = -6;
            for (int draw = 0; draw < 12; ++draw)
                normal += chance();
            const double factor = shape(step);
            steps.push_back({step, std::llround(1e7 * factor * (1 + jitter * normal)), factor > 1.5});
        }
        return steps;
    }

    double chance() { return static_cast<double>(m_random() % 10'000) / 10'000; }

    /// In how many of 200 pairs of runs a gate of 5 % fails.
    int failures(int count, double jitter, const Shape& base, const Shape& changed)
    {
        int failed = 0;
        for (int trial = 0; trial < 200; ++trial) {
            const auto before = stepsOf(count, jitter, base);
            failed += compare::StepChange::of(before, stepsOf(count, jitter, changed), 1).realPercent() > 5 ? 1 : 0;
        }
        return failed;
    }

    static Shape always(double factor)
    {
        return [factor](int) { return factor; };
    }

    static Shape every(int period, double factor, double otherwise = 1)
    {
        return [=](int step) { return step % period == 0 ? factor : otherwise; };
    }

    std::mt19937 m_random{13}; // NOLINT(cert-msc51-cpp): the test must repeat

private slots:
    void noiseRarelyFails()
    {
        for (const int count : {3, 5, 8, 20, 100}) {
            QCOMPARE(failures(count, 0.01, always(1), always(1)), 0);
            // Three steps of one run all lie above those of the other once in 20 times.
            const int failed = failures(count, 0.1, always(1), always(1));
            QVERIFY2(failed <= (count < 8 ? 20 : 10), qPrintable(QString("%1 steps: %2").arg(count).arg(failed)));
        }
        const Shape atRandom = [this](int) { return chance() < 0.1 ? 3 : 1; };
        QVERIFY(failures(100, 0.02, atRandom, atRandom) <= 6);
    }

    void slowerStepsFail()
    {
        for (const int count : {1, 2, 3, 8, 100})
            QVERIFY(failures(count, 0.01, always(1), always(1.15)) >= 198);
        QVERIFY(failures(20, 0.1, always(1), always(1.25)) >= 195);
        QVERIFY(failures(20, 0.01, every(2, 2), every(2, 2.2, 1.1)) >= 198);
        QCOMPARE(failures(20, 0.01, always(1), always(1.03)), 0);
    }

    void stallsFailByWhatTheyAddToTheMean()
    {
        for (const int count : {16, 40, 96}) {
            QCOMPARE(failures(count, 0.01, always(1), every(8, 2)), 200);
            QCOMPARE(failures(count, 0.01, always(1), every(8, 1.2)), 0);
            QCOMPARE(failures(count, 0.01, every(8, 2), every(8, 2)), 0);
            QCOMPARE(failures(count, 0.01, every(8, 2), every(8, 4)), 200);
        }
        QVERIFY(failures(24, 0.1, always(1), every(8, 2.5)) >= 190);
        QCOMPARE(failures(40, 0.01, every(8, 2), every(4, 2)), 200);
        QCOMPARE(failures(30, 0.01, always(1), every(3, 1.24)), 200);
        QCOMPARE(failures(30, 0.01, always(1), [](int step) { return step > 20 ? 1.4 : 1; }), 200);
        QCOMPARE(failures(40, 0.01, every(21, 90), every(8, 2)), 200);

        const auto change = compare::StepChange::of(stepsOf(16, 0, always(1)), stepsOf(16, 0, every(8, 3)), 1);
        QCOMPARE(change.delta(), 0);
        QCOMPARE(change.realPercent(), 25.0);
        QCOMPARE(change.changed.stalls, 2);
    }

    void whereTheRecordingBeginsDoesNotMatter()
    {
        QCOMPARE(failures(12, 0.01, every(8, 3), [](int step) { return step % 8 == 3 ? 3 : 1; }), 0);
        QCOMPARE(failures(11, 0.01, every(2, 2), every(2, 1, 2)), 0);
    }

    void aLoneSpikeIsReportedAndDoesNotFail()
    {
        for (const int count : {3, 5, 20, 60})
            QCOMPARE(failures(count, 0.01, always(1), [](int step) { return step == 2 ? 90 : 1; }), 0);
        QCOMPARE(failures(20, 0.01, always(1), [](int step) { return step == 7 || step == 8 ? 50 : 1; }), 0);
        QCOMPARE(failures(20, 0.01, always(1), [](int step) { return step == 7 ? 50 : step == 15 ? 1.3 : 1; }), 0);
        const auto change = compare::StepChange::of(stepsOf(9, 0, always(1)), stepsOf(9, 0, every(5, 40)), 1);
        QCOMPARE(change.changed.spike.value().number, 5);
        QCOMPARE(change.changed.mean, 10'000'000);
    }
};

static const Suite<StepChangeTest> stepChangeSuite;

} // namespace oplens::test

#include "stepchangetest.moc"
