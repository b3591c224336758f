#include "core/import/formats/perfetto/perfettorank.h"
#include "core/model/flowlinks.h"
#include "tests/support/perfettopackets.h"
#include "tests/support/ranks.h"

#include <rapidcheck.h>

namespace oplens::test::pftrace {

/// The container, the state of sequences, and damage to either.
class PerfettoTest : public QObject {
    Q_OBJECT

    Sandbox m_sandbox;
    int m_files = 0;

    QString write(const QByteArray& content)
    {
        return m_sandbox.write(QString("trace%1.pftrace").arg(++m_files), content);
    }
    QString slicesOf(const QString& path) { return m_sandbox.rows(path, "slices", "name,start_ns,duration_ns"); }

    /// Each slice in recorded order, as its name and its arguments.
    static QString argumentsOf(const Result<Rank>& rank)
    {
        if (!rank)
            return rank.error().message;
        QStringList slices;
        rank->trace->forEachSlice([&](SliceId slice) {
            QString text = toQString(rank->trace->name(slice));
            for (const auto& [name, value] : rank->trace->arguments(slice).value_or(std::vector<Argument>()))
                text += ' ' + name + '=' + value;
            slices << text;
        });
        return slices.join(" | ");
    }

    static QByteArray numbered(int index)
    {
        return range(1, "", "s" + QByteArray::number(index), index * 10LL, 5, argument("n", index));
    }

private slots:
    void endsCloseTheTopSliceInOrderOfTime()
    {
        const QString path =
            write(packet(trackEvent(End, 1, 90)) + packet(trackEvent(End, 1, 5)) + range(1, "", "inner", 20, 10)
                  + packet(trackEvent(Begin, 1, 10, nested(23, "outer"))) + range(1, "", "next", 30, 0)
                  + packet(trackEvent(Begin, 1, 95, nested(23, "open"))) + range(2, "", "other", 25, 50));
        QCOMPARE(slicesOf(path), "outer 10 80 | inner 20 10 | other 25 50 | next 30 0");
        QCOMPARE(m_sandbox.warnings(path), "unmatched_end×1 unfinished_span×1");
    }

    void internedIdsBelongToTheirSequenceUntilItIsCleared()
    {
        const auto use = [](int sequence, std::int64_t time, const QByteArray& more) {
            const QByteArray ids = number(10, 1) + nested(4, number(1, 1) + number(17, 1));
            return packet(more + trackEvent(Begin, 1, time, ids), sequence)
                 + packet(trackEvent(End, 1, time + 1), sequence);
        };
        const auto define = [](const QByteArray& word) {
            return number(13, 3) + interned(2, 1, word) + interned(3, 1, "of " + word) + interned(29, 1, word + '!');
        };
        const QString path = write(use(1, 10, define("a")) + use(2, 20, define("b")) + use(1, 30, number(13, 2))
                                   + use(1, 40, define("c")) + use(2, 50, number(13, 2)));
        QCOMPARE(argumentsOf(loadRank(path)), "a of a=a! | b of b=b! | a of a=a! | c of c=c! | b of b=b!");
        QCOMPARE(m_sandbox.warnings(path), "");
    }

    void aLossSkipsWhatNeedsStateUntilTheNextClear()
    {
        const auto mark = [](int flags, const QByteArray& more = {}) {
            return packet(number(13, flags) + more + trackEvent(Sample, 1, 10, number(30, 1)));
        };
        const QString path = write(mark(3, number(42, 1)) + mark(2, number(42, 1)) + mark(2) + mark(0) + mark(3));
        QCOMPARE(m_sandbox.rows(path, "counters", "samples"), "3");
        QCOMPARE(m_sandbox.warnings(path), "lost_packets×1 skipped_event×2");
    }

    void clocksAreConvertedBySnapshotsAnywhereInTheFile()
    {
        const auto onClock = [](int clock, const QByteArray& name, std::int64_t start, std::int64_t end) {
            return packet(number(58, clock) + trackEvent(Begin, clock, start, nested(23, name)))
                 + packet(number(58, clock) + trackEvent(End, clock, end));
        };
        const auto snapshot = [](const QByteArray& clocks) { return packet(nested(6, clocks)); };
        const QString path =
            write(onClock(3, "drifts", 150, 250) + onClock(5, "third", 20, 30) + onClock(4, "unknown", 1, 2)
                  + snapshot(clockAt(6, 1100) + clockAt(3, 100)) + snapshot(clockAt(6, 1207) + clockAt(3, 200))
                  + snapshot(clockAt(3, 100) + clockAt(5, 10))
                  + snapshot(clockAt(6, 9000) + clockAt(64, 77, number(3, 1) + number(4, 1000)))
                  + onClock(64, "incremental", 2, 3));
        QCOMPARE(slicesOf(path), "third 1110 10 | drifts 1150 107 | incremental 11000 3000");
        QCOMPARE(m_sandbox.warnings(path), "invalid_time×2");
    }

