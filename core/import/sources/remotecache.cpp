#include "core/import/sources/remotecache.h"

#include "core/base/atomicfile.h"
#include "core/base/units.h"
#include "core/import/sources/mirror.h"
#include "core/import/sources/ssh.h"

#include <QCryptographicHash>
#include <QDateTime>
#include <QDir>

namespace oplens {
namespace {

constexpr auto usedMark = "/.used"; ///< Holds the folder's size, and its time is that of the last use.

QString cacheRoot()
{
    return cacheFolder() + "/remote";
}

Status copyFile(const QString& host, const RemoteFile& file, const QString& target, Task& task)
{
    // Exactly the listed size, so that a file that is still growing cannot break the bound.
    const QString script = QString("head -c %1 -- %2").arg(QString::number(file.size), shellWord(file.path));
    task.expect(file.size);
    return writeAtomically(target, [&](QIODevice& copy) -> Status {
        std::int64_t copied = 0;
        OPLENS_TRY(runOverSsh(host, script, task, [&](const QByteArray& bytes) -> Status {
            copied += bytes.size();
            task.advance(bytes.size());
            if (copied > file.size || copy.write(bytes) < 0)
                return fail(ErrorCode::BadInput, Tr::tr("%1:%2 cannot be copied to %3.").arg(host, file.path, target));
            return {};
        }));
        if (copied != file.size)
            return fail(ErrorCode::BadInput,
                        Tr::tr("%1:%2 changed while it was being copied. Open it again.").arg(host, file.path));
        return {};
    });
}

} // namespace

RemoteCache::RemoteCache(std::int64_t mostBytes)
    : m_mostBytes(mostBytes)
{
}

Result<QStringList> RemoteCache::fetch(const QString& host, const std::vector<RemoteFile>& files, Task& task) const
{
    QStringList identity{host};
    std::int64_t bytes = 0;
    for (const RemoteFile& file : files) {
        identity << file.path << QString::number(file.size) << file.modified;
        bytes += file.size;
    }
    if (bytes > m_mostBytes) {
        return fail(ErrorCode::TooLarge,
                    Tr::tr("%1:%2 takes %3, but the cache is limited to %4. Raise the setting remote.cache_mib.")
                        .arg(host, files[0].path, formatBytes(bytes), formatBytes(m_mostBytes)));
    }

    OPLENS_LET(folder, reserve(identity, bytes));
    QStringList copies;
    for (const RemoteFile& file : files) {
        copies << folder + '/' + file.path.section('/', -1);
        if (!QFileInfo::exists(copies.last()))
            OPLENS_TRY(copyFile(host, file, copies.last(), task));
    }
    return copies;
}

QString RemoteCache::folderOf(const QStringList& identity)
{
    return cacheRoot() + '/' + QCryptographicHash::hash(identity.join('\n').toUtf8(), QCryptographicHash::Sha1).toHex();
}

Result<QString> RemoteCache::reserve(const QStringList& identity, std::int64_t bytes) const
{
    QString folder = folderOf(identity);
    QDir().mkpath(folder);
    QFile::setPermissions(cacheRoot(), QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
    OPLENS_TRY(writeAtomically(folder + usedMark, QByteArray::number(qint64(bytes))));
    makeRoom(bytes, folder);
    return folder;
}

void RemoteCache::makeRoom(std::int64_t wanted, const QString& keep) const
{
    QFileInfoList marks;
    for (const QFileInfo& folder : QDir(cacheRoot()).entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot)) {
        if (folder.filePath() != keep)
            marks << QFileInfo(folder.filePath() + usedMark);
    }
    std::ranges::sort(marks, std::greater(), [](const QFileInfo& mark) { return mark.lastModified(); });
    std::int64_t total = wanted;
    for (const QFileInfo& mark : marks) {
        QFile size(mark.filePath());
        total += size.open(QIODevice::ReadOnly) ? size.readAll().toLongLong() : 0;
        if (total > m_mostBytes)
            mark.dir().removeRecursively();
    }
}

} // namespace oplens
