#include "core/import/formats/armnn/decoder.h"
#include "tests/support/armnnstream.h"
#include "tests/support/testing.h"

#include <rapidcheck.h>

namespace oplens::test {

class ArmNnTest : public QObject {
    Q_OBJECT

    QString fileOf(const QByteArray& bytes) const { return m_sandbox.write("job.bin", bytes); }
    QString layersOf(const QString& path, const Scope& scope = {})
    {
        return m_sandbox.rows(path, "operators", "name,count,total_ns", {.sort = Sort{"mean_ns", true}}, scope);
    }
    QString warningOf(const QString& path) { return m_sandbox.ask(path, "summary")->warnings.all().at(0).message(); }

    /// Feeds a decoder with pieces of this size.
    static Rank decoded(const QByteArray& bytes, qsizetype piece, std::int64_t history = DecodeOptions::everything)
    {
        Task task;
        PacketFramer framer("job", 4096);
        const auto decoder = armnn::makeDecoder({"job", history});
        for (qsizetype at = 0; at < bytes.size(); at += piece) {
            framer.append(bytes.mid(at, piece).toStdString());
            while (const auto packet = framer.next().value())
                decoder->add(*packet, task).value();
        }
        return decoder->snapshot(true).at(0);
    }

    Sandbox m_sandbox;

private slots:
    void layersAreOperatorsAndInferencesAreSteps()
    {
        const QString path = fileOf(tenInferences().bytes());
        QCOMPARE(m_sandbox.rows(path, "summary", "format,framework,device,slices,steps"), "armnn Arm NN CPU 50 10");
        QCOMPARE(layersOf(path), "in 10 1000 | conv 10 2000 | relu 10 3000 | out 10 4000");
        QCOMPARE(m_sandbox.rows(path, "step_trace", "step,start_ns,duration_ns,forward_ns,other_ns,network", {},
                                ofSteps(3, 3)),
                 "3 3000000 1050 1000 50 Network 1");
        QCOMPARE(m_sandbox.warnings(path), "");
    }

    void countersAreScaledAndOnlyIncreasesAreSummed()
    {
        const QString path = fileOf(tenInferences().bytes());
        QCOMPARE(m_sandbox.rows(path, "counters", "name,unit,samples,min,max,last,total"),
                 "Inferences run inferences 10 1 1 1 10 | Load [0] - 0 - - - - | Load [1] - 10 0.5 5 5 -");
        QCOMPARE(m_sandbox.rows(path, "counters", "time_ns,value",
                                {.table = "samples", .within = {*Filter::parse("name~load")}}, ofSteps(2, 4)),
                 "2001055 1 | 3001055 1.5");
    }

    void overlappingInferencesKeepTheirOwnLayers()
    {
        ArmNnStream stream(/*threadBytes*/ 8);
        const auto large = stream.load({"a", "b", "c", "d"});
        const auto small = stream.load({"x", "y"});
        stream.infer(small, 1200, quint64(1) << 40);
        stream.infer(large, 1000, 7);
        const QString path = fileOf(stream.bytes());
        QCOMPARE(m_sandbox.rows(path, "step_trace", "step,network,duration_ns,forward_ns"),
                 "1 Network 1 1050 1000 | 2 Network 2 330 300");
        QCOMPARE(layersOf(path, ofSteps(2, 2)), "x 1 100 | y 1 200");
        QCOMPARE(layersOf(path, ofSteps(1, 1)), "a 1 100 | b 1 200 | c 1 300 | d 1 400");
        QCOMPARE(m_sandbox.warnings(path), "");
    }

    void aNetworkThatLoadsLaterIsNoLoss()
    {
        ArmNnStream stream = tenInferences();
        stream.infer(stream.load({"x", "y"}), 20'000'000);
        QCOMPARE(m_sandbox.warnings(fileOf(stream.bytes())), "");
    }

    void anyLostPacketOfAnInferenceIsNoticed()
    {
        constexpr qsizetype firstOfStepFour = 5 + 3 * 4;
        for (qsizetype lost = firstOfStepFour; lost < firstOfStepFour + 3; ++lost) {
            ArmNnStream stream = tenInferences();
            stream.packets.removeAt(lost);
            const QString path = fileOf(stream.bytes());
            const bool isInference = lost == firstOfStepFour + 2;
            QCOMPARE(m_sandbox.warnings(path), isInference ? "lost_packets×1" : "lost_packets×1 unknown_layer×1");
            QCOMPARE(m_sandbox.rows(path, "summary", "steps"), isInference ? "9" : "10");
            VERIFY_CONTAINS(warningOf(path),
                            QString("byte %1").arg(stream.packets.first(lost + (isInference ? 1 : 0)).join().size()));
        }
    }

    void aFaultyReplayIsRepaired_data()
    {
        QTest::addColumn<bool>("sawLoad");
        QTest::addColumn<int>("replayedLayers");
        QTest::addColumn<QString>("layers");
        QTest::addColumn<QString>("warnings");
        const QString right = "in 1 100 | a 1 200 | b 1 300 | c 1 400 | out 1 500";
        QTest::newRow("after the load") << true << 2 << right << "replayed_structure×1";
        QTest::newRow("alone") << false << 3 << right << "replayed_structure×1";
        QTest::newRow("cut short") << false << 2 << QString(right).replace("c 1", "(unknown layer) 1")
                                   << "guessed_structure×1 unknown_layer×1";
    }

