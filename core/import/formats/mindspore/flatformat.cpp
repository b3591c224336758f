#include "core/import/formats/mindspore/flatformat.h"

#include "core/import/formats/mindspore/ascend/rankfolders.h"
#include "core/import/formats/mindspore/rankloader.h"

namespace oplens::mindspore {
namespace {

/// Takes each rank's newest msprof folder. MindSpore leaves raw ones behind, and has made its own tables of them.
void addMsprofFolders(const QDir& folder, QMap<int, RankFiles>& ranks)
{
    QMap<int, RankFiles> newest;
    for (const QString& place : subfoldersByTime(folder)) {
        for (const RankFolder& device : ranksInMsprofFolder(place).value_or(std::vector<RankFolder>()))
            newest[device.rank] = device.files;
    }
    for (const auto& [id, files] : newest.asKeyValueRange())
        ranks[id].add(files);
}

std::optional<Run> runIn(const QDir& folder, const QStringList& files)
{
    QMap<int, RankFiles> ranks = RankFiles::byRank(files);
    if (std::ranges::none_of(ranks, &RankFiles::hasData))
        return std::nullopt;
    addMsprofFolders(folder, ranks);
    for (const auto& [id, rank] : ranks.asKeyValueRange()) {
        const QDir advice(folder.filePath(QString("msadvisor/device_%1/recommendation").arg(id)));
        if (const QStringList names = advice.entryList({"*.json"}, QDir::Files, QDir::Time); !names.isEmpty())
            rank.add("msadvisor.json", {advice.filePath(names[0])});
    }
    return runOf(folder.path(), "MindSpore", ranks, Framework::MindSpore);
}

} // namespace

QString FlatFormat::description() const
{
    return Tr::tr("MindSpore profiler folders up to version 2.3");
}

Result<Run> FlatFormat::findInFile(const QString& path) const
{
    // One table stands for its folder, while a timeline file is a trace in its own right.
    const QDir folder = QFileInfo(path).dir();
    QStringList files;
    if (!RankFiles::byRank({path}).isEmpty() && !QFileInfo(path).fileName().contains("timeline_display")) {
        for (const QFileInfo& file : folder.entryInfoList(QDir::Files))
            files << file.filePath();
    }
    if (auto run = runIn(folder, files))
        return std::move(*run);
    return fail(ErrorCode::MissingData, {});
}

Result<Format::Found> FlatFormat::findInFolder(const QString& folder, const QStringList& files, Task& /*task*/) const
{
    auto run = runIn(folder, files);
    return run ? Found{{std::move(*run)}, true, {}} : Found();
}

} // namespace oplens::mindspore
