#pragma once

#include "core/analysis/engine/digested.h"
#include "core/analysis/engine/jobanalyser.h"
#include "core/analysis/operators/custom/customparsers.h"
#include "core/base/bytesource.h"

namespace oplens {

struct DeclaredTable : TableName {
    DeclaredTable(const std::derived_from<TableName> auto& declared)
        : TableName(declared)
        , fields(fieldsOf(declared))
    {
    }
    std::vector<Field> fields;
};

QStringList tableNamesOf(const std::vector<DeclaredTable>& tables);

struct AnalyserType {
    std::vector<DeclaredTable> declared; ///< The first is the default.
    Phrase description;
    QStringList groupings = {}; ///< Likewise.
    QStringList callProperties = {}; ///< What Query::within may test.
    bool coversAllRanks = false; ///< By default.
    Narrowing* onDigests = rowsInScope; ///< Null if it needs no events, and so runs on a digest as it is.
    bool replays = false; ///< It takes Query::changes. It reads all ranks, but by default reports on the lowest.

    QString name = declared.front().analyser;
    QStringList tables = tableNamesOf(declared); ///< Empty if it has only one.
};

struct Request {
    QString type;
    Query query = {};
    Scope scope = {};
    Settings settings = {};
    bool namesRanks = false; ///< Whether rows get a `rank` column even if there is only one.

    static Request of(const TableName& declared, Query query, const Scope& scope, const Settings& settings)
    {
        query.table = declared.table;
        return {declared.analyser, std::move(query), scope, settings};
    }
};

struct Answer {
    TablePtr table;
    Selection selection; ///< The rows that the query keeps, in its order.
    Warnings warnings;
    std::optional<Nanos> origin = {}; ///< Where the earliest rank's recording begins, if that is known.
};

/// Every analyser by its type's name. Safe to use from any thread.
class AnalyserFactory {
public:
    explicit AnalyserFactory(const CustomParserAdapterRegistry& adapters)
        : m_adapters(adapters)
    {
    }

    /// Declares a type, and returns the registrar of its variants, which are tried in order.
    Registrar<Analyser> add(const AnalyserType& type) { return Registrar(entryFor(type).variants); }
    void add(const AnalyserType& type, std::unique_ptr<JobAnalyser> analyser);
    /// Gives a type a further table, which is worked out from a rank's `source`, and so also works on digests.
    using Derivation = std::function<Table(const Table& source, const Settings&)>;
    void derive(const DeclaredTable& declared, const TableName& source, Derivation derivation);

    std::vector<AnalyserType> types() const;
    /// An unknown name is an error that offers the nearest ones.
    Result<AnalyserType> type(const QString& name) const;

    /// The variant for the rank's device, provided that the rank has its data.
    Result<std::unique_ptr<Analyser>> create(const QString& type, const Profile& profile, int rank,
                                             const Settings& settings, Task& task) const;

    /// Whether the rank has the data, for an analyser of one rank or of the job.
    Status check(const QString& type, const Profile& profile, int rank, const Settings& settings, Task& task) const;
    /// The types that the rank's data supports; by default the lowest rank's.
    Result<QStringList> available(const Profile& profile, const Settings& settings, Task& task,
                                  std::optional<int> rank = {}) const;

    /// Creates and runs an analyser for each rank of the scope. Several ranks' rows get a `rank` column. A JobAnalyser
    /// runs once instead.
    Result<Answer> run(const Profile& profile, const Request& request, Task& task) const;

    /// With the user's rules as their file has them now, or with its fault.
    std::shared_ptr<const OpParserFactories> parsers(const Settings& settings) const;

private:
    struct Entry {
        explicit Entry(AnalyserType declared)
            : type(std::move(declared))
        {
        }
        AnalyserType type;
        Factory<Analyser> variants;
        std::unique_ptr<JobAnalyser> ofJob; ///< In place of the variants.
        std::map<QString, std::pair<QString, Derivation>> derived; ///< By table: its source, and how.
    };

    Entry& entryFor(const AnalyserType& type);
    Result<const Entry*> entry(const QString& name) const;
    // These take a request with its ranks and the query's defaults. They leave the selection empty.
    Result<Table> runOnRank(const Profile& profile, const Request& request, const Context& context) const;
    Result<Answer> runOnEachRank(const Profile& profile, const Request& request, Task& task) const;
    Result<Answer> runOnJob(const JobAnalyser& analyser, const Profile& profile, const Request& request,
                            Task& task) const;

    const CustomParserAdapterRegistry& m_adapters;
    mutable std::mutex m_parsersMutex;
    mutable std::shared_ptr<const OpParserFactories> m_parsers;
    mutable std::optional<StoredBytes> m_rulesFile;
    mutable std::mutex m_mutex;
    std::vector<std::unique_ptr<Entry>> m_entries;
};

/// Registers the analysers that come with Oplens.
void registerAnalysers(AnalyserFactory& factory);

} // namespace oplens
