#include "core/sql/sources.h"

#include "core/base/system.h"
#include "core/sql/eventrows.h"
#include "core/sql/slicerows.h"
#include "core/sql/tablerows.h"
#include "core/sql/tables.h"

namespace oplens::sql {

Sources::Sources(const AnalyserFactory& analysers, const Profile& profile, const Call& call, Task& task)
    : m_analysers(analysers)
    , m_profile(profile)
    , m_call(call)
    , m_task(task)
    , m_ranks(call.scope.ranks.empty() ? std::vector{call.mainRank.value_or(profile.rankIds().front())}
                                       : call.scope.ranks)
    , m_parsers(analysers.parsers(call.settings))
    , m_mostOpenBytes(availableMemory() / 4)
{
}

Result<Source> Sources::of(const TableInfo& table)
{
    if (table.origin == TableInfo::Events)
        return ofEvents(table);
    return table.origin == TableInfo::Schema ? ofSchema(table) : ofAnalyser(table);
}

void Sources::noteRanksOf(const TableInfo& table)
{
    if (m_call.scope.ranks.empty() && m_profile.rankIds().size() > 1)
        m_tablesOfOneRank << table.name;
}

Result<OpenRankPtr> Sources::openRank(int id)
{
    if (const auto known = m_open.find(id); known != m_open.end())
        return known->second;
    if (m_openBytes > m_mostOpenBytes) {
        m_open.clear();
        m_openBytes = 0;
    }
    OPLENS_LET(rank, m_profile.rank(id, m_task));
    if (rank->digest) // Its analyser says what a digest lacks.
        OPLENS_TRY(m_analysers.run(m_profile, Request::of(tables::slices, {}, {{id}}, m_call.settings), m_task));
    const auto open =
        std::make_shared<OpenRank>(rank, m_call.scope, m_call.settings, m_parsers->of(rank->framework), m_task);
    OPLENS_TRY(open->applyScope());
    m_rankWarnings[id] = rank->warnings;
    m_openBytes += rank->memoryBytes;
    return m_open[id] = open;
}

Source Sources::ofEvents(const TableInfo& table)
{
    noteRanksOf(table);
    const bool isOfSlices = table.name == declared::slices.analyser;
    Source source{.columns = {table.fields.begin(), table.fields.end()},
                  .rowCount = table.name == declared::tracks.analyser ? 10 : 1e5,
                  .ranks = m_ranks,
                  .keepsTexts = isOfSlices && m_ranks.size() == 1};
    if (m_ranks.size() == 1 && !m_call.namesRanks)
        source.hidden = {0};
    if (isOfSlices)
        describeSliceIndexes(source);
    source.open = [this, name = table.name, isOfSlices](int id) -> Result<std::unique_ptr<Rows>> {
        OPLENS_LET(rank, openRank(id));
        if (isOfSlices)
            OPLENS_TRY(checkHasSlices(rank->context().rank));
        return eventRows(name, rank);
    };
    return source;
}

bool Sources::coversJob(const AnalyserType& type) const
{
    if (type.coversAllRanks || type.replays)
        return type.coversAllRanks;
    // The factory makes no analyser of the job for a single rank.
    const auto ofOneRank = m_analysers.create(type.name, m_profile, m_ranks.front(), m_call.settings, m_task);
    return !ofOneRank && ofOneRank.error().code == ErrorCode::WrongCall;
}

Result<Source> Sources::ofAnalyser(const TableInfo& table)
{
    OPLENS_LET(type, m_analysers.type(table.analyser));
    Request request{type.name, table.query, m_call.scope, m_call.settings, m_call.namesRanks};
    request.query.limit = 0;
    if (type.replays)
        request.query.changes = m_call.changes;
    if (!coversJob(type)) {
        request.scope.ranks = m_ranks;
        noteRanksOf(table);
    }
    const auto answer = m_analysers.run(m_profile, request, m_task);
    if (!answer)
        return fail(answer.error().code, Tr::tr("Table %1: %2").arg(table.name, answer.error().message));
    m_answerWarnings.push_back(answer->warnings);
    if (answer->origin && (!m_origin || answer->origin < m_origin))
        m_origin = answer->origin;
    if (!answer->table->note().isEmpty())
        m_notes << answer->table->note();
    const std::vector<int>& ranks = request.scope.ranks.empty() ? m_profile.rankIds() : request.scope.ranks;
    return sourceOf(answer->table, table.fields, ranks.size() == 1 ? std::optional(ranks.front()) : std::nullopt);
}

Result<std::vector<TableInfo>> Sources::availableTables() const
{
    OPLENS_LET(available, m_analysers.available(m_profile, m_call.settings, m_task, m_ranks.front()));
    return tablesOf(m_analysers, available);
}

Result<Source> Sources::ofSchema(const TableInfo& table) const
{
    OPLENS_LET(available, availableTables());
    const auto rows = std::make_shared<Table>(Table::ofFields(table.fields));
    for (const TableInfo& listed : available) {
        const std::string name = listed.name.toStdString();
        if (table.name == declared::tableList.analyser) {
            rows->addRow({name, listed.description.english().toStdString()});
            continue;
        }
        const std::vector<Column> named = listed.columns();
        for (std::size_t column = 0; column < named.size(); ++column)
            rows->addRow({name, named[column].name.toStdString(), textOrNull(named[column].unit().toStdString()),
                          textOrNull(listed.fields[column].help)});
    }
    return sourceOf(rows, {}, {});
}

Warnings Sources::warnings() const
{
    std::vector<Warnings> all = m_answerWarnings;
    all.push_back(m_profile.run().warnings);
    for (const auto& [id, ofRank] : m_rankWarnings)
        all.back().add(ofRank);
    // Each table repeats the warnings of its ranks, so they must not be added up.
    std::map<WarningKind, Warning> worst;
    for (const Warnings& ofTable : all) {
        for (const Warning& warning : ofTable.all()) {
            if (Warning& known = worst[warning.kind]; warning.count >= known.count)
                known = warning;
        }
    }
    Warnings merged;
    for (const auto& [kind, warning] : worst)
        merged.add(kind, warning.firstPlace, warning.count);
    return merged;
}

} // namespace oplens::sql
