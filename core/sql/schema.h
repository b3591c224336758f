#pragma once

#include "core/analysis/engine/analyserfactory.h"

namespace oplens::sql {

/// A table that a query can name.
struct TableInfo {
    enum Origin : std::uint8_t { Events, Analysis, Schema };

    QString name;
    Origin origin = Analysis;
    Phrase description;
    std::vector<Field> fields;
    QString analyser; ///< The profile has the table if it supports this analyser.
    Query query = {};
    bool isVariant = false; ///< Another grouping of a table, or a second name for it.

    /// Its fields by their names in SQL.
    std::vector<Column> columns() const;
};

/// Every table, whatever the profile. Each name occurs once.
std::vector<TableInfo> allTables(const AnalyserFactory& analysers);
/// Those of the `available` analysers.
std::vector<TableInfo> tablesOf(const AnalyserFactory& analysers, const QStringList& available);

/// SQL ignores case, so a name that an earlier column has in any case gets a number: `FLOPs`, `FLOPS_2`.
std::vector<Column> withDistinctNames(std::vector<Column> columns);
/// As a query must spell it: in quotes if it is a keyword or more than a word.
QString spelled(const QString& name);
bool isKeyword(const QString& word);
/// The usual keywords and functions, for completion.
QStringList keywords();

} // namespace oplens::sql
