#pragma once

#include "core/import/formats/mindspore/ascend/rankfolders.h"

namespace oplens::mindspore {

/// One of Ascend's SQLite files, as far as it is known before its rank loads.
struct DatabaseFile {
    QString path;
    bool hasEvents = false; ///< Else it has only summaries, as `analysis.db` does.
    std::optional<int> rank = {};
    Framework framework = Framework::Unknown;
};

/// By its content, whatever its name.
std::optional<DatabaseFile> ascendDatabaseAt(const QString& path);

/// Makes it the source of the rank's events or summaries, in place of the text files that hold the same.
void useDatabase(const DatabaseFile& file, RankFolder& rank);

/// Takes from the `files` of a profiler's folder the databases that hold what the rank's text files lack.
void addDatabases(const QStringList& files, RankFolder& rank);

/// A rank for each database of events among files that were copied together, with the summaries that belong to it.
std::vector<RankFolder> ranksInDatabases(const QStringList& files);

} // namespace oplens::mindspore
