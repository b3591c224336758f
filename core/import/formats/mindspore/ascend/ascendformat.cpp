#include "core/import/formats/mindspore/ascend/ascendformat.h"

#include "core/import/formats/mindspore/ascend/database/databasefiles.h"
#include "core/import/formats/mindspore/rankloader.h"

#include <QRegularExpression>

namespace oplens::mindspore {
namespace {

Result<std::vector<RankFolder>> ranksIn(const QDir& folder)
{
    auto ranks = ranksInProfilerFolder(folder);
    if (ranks || ranks.error().code != ErrorCode::MissingData)
        return ranks;
    OPLENS_LET(devices, ranksInMsprofFolder(folder));
    for (RankFolder& device : devices) { // MindSpore writes this beside the folder.
        const QFileInfo info(QFileInfo(folder.path()).dir(), QString("profiler_info_%1.json").arg(device.rank));
        if (info.isFile()) {
            device.files.add("profiler_info.json", {info.filePath()});
            device.framework = Framework::MindSpore;
        }
    }
    return std::move(devices);
}

/// Distinct ranks are one job. Where they repeat, each rank's first folder belongs to the first run, and so on.
std::vector<Run> runsOf(const QString& folder, const std::vector<RankFolder>& ranks)
{
    std::vector<std::vector<const RankFolder*>> jobs;
    for (const RankFolder& rank : ranks) {
        const auto job = std::ranges::find_if(jobs, [&rank](const auto& members) {
            return members[0]->framework == rank.framework
                && std::ranges::find(members, rank.rank, &RankFolder::rank) == members.end();
        });
        (job == jobs.end() ? jobs.emplace_back() : *job).push_back(&rank);
    }

    std::vector<Run> runs;
    for (const auto& job : jobs) {
        QMap<int, RankFiles> files;
        for (const RankFolder* rank : job)
            files[rank->rank] = rank->files;
        const bool hasOwnFolder = job.size() == 1 && std::ranges::count(ranks, job[0]->path, &RankFolder::path) == 1;
        const QString location = jobs.size() == 1 ? folder
                               : hasOwnFolder     ? job[0]->path
                                                  : folder + "#run" + QString::number(runs.size() + 1);
        runs.push_back(runOf(location, "Ascend", files, job[0]->framework));
    }
    return runs;
}

/// The folder of the rank whose output is in `folder`.
QDir rankFolderAbove(const QString& folder)
{
    static const QRegularExpression output(
        QString(R"(/(%1|%2|device_\d+/timeline)$)").arg(outputFolderName, msprofOutputName));
    return QString(folder).remove(output);
}

/// Tables that were copied here. Other files beside them may be runs of their own, so the tables stand for the folder
/// only if there is nothing else.
void addCopiedTables(const QString& folder, const QStringList& files, Format::Found& found)
{
    static const QRegularExpression table(R"(\.csv(\.gz|\.zst)?$)", QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression companion(R"(\.(csv(\.gz|\.zst)?|db|done)$|/(profiler_metadata.json|README.txt)$)");
    QStringList taken;
    for (const QString& path : files.filter(table)) {
        const auto rank = taken.contains(path) ? std::nullopt : copiedRankOf(path);
        if (rank) {
            taken += rank->files.paths();
            found.runs.push_back(runsOf(path, {*rank}).front());
        }
    }
    const auto isOwn = [&taken](const QString& path) { return taken.contains(path) || path.contains(companion); };
    if (!taken.isEmpty() && std::ranges::all_of(files, isOwn) && subfoldersByTime(folder).isEmpty()) {
        found.ownsFolder = true;
        if (found.runs.size() == 1) {
            found.runs[0].location = folder;
            found.runs[0].name = QFileInfo(folder).fileName();
        }
    }
}

/// A database stands for its rank, in the profiler's folder and beside the one other database that it was copied with.
Run runOfDatabase(const DatabaseFile& file)
{
    const QDir place = QFileInfo(file.path).dir();
    const QDir folder = rankFolderAbove(place.path());
    std::vector<RankFolder> ranks = ranksIn(folder).value_or(std::vector<RankFolder>());
    const bool isInProfilerFolder =
        ranks.size() == 1 && (folder != place || ranks[0].files.path(eventsDatabase) == file.path);
    if (!isInProfilerFolder) {
        QStringList pair;
        for (const QString& name : place.entryList({"*.db", "*.db.gz", "*.db.zst"}, QDir::Files))
            pair << place.filePath(name);
        ranks = pair.size() == 2 && pair.contains(file.path) ? ranksInDatabases(pair) : std::vector<RankFolder>();
        if (ranks.size() != 1 || !ranks[0].files.paths().contains(file.path))
            ranks = {{file.path, file.rank.value_or(rankInFolderName(place)), {}}};
    }
    const bool isFoldersOwn = isInProfilerFolder && ranks[0].files.paths().contains(file.path);
    useDatabase(file, ranks[0]);
    return runsOf(isFoldersOwn ? folder.path() : file.path, ranks).front();
}

/// The text export of the run whose databases are `stored`, if that was copied with them.
std::optional<RankFolder> textBeside(const RankFolder& stored, const QString& folder, const QStringList& files)
{
    static const QRegularExpression timeline(R"(/trace_view\.json(\.gz|\.zst)?$)");
    auto text = copiedRankIn(folder);
    if (const QStringList timelines = files.filter(timeline); !text && !timelines.isEmpty()) {
        text = RankFolder{
            folder, stored.rank, {}, stored.framework == Framework::MindSpore ? stored.framework : Framework::PyTorch};
        text->files.add("trace_view.json", timelines.first(1));
    }
    return text;
}

/// Databases that were copied here. Returns whether there are any.
bool addCopiedDatabases(const QString& folder, const QStringList& files, Format::Found& found)
{
    static const QRegularExpression companion(R"((\.done|-wal|-shm|/(profiler_\w+\.json|README.txt))$)");
    std::vector<RankFolder> ranks = ranksInDatabases(files);
    if (ranks.empty())
        return false;
    QStringList taken;
    for (const RankFolder& rank : ranks)
        taken += rank.files.paths();
    if (auto text = ranks.size() == 1 ? textBeside(ranks[0], folder, files) : std::nullopt) {
        const QStringList databases = std::exchange(taken, taken + text->files.paths());
        addDatabases(databases, *text);
        ranks = {*text};
    }
    const auto isOwn = [&taken](const QString& path) { return taken.contains(path) || path.contains(companion); };
    found.ownsFolder = std::ranges::all_of(files, isOwn) && subfoldersByTime(folder).isEmpty();
    // One file among others does not stand for the folder.
    const QString location = ranks.size() == 1 && !found.ownsFolder ? ranks[0].path : folder;
    std::ranges::move(runsOf(location, ranks), std::back_inserter(found.runs));
    return true;
}

} // namespace

QString AscendFormat::description() const
{
    return Tr::tr("Ascend folders (*_ascend_ms, *_ascend_pt and msprof's PROF_*) and databases");
}

Result<Run> AscendFormat::findInFile(const QString& path) const
{
    if (const auto file = ascendDatabaseAt(path))
        return runOfDatabase(*file);
    // One table stands for its rank, while a timeline file is a trace in its own right.
    const QDir folder = rankFolderAbove(QFileInfo(path).path());
    for (const RankFolder& rank : ranksIn(folder).value_or(std::vector<RankFolder>())) {
        const QStringList timelines = rank.files.paths("trace_view.json") + rank.files.paths("msprof.json");
        if (rank.files.paths().contains(path) && !timelines.contains(path))
            return runsOf(folder.path(), {rank}).front();
    }
    if (const auto rank = copiedRankOf(path))
        return runsOf(path, {*rank}).front();
    if (path.endsWith("/kernel_details.csv")) { // Loading tells what is wrong with its header.
        RankFolder rank{path, 0, {}};
        rank.files.add("kernel_details.csv", {path});
        return runsOf(path, {rank}).front();
    }
    return fail(ErrorCode::MissingData, {});
}

Result<Format::Found> AscendFormat::findInFolder(const QString& folder, const QStringList& files, Task& task) const
{
    Found found;
    std::vector<RankFolder> ranks;
    const auto take = [&](const QDir& place) {
        auto here = ranksIn(place);
        if (!here && here.error().code == ErrorCode::MissingData)
            return false;
        if (here)
            std::ranges::move(*here, std::back_inserter(ranks));
        else
            found.unreadable.push_back(here.error());
        return true;
    };

    if (std::ranges::any_of(RankFiles::byRank(files), &RankFiles::hasData) && rankFolderAbove(folder).path() == folder)
        return found; // A flat folder, which takes in the msprof folders below it.
    found.ownsFolder = take(rankFolderAbove(folder));
    for (const QString& place : found.ownsFolder ? QStringList() : subfoldersByTime(folder)) {
        OPLENS_TRY(task.check());
        if (take(place))
            found.ownedFolders << place;
    }
    found.runs = runsOf(folder, ranks);
    if (!found.ownsFolder && !addCopiedDatabases(folder, files, found))
        addCopiedTables(folder, files, found);
    return found;
}

} // namespace oplens::mindspore
