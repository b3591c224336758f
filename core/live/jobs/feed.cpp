#include "core/live/jobs/feed.h"

#include <QDeadlineTimer>

namespace oplens::live {

using namespace std::chrono_literals;

Feed::Feed(const ProfilingConnectionFactory& connections, std::unique_ptr<ProfilingConnection> connection,
           std::unique_ptr<Dialogue> dialogue, const DecodeOptions& options)
    : m_connections(connections)
    , m_historyEvents(options.historyEvents)
    , m_connection(std::move(connection))
    , m_dialogue(std::move(dialogue))
    , m_decoder(m_dialogue->streamType().makeDecoder(options))
{
    publishState({});
    m_thread = std::jthread(&Feed::run, this);
}

Feed::~Feed()
{
    m_task.cancel();
}

Feed::State Feed::state() const
{
    const std::scoped_lock lock(m_stateMutex);
    return m_state;
}

std::vector<RankPtr> Feed::snapshot(std::optional<int> rankId)
{
    const std::scoped_lock lock(m_decoderMutex);
    if (std::exchange(m_hasNews, false)) {
        std::vector<Rank> ranks = m_decoder->snapshot(m_isDecoderDone);
        for (Rank& rank : ranks) {
            rank.recordedId = rankId ? rankId : rank.recordedId;
            rank.warnings.add(m_warnings);
        }
        m_lastSnapshot = sharedRanks(std::move(ranks));
    }
    return m_lastSnapshot;
}

Status Feed::record(const QString& path)
{
    std::unique_ptr<ProfilingConnection> recorder;
    if (!path.isEmpty()) {
        OPLENS_LET(created, m_connections.create({.fileOnly = true, .outgoingCaptureFile = path}));
        recorder = std::move(created);
    }
    const std::scoped_lock lock(m_stateMutex);
    if (!m_state.hasEnded)
        m_nextRecorder = std::move(recorder);
    return {};
}

void Feed::run()
{
    Status outcome;
    try {
        outcome = pump();
    } catch (const std::bad_alloc&) {
        outcome =
            fail(ErrorCode::TooLarge, Tr::tr("The system ran out of memory. Lower the setting live.history_events."));
    }
    {
        const std::scoped_lock lock(m_decoderMutex);
        m_hasNews = m_isDecoderDone = true;
        if (!outcome && outcome.error().code == ErrorCode::BadInput)
            m_warnings.add(WarningKind::DamagedPacket, outcome.error().message);
    }
    publishState(outcome);
    m_connection.reset(); // Lets go of the job.
    m_recorder.reset();
    const std::scoped_lock lock(m_stateMutex);
    m_nextRecorder.reset();
    m_state.recording.clear();
    m_state.remark = m_dialogue->lastRemark();
    m_state.hasEnded = true;
}

Status Feed::pump()
{
    constexpr auto longestGoodbye = 5s;
    QDeadlineTimer goodbye(QDeadlineTimer::Forever);
    while (!m_task.isCancelled() && !m_connection->isAtEnd() && !m_dialogue->isOver() && !goodbye.hasExpired()) {
        if (m_isLeaving && goodbye.isForever()) {
            goodbye.setRemainingTime(longestGoodbye);
            OPLENS_TRY(m_dialogue->sayGoodbye(*m_connection));
        }
        switchRecorder();
        OPLENS_TRY(m_dialogue->proceed(*m_connection));
        OPLENS_LET(packet, m_connection->readPacket(20ms));
        if (packet)
            OPLENS_TRY(take(*packet));
        publishState({});
    }
    return {};
}

Status Feed::take(const Packet& packet)
{
    std::unique_lock lock(m_decoderMutex);
    m_decoder->setHistory(m_historyEvents);
    OPLENS_LET(role, m_decoder->add(packet, m_task));
    m_hasNews |= role.kind == PacketRole::Timed || role.kind == PacketRole::Description;
    lock.unlock();

    m_bytes += std::ssize(packet.bytes);
    m_hasEvents |= role.kind == PacketRole::Timed;
    m_backlog.add(packet, role);
    if (m_recorder)
        OPLENS_TRY(m_recorder->writePackets(packet.bytes));
    return m_dialogue->answer(packet, *m_connection);
}

void Feed::switchRecorder()
{
    std::unique_lock lock(m_stateMutex);
    auto next = std::exchange(m_nextRecorder, std::nullopt);
    lock.unlock();
    if (!next)
        return;
    m_connection->stopDumping();
    m_recorder = std::move(*next);
    if (m_recorder)
        static_cast<void>(m_recorder->writePackets(m_backlog.all())); // Its dumpState() tells of a failure.
}

void Feed::publishState(const Status& outcome)
{
    State state{false, m_hasEvents, m_bytes, m_dialogue->remark(), {}, {}};
    for (const ProfilingConnection* connection : {m_connection.get(), m_recorder.get()}) {
        const DumpState dump = connection ? connection->dumpState() : DumpState();
        state.recording += dump.path;
        if (dump.failure)
            state.problems.push_back(*dump.failure);
    }
    if (!outcome && outcome.error().code != ErrorCode::Cancelled)
        state.problems.push_back(outcome.error());
    const std::scoped_lock lock(m_stateMutex);
    m_state = std::move(state);
}

} // namespace oplens::live