    void descriptorsMayComeLateAndSiblingsShareATrack()
    {
        const QString path = write(range(3, "", "a", 10, 10) + range(4, "", "b", 15, 10) + range(5, "", "c", 30, 1)
                                   + track(3, 1, "io") + track(4, 1, "io") + track(5, 1, "io", number(15, 2))
                                   + packet(nested(60, number(1, 3))) + process(1, 7, "loader"));
        QCOMPARE(m_sandbox.rows(path, "slices", "name,duration_ns,track"),
                 "a 10 loader / io | b 10 loader / io | c 1 loader / io");
        QCOMPARE(loadRank(path)->trace->catalogue().tracks.size(), 2U);
    }

    void countersAreScaledSummedAndRideOnEvents()
    {
        const QString path =
            write(track(1, 0, "read", nested(8, number(3, 3) + number(4, 1024) + number(5, 1)))
                  + track(2, 0, "loss", nested(8, {})) + packet(trackEvent(Sample, 1, 10, number(30, 2)))
                  + packet(trackEvent(Sample, 1, 20, number(30, 3)))
                  + packet(number(13, 1) + trackEvent(Sample, 1, 30, number(30, 1)))
                  + range(9, "", "step", 10, 5, number(45, 2) + real(46, 0.5))
                  + packet(trackEvent(Sample, 2, 5, number(30, -4)))
                  + packet(number(8, 7)
                           + nested(52, nested(1, nested(1, number(1, 8) + nested(2, "clock")))
                                            + nested(2, number(1, 8) + number(2, 1400)))));
        QCOMPARE(m_sandbox.rows(path, "counters", "name,unit,samples,min,max,last"),
                 "read bytes 3 1024 5120 1024 | loss - 2 -4 0.5 0.5 | clock - 1 1400 1400 1400");
    }

    void flowsLinkInOrderOfTimeAndFreeTheirIds()
    {
        const auto rank = loadRank(
            write(range(2, "", "c", 50, 5, fixed(48, 1)) + range(2, "", "b", 20, 5, number(36, 1))
                  + packet(trackEvent(Begin, 1, 10, nested(23, "a"))) + packet(trackEvent(End, 1, 15, fixed(47, 1)))
                  + range(1, "", "neighbour", 15, 5) + range(1, "", "alone", 60, 5, fixed(47, 1))));
        QVERIFY(rank);
        QStringList links;
        for (const auto& [from, to] : linksOfFlows(*rank->trace, [](std::string_view /*category*/) { return true; }))
            links << toQString(rank->trace->name(from)) + '>' + toQString(rank->trace->name(to));
        QCOMPARE(links.join(' '), "a>b b>c");
    }

    void argumentsOfEveryKindBecomeText()
    {
        const auto named = [](const QByteArray& name, const QByteArray& value) { return nested(10, name) + value; };
        const QByteArray all = nested(4, named("on", number(2, 1))) + argument("less", -3)
                             + nested(4, named("part", real(5, 0.25))) + nested(4, named("at", number(7, 255)))
                             + nested(4, named("list", nested(12, number(3, 1)) + nested(12, nested(6, "x"))))
                             + nested(4, named("map", nested(11, named("k", number(2, 0)))));
        const QString path = write(packet(trackEvent(Begin, 1, 1, nested(23, "a") + all))
                                   + packet(trackEvent(End, 1, 2, argument("result", "ok"))));
        QCOMPARE(argumentsOf(loadRank(path)),
                 "a on=true less=-3 part=0.25 at=0xff list=[1, \"x\"] map={\"k\": false} result=ok");
    }

    void packedFilesAndPacketsGiveTheSame()
    {
        const QString expected = "s1 n=1 | s2 n=2 | s3 n=3 | s4 n=4 | s5 n=5";
        const QString path =
            write(numbered(1) + deflated(numbered(2) + deflated(numbered(3)) + numbered(4)) + numbered(5));
        QCOMPARE(argumentsOf(loadRank(path)), expected);
        QVERIFY(runTool("gzip", {"-k", path}) && runTool("zstd", {"-q", path}));
        QCOMPARE(argumentsOf(loadRank(path + ".gz")), expected);
        QCOMPARE(argumentsOf(loadRank(path + ".zst")), expected);
        QCOMPARE(argumentsOf(loadRank(write(nested(1, nested(133, readFile(path + ".zst")))))), expected);
    }