    void aFaultyReplayIsRepaired()
    {
        QFETCH(bool, sawLoad);
        QFETCH(int, replayedLayers);
        ArmNnStream stream;
        const auto network = stream.load({"in", "a", "b", "c", "out"});
        if (!sawLoad)
            stream.packets.resize(2);
        stream.replay(network, static_cast<std::size_t>(replayedLayers));
        stream.infer(network, 5000);
        const QString path = fileOf(stream.bytes());
        QTEST(layersOf(path), "layers");
        QTEST(m_sandbox.warnings(path), "warnings");
    }

    void aCaptureCutAtAnyByteOpensUpToItsLastWholePacket()
    {
        const ArmNnStream stream = tenInferences();
        const QByteArray bytes = stream.bytes();
        QVERIFY(rc::check([&] {
            const auto cut = *rc::gen::inRange<qsizetype>(stream.packets[0].size(), bytes.size() + 1);
            qsizetype whole = 0;
            for (qsizetype size = 0; whole < stream.packets.size() && (size += stream.packets[whole].size()) <= cut;)
                ++whole;
            const QString path = fileOf(bytes.first(cut));
            RC_ASSERT(m_sandbox.rows(path, "summary", "steps").toInt() == std::max<qsizetype>(whole - 4, 0) / 4);
            RC_ASSERT(m_sandbox.warnings(path)
                      == (stream.packets.first(whole).join().size() == cut ? "" : "truncated_file×1"));
        }));
        VERIFY_CONTAINS(m_sandbox.warnings(fileOf(bytes.first(20))), "ends within its first packet");
    }

    void theSizeOfPiecesMakesNoDifference()
    {
        const QByteArray bytes = tenInferences().bytes();
        QVERIFY(rc::check([&] {
            const Rank rank = decoded(bytes, *rc::gen::inRange<qsizetype>(1, 5000));
            RC_ASSERT(rank.trace->sliceCount() == 50 && rank.trace->span()->end == 10'001'050
                      && rank.warnings.all().empty());
        }));
    }

    void aDamagedPacketEndsTheDecodingWithItsPlaceAndCause_data()
    {
        QTest::addColumn<QByteArray>("packet");
        QTest::addColumn<QString>("cause");
        const auto words = &ArmNnStream::words;
        QTest::newRow("oversized") << words({0x04010000, 4097}) << "oversized";
        QTest::newRow("message") << words({0x04010000, 8, 3, 0}) << "ends within a timeline message";
        QTest::newRow("sample") << words({0x0C000000, 12, 1, 0, 0}) << "ends within a counter's sample";
        QTest::newRow("directory") << words({0x00020000, 24, 0, 0, 0, 0, 1 << 16, 999}) << "leads out of its packet";
        QTest::newRow("other release") << ArmNnStream(4, "@ttp").packets[2] << "not supported";
    }

    void aDamagedPacketEndsTheDecodingWithItsPlaceAndCause()
    {
        QFETCH(QByteArray, packet);
        QFETCH(QString, cause);
        ArmNnStream stream = tenInferences();
        stream.packets.insert(5 + 2 * 4, packet);
        const QString path = fileOf(stream.bytes());
        QCOMPARE(m_sandbox.rows(path, "summary", "steps"), "2");
        VERIFY_CONTAINS(warningOf(path),
                        QString("job.bin, byte %1: ").arg(stream.packets.first(5 + 2 * 4).join().size()));
        VERIFY_CONTAINS(warningOf(path), cause);
        QCOMPARE(m_sandbox.open(fileOf(stream.packets[0] + packet)).error().code, ErrorCode::BadInput);
    }

    void whatIsUnknownIsSkipped()
    {
        ArmNnStream stream = tenInferences();
        stream.packets.insert(6, ArmNnStream::words({0x7c000000, 4, 9}) + ArmNnStream::words({0x04010000, 8, 77, 0}));
        QByteArray& numbered = stream.packets[8]; // With a stream id and a sequence number.
        numbered[0] = 3;
        numbered[7] = 1;
        numbered.insert(8, "seq#");
        const QString path = fileOf(stream.bytes());
        QCOMPARE(m_sandbox.rows(path, "summary", "slices"), "50");
        QCOMPARE(m_sandbox.warnings(path), "skipped_event×1");
    }

    void randomDamageNeverCrashes()
    {
        const QByteArray whole = tenInferences().bytes();
        QVERIFY(rc::check([&](const std::vector<std::pair<std::uint16_t, char>>& changes) {
            QByteArray bytes = whole;
            for (const auto& [place, value] : changes)
                bytes[12 + place % (bytes.size() - 12)] = value;
            const auto answer = m_sandbox.ask(fileOf(bytes), "slice_totals");
            RC_ASSERT(answer || !answer.error().message.isEmpty());
        }));
    }

    void historyDropsWholeInferencesAndGoesOnCounting()
    {
        ArmNnStream stream;
        const auto network = stream.load({"in", "conv", "relu", "out"});
        for (quint64 step = 1; step <= 3000; ++step)
            stream.infer(network, step * 10'000);
        const Rank rank = decoded(stream.bytes(), 4096, 1000);
        QVERIFY(rank.trace->sliceCount() > 900 && rank.trace->sliceCount() < 1100);
        QCOMPARE(rank.droppedSteps * 5 + rank.trace->sliceCount(), 15'000);
        QCOMPARE(rank.trace->span()->begin, (rank.droppedSteps + 1) * 10'000);
        QVERIFY(rank.warnings.all().empty());
    }

    void theIncomingFileIsExplained()
    {
        VERIFY_CONTAINS(m_sandbox.warnings(fileOf(ArmNnStream::words({0x00010000, 0, 0, 0}))),
                        "Open the outgoing capture file");
    }
};

static const Suite<ArmNnTest> armNnSuite;

} // namespace oplens::test

#include "armnntest.moc"
