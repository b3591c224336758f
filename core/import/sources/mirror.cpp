#include "core/import/sources/mirror.h"

#include <QDir>
#include <QLockFile>
#include <QStandardPaths>

namespace oplens {
namespace {

/// Not the system's temporary folder, which is often held in memory.
QString mirrorsFolder()
{
    const QDir folder(cacheFolder() + "/unpacked");
    folder.mkpath(".");
    return folder.exists() ? folder.canonicalPath() : folder.path();
}

/// A process that was killed could not remove its mirror. Those of running processes are locked.
void removeAbandonedMirrors()
{
    for (const QFileInfo& lockFile : QDir(mirrorsFolder()).entryInfoList({"*.lock"}, QDir::Files)) {
        QLockFile lock(lockFile.filePath());
        lock.setStaleLockTime(0);
        if (lock.tryLock())
            QDir(lockFile.dir().filePath(lockFile.completeBaseName())).removeRecursively();
    }
}

Warnings withPathsShownAs(const Warnings& warnings, const QString& actual, const QString& shown)
{
    Warnings renamed;
    for (Warning warning : warnings.all())
        renamed.add(warning.kind, warning.firstPlace.replace(actual, shown), warning.count);
    return renamed;
}

} // namespace

QString cacheFolder()
{
    return QStandardPaths::writableLocation(QStandardPaths::GenericCacheLocation) + "/oplens";
}

Mirror::Mirror(QString origin)
    : m_origin(std::move(origin))
    , m_folder(mirrorsFolder() + "/XXXXXXXX")
    , m_inUse(m_folder.path() + ".lock")
{
}

Result<std::shared_ptr<Mirror>> Mirror::create(const QString& origin)
{
    removeAbandonedMirrors();
    auto mirror = std::make_shared<Mirror>(origin);
    if (!mirror->m_folder.isValid() || !mirror->m_inUse.tryLock())
        return fail(ErrorCode::BadInput, Tr::tr("%1: cannot make a working folder in %2: %3")
                                             .arg(origin, mirrorsFolder(), mirror->m_folder.errorString()));
    return mirror;
}

Result<QString> Mirror::placeFor(const QString& name) const
{
    // Only plain files and folders are ever made here, so no link can lead outside either.
    if (name.startsWith('/') || name.split('/').contains(".."))
        return fail(
            ErrorCode::BadInput,
            Tr::tr("%1: the entry \"%2\" would lead outside its folder, so nothing was opened.").arg(m_origin, name));
    const QFileInfo place(QDir::cleanPath(root() + '/' + name));
    place.dir().mkpath(".");
    return place.filePath();
}

Result<std::vector<Run>> Mirror::find(const RunFinder& finder, Task& task) const
{
    auto runs = finder.find(root(), task);
    if (!runs)
        return fail(runs.error().code, runs.error().message.replace(root(), m_origin));
    for (Run& run : *runs) {
        run.name.replace(QFileInfo(root()).fileName(), m_origin.section('/', -1, -1, QString::SectionSkipEmpty));
        run.location = runs->size() == 1
                         ? m_origin
                         : m_origin + '#' + (run.location == root() ? "." : nameOf(run.location).replace('#', '/'));
        run.warnings = withPathsShownAs(run.warnings, root(), m_origin);
    }
    return runs;
}

Result<Rank> withPathsShownAs(Result<Rank> rank, const QString& actual, const QString& shown)
{
    if (!rank)
        return fail(rank.error().code, rank.error().message.replace(actual, shown));
    rank->warnings = withPathsShownAs(rank->warnings, actual, shown);
    return rank;
}

} // namespace oplens
