#include "core/live/jobs/armnndialogue.h"
#include "core/live/jobs/attachment.h"
#include "core/live/recordings/replay.h"
#include "core/platform/linux/attach/peer.h"
#include "core/platform/linux/posix/socket.h"
#include "tests/support/agentstream.h"

namespace oplens::test {

using namespace std::chrono_literals;

class ConnectionsTest : public QObject {
    Q_OBJECT

    /// The job's end of a real socket, and the viewer's.
    struct Wire {
        Descriptor job;
        std::vector<live::PeerPtr> viewer;

        Wire()
        {
            auto [a, b] = posix::socketPair();
            job = std::move(a);
            viewer.push_back(std::make_shared<live::Peer>(live::Peer{std::move(b)}));
        }
        void send(const QByteArray& bytes) const { QVERIFY(posix::sendWhole(job, bytes.toStdString())); }
        QByteArray received() const
        {
            std::array<char, 256> buffer{};
            posix::waitForInput(job, 10s);
            return {buffer.data(), static_cast<qsizetype>(posix::receive(job, buffer).value_or(0))};
        }
    };

    const live::ProfilingConnectionFactory& factory() { return m_sandbox.services().connections; }

    /// The rows of an analyser on the source's newest snapshot.
    QString rowsNow(live::Source& source, const QString& analyser, const QString& columns)
    {
        Task task;
        if (const ProfilePtr profile = source.snapshot(task).value())
            m_newest = profile;
        const auto answer = m_sandbox.services().analysers.run(*m_newest, {analyser}, task);
        return answer ? rowsOf(*answer, columns) : QString(answer.error().message);
    }

    Sandbox m_sandbox;
    ProfilePtr m_newest;

private slots:
    void aSocketIsDumpedToEitherFileOrBoth()
    {
        for (const int files : {0, 1, 2, 3}) {
            const QString incoming = m_sandbox.path(QString("in%1").arg(files));
            const QString outgoing = m_sandbox.path(QString("out%1").arg(files));
            Wire wire;
            const auto connection = factory()
                                        .create({.peers = std::move(wire.viewer),
                                                 .incomingCaptureFile = files & 1 ? incoming : "",
                                                 .outgoingCaptureFile = files & 2 ? outgoing : "",
                                                 .largestBody = 99})
                                        .value();
            const QByteArray packet = agentPacket('T', 1, "body");
            wire.send(packet.first(9));
            QVERIFY(!connection->readPacket(0ms).value());
            wire.send(packet.sliced(9) + "cut");
            QCOMPARE(connection->readPacket(10s).value()->body, "body");
            QVERIFY(connection->writePackets(encodePacket(5)));
            QCOMPARE(wire.received(), ArmNnStream::words({5, 0}));
            // The files are whole while the connection is still open.
            QCOMPARE(readFile(incoming), files & 1 ? packet : "");
            QCOMPARE(readFile(outgoing), files & 2 ? ArmNnStream::words({5, 0}) : "");
            wire.job = Descriptor();
            QVERIFY(!connection->readPacket(10s).value() && connection->isAtEnd());
            QCOMPARE(connection->cutAt(), packet.size());
        }
    }

    void aFileOnlyConnectionDumpsOrCallsItsHandlers()
    {
        const QString path = m_sandbox.write("dump", "an older file");
        const auto dump = factory().create({.fileOnly = true, .outgoingCaptureFile = path}).value();
        QCOMPARE(readFile(path), "an older file");
        QVERIFY(dump->writePackets(encodePacket(1, "a") + encodePacket(2, "bc")));

        std::string seen;
        const auto note = [&seen](const Packet& packet) {
            seen += packet.body;
            return Status();
        };
        const auto local =
            factory()
                .create({.fileOnly = true, .sourceFile = path, .localPacketHandlers = {note, note}, .largestBody = 9})
                .value();
        while (!local->isAtEnd())
            QVERIFY(local->readPacket(0ms));
        QCOMPARE(seen, "aabcbc");
    }

    void senselessOptionsAreRefused()
    {
        VERIFY_CONTAINS(
            factory()
                .create({.fileOnly = true, .outgoingCaptureFile = m_sandbox.path("x"), .fileFormat = "json"})
                .error()
                .message,
            "binary");
        QVERIFY(!QFileInfo::exists(m_sandbox.path("x")));
        QCOMPARE(factory().create({}).error().code, ErrorCode::WrongCall);
        QCOMPARE(factory().create({.fileOnly = true}).error().code, ErrorCode::WrongCall);
        QCOMPARE(factory().create({.fileOnly = true, .outgoingCaptureFile = m_sandbox.path("no/x")}).error().code,
                 ErrorCode::CannotWrite);
    }

