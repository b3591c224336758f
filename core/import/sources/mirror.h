#pragma once

#include "core/import/formats/runfinder.h"

#include <QLockFile>
#include <QTemporaryDir>

namespace oplens {

/// Where Oplens keeps what it can fetch or unpack again.
QString cacheFolder();

/// A private, temporary folder that stands in for files elsewhere: in an archive, or on another machine.
class Mirror {
public:
    /// `origin` is what the user named, and takes the folder's place in locations and messages.
    static Result<std::shared_ptr<Mirror>> create(const QString& origin);

    QString root() const { return m_folder.path(); }

    /// The path for a file, whose folders are made. Fails for a name that would lead outside the mirror.
    Result<QString> placeFor(const QString& name) const;
    /// The reverse of placeFor().
    QString nameOf(const QString& path) const { return path.mid(root().size() + 1); }

    /// The runs in the mirror, with locations at the origin.
    Result<std::vector<Run>> find(const RunFinder& finder, Task& task) const;

    explicit Mirror(QString origin);

private:
    QString m_origin;
    QTemporaryDir m_folder;
    QLockFile m_inUse;
};

/// Makes a rank's errors and warnings name `shown` where they would name `actual`.
Result<Rank> withPathsShownAs(Result<Rank> rank, const QString& actual, const QString& shown);

} // namespace oplens
