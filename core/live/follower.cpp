#include "core/live/follower.h"

#include <QDirIterator>
#include <QElapsedTimer>

namespace oplens::live {
namespace {

bool isCutShort(const Warning& warning)
{
    return warning.kind == WarningKind::TruncatedFile || warning.kind == WarningKind::DamagedCompression;
}

/// A table that is cut within a line would give a wrong number, and no error.
bool endsWithinLine(const QString& path)
{
    QFile file(path);
    return path.endsWith(".csv", Qt::CaseInsensitive) && file.open(QIODevice::ReadOnly)
        && (file.size() == 0 || (file.seek(file.size() - 1) && file.read(1) != "\n"));
}

} // namespace

Follower::Follower(const Opener& opener, Settings settings, const QString& path)
    : m_opener(opener)
    , m_settings(std::move(settings))
    , m_path(QFileInfo(path).exists() ? QFileInfo(path).canonicalFilePath() : QFileInfo(path).absoluteFilePath())
    , m_historyEvents(m_settings.integer("live.history_events"))
{
    publishStatus({});
}

Result<ProfilePtr> Follower::snapshot(Task& task)
{
    const std::scoped_lock lock(m_readingMutex);
    if (m_shownRanks && (m_isDetached || !m_nextLook.hasExpired()))
        return nullptr;
    QElapsedTimer timer;
    timer.start();
    const Stamps stamps = look();
    Run run{m_path, QFileInfo(m_path).fileName(), {}, {}, {}, {}};
    if (auto found = m_lastLook == stamps ? fail(Error()) : newestRun(stamps, task)) {
        std::map<int, Followed> ranks;
        for (const RankSource& source : found->ranks)
            update(ranks[source.id.value_or(0)] = m_ranks[source.id.value_or(0)], source, stamps, task);
        OPLENS_TRY(task.check());
        m_ranks = std::move(ranks);
        m_shownRun = found->location;
        run.description = found->description;
        run.recordedSettings = found->recordedSettings;
        run.ranks = {{{}, stamps.keys(), {}}};
    }
    OPLENS_TRY(task.check());
    m_lastLook = stamps;
    m_nextLook.setRemainingTime(3 * timer.elapsed()); // The job keeps most of the machine.
    publishStatus(stamps);

    std::vector<RankPtr> ranks;
    for (const auto& [id, followed] : m_ranks) {
        if (followed.rank)
            ranks.push_back(followed.rank);
    }
    return std::exchange(m_shownRanks, ranks) == ranks ? nullptr : Profile::of(std::move(run), std::move(ranks));
}

Follower::Stamps Follower::look() const
{
    constexpr qsizetype mostFiles = 100'000;
    Stamps stamps;
    const auto stamp = [&stamps](const QFileInfo& file) {
        stamps[file.filePath()] = {file.size(), file.lastModified()};
    };
    if (const QFileInfo file(m_path); file.isFile())
        stamp(file);
    for (QDirIterator files(m_path, QDir::Files, QDirIterator::Subdirectories);
         files.hasNext() && stamps.size() < mostFiles;)
        stamp(files.nextFileInfo());
    return stamps;
}

Result<Run> Follower::newestRun(const Stamps& stamps, Task& task) const
{
    OPLENS_LET(runs, m_opener.find(m_path, m_settings, task));
    return std::ranges::max(runs, {}, [&stamps](const Run& run) {
        QDateTime newest;
        for (const RankSource& rank : run.ranks) {
            for (const QString& file : rank.files)
                newest = std::max(newest, stamps[file].second);
        }
        return newest;
    });
}

void Follower::update(Followed& followed, const RankSource& source, const Stamps& stamps, Task& task) const
{
    Stamps own;
    for (const QString& file : source.files)
        own[file] = stamps[file];
    if (std::exchange(followed.stamps, own) == own)
        return;

    QStringList files = source.files;
    files.removeIf([&](const QString& file) { return followed.outgrown.contains(file); });
    auto rank = readWholeFiles(source, files, followed, task);
    followed.problem = rank || !followed.unfinished.isEmpty() ? std::nullopt : std::optional(rank.error());
    if (!rank)
        return;
    // Each trace file of a rank is a profiling cycle, and their names sort by time.
    if (const std::int64_t slices = rank->trace->sliceCount();
        rank->format == "trace-event" && slices > m_historyEvents)
        followed.outgrown +=
            files.first(files.size() - std::max<std::int64_t>(files.size() * m_historyEvents / slices, 1));
    rank->recordedId = source.id ? source.id : rank->recordedId;
    followed.shown = files;
    followed.rank = std::make_shared<const Rank>(std::move(*rank));
}

/// Takes a half-written file out of `files`. It fails instead if that file was whole before, so that nothing vanishes.
Result<Rank> Follower::readWholeFiles(const RankSource& source, QStringList& files, Followed& followed,
                                      Task& task) const
{
    const auto read = [&] { return source.load(files, Opener::loadOptions(m_settings), task); };
    const auto table = std::ranges::find_if(files, endsWithinLine);
    followed.unfinished = table == files.end() ? QString() : *table;
    if (followed.unfinished.isEmpty() && !files.isEmpty()) {
        auto rank = read();
        if (rank && files == QStringList(m_path)) { // A trace that is followed by itself shows each whole event.
            rank->warnings.removeIf(isCutShort);
            return rank;
        }
        if (rank ? std::ranges::none_of(rank->warnings.all(), isCutShort) : rank.error().code == ErrorCode::TooLarge)
            return rank;
        followed.unfinished =
            std::ranges::max(files, {}, [&](const QString& file) { return followed.stamps[file].second; });
    }
    files.removeOne(followed.unfinished);
    if (files.isEmpty() || (followed.shown.contains(followed.unfinished) && followed.rank->format != "trace-event"))
        return fail(ErrorCode::MissingData, Tr::tr("%1 is half written.").arg(followed.unfinished));
    return read();
}

void Follower::publishStatus(const Stamps& stamps)
{
    SourceStatus status;
    QStringList unfinished;
    for (const auto& [id, followed] : m_ranks) {
        status.phase = followed.rank ? SourceStatus::Running : status.phase;
        if (!followed.unfinished.isEmpty())
            unfinished << QFileInfo(followed.unfinished).fileName();
        if (followed.problem)
            status.problems.push_back(*followed.problem);
    }
    for (const auto& [size, changed] : stamps)
        status.bytes += size;
    if (!unfinished.isEmpty())
        status.text = Tr::tr("Waiting for the end of %1.").arg(unfinished.first());
    else if (status.phase != SourceStatus::Running)
        status.text = Tr::tr("Waiting for a profile to appear at %1.").arg(m_path);
    else if (stamps.isEmpty())
        status.text = Tr::tr("%1 is gone. Its data stays on screen until a new profile appears there.").arg(m_path);
    else
        status.text = Tr::tr("Following %1.").arg(m_shownRun);
    const std::scoped_lock lock(m_statusMutex);
    m_status = std::move(status);
}

SourceStatus Follower::status() const
{
    const std::scoped_lock lock(m_statusMutex);
    if (m_isDetached)
        return {SourceStatus::Ended, Tr::tr("No longer following %1.").arg(m_path), m_status.bytes, {}, {}, {}};
    return m_status;
}

} // namespace oplens::live
