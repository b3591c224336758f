#pragma once

#include "core/analysis/advice/callbook.h"
#include "core/analysis/advice/finding.h"
#include "core/analysis/advice/stepbook.h"
#include "core/analysis/engine/analyserfactory.h"
#include "core/base/units.h"

namespace oplens::advice {

/// Their tables last as long as the inquiry.
using Rows = std::vector<TableRow>;

/// What the wording of a finding depends on.
struct RankTraits {
    Framework framework = {};
    bool isDigest = false;
    bool trains = false;
    bool hasStacks = false;
    bool serves = false; ///< It is an LLM server, and so does not train.
    bool isFlightRecord = false;
};

/// A rank's communication with no computing beside it.
struct Exposure {
    Loss loss;
    Nanos compute = 0; ///< In the same step.
    Phrase evidence = {};
    Phrase remedy = {};
};

/// The kernels of a server's experts on one rank.
struct ExpertLoad {
    struct Turn {
        Nanos time = 0;
        std::vector<SliceId> slices = {};
    };

    Loss loss;
    std::int64_t steps = 0;
    std::map<std::pair<std::int64_t, int>, Turn> turns = {}; ///< By step and layer. The ranks meet after each.
};

/// What a rule asks its questions through, and reports to. It covers one rank, or all ranks of the scope.
class Inquiry {
public:
    Inquiry(const JobContext& job, const Rank& rank);
    /// Of all ranks in the job's scope.
    Inquiry(const JobContext& job, RankTraits traits);

    /// Null in an inquiry of all ranks.
    const Rank* rank() const { return m_rank; }
    RankTraits traits() const { return m_traits; }
    Framework framework() const { return m_traits.framework; }
    bool hasPeers() const { return m_job.scope.ranks.size() > 1; }
    bool areRanksIndependent() const { return m_job.settings.chosen().value("parallel_strategy") == "one_device"; }
    /// Of one rank.
    StepBook& steps();
    /// Of one rank. It is empty in a digest. The first call settles which calls are side work.
    CallBook& calls();
    const Trace& trace() const { return *m_rank->trace; }
    /// Whether any slice has such a name.
    bool has(Term term) const;
    const Settings& settings() const { return m_job.settings; }
    Task& task() const { return m_job.task; }
    /// Calls `work(const Context&)` for the one rank.
    auto withContext(auto work)
    {
        const auto parsers = m_job.analysers.parsers(m_job.settings);
        return work(Context{*m_rank, m_scope, m_job.settings, parsers->of(m_rank->framework), m_job.task, m_warnings});
    }
    /// Whether a cell has a name that the rank's producer uses for this.
    bool means(Term term, const Value& name) const { return m_rank->trace->vocabulary().is(term, name.text()); }

    /// The rows that the query keeps. There are none if the profile lacks the data or it is unreadable, so a rule
    /// handles no errors. Each table is computed once, however it is filtered.
    Rows rows(const TableName& declared, const Query& query = {});
    /// The same for a table with a `rank_id` column; none unless every rank of the job is in it.
    Rows rowsOfEveryRank(const TableName& declared, const Query& query = {});

    /// All rows for what starts within `time`.
    Rows rowsDuring(Interval time, const TableName& declared);
    /// Null where rows() would have none.
    TablePtr table(const TableName& declared, const Query& query = {});

    /// A setting in `advice.`, by the rest of its key.
    double threshold(const char* name) const;
    /// One rank's mean step, without warm-up.
    std::optional<Nanos> stepTime();

    void report(Finding finding);

    const std::vector<Finding>& findings() const { return m_findings; }
    const Warnings& warnings() const { return m_warnings; }
    /// Whether any rule got rows to judge.
    bool hadData() const { return m_hadData; }
    /// The first error that leaves the findings incomplete.
    const Status& status() const { return m_status; }

    /// Each rank's exposed communication. The rules for one rank measure it, and those for all ranks compare it.
    std::map<int, Exposure> communication;
    /// Likewise.
    std::map<int, ExpertLoad> experts;
    /// The host's time that findings have named as work besides the model.
    std::vector<Interval> sideWork;

private:
    TablePtr ask(const TableName& declared, const Query& query, const Scope& scope);

    const JobContext& m_job;
    const Rank* m_rank = nullptr;
    RankTraits m_traits;
    Scope m_scope;
    std::optional<StepBook> m_steps;
    std::optional<CallBook> m_calls;
    std::map<QString, TablePtr> m_tables;
    std::vector<Finding> m_findings;
    Warnings m_warnings;
    Status m_status;
    bool m_hadData = false;
};

/// A query for the rows whose `column` is `value`.
inline Query where(const Field& column, const QString& value)
{
    return {.filters = {{column, Filter::In, {value}}}};
}

/// Leaves out nulls. Empty if there is nothing else.
std::optional<double> meanOf(const Rows& rows, const Field& column);

/// The row that is furthest from the mean of `column` on one side.
struct Extreme {
    TableRow row;
    double value = 0;
    double mean = 0;
    double percent = 0; ///< The distance, of the mean.
};

// These are empty unless every row has a value, and the mean is above 0.
std::optional<Extreme> highestOf(const Rows& rows, const Field& column);
std::optional<Extreme> lowestOf(const Rows& rows, const Field& column);

/// For the tables that follow MindInsight.
Nanos fromMilliseconds(double milliseconds);

} // namespace oplens::advice
