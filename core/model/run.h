#pragma once

#include "core/base/task.h"
#include "core/model/rank.h"

#include <QMap>
#include <QStringList>

namespace oplens {

struct LoadOptions {
    int threads = coreCount();
    std::int64_t memoryBudget = std::numeric_limits<std::int64_t>::max();
    std::size_t chunkBytes = 256 << 10; ///< Small enough that a chunk and its index stay in a core's cache.
    QString graphCapture = {}; ///< The run setting of that name.
};

/// A rank that has been found, and how to read it.
struct RankSource {
    std::optional<int> id; ///< A lone file may tell its rank only once it has been read.
    QStringList files;
    std::function<Result<Rank>(const QStringList& files, const LoadOptions&, Task&)> load;
    std::int64_t storedBytes = 0; ///< Of all files. RunFinder fills it in.
};

/// One profiled job, found but not yet read.
struct Run {
    /// Identifies the run in settings. A file or folder, followed by `#` and a name if that holds several runs.
    QString location;
    QString name;
    QString description; ///< The kind of profile, for a list of runs.
    std::vector<RankSource> ranks; ///< By rising id.
    QMap<QString, QString> recordedSettings;
    Warnings warnings;
    int worldSize = 0; ///< The number of ranks that the job had, where its files say so.
    bool mayBeMerged = false; ///< It is one file, and only reading it tells whether that holds several ranks.

    /// Fails if writing `output` would replace one of the run's files.
    Status checkNotReplacedBy(const QString& output) const;
};

} // namespace oplens
