#include "core/import/formats/mindspore/profilerfolders.h"

#include "core/import/formats/mindspore/ascend/rankfolders.h"

#include <QRegularExpression>

namespace oplens::mindspore {
namespace {

bool isFlatFolder(const QDir& folder)
{
    return std::ranges::any_of(RankFiles::byRank(folder.entryList(QDir::Files)), &RankFiles::hasData);
}

bool isAscendFolder(const QDir& folder)
{
    static const QRegularExpression name(R"(^(PROF_\d.*|.*_ascend_(ms|pt)|cluster_analysis_output)$)");
    return folder.dirName().contains(name) || folder.exists(outputFolderName) || folder.exists(msprofOutputName);
}

} // namespace

bool liesInProfilerFolder(const QString& path, const QString& opened)
{
    constexpr int deepest = 5;
    QDir folder = QFileInfo(path).dir();
    if (!RankFiles::byRank({path}).isEmpty() || isFlatFolder(folder) || copiedRankOf(path))
        return true;
    if (const auto copied = copiedRankIn(folder); copied && copied->files.paths().contains(path))
        return true;
    for (int depth = 0; depth < deepest && !folder.isRoot(); ++depth, folder.cdUp()) {
        // One stray table does not make a profile of all that is below it.
        const bool mayOwnAll = folder.path() == opened || folder.dirName().startsWith("profiler");
        if (isAscendFolder(folder) || (mayOwnAll && isFlatFolder(folder)))
            return true;
    }
    return false;
}

} // namespace oplens::mindspore
