#include "core/analysis/engine/analyserfactory.h"

#include "core/analysis/analysers/memory/snapshotscope.h"
#include "core/analysis/engine/kepttables.h"
#include "core/analysis/tables/operators.h"
#include "core/base/names.h"

namespace oplens {
namespace {

/// `refusal` takes the analyser's name and the choice.
Result<QString> choiceOrDefault(const QString& choice, QStringList known, const QString& analyser,
                                const QString& refusal)
{
    if (choice.isEmpty() || known.contains(choice))
        return choice.isEmpty() ? known.value(0) : choice;
    known.removeAll("");
    if (known.isEmpty())
        return fail(ErrorCode::WrongCall, refusal.arg(analyser, choice));
    return unknownName(refusal.arg(analyser, choice), choice, known);
}

Result<Query> withDefaults(Query query, const AnalyserType& type)
{
    OPLENS_LET(grouping,
               choiceOrDefault(query.groupBy, type.groupings, type.name, Tr::tr("%1 cannot be grouped by \"%2\".")));
    OPLENS_LET(table, choiceOrDefault(query.table, type.tables, type.name, Tr::tr("%1 has no table \"%2\".")));
    for (const Filter& filter : query.within) {
        OPLENS_TRY(choiceOrDefault(filter.column, type.callProperties, type.name,
                                   Tr::tr("The calls of %1 cannot be filtered by \"%2\".")));
        if (filter.test == Filter::Above || filter.test == Filter::Below)
            return fail(ErrorCode::WrongCall,
                        Tr::tr("Column \"%1\" holds text, so < and > do not apply.").arg(filter.column));
    }
    if (!query.changes.isEmpty() && !type.replays)
        return fail(ErrorCode::WrongCall, Tr::tr("%1 does not apply to %2.").arg("--change", type.name));
    query.groupBy = grouping;
    query.table = table;
    return query;
}

/// Ranks may differ in their columns, as training and inference do. A rank has nulls in those that it lacks.
Table stacked(const std::vector<TablePtr>& tables, const std::vector<int>& ranks)
{
    std::vector<Column> all{columns::rank};
    for (const auto& table : tables) {
        for (const Column& column : table->columns()) {
            if (std::ranges::find(all, column.name, &Column::name) == all.end())
                all.push_back(column);
        }
    }
    Table stack(all);
    stack.setNote(tables.front()->note());
    for (std::size_t index = 0; index < tables.size(); ++index) {
        for (const TableRow& row : tables[index]->rows()) {
            stack.addRow(row);
            stack.set(stack.rowCount() - 1, columns::rank, ranks[index]);
        }
    }
    return stack;
}

/// What the import skipped may well be the data that is missing.
Error withWarnings(Error error, Warnings warnings, const Warnings& more)
{
    if (error.code != ErrorCode::MissingData)
        return error;
    warnings.add(more);
    // Other ranks hold none of this one's data.
    warnings.removeIf([](const Warning& warning) { return warning.kind == WarningKind::MissingRanks; });
    for (const Warning& warning : warnings.all()) {
        if (const Phrase message = warning.message(); !error.message.contains(message))
            (error.message += "\n") += Tr::tr("Import warning: %1").arg(message);
    }
    return error;
}

/// Sums of a whole run are small beside its events, which is why digests hold them.
bool isWorthKeeping(const Profile& profile, const Rank& rank, const AnalyserType& type, const Request& request)
{
    constexpr std::size_t mostRanks = 16; // The budget for a job's memory does not count these tables.
    const auto isSum = [&](const DeclaredTable& declared) {
        return request.query.asks(declared) && declared.keeping == TableName::InDigests;
    };
    const bool mayHaveBlankRows = request.query.limit > 0 && type.name == tables::operators.analyser;
    return !mayHaveBlankRows && !rank.digest && profile.rankIds().size() <= mostRanks && request.scope.isWholeRun()
        && request.scope.search.text.isEmpty() && request.query.within.empty()
        && std::ranges::any_of(type.declared, isSum);
}

} // namespace

Result<TablePtr> JobContext::table(const TableName& declared, const Scope& scope, Query query) const
{
    query.limit = 0;
    return analysers.run(profile, Request::of(declared, query, scope, settings), task).map(&Answer::table);
}

QStringList tableNamesOf(const std::vector<DeclaredTable>& tables)
{
    QStringList names;
    for (const DeclaredTable& declared : tables)
        names << declared.table;
    return names == QStringList("") ? QStringList() : names;
}

AnalyserFactory::Entry& AnalyserFactory::entryFor(const AnalyserType& type)
{
    const std::scoped_lock lock(m_mutex);
    auto known = std::ranges::find_if(m_entries, [&](const auto& entry) { return entry->type.name == type.name; });
    return known == m_entries.end() ? *m_entries.emplace_back(std::make_unique<Entry>(type)) : **known;
}

void AnalyserFactory::add(const AnalyserType& type, std::unique_ptr<JobAnalyser> analyser)
{
    entryFor(type).ofJob = std::move(analyser);
}

void AnalyserFactory::derive(const DeclaredTable& declared, const TableName& source, Derivation derivation)
{
    Entry& known = entryFor({{declared}, {}});
    known.type.declared.push_back(declared);
    known.type.tables = tableNamesOf(known.type.declared);
    known.derived[declared.table] = {source.table, std::move(derivation)};
}

std::vector<AnalyserType> AnalyserFactory::types() const
{
    const std::scoped_lock lock(m_mutex);
    std::vector<AnalyserType> types;
    std::ranges::transform(m_entries, std::back_inserter(types), &Entry::type);
    return types;
}

Result<const AnalyserFactory::Entry*> AnalyserFactory::entry(const QString& name) const
{
    const std::scoped_lock lock(m_mutex);
    QStringList names;
    for (const auto& entry : m_entries) {
        if (entry->type.name == name)
            return entry.get();
        names << entry->type.name;
    }
    return unknownName(Tr::tr("There is no analyser \"%1\".").arg(name), name, names);
}

Result<AnalyserType> AnalyserFactory::type(const QString& name) const
{
    return entry(name).map([](const Entry* found) { return found->type; });
}

Result<std::unique_ptr<Analyser>> AnalyserFactory::create(const QString& type, const Profile& profile, int rank,
                                                          const Settings& settings, Task& task) const
{
    OPLENS_LET(found, entry(type));
    if (found->ofJob)
        return fail(ErrorCode::WrongCall, Tr::tr("This analyser works on a whole job, and not on one rank."));
    OPLENS_LET(loaded, profile.rank(rank, task));
    auto analyser = found->variants.create(loaded->device);
    if (!analyser)
        return missingData(Tr::tr("The analyser %1 is %2.").arg(type, analyser.error().message));
    if (loaded->digest && found->type.onDigests)
        analyser = forDigests(type, found->type.onDigests);
    Status status = (*analyser)->check(*loaded, settings);
    if (status)
        return analyser;
    return fail(withWarnings(status.error(), profile.run().warnings, loaded->warnings));
}

Status AnalyserFactory::check(const QString& type, const Profile& profile, int rank, const Settings& settings,
                              Task& task) const
{
    OPLENS_LET(found, entry(type));
    if (!found->ofJob)
        return create(type, profile, rank, settings, task).map([](const auto& /*analyser*/) {});
    OPLENS_LET(loaded, profile.rank(rank, task));
    return found->ofJob->check(*loaded, settings).map_error([&](const Error& error) {
        return withWarnings(error, profile.run().warnings, loaded->warnings);
    });
}

Result<QStringList> AnalyserFactory::available(const Profile& profile, const Settings& settings, Task& task,
                                               std::optional<int> rank) const
{
    OPLENS_LET(held, profile.rank(rank.value_or(profile.rankIds().front()), task));
    QStringList names;
    for (const AnalyserType& type : types()) {
        if (check(type.name, profile, held->id(), settings, task))
            names << type.name;
    }
    OPLENS_TRY(task.check());
    return names;
}

Result<Answer> AnalyserFactory::run(const Profile& profile, const Request& request, Task& task) const
{
    OPLENS_LET(found, entry(request.type));
    OPLENS_LET(query, withDefaults(request.query, found->type));
    const JobAnalyser* ofJob = found->ofJob.get();
    Request complete = request;
    complete.query = query;
    if (request.scope.ranks.empty())
        complete.scope.ranks = (ofJob && !found->type.replays) || found->type.coversAllRanks
                                 ? profile.rankIds()
                                 : std::vector{profile.rankIds().front()};

    OPLENS_LET(answer, ofJob ? runOnJob(*ofJob, profile, complete, task) : runOnEachRank(profile, complete, task));
    OPLENS_LET(selection, selectRows(*answer.table, query, task));
    answer.selection = std::move(selection);
    return std::move(answer);
}

Result<Answer> AnalyserFactory::runOnJob(const JobAnalyser& analyser, const Profile& profile, const Request& request,
                                         Task& task) const
{
    Warnings warnings = profile.run().warnings;
    const JobContext job{*this, profile, request.scope, request.settings, task, warnings};
    auto table = analyser.run(job, request.query);
    if (!table)
        return fail(withWarnings(table.error(), warnings, {}));
    return Answer{std::make_shared<const Table>(std::move(*table)), {}, warnings};
}

std::shared_ptr<const OpParserFactories> AnalyserFactory::parsers(const Settings& settings) const
{
    const QString path = settings.text("operators.rules_file");
    const std::scoped_lock lock(m_parsersMutex);
    if (!m_rulesFile || m_rulesFile->name() != path || (!path.isEmpty() && m_rulesFile->hasChanged())) {
        const StoredBytes file(path);
        auto made = m_adapters.parsersWithRules(path);
        m_rulesFile = made ? std::optional(file) : std::nullopt; // A fault may be mended without a change to the file.
        m_parsers = std::make_shared<const OpParserFactories>(made ? std::move(*made)
                                                                   : OpParserFactories::withRulesError(made.error()));
    }
    return m_parsers;
}

Result<Table> AnalyserFactory::runOnRank(const Profile& profile, const Request& request, const Context& context) const
{
    OPLENS_LET(found, entry(request.type));
    OPLENS_LET(analyser, create(request.type, profile, context.rank.id(), context.settings, context.task));
    const auto derived = found->derived.find(request.query.table);
    if (derived == found->derived.end())
        return analyser->run(context, request.query);
    Query ofSource = request.query;
    ofSource.table = derived->second.first;
    ofSource.limit = 0;
    OPLENS_LET(source, analyser->run(context, ofSource));
    return derived->second.second(source, context.settings);
}

Result<Answer> AnalyserFactory::runOnEachRank(const Profile& profile, const Request& request, Task& task) const
{
    OPLENS_LET(found, entry(request.type));
    const auto factories = parsers(request.settings);
    const KeptTables::Key key{{request.type, request.query.table, request.query.groupBy,
                               Tr::tr("en", "The code of the language that this translation is in")},
                              request.settings.chosen(),
                              factories};
    const std::vector<int>& ranks = request.scope.ranks;
    std::vector<TablePtr> tables(ranks.size());
    std::vector<Warnings> warnings(ranks.size());
    std::vector<std::optional<Nanos>> origins(ranks.size());
    std::vector<std::optional<Error>> unread(ranks.size());
    OPLENS_TRY(profile.forEachRank(ranks, task, [&](std::size_t index, const RankPtr& rank) -> Status {
        unread[index] = snapshot::whyUnread(*rank);
        if (unread[index]) {
            warnings[index] = rank->warnings;
            return task.check();
        }
        const auto make = [&]() -> Result<KeptTables::Outcome> {
            Warnings raised = rank->warnings;
            const Context context{*rank, request.scope, request.settings, factories->of(rank->framework), task, raised};
            OPLENS_LET(table, runOnRank(profile, request, context));
            OPLENS_TRY(task.check()); // It may have stopped halfway.
            return KeptTables::Outcome{std::make_shared<const Table>(std::move(table)), raised};
        };
        auto made = isWorthKeeping(profile, *rank, found->type, request)
                      ? rank->trace->derived<KeptTables>().get(rank, key, make)
                      : make();
        if (!made)
            made.error() = withWarnings(made.error(), profile.run().warnings, rank->warnings);
        if (!made && ranks.size() > 1)
            return fail(made.error().code, Tr::tr("Rank %1: %2").arg(rank->id()).arg(made.error().message));
        OPLENS_TRY(made);
        tables[index] = made->table;
        warnings[index] = made->warnings;
        origins[index] = snapshot::originOf(*rank);
        return task.check();
    }));

    std::vector<int> answered;
    for (std::size_t index = 0; index < ranks.size(); ++index) {
        if (tables[index])
            answered.push_back(ranks[index]);
    }
    if (answered.empty())
        return fail(*unread.front());
    std::erase(tables, nullptr);
    std::erase(origins, std::nullopt);

    const bool needsRankColumn = ranks.size() > 1 || (request.namesRanks && !tables[0]->find(columns::rank));
    Answer answer{needsRankColumn ? std::make_shared<const Table>(stacked(tables, answered)) : tables[0],
                  {},
                  profile.run().warnings,
                  origins.empty() ? std::nullopt : std::ranges::min(origins)};
    for (const Warnings& ofRank : warnings)
        answer.warnings.add(ofRank);
    return answer;
}

} // namespace oplens
