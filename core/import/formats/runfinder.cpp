#include "core/import/formats/runfinder.h"

#include "core/import/formats/limits.h"
#include "core/import/formats/missingranks.h"
#include "core/import/graphs/capturefiles.h"
#include "core/import/graphs/replayjoin.h"

#include <QCollator>
#include <QDir>
#include <QRegularExpression>

namespace oplens {
namespace {

/// Joins runs that are one job with a folder for each rank, such as `rank_0/profiler` and `rank_1/profiler`.
std::optional<Run> asOneJob(const QString& folder, const std::vector<Run>& runs)
{
    static const QRegularExpression rankFolder(R"(/(rank|device|worker|node)[-_]?\d+/.*$)",
                                               QRegularExpression::CaseInsensitiveOption);
    Run job{folder, QFileInfo(folder).fileName(), runs[0].description, {}, {{"parallel_strategy", "distribution"}}, {}};
    QSet<QString> parents;
    for (const Run& run : runs) {
        const QString place = run.location.mid(folder.size()) + '/';
        if (!place.contains(rankFolder) || run.description != job.description)
            return std::nullopt;
        parents << QString(place).remove(rankFolder);
        job.ranks.insert(job.ranks.end(), run.ranks.begin(), run.ranks.end());
        job.worldSize = std::max(job.worldSize, run.worldSize);
    }
    std::ranges::sort(job.ranks, {}, &RankSource::id);
    const bool areDistinct =
        job.ranks[0].id && std::ranges::adjacent_find(job.ranks, {}, &RankSource::id) == job.ranks.end();
    return areDistinct && parents.size() == 1 ? std::optional(job) : std::nullopt;
}

/// Whatever its format, a rank's graph launches get the operators of their capture.
void addReplays(RankSource& source)
{
    source.load = [load = std::move(source.load), id = source.id](const QStringList& files, const LoadOptions& options,
                                                                  Task& task) -> Result<Rank> {
        OPLENS_LET(rank, load(files, options, task));
        rank.recordedId = id ? id : rank.recordedId;
        OPLENS_TRY(graphs::joinReplays(rank, files.value(0), options, task));
        return std::move(rank);
    };
}

} // namespace

Result<std::vector<Run>> RunFinder::find(const QString& path, Task& task) const
{
    OPLENS_LET(runs, findAt(path, task));
    for (Run& run : runs) {
        OPLENS_TRY(checkRankCount(run.location, std::ssize(run.ranks)));
        // Who names one rank's file has chosen that rank.
        if (run.ranks.size() > 1 || (runs.size() == 1 && QFileInfo(path).isDir()))
            warnOfMissingRanks(run);
        for (RankSource& rank : run.ranks) {
            for (const QString& file : rank.files)
                rank.storedBytes += QFileInfo(file).size();
            addReplays(rank);
        }
    }
    return std::move(runs);
}

Result<std::vector<Run>> RunFinder::findAt(const QString& path, Task& task) const
{
    const QFileInfo place(path);
    if (place.isDir())
        return findBelow(place.canonicalFilePath(), task);
    if (place.exists())
        return findInFile(place.isFile() ? place.canonicalFilePath() : path).map([](Run run) {
            return std::vector{std::move(run)};
        });

    return fail(ErrorCode::BadInput, Tr::tr("%1: there is no such file or folder.").arg(path));
}

Result<Run> RunFinder::findInFile(const QString& path) const
{
    QString reason;
    for (const auto& format : m_formats) {
        auto run = format->findInFile(path);
        if (run || run.error().code != ErrorCode::MissingData)
            return run;
        reason = reason.isEmpty() ? run.error().message : reason;
    }
    return fail(ErrorCode::BadInput, reason + ' ' + whatIsRead());
}

Result<std::vector<Run>> RunFinder::findBelow(const QString& folder, Task& task) const
{
    Format::Found found;
    QSet<QString> visited;
    OPLENS_TRY(search(folder, 0, visited, found, task));
    std::vector<Run>& runs = found.runs;
    if (runs.empty() && !found.unreadable.empty())
        return fail(ErrorCode::BadInput, found.unreadable[0].message);
    if (runs.empty())
        return fail(ErrorCode::BadInput,
                    Tr::tr("%1: no profile was found in this folder or below it. %2").arg(folder, whatIsRead()));

    if (const auto job = runs.size() > 1 ? asOneJob(folder, runs) : std::nullopt)
        runs = {*job};
    if (runs.size() == 1) {
        for (const Error& error : found.unreadable) // It may have been one of the ranks.
            runs[0].warnings.add(WarningKind::UnreadableFile, error.message);
    }
    QCollator order(QLocale::English);
    order.setNumericMode(true);
    std::ranges::stable_sort(runs, order, &Run::location);
    return std::move(runs);
}

Status RunFinder::search(const QString& folder, int depth, QSet<QString>& visited, Format::Found& found,
                         Task& task) const
{
    constexpr int deepest = 5; // Enough for a log folder, and an end to a search of someone's whole home.
    OPLENS_TRY(task.check());
    const QDir directory(folder);
    if (depth > deepest || visited.contains(directory.canonicalPath()))
        return {};
    visited << directory.canonicalPath();
    if (!directory.isReadable()) {
        found.unreadable.push_back(
            {ErrorCode::BadInput, Tr::tr("%1: the folder cannot be read: permission denied.").arg(folder)});
        return {};
    }

    const std::size_t runsBefore = found.runs.size();
    QStringList files;
    for (const QString& name : directory.entryList(QDir::Files, QDir::Name))
        files << directory.filePath(name);
    for (const auto& format : m_formats) {
        OPLENS_LET(here, format->findInFolder(folder, files, task));
        std::ranges::move(here.runs, std::back_inserter(found.runs));
        std::ranges::move(here.unreadable, std::back_inserter(found.unreadable));
        if (here.ownsFolder)
            return {};
        for (const QString& owned : here.ownedFolders)
            visited << QDir(owned).canonicalPath();
    }
    if (found.runs.size() > runsBefore) // They are part of those runs.
        visited << QDir(directory.filePath(graphs::captureFolderName)).canonicalPath();
    for (const QString& name : directory.entryList(QDir::Dirs | QDir::NoDotAndDotDot, QDir::Name))
        OPLENS_TRY(search(directory.filePath(name), depth + 1, visited, found, task));
    return {};
}

QString RunFinder::whatIsRead() const
{
    QStringList descriptions;
    for (const auto& format : m_formats)
        descriptions << format->description();
    descriptions.removeAll(QString());
    return Tr::tr("Oplens reads %1.").arg(descriptions.join(Tr::tr(", and ")));
}

} // namespace oplens
