#include "core/import/formats/mindspore/ascend/ascendformat.h"

#include "core/import/formats/mindspore/ascend/rankfolders.h"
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

} // namespace

QString AscendFormat::description() const
{
    return Tr::tr("Ascend folders (*_ascend_ms, *_ascend_pt and msprof's PROF_*)");
}

Result<Run> AscendFormat::findInFile(const QString& path) const
{
    static const QRegularExpression database(R"(/(ascend_\w+_profiler|msprof|analysis)[\d_]*\.db$)");
    if (path.contains(database))
        return fail(onlyDatabase(path));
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
    if (!found.ownsFolder)
        addCopiedTables(folder, files, found);
    return found;
}

} // namespace oplens::mindspore
