#include "core/import/formats/agent/decoder.h"
#include "tests/support/agentstream.h"

#include <rapidcheck.h>

namespace oplens::test {

/// Recordings of a watched job. Its steps take 800 µs, and 1 ms where they are profiled.
class WatchedTest : public QObject {
    Q_OBJECT

    /// Steps 20 and 21 are profiled, and 22 pays for it. Step 40 takes 2 s more.
    static std::vector<AgentStep> steps()
    {
        std::vector<AgentStep> all;
        for (qint64 number = 1, end = 20'000 - 19 * 800; number <= 100; ++number) {
            const quint32 duration = number == 20 || number == 21 ? 1000
                                   : number == 22                 ? 50'000
                                   : number == 40                 ? 2'000'800
                                                                  : 800;
            all.push_back({end += duration, duration, 100, number >= 20 && number <= 22});
        }
        return all;
    }

    static QByteArray slowStep(quint32 pid, const QString& function, const QString& frame)
    {
        return agentPacket(
            'X', pid,
            QString(R"({"step": 40, "duration_us": 2000800, "usual_us": 800, "places": [{"function": "%1",
                                       "file": "/a/b.py", "line": %2, "time_us": 1900000, "frames": ["%3"]}]})")
                .arg(function)
                .arg(pid)
                .arg(frame)
                .toUtf8());
    }

    static QByteArrayList rank(quint32 pid, int rank)
    {
        return QByteArrayList{agentHello(pid), agentLog(pid, rank, 1, steps(), {{3, 0.5}, {4, 1.5}})}
             + agentWindow(pid, rank, 20);
    }

    QString fileOf(const QByteArrayList& packets) const { return m_sandbox.write("job.oplens", packets.join()); }

    static Rank decoded(const QByteArrayList& packets, std::int64_t historyEvents)
    {
        const auto decoder = agent::makeDecoder({"job", historyEvents});
        PacketFramer framer("job", 1 << 20);
        Task task;
        for (const QByteArray& bytes : packets) {
            framer.append(bytes.toStdString());
            if (!decoder->add(**framer.next(), task))
                qFatal("A packet was refused");
        }
        return decoder->snapshot(true).front();
    }

    Sandbox m_sandbox;

