#pragma once

#include "core/export/tablewriter.h"
#include "core/services/services.h"

namespace oplens {

/// The options of every command that prints a table, as they were typed.
struct TableOptions {
    QString format;
    QString output;
    QString rank;
    QString steps;
    QString groupBy;
    QString table;
    QString sort;
    QStringList filters;
    QStringList within;
    QStringList changes;
    std::optional<std::size_t> limit;
    std::size_t offset = 0;

    Result<Query> query() const;
    Result<std::optional<StepRange>> stepRange() const;
    /// Empty if no rank was named.
    Result<std::vector<int>> ranksOf(const Profile& profile) const;

    /// Writes to standard output or the named file, and warnings to standard error. Never replaces a profile's file.
    Status print(const QString& analyser, const Answer& answer, const Run* run = nullptr) const;
    /// The same for a table that no analyser made, which is filtered, sorted and paged here.
    Status print(const QString& name, Table content, const Run* run = nullptr) const;
};

struct ConfigCall {
    enum Action { List, Get, Set, Reset };

    Action action = List;
    QString key;
    QString value;
    std::optional<QString> profile;
};

enum class Listing { Analysers, Columns, Groupings, Settings, Warnings };

Status runList(Services& services, const std::optional<QString>& path, Listing listing, const TableOptions& options);
Status runQuery(Services& services, const QString& path, const QString& type, const TableOptions& options);
Status runSql(Services& services, const QString& path, const QString& text, const TableOptions& options);
Status runConfig(Services& services, const ConfigCall& call, const TableOptions& options);

/// Opens the one run at `path`.
Result<ProfilePtr> openProfile(Services& services, const QString& path, Task& task);

Status writeToStandardOutput(const std::function<Status(QIODevice&)>& write);
Status writeToStandardOutput(const QByteArray& bytes);

/// Writes a line to standard error, and to the log.
void report(const QString& message);
void reportWarnings(const Warnings& warnings);

} // namespace oplens