    void theHandshakeWaitsForMetadataAndSelectsCounters()
    {
        const ArmNnStream stream;
        Wire wire;
        live::Attachment attachment(factory(), {}, "jobs", false);
        QVERIFY(attachment.addJob(std::move(wire.viewer), "job",
                                  live::makeArmNnDialogue({25ms, {"LOAD"}, live::ArmNnOptions::Timeline::On})));
        QVERIFY(!posix::waitForInput(wire.job, 50ms));
        wire.send(stream.packets[0]);
        QCOMPARE(wire.received(), ArmNnStream::words({0x00010000, 0, 0x00060000, 0}));
        wire.send(stream.packets[1]);
        QCOMPARE(wire.received(), ArmNnStream::words({0x00040000, 8, 25'000, 8 << 16 | 7}));
    }

    void aDamagedPacketEndsOnlyItsOwnConnection()
    {
        const ArmNnStream stream = tenInferences();
        std::array<Wire, 2> wires;
        live::Attachment attachment(factory(), {}, "jobs", false);
        for (Wire& wire : wires) {
            QVERIFY(attachment.addJob(std::move(wire.viewer), "job", live::makeArmNnDialogue({})));
            wire.send(stream.packets.first(9).join());
        }
        wires[0].send(ArmNnStream::words({0x04010000, 70'000}));
        QTRY_COMPARE(attachment.status().problems.size(), 1);
        VERIFY_CONTAINS(attachment.status().problems[0].message,
                        QString("byte %1: the packet is oversized").arg(stream.packets.first(9).join().size()));
        wires[1].send(stream.packets.sliced(9).join());
        QTRY_COMPARE(rowsNow(attachment, "summary", "rank,steps"), "0 1 | 1 10");
        QCOMPARE(attachment.status().phase, live::SourceStatus::Running);
    }

    void aRecordingThatBeginsMidwayIsWhole()
    {
        const ArmNnStream stream = tenInferences();
        const qsizetype withinStepFour = 5 + 3 * 4 + 1;
        const QString path = m_sandbox.path("later.bin");
        Wire wire;
        live::Attachment attachment(factory(), {}, "jobs", false);
        QVERIFY(attachment.addJob(std::move(wire.viewer), "job", live::makeArmNnDialogue({})));
        wire.send(stream.packets.first(withinStepFour).join());
        QTRY_COMPARE(attachment.status().bytes, stream.packets.first(withinStepFour).join().size());
        QVERIFY(attachment.record(path));
        QTRY_COMPARE(attachment.status().recordings, QStringList(path));
        wire.send(stream.packets.sliced(withinStepFour).join());
        wire.job = Descriptor();
        QTRY_COMPARE(attachment.status().phase, live::SourceStatus::Ended);
        QCOMPARE(m_sandbox.rows(path, "operators", "name,count"), "out 7 | relu 7 | conv 7 | in 7");
        QCOMPARE(m_sandbox.warnings(path), "");
    }

    void aFullDiskStopsOnlyTheRecording()
    {
        Wire wire;
        live::Attachment attachment(factory(), {.recording = "/dev/full"}, "jobs", false);
        QVERIFY(attachment.addJob(std::move(wire.viewer), "job", live::makeArmNnDialogue({})));
        wire.send(tenInferences().bytes());
        QTRY_COMPARE(rowsNow(attachment, "summary", "steps"), "10");
        VERIFY_CONTAINS(attachment.status().problems.at(0).message, "the recording stopped");
        QVERIFY(attachment.status().recordings.isEmpty());
    }

    void aPartOfARecordingOpensByItself()
    {
        Task task;
        const QString part = m_sandbox.path("part");
        const QString armNn = m_sandbox.write("whole.bin", tenInferences().bytes());
        QVERIFY(live::saveRecordingPart(factory(), armNn, {4'000'000, 6'001'050}, part, task));
        QCOMPARE(m_sandbox.rows(part, "step_trace", "start_ns,forward_ns"),
                 "4000000 1000 | 5000000 1000 | 6000000 1000");
        QCOMPARE(m_sandbox.warnings(part), "");

        const QString torch = m_sandbox.write("whole.oplens", (QByteArrayList{agentHello(7)} + agentWindow(7, 0, 1)
                                                               + agentWindow(7, 0, 3) + agentWindow(7, 0, 5))
                                                                  .join());
        QVERIFY(live::saveRecordingPart(factory(), torch, {3'000'000, 4'000'000}, part, task));
        QCOMPARE(m_sandbox.rows(part, "step_trace", "step"), "3 | 4");
        QCOMPARE(live::saveRecordingPart(factory(), torch, {0, 5}, part, task).error().code, ErrorCode::MissingData);
        QCOMPARE(m_sandbox.rows(part, "step_trace", "step"), "3 | 4");
        QCOMPARE(QDir(m_sandbox.path()).entryList({"part*"}), QStringList("part"));
    }

    void aReplaySeeksBothWaysAndPlays()
    {
        Task task;
        const auto replay =
            live::Replay::open(factory(), m_sandbox.write("whole.bin", tenInferences().bytes()), 1000, task).value();
        replay->setPlaying(false);
        for (const int steps : {7, 2, 10, 4}) {
            replay->seek(steps * 1'000'000 - 500'000);
            QCOMPARE(rowsNow(*replay, "summary", "steps"), QString::number(steps));
            QVERIFY(!replay->snapshot(task).value());
        }
        replay->setSpeed(0.1);
        replay->setPlaying(true);
        QTRY_COMPARE(replay->status().phase, live::SourceStatus::Ended);
        QCOMPARE(rowsNow(*replay, "summary", "steps"), "10");
    }
};

static const Suite<ConnectionsTest> connectionsSuite;

} // namespace oplens::test

#include "connectionstest.moc"
