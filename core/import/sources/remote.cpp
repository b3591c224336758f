#include "core/import/sources/remote.h"

#include "core/base/atomicfile.h"
#include "core/base/units.h"
#include "core/import/formats/database/database.h"
#include "core/import/graphs/capturefiles.h"
#include "core/import/sources/mirror.h"
#include "core/import/sources/remotecache.h"
#include "core/import/sources/ssh.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace oplens {
namespace {

constexpr int mostRemoteFiles = 10'000;

/// Prints the absolute folder, and then for each file: its name, size, time and head, each ended by a zero byte.
QString listingScript(const QString& path)
{
    const QString script = R"sh(p=%1
if [ -d "$p" ]; then cd -- "$p" || exit; set -- .
elif [ -f "$p" ]; then cd -- "$(dirname -- "$p")" || exit; set -- "./$(basename -- "$p")"
else echo "$p: there is no such file or folder" >&2; exit 1; fi
printf '%s\0' "$PWD"
find -L "$@" -maxdepth 6 -type f -readable -printf '%p\0%s\0%T@\0' \
    -exec sh -c 'head -c 32768 "$1" | base64; printf "\0"' sh {} \; 2>/dev/null
true)sh";
    // As with scp, a relative path starts in the home folder.
    return QString(script).replace("%1", shellWord(path == "~" || path.isEmpty() ? "."
                                                   : path.startsWith("~/")       ? "./" + path.mid(2)
                                                                                 : path));
}

/// Writes each file's head into the mirror. Returns the files by their paths there.
Result<QMap<QString, RemoteFile>> mirrorHeads(const RemotePlace& place, const Mirror& mirror, Task& task)
{
    QMap<QString, RemoteFile> files;
    std::optional<QString> folder;
    QByteArrayList fields{{}};
    OPLENS_TRY(runOverSsh(place.host, listingScript(place.path), task, [&](const QByteArray& bytes) -> Status {
        fields += (fields.takeLast() + bytes).split('\0'); // The last field is always an unfinished one.
        if (!folder && fields.size() > 1)
            folder = fields.takeFirst();
        for (; fields.size() > 4; fields.remove(0, 4)) {
            OPLENS_LET(path, mirror.placeFor(fields[0]));
            files[path] = {*folder + '/' + mirror.nameOf(path), fields[1].toLongLong(), fields[2]};
            const QByteArray content = QByteArray::fromBase64(fields[3]);
            if (QFile head(path);
                !head.open(QIODevice::WriteOnly | QIODevice::Unbuffered) || head.write(content) != content.size())
                return cannotWrite(path, qt_error_string(errno));
        }
        if (files.size() > mostRemoteFiles)
            return fail(ErrorCode::TooLarge, Tr::tr("%1 holds more than %2 files. Name a folder nearer to the profile.")
                                                 .arg(place.text(), formatCount(mostRemoteFiles)));
        return {};
    }));
    return files;
}

/// A database's head does not tell what it holds.
Status mirrorWholeDatabases(const QString& host, const QMap<QString, RemoteFile>& files, std::int64_t cacheBytes,
                            Task& task)
{
    static const QRegularExpression packed(R"(\.(sqlite3?|db|rpd)\.(gz|zst)$)",
                                           QRegularExpression::CaseInsensitiveOption);
    for (const auto& [path, file] : files.asKeyValueRange()) {
        if (!database::Database::isOne(path) && !path.contains(packed))
            continue;
        OPLENS_LET(copies, RemoteCache(cacheBytes).fetch(host, {file}, task));
        if (!QFile::remove(path) || !QFile::link(copies[0], path))
            return cannotWrite(path, qt_error_string(errno));
    }
    return {};
}

} // namespace

std::optional<RemotePlace> RemotePlace::parse(const QString& place)
{
    static const QRegularExpression syntax(R"(^((?:\w[\w.-]*@)?\w[\w.-]*):(?!//)(.*)$)");
    const auto match = syntax.match(place);
    return match.hasMatch() ? std::optional(RemotePlace{match.captured(1), match.captured(2)}) : std::nullopt;
}

Result<std::vector<Run>> findRemote(const RemotePlace& place, const RunFinder& finder, std::int64_t cacheBytes,
                                    Task& task)
{
    OPLENS_LET(mirror, Mirror::create(place.text()));
    OPLENS_LET(listed, mirrorHeads(place, *mirror, task));
    OPLENS_TRY(mirrorWholeDatabases(place.host, listed, cacheBytes, task));
    OPLENS_LET(runs, mirror->find(finder, task));
    for (Run& run : runs) {
        for (RankSource& rank : run.ranks) {
            std::vector<RemoteFile> files;
            std::vector<RemoteFile> captures;
            OPLENS_LET(besides, graphs::captureFilesOf(rank.files.value(0), rank.id.value_or(0), {}));
            std::erase_if(besides, [&](const graphs::CaptureFile& file) { return !listed.contains(file.path); });
            std::ranges::transform(besides, std::back_inserter(captures),
                                   [&](const graphs::CaptureFile& file) { return listed[file.path]; });
            rank.storedBytes = 0;
            for (QString& path : rank.files) {
                rank.storedBytes += files.emplace_back(listed[path]).size;
                path = place.host + ':' + files.back().path;
            }
            rank.load = [load = rank.load, host = place.host, files, captures,
                         cacheBytes](const QStringList& shown, LoadOptions options, Task& loading) -> Result<Rank> {
                if (!captures.empty() && options.graphCapture.isEmpty()) {
                    OPLENS_LET(copies, RemoteCache(cacheBytes).fetch(host, captures, loading));
                    options.graphCapture = QFileInfo(copies[0]).path();
                }
                return RemoteCache(cacheBytes).fetch(host, files, loading).and_then([&](const QStringList& copies) {
                    return withPathsShownAs(load(copies, options, loading), QFileInfo(copies[0]).path(),
                                            shown[0].section('/', 0, -2));
                });
            };
        }
    }
    return std::move(runs);
}

} // namespace oplens
