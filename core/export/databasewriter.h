#pragma once

#include "core/analysis/engine/analyserfactory.h"
#include "core/export/excerpt.h"

class QIODevice;

namespace oplens {

/// In an exported database, and in SQL.
std::string_view kindInDatabases(SliceKind kind);

/// Writes the events and the main analysers' tables as a SQLite database. docs/export.md has the schema.
Status writeDatabase(QIODevice& device, const Excerpt& excerpt, const AnalyserFactory& analysers, Task& task);

} // namespace oplens
