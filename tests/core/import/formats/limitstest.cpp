#include "core/import/formats/limits.h"
#include "core/base/bytesource.h"
#include "core/model/climb.h"
#include "tests/support/testing.h"

#include <rapidcheck.h>

namespace oplens::test {

class LimitsTest : public QObject {
    Q_OBJECT

    static QByteArray nested(int depth) { return QByteArray(depth, '[') + QByteArray(depth, ']'); }

    Sandbox m_sandbox;

private slots:
    void aDeeplyNestedEventCostsOnlyItself()
    {
        const auto write = [this](int depth) { // The event and its arguments are two more levels.
            const QByteArray deep = slice("cpu_op", "deep", 20, 1, "\"Input Dims\": " + nested(depth - 2));
            return m_sandbox.write("deep.json", traceOf({slice("c", "a", 10, 1), deep, slice("c", "z", 30, 1)}));
        };
        QCOMPARE(m_sandbox.rows(write(1000), "operators", "name"), "deep");
        QCOMPARE(m_sandbox.warnings(write(1000)), "");
        for (const int depth : {1001, 300'000}) {
            QCOMPARE(m_sandbox.rows(write(depth), "slices", "name"), "a | z");
            QCOMPARE(m_sandbox.warnings(write(depth)), "oversized_event×1");
        }
    }

    void deepNestingBeforeTheEventsIsRefused()
    {
        for (const QByteArray& content : QByteArrayList{nested(5000), "{\"a\": " + nested(5000) + '}'})
            VERIFY_CONTAINS(m_sandbox.warnings(m_sandbox.write("head.json", content)), "limit of 1000 levels");
    }

    void climbsOfAnyDepthTakeLinearTime()
    {
        QVERIFY(rc::check([] {
            const auto count = *rc::gen::resize(100, rc::gen::inRange<SliceId>(1, 2000));
            const auto goal = *rc::gen::resize(100, rc::gen::inRange<SliceId>(0, 2000));
            std::size_t steps = 0;
            const auto step = [&](SliceId slice) { // Each slice lies in the one before.
                ++steps;
                return slice == goal ? slice : slice == 0 ? noSlice : slice - 1;
            };
            Climb climb;
            for (SliceId turn = 0; turn < count; ++turn) {
                const SliceId start = turn * 7919 % count;
                RC_ASSERT(climb.from(start, step) == (start >= goal ? goal : noSlice));
            }
            RC_ASSERT(steps <= std::size_t(34) * count);
        }));
    }

    void tooManyTracksAreRefused()
    {
        QByteArray series = "\"0\": 1";
        for (int number = 1; number < 250'000; ++number)
            series += ",\"" + QByteArray::number(number) + "\":1";
        const QString path = m_sandbox.write("tracks.json", R"([{"ph": "C", "ts": 1, "args": {)" + series + "}}]");
        VERIFY_CONTAINS(m_sandbox.warnings(path), "tracks.json has more than 250,000 threads, streams and counters");
    }

    void tooManyRanksAreRefused()
    {
        QVERIFY(checkRankCount("job", 100'000));
        QCOMPARE(checkRankCount("job", 100'001).error().message,
                 "job has more than 100,000 ranks, which is Oplens's limit.");
    }

    void contentThatGrowsLikeNoProfileIsRefused()
    {
        m_sandbox.write("start", '[' + slice("c", "a", 10, 1) + ',');
        m_sandbox.write("blank", QByteArray(16 << 20, ' '));
        QVERIFY(runTool("zstd", {"-q", "start", "blank"}, m_sandbox.path()));
        const QString path = m_sandbox.write("huge.zst", readFile(m_sandbox.path("start.zst"))
                                                             + readFile(m_sandbox.path("blank.zst")).repeated(1000));
        const Status status = openContent(path).value()->skip(std::int64_t(1) << 40);
        QVERIFY(!status && status.error().code == ErrorCode::TooLarge);
        VERIFY_CONTAINS(status.error().message, "500 times its size");
    }
};

static const Suite<LimitsTest> limitsSuite;

} // namespace oplens::test

#include "limitstest.moc"
