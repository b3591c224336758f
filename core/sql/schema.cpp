#include "core/sql/schema.h"

#include "core/sql/tables.h"

#include <QSet>

#include <sqlite3.h>

namespace oplens::sql {
namespace {

std::vector<TableInfo> ownTables()
{
    const auto own = [](const DeclaredTable& table, TableInfo::Origin origin, const Phrase& description,
                        const TableName& needed) {
        return TableInfo{table.analyser, origin, description, table.fields, needed.analyser};
    };
    using enum TableInfo::Origin;
    return {own(declared::slices, Events, Tr::tr("Every timed event, in order of time"), tables::slices),
            own(declared::tracks, Events, Tr::tr("Each thread and stream"), tables::slices),
            own(declared::instants, Events, Tr::tr("Each event without a duration"), tables::slices),
            own(declared::counterSamples, Events, Tr::tr("Each reading of a counter"), tables::counters),
            own(declared::allocations, Events, Tr::tr("Each allocation and release"), tables::slices),
            own(declared::tableList, Schema, Tr::tr("The tables that this profile has"), tables::summary),
            own(declared::columnList, Schema, Tr::tr("The columns of those tables"), tables::summary)};
}

} // namespace

std::vector<Column> TableInfo::columns() const
{
    return withDistinctNames({fields.begin(), fields.end()});
}

std::vector<TableInfo> allTables(const AnalyserFactory& analysers)
{
    std::vector<TableInfo> all = ownTables();
    std::vector<TableInfo> variants;
    for (const AnalyserType& type : analysers.types()) {
        for (const DeclaredTable& table : type.declared) {
            const bool isFirst = &table == &type.declared.front();
            const QString fullName = type.name + '_' + table.table;
            const QString name = isFirst ? type.name : fullName;
            const auto info = [&](const QString& called, const QString& grouping) {
                return TableInfo{called,    TableInfo::Analysis,     type.description, table.fields,
                                 type.name, {grouping, table.table}, called != name};
            };
            all.push_back(info(name, {}));
            if (isFirst && !fullName.endsWith('_'))
                variants.push_back(info(fullName, {}));
            for (const QString& grouping : type.groupings)
                variants.push_back(info(name + "_by_" + grouping, grouping));
        }
    }
    all.insert(all.end(), variants.begin(), variants.end());
    QSet<QString> taken;
    std::vector<TableInfo> distinct;
    for (TableInfo& table : all) {
        if (!taken.contains(table.name)) {
            taken << table.name;
            distinct.push_back(std::move(table));
        }
    }
    return distinct;
}

std::vector<TableInfo> tablesOf(const AnalyserFactory& analysers, const QStringList& available)
{
    std::vector<TableInfo> found = allTables(analysers);
    std::erase_if(found, [&](const TableInfo& table) { return !available.contains(table.analyser); });
    return found;
}

std::vector<Column> withDistinctNames(std::vector<Column> columns)
{
    QSet<QString> taken;
    for (Column& column : columns) {
        const QString wanted = column.name;
        for (int number = 2; taken.contains(column.name.toLower()); ++number)
            column.name = wanted + '_' + QString::number(number);
        taken << column.name.toLower();
    }
    return columns;
}

QString spelled(const QString& name)
{
    static const QRegularExpression word(R"(^[A-Za-z_]\w*$)");
    if (name.contains(word) && !isKeyword(name))
        return name;
    return '"' + QString(name).replace('"', "\"\"") + '"';
}

bool isKeyword(const QString& word)
{
    const QByteArray bytes = word.toUtf8();
    return sqlite3_keyword_check(bytes, static_cast<int>(bytes.size())) != 0;
}

QStringList keywords()
{
    return QString("SELECT,DISTINCT,FROM,WHERE,GROUP BY,HAVING,ORDER BY,DESC,LIMIT,OFFSET,JOIN,LEFT JOIN,USING,WITH,"
                   "RECURSIVE,UNION ALL,BETWEEN,LIKE,GLOB,REGEXP,NULL,EXISTS,CASE,WHEN,THEN,ELSE,CAST,INTEGER,OVER,"
                   "PARTITION BY,FILTER,count(,sum(,avg(,min(,max(,round(,coalesce(,lag(,lead(,row_number(,substr(,"
                   "group_concat(,short_name(")
        .split(',');
}

} // namespace oplens::sql
