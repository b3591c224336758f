#include "core/analysis/advice/inquiry.h"

#include <cmath>
#include <set>

namespace oplens::advice {
namespace {

template <typename Order>
std::optional<Extreme> extremeOf(const Rows& rows, QStringView column, Order order)
{
    const auto valueOf = [column](const Row& row) { return row.number(column); };
    const double mean = meanOf(rows, column).value_or(0);
    if (mean <= 0 || !std::ranges::all_of(rows, [&](const Row& row) { return valueOf(row).has_value(); }))
        return std::nullopt;
    const Row& first = *std::ranges::min_element(rows, order, valueOf);
    const double value = valueOf(first).value_or(0);
    return Extreme{first, value, mean, 100 * std::abs(value - mean) / mean};
}

} // namespace

Inquiry::Inquiry(const JobContext& job, RankTraits traits)
    : m_job(job)
    , m_traits(traits)
    , m_scope{job.scope.ranks, job.scope.steps, job.scope.time, {}}
{
}

Inquiry::Inquiry(const JobContext& job, const Rank& rank)
    : Inquiry(job, RankTraits{rank.framework, rank.digest != nullptr})
{
    m_rank = &rank;
    m_scope.ranks = {rank.id()};
}

StepBook& Inquiry::steps()
{
    return m_steps ? *m_steps : m_steps.emplace(*this);
}

TablePtr Inquiry::table(const QString& analyser, const Query& query)
{
    QStringList key{analyser, query.table, query.groupBy};
    for (const Filter& filter : query.within)
        key << filter.column << QString::number(filter.test) << filter.values;
    const auto [known, isNew] = m_tables.try_emplace(key.join('\n'));
    if (isNew)
        known->second = ask(analyser, {query.groupBy, query.table, query.within}, m_scope);
    m_hadData |= known->second && known->second->rowCount() > 0;
    return known->second;
}

TablePtr Inquiry::ask(const QString& analyser, const Query& query, const Scope& scope)
{
    const auto answer = m_job.analysers.run(m_job.profile, {analyser, query, scope, m_job.settings}, m_job.task);
    if (answer) {
        // The rank's own warnings reach the answer anyway.
        for (const Warning& warning : answer->warnings.all()) {
            if (m_rank && analyser == "step_costs" && warning.kind == WarningKind::IncompleteCapture)
                m_warnings.add(warning.kind, warning.firstPlace, warning.count);
        }
        return answer->table;
    }
    if (answer.error().code == ErrorCode::BadInput)
        m_warnings.add(WarningKind::UnreadableFile, answer.error().message);
    else if (answer.error().code != ErrorCode::MissingData && answer.error().code != ErrorCode::WrongCall && m_status)
        m_status = fail(answer.error()); // A wrong call is one for steps that only other tables have.
    return nullptr;
}

Rows Inquiry::rowsDuring(Interval time, const QString& analyser)
{
    const TablePtr all = ask(analyser, {}, {m_scope.ranks, {}, time, {}});
    Rows rows;
    for (std::size_t row = 0; all && row < all->rowCount(); ++row)
        rows.emplace_back(all, row);
    return rows;
}

Rows Inquiry::rows(const QString& analyser, const Query& query)
{
    const TablePtr all = table(analyser, query);
    const auto selection = all ? selectRows(*all, query) : Selection();
    if (!selection && m_status)
        m_status = fail(selection.error());
    Rows kept;
    for (const std::uint32_t row : selection.value_or(Selection()).rows)
        kept.emplace_back(all, row);

    return kept;
}

Rows Inquiry::rowsOfEveryRank(const QString& analyser, const Query& query)
{
    const Rows all = rows(analyser, query);
    std::set<qint64> ranks;
    for (const Row& row : all)
        ranks.insert(row.integer(u"rank_id"));
    const Rows layout = rows("parallel");
    const qint64 expected = layout.empty() ? std::ssize(m_job.profile.rankIds()) : layout[0].integer(u"rank_size");
    return std::ssize(ranks) == expected ? all : Rows();
}

double Inquiry::threshold(const char* name) const
{
    return m_job.settings.number(QString("advice.") + name);
}

std::optional<Nanos> Inquiry::stepTime()
{
    // Without MindSpore's step table, the stored total is only the span of the device's work.
    const Rows parts = rows("cluster_step_trace");
    const auto stored = meanOf(parts, u"total");
    const auto measured = steps().meanPeriod();
    return stored > 0 && (meanOf(parts, u"fp_and_bp") || !measured) ? fromMilliseconds(*stored) : measured;
}

void Inquiry::report(Finding finding)
{
    if (m_scope.ranks.size() == 1)
        finding.destination.rank = m_scope.ranks[0];
    if (m_traits.isDigest && QStringList{"timeline", "idle"}.contains(finding.destination.view))
        finding.destination = {"steps", finding.destination.rank}; // A digest has no events to show.
    if (!finding.destination.steps && !finding.destination.time) {
        finding.destination.steps = m_scope.steps;
        finding.destination.time = m_scope.time;
    }
    if (finding.gain)
        finding.gain->time = std::max<Nanos>(0, finding.gain->time);
    m_findings.push_back(std::move(finding));
}

std::optional<double> meanOf(const Rows& rows, QStringView column)
{
    double sum = 0;
    double count = 0;
    for (const Row& row : rows) {
        sum += row.number(column).value_or(0);
        count += row.number(column) ? 1 : 0;
    }
    return count > 0 ? std::optional(sum / count) : std::nullopt;
}

std::optional<Extreme> highestOf(const Rows& rows, QStringView column)
{
    return extremeOf(rows, column, std::greater());
}

std::optional<Extreme> lowestOf(const Rows& rows, QStringView column)
{
    return extremeOf(rows, column, std::less());
}

Nanos fromMilliseconds(double milliseconds)
{
    return std::llround(std::clamp(milliseconds * 1e6, -1e18, 1e18));
}

} // namespace oplens::advice
