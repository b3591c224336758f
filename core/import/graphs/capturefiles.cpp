#include "core/import/graphs/capturefiles.h"

#include "core/import/formats/traceevent/rankmarks.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>

namespace oplens::graphs {
namespace {

constexpr auto indexName = "execution_details.json";

/// From the index that TraceLens writes, or from SGLang's names such as `bs_32_rank0.json.gz`.
std::optional<std::int64_t> sizeOfCapture(const QString& name, const QJsonArray& index)
{
    static const QRegularExpression inName(R"((?:^|_)bs_?(\d{1,9})(?!\d))");
    for (const auto& entry : index) {
        if (const std::int64_t size = entry[u"batch_size"].toInteger(); size > 0 && entry[u"file"] == name)
            return size;
    }
    const auto match = inName.match(name);
    return match.hasMatch() ? std::optional<std::int64_t>(match.captured(1).toInt()) : std::nullopt;
}

} // namespace

Result<std::vector<CaptureFile>> captureFilesOf(const QString& tracePath, int rank, const QString& chosen)
{
    const QFileInfo place(QFileInfo(tracePath).dir(), chosen.isEmpty() ? captureFolderName : chosen);
    if (!place.exists() && !chosen.isEmpty())
        return fail(ErrorCode::BadInput, Tr::tr("%1: there is no such file or folder.").arg(place.filePath()));
    const QDir folder(place.isDir() ? place.filePath() : place.path());
    QFile indexFile(folder.filePath(indexName));
    const QJsonArray index =
        indexFile.open(QFile::ReadOnly) ? QJsonDocument::fromJson(indexFile.readAll()).array() : QJsonArray();

    QStringList names;
    if (place.isDir())
        names = folder.entryList({"*.json", "*.json.*"}, QDir::Files, QDir::Name);
    else if (place.isFile())
        names << place.fileName();
    for (const auto& entry : place.isDir() ? index : QJsonArray()) { // One that is missing must not go unnoticed.
        if (const QString name = entry[u"file"].toString();
            !name.isEmpty() && !name.contains('/') && !names.contains(name))
            names << name;
    }
    names.removeAll(indexName);
    std::map<int, std::vector<CaptureFile>> byRank;
    for (const QString& name : names)
        byRank[traceevent::rankNamedIn(name).value_or(rank)].push_back(
            {folder.filePath(name), sizeOfCapture(name, index)});
    return byRank.empty() || byRank.contains(rank) ? byRank[rank] : byRank.begin()->second;
}

} // namespace oplens::graphs
