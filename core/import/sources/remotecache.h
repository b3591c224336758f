#pragma once

#include "core/base/task.h"

#include <QStringList>

#include <vector>

namespace oplens {

struct RemoteFile {
    QString path; ///< On its host.
    std::int64_t size = 0;
    QString modified;
};

/// Copies of remote files, one folder for each rank, and exports of closed ones. A changed file gets a new folder, and
/// the folders that were used longest ago make room.
class RemoteCache {
public:
    explicit RemoteCache(std::int64_t mostBytes);

    /// Returns the local paths, after copying the files that are not here yet.
    Result<QStringList> fetch(const QString& host, const std::vector<RemoteFile>& files, Task& task) const;

    static QString folderOf(const QStringList& identity);
    /// Makes that folder, and room for so many bytes in it.
    Result<QString> reserve(const QStringList& identity, std::int64_t bytes) const;

private:
    void makeRoom(std::int64_t wanted, const QString& keep) const;

    std::int64_t m_mostBytes;
};

} // namespace oplens