private slots:
    void allStepsAreListedAndTheProfiledOnesDoNotCount()
    {
        const QString path = fileOf(rank(7, 0));
        QCOMPARE(m_sandbox.rows(path, "summary", "steps"), "100");
        QCOMPARE(m_sandbox.rows(path, "step_trace", "step,period_ns,input_ns,unprofiled_ns,profiled,outlier", {},
                                ofSteps(19, 23)),
                 "19 800000 100000 700000 false false | 20 1000000 0 - true false | 21 1000000 0 - true false | "
                 "22 50000000 100000 49900000 true false | 23 800000 100000 700000 false false");
        QCOMPARE(m_sandbox.rows(path, "step_trace", "steps,period_ns,outliers", {.table = "summary"}), "97 800000 1");
        QCOMPARE(m_sandbox.rows(path, "step_costs", "step", {.filters = {*Filter::parse("cause=work")}}), "20 | 21");
        VERIFY_CONTAINS(m_sandbox.rows(path, "operators", "name", {}, ofSteps(50, 60)), "only timed");
        VERIFY_CONTAINS(m_sandbox.rows(path, "step_trace", "step", {}, ofSteps(101, 102)), "are 1 to 100");
    }

    void everyStepTimeIsTheUnprofiledOne()
    {
        const QString path = fileOf(rank(7, 0));
        QCOMPARE(m_sandbox.rows(path, "typical_step", "period_ns", {.limit = 1}), "800000");
        // aten::mm takes 20.5 µs of 1 ms.
        QCOMPARE(m_sandbox.rows(path, "what_if", "period_ns,gain_ns",
                                {.table = "summary", .changes = {"operator:aten::mm=0"}}),
                 "800000 16400");
    }

    void codeThatBeginsAStepIsReplayedToo()
    {
        QByteArrayList events;
        for (int step = 0; step <= 5; ++step)
            events << slice("user_annotation", "oplens::step", step * 10'000, 1)
                   << slice("cpu_op", "aten::mm", step * 10'000 + 9000, 500);
        const QString path = fileOf({agentHello(7), agentPacket('T', 7, traceOf(events)), agentPacket('W', 7, "{}")});
        QVERIFY(m_sandbox.rows(path, "advice", "gain_ns", {.limit = 1}).toInt() > 8'900'000);
    }

    void aStallCountsEvenWhereItWasProfiled()
    {
        const QString path = fileOf(
            rank(7, 0) + QByteArrayList{agentPacket('X', 7, R"({"step": 22, "duration_us": 50000, "usual_us": 800})")});
        QCOMPARE(m_sandbox.rows(path, "step_trace", "step", {.filters = {*Filter::parse("outlier=true")}}), "22 | 40");
    }

    void aLogAloneOpens()
    {
        const QString path = fileOf({agentHello(7), agentLog(7, -1, 1, steps()), slowStep(7, "save", "b.py(7): save")});
        QCOMPARE(m_sandbox.rows(path, "step_trace", "period_ns", {.table = "summary"}), "800000");
        QCOMPARE(m_sandbox.rows(path, "advice", "rule,gain_ns,severity"), "step_spikes 20000000 problem");
    }

    void theRankThatDidNotWaitIsBlamed()
    {
        const QString path =
            fileOf(rank(7, 0) + rank(8, 1)
                   + QByteArrayList{slowStep(7, "main", "torch/autograd/graph.py(1): _engine_run_backward"),
                                    slowStep(8, "save", "b.py(8): save")});
        QCOMPARE(m_sandbox.rows(path, "advice", "rank,message", {.filters = {*Filter::parse("rule=step_spikes")}}),
                 "1 Step 40 takes 2.00 s, and those around it take 800 µs. The time goes to save (b.py:8).");
    }

    void trendsSumUpAMillionSteps()
    {
        QByteArrayList packets{agentHello(7)};
        for (qint64 first = 1; first <= 1'000'000; first += 50'000) {
            std::vector<AgentStep> some;
            for (qint64 number = first; number < first + 50'000; ++number)
                some.push_back({number * 1000, number == 777'777 ? 999U : 500U, 100});
            packets << agentLog(7, 0, first, some, {{first, 1}, {first + 1, 2}});
        }
        const QString path = fileOf(packets);
        QCOMPARE(m_sandbox.rows(path, "trends", "step,last_step,steps,period_ns,max_ns,input_ns",
                                {.filters = {*Filter::parse("max_ns>500000")}}),
                 "776192 778239 2048 500000 999000 100000");
        QCOMPARE(m_sandbox.rows(path, "trends", "name,step,value", {.table = "readings", .limit = 1}), "loss 1 1.5");

        const StepLog live = decoded(packets, 50'000).attachments[stepLog];
        QVERIFY(live.steps.size() >= 200'000 && live.steps.size() < 203'000);
        QCOMPARE(live.steps.back().number, 1'000'000);
    }

    void aCatchOutlastsLaterWindows()
    {
        QByteArrayList packets{agentHello(7)};
        for (int first = 1; first < 200; first += 4)
            packets += agentWindow(7, 0, first, 0, first == 5 ? R"(, "trigger": "slow_step")" : "");
        const Rank rank = decoded(packets, 500);
        QStringList steps;
        rank.trace->forEachSlice([&](SliceId slice) {
            if (rank.trace->label(slice).kind == SliceKind::Step)
                steps << toQString(rank.trace->name(slice)).section('#', 1);
        });
        QCOMPARE(steps.join(' '), "5 6 185 186 189 190 193 194 197 198");
    }

    void theOverheadIsTheCostOverTheRestOfTheTime()
    {
        const auto window =
            agentWindow(7, 0, 20, 0, R"(, "cost_ns": 1000000, "end_ns": 22000000, "duration_ns": 2000000)");
        const Rank rank = decoded(
            QByteArrayList{agentHello(7)} + window + QByteArrayList{agentLog(7, 0, 99, {{121'000, 800}})}, 1000);
        QCOMPARE(rank.attachments[profilingOverhead], 1.0);
    }

    void aDamagedLogIsRefusedWithItsPlace()
    {
        QByteArray cut = agentLog(7, 0, 1, steps()).sliced(8);
        cut.chop(3);
        VERIFY_CONTAINS(m_sandbox.rows(fileOf({agentHello(7), agentPacket('L', 7, cut)}), "summary", "steps"),
                        "do not match");
    }

    void aLedgerIsAList()
    {
        QVERIFY(rc::check([] {
            const auto count = *rc::gen::inRange<std::size_t>(0, 9000);
            const auto kept = *rc::gen::inRange<std::size_t>(0, 9000);
            Ledger<std::size_t> ledger;
            for (std::size_t value = 0; value < count; ++value)
                ledger.append(value);
            const Ledger copy = ledger;
            ledger.keepNewest(kept);
            RC_ASSERT(copy.size() == count && ledger.size() >= std::min(count, kept)
                      && ledger.size() < kept + ledger.blockSize);
            for (std::size_t place = 0; place < ledger.size(); ++place)
                RC_ASSERT(ledger[place] == count - ledger.size() + place);
            RC_ASSERT(copy.partitionPoint([kept](std::size_t value) { return value < kept; }) == std::min(count, kept));
        }));
    }
};

static const Suite<WatchedTest> watchedSuite;

} // namespace oplens::test

#include "watchedtest.moc"
