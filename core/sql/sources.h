#pragma once

#include "core/sql/openrank.h"
#include "core/sql/schema.h"
#include "core/sql/source.h"
#include "core/sql/sql.h"

namespace oplens::sql {

/// Gives one query its tables. An analyser runs, and a rank loads, only if the query names it.
class Sources {
public:
    Sources(const AnalyserFactory& analysers, const Profile& profile, const Call& call, Task& task);

    Result<Source> of(const TableInfo& table);

    /// Those of the tables of events.
    const std::vector<int>& ranks() const { return m_ranks; }
    Result<std::vector<TableInfo>> availableTables() const;
    /// Of all that has been read.
    Warnings warnings() const;
    /// The earliest of the analysers' answers so far.
    std::optional<Nanos> origin() const { return m_origin; }
    const QStringList& notes() const { return m_notes; }
    /// The tables that have been read, and hold only one rank of several.
    const QStringList& tablesOfOneRank() const { return m_tablesOfOneRank; }

private:
    Source ofEvents(const TableInfo& table);
    Result<Source> ofAnalyser(const TableInfo& table);
    Result<Source> ofSchema(const TableInfo& table) const;
    Result<OpenRankPtr> openRank(int id);
    bool coversJob(const AnalyserType& type) const;
    void noteRanksOf(const TableInfo& table);

    const AnalyserFactory& m_analysers;
    const Profile& m_profile;
    const Call& m_call;
    Task& m_task;
    std::vector<int> m_ranks;
    std::shared_ptr<const OpParserFactories> m_parsers;
    std::map<int, OpenRankPtr> m_open; ///< A join comes back to each rank for every row.
    std::int64_t m_openBytes = 0;
    std::int64_t m_mostOpenBytes;
    std::map<int, Warnings> m_rankWarnings;
    std::vector<Warnings> m_answerWarnings;
    std::optional<Nanos> m_origin;
    QStringList m_notes;
    QStringList m_tablesOfOneRank;
};

} // namespace oplens::sql
