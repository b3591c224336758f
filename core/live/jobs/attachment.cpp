#include "core/live/jobs/attachment.h"

#include "core/base/system.h"
#include "core/live/connections/dumptofile.h"

#include <QFileInfo>

namespace oplens::live {
namespace {

/// `job` counts from 0. Only the first one's file was named by the user, so only that replaces another.
QString fileOfJob(const QString& path, std::size_t job)
{
    if (path.isEmpty() || job == 0)
        return path;
    const QString suffix = QFileInfo(path).suffix();
    for (std::size_t number = job + 1;; ++number) {
        QString file = path;
        if (!QFileInfo::exists(
                file.insert(path.size() - (suffix.isEmpty() ? 0 : suffix.size() + 1), QString("-%1").arg(number))))
            return file;
    }
}

} // namespace

Attachment::Attachment(const ProfilingConnectionFactory& connections, AttachOptions options, QString name,
                       bool isOneJob)
    : m_connections(connections)
    , m_name(std::move(name))
    , m_isOneJob(isOneJob)
    , m_options(std::move(options))
{
}

Status Attachment::addJob(std::vector<PeerPtr> peers, const QString& origin, std::unique_ptr<Dialogue> dialogue)
{
    const std::scoped_lock lock(m_mutex);
    const QString recording = fileOfJob(m_options.recording, m_recordedJobs++);
    OPLENS_LET(connection,
               m_connections.create({.peers = std::move(peers),
                                     .incomingCaptureFile = recording,
                                     .outgoingCaptureFile = fileOfJob(m_options.commandsFile, m_feeds.size()),
                                     .isWorthAFile = dialogue->streamType().isWorthAFile,
                                     .origin = origin,
                                     .largestBody = dialogue->streamType().largestBody}));
    // One thread each: the job needs the other cores.
    Feed& feed = m_feeds.emplace_back(
        m_connections, std::move(connection), std::move(dialogue),
        DecodeOptions{origin, m_options.historyEvents, {.threads = 1, .memoryBudget = availableMemory() / 2}});
    if (m_isDetached)
        feed.detach();
    if (!recording.isEmpty())
        m_recordedFiles << recording;
    return {};
}

void Attachment::addProblem(const Error& error)
{
    const std::scoped_lock lock(m_mutex);
    m_problems.push_back(error);
}

void Attachment::addRemark(const QString& remark)
{
    const std::scoped_lock lock(m_mutex);
    m_remark = remark;
}

Result<ProfilePtr> Attachment::snapshot(Task& /*task*/)
{
    std::unique_lock lock(m_mutex);
    std::vector<Feed*> feeds;
    feeds.reserve(m_feeds.size());
    for (Feed& feed : m_feeds)
        feeds.push_back(&feed);
    lock.unlock(); // A feed may be in the middle of a large window.

    std::vector<RankPtr> ranks;
    const bool numbersJobs = !m_isOneJob && feeds.size() > 1;
    for (int job = 0; Feed * feed : feeds)
        std::ranges::move(feed->snapshot(numbersJobs ? std::optional(job++) : std::nullopt), std::back_inserter(ranks));
    lock.lock();
    if (std::exchange(m_shownRanks, ranks) == ranks)
        return nullptr;
    Run run{liveLocation, m_name, Tr::tr("Live job"), {{{}, m_recordedFiles, {}}}, {}, {}};
    if (m_isOneJob)
        run.recordedSettings["parallel_strategy"] = "distribution";
    return Profile::of(std::move(run), std::move(ranks));
}

SourceStatus Attachment::status() const
{
    const std::scoped_lock lock(m_mutex);
    SourceStatus status{.text = {}, .problems = m_problems, .remarks = {m_remark}, .recordings = {}};
    int running = 0;
    bool hasEvents = false;
    for (const Feed& feed : m_feeds) {
        const Feed::State state = feed.state();
        running += state.hasEnded ? 0 : 1;
        hasEvents |= state.hasEvents && !state.hasEnded;
        status.bytes += state.bytes;
        status.hasData |= m_isOneJob ? state.hasEvents : state.bytes > 0;
        status.problems.insert(status.problems.end(), state.problems.begin(), state.problems.end());
        status.recordings << state.recording;
        if (!state.hasEnded || m_isOneJob)
            status.remarks << state.remark;
    }
    if (running == 0 && isListening() && !m_options.recording.isEmpty())
        status.recordings << fileOfJob(m_options.recording, m_recordedJobs);
    status.recordings.removeAll(QString());
    status.remarks.removeAll(QString());
    status.remarks.removeDuplicates();
    status.phase = hasEvents                    ? SourceStatus::Running
                 : running > 0 || isListening() ? SourceStatus::Waiting
                                                : SourceStatus::Ended;
    status.text = describe(status, running);
    return status;
}

QString Attachment::describe(const SourceStatus& status, int runningJobs) const
{
    if (m_isDetached)
        return status.phase == SourceStatus::Ended ? Tr::tr("Detached. The job keeps running.") : Tr::tr("Detaching…");
    if (!status.remarks.isEmpty())
        return status.remarks.join(' ');
    if (status.phase == SourceStatus::Running)
        return m_isOneJob ? Tr::tr("Attached to %1.").arg(m_name)
                          : Tr::tr("Attached to %n job(s).", nullptr, runningJobs);
    if (runningJobs > 0)
        return Tr::tr("Attached. Waiting for the first data.");
    if (isListening())
        return m_feeds.empty()
                 ? Tr::tr("Listening. Start the job now: Arm NN connects only once, as its runtime is created.")
                 : Tr::tr("The job has ended. Listening for the next.");
    return status.problems.empty() ? Tr::tr("The job has ended.")
                                   : Tr::tr("Oplens closed the connection. The job keeps running.");
}

void Attachment::setHistory(std::int64_t events)
{
    const std::scoped_lock lock(m_mutex);
    m_options.historyEvents = events;
    for (Feed& feed : m_feeds)
        feed.setHistory(events);
}

void Attachment::detach()
{
    const std::scoped_lock lock(m_mutex);
    m_isDetached = true;
    for (Feed& feed : m_feeds)
        feed.detach();
}

Status Attachment::record(const QString& path)
{
    if (!path.isEmpty())
        OPLENS_TRY(CaptureFile::open(path)); // There may be no job yet to find it out.
    const std::scoped_lock lock(m_mutex);
    m_options.recording = path;
    m_recordedJobs = 0;
    for (Feed& feed : m_feeds) {
        if (feed.state().hasEnded)
            continue;
        const QString file = fileOfJob(path, m_recordedJobs++);
        OPLENS_TRY(feed.record(file));
        if (!file.isEmpty() && !m_recordedFiles.contains(file))
            m_recordedFiles << file;
    }
    m_shownRanks.reset(); // The profile lists its files.
    return {};
}

QStringList Attachment::recordedFiles() const
{
    const std::scoped_lock lock(m_mutex);
    return m_recordedFiles;
}

bool Attachment::haveJobsEnded() const
{
    const std::scoped_lock lock(m_mutex);
    return !m_feeds.empty() && std::ranges::all_of(m_feeds, [](const Feed& feed) { return feed.state().hasEnded; });
}

} // namespace oplens::live
