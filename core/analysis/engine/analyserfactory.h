#pragma once

#include "core/analysis/engine/jobanalyser.h"
#include "core/base/bytesource.h"

namespace oplens {

struct AnalyserType {
    QString name;
    QString description;
    QStringList groupings = {}; ///< The first is the default.
    QStringList tables = {}; ///< Likewise.
    QStringList callProperties = {}; ///< What Query::within may test.
    bool coversAllRanks = false; ///< By default.
};

struct Request {
    QString type;
    Query query = {};
    Scope scope = {};
    Settings settings = {};
    bool namesRanks = false; ///< Whether rows get a `rank` column even if there is only one.
};

struct Answer {
    TablePtr table;
    Selection selection; ///< The rows that the query keeps, in its order.
    Warnings warnings;
    std::optional<Nanos> origin = {}; ///< Where the recording begins, if the table is of one rank.
};

/// Every analyser by its type's name. Safe to use from any thread.
class AnalyserFactory {
public:
    /// Declares a type, and returns the registrar of its variants, which are tried in order.
    Registrar<Analyser> add(const AnalyserType& type);

    std::vector<AnalyserType> types() const;
    /// An unknown name is an error that offers the nearest ones.
    Result<AnalyserType> type(const QString& name) const;

    /// The variant for the rank's device, provided that the rank has its data.
    Result<std::unique_ptr<Analyser>> create(const QString& type, const Profile& profile, int rank,
                                             const Settings& settings, Task& task) const;

    /// The types that the rank's data supports; by default the lowest rank's.
    Result<QStringList> available(const Profile& profile, const Settings& settings, Task& task,
                                  std::optional<int> rank = {}) const;

    /// Creates and runs an analyser for each rank of the scope. Several ranks' rows get a `rank` column. A JobAnalyser
    /// runs once instead.
    Result<Answer> run(const Profile& profile, const Request& request, Task& task) const;

private:
    struct Entry {
        explicit Entry(AnalyserType declared)
            : type(std::move(declared))
        {
        }
        AnalyserType type;
        Factory<Analyser> variants;
    };

    Result<const Entry*> entry(const QString& name) const;
    // These take a request with its ranks and the query's defaults, and leave the selection empty.
    Result<Answer> runOnEachRank(const Profile& profile, const Request& request, Task& task) const;
    Result<Answer> runOnJob(const JobAnalyser& analyser, const Profile& profile, const Request& request,
                            Task& task) const;

    /// With the user's rules as their file has them now, or with its fault.
    std::shared_ptr<const OpParserFactories> parsers(const Settings& settings) const;

    mutable std::mutex m_parsersMutex;
    mutable std::shared_ptr<const OpParserFactories> m_parsers;
    mutable std::optional<StoredBytes> m_rulesFile;
    mutable std::mutex m_mutex;
    std::vector<std::unique_ptr<Entry>> m_entries;
};

/// Registers the analysers that come with Oplens.
void registerAnalysers(AnalyserFactory& factory);

} // namespace oplens