    void aBadPacketCostsOnlyItself_data()
    {
        QTest::addColumn<QByteArray>("bad");
        const QByteArray mark = packet(trackEvent(Mark, 1, 15, nested(23, "lost")));
        QTest::newRow("unknown wire type") << nested(1, "\x50\x01\x0f\x01");
        QTest::newRow("broken event") << packet(nested(11, "\x48\x01\xba\x01\x7f"));
        QTest::newRow("wrong tag") << "\x13" + mark.mid(1);
        QTest::newRow("length too short") << "\x0a\x07" + mark.mid(2);
        QTest::newRow("length too long") << "\x0a\x1b" + mark.mid(2);
        QTest::newRow("length beyond the file") << "\x0a\xff\xff\x7f" + mark.mid(2);
        QTest::newRow("zeros") << QByteArray(200'000, '\0');
        QTest::newRow("broken zlib") << nested(1, nested(50, "\x78\x9c\xff\xff"));
        QTest::newRow("nested too deep") << deflated(deflated(deflated(deflated(deflated(numbered(9))))));
    }

    void aBadPacketCostsOnlyItself()
    {
        QFETCH(QByteArray, bad);
        const QString path = write(numbered(1) + bad + numbered(2) + numbered(3));
        QCOMPARE(slicesOf(path), "s1 10 5 | s2 20 5 | s3 30 5");
        QCOMPARE(m_sandbox.warnings(path), "skipped_event×1");
        VERIFY_CONTAINS(loadRank(path)->warnings.all()[0].firstPlace, QString("byte %1").arg(numbered(1).size()));
    }

    void aCutFileKeepsItsWholePackets()
    {
        const QString path = write(numbered(1) + numbered(2).left(9));
        QCOMPARE(slicesOf(path), "s1 10 5");
        QCOMPARE(m_sandbox.warnings(path), "truncated_file×1");
    }

    void whatIsNoTraceGetsAClearAnswer()
    {
        const auto formatOf = [this](const QString& path) { return m_sandbox.rows(path, "summary", "format"); };
        QCOMPARE(formatOf(m_sandbox.write("no-suffix", numbered(1))), "perfetto");
        QCOMPARE(formatOf(write('\n' + threeSteps())), "trace-event");
        QCOMPARE(formatOf(m_sandbox.write("planes.pb", readFile(fixture("samples/jax/train_mlp.xplane.pb")))),
                 "xplane");
        VERIFY_CONTAINS(formatOf(write({})), "the file is empty");
        VERIFY_CONTAINS(formatOf(write("\x01\x02\x03")), "byte 0: this is not a Perfetto trace");
        VERIFY_CONTAINS(formatOf(write(packet(nested(1, "\x08\x01")))), "holds no timed events. Events of other kinds");
    }

    void limitsAreRefused()
    {
        const QByteArray tooLarge = deflated(QByteArray(65 << 20, '\0'));
        QCOMPARE(m_sandbox.warnings(write(numbered(1) + tooLarge)), "oversized_event×1");
        VERIFY_CONTAINS(argumentsOf(loadRank(write(deflated(tooLarge.repeated(8))))), "exceeds Oplens's limit");
        Task task;
        const QString path = write(numbered(1).repeated(10'000));
        VERIFY_CONTAINS(argumentsOf(perfetto::loadRank(path, {}, {.memoryBudget = 100'000}, task)), "load.memory_mib");
    }

    void anyDamageIsSurvivedAlikeInAllChunkSizes()
    {
        const QByteArray whole = pyTorchSteps() + deflated(numbered(1)) + numbered(2);
        QVERIFY(rc::check([&] {
            QByteArray damaged = whole;
            for (int edit = 0; edit < 3; ++edit)
                damaged[*rc::gen::resize(100, rc::gen::inRange<qsizetype>(0, whole.size()))] =
                    *rc::gen::resize(100, rc::gen::arbitrary<char>());
            const QString path = write(damaged);
            Task task;
            const auto rank = perfetto::loadRank(path, {}, {}, task);
            RC_ASSERT(rank && rank->trace->sliceCount() >= 4);
            rank->trace->forEachSlice([&](SliceId slice) { RC_ASSERT(rank->trace->duration(slice) >= 0); });
            const LoadOptions small{.threads = 1, .chunkBytes = *rc::gen::inRange<std::size_t>(1, 200)};
            RC_ASSERT(argumentsOf(perfetto::loadRank(path, {}, small, task)) == argumentsOf(rank));
        }));
    }
};

static const Suite<PerfettoTest> perfettoSuite;

} // namespace oplens::test::pftrace

#include "perfettotest.moc"
