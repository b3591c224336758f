#include "core/analysis/advice/inquiry.h"

#include "core/analysis/tables/mindinsight/cluster.h"
#include "core/analysis/tables/steps.h"
#include "core/analysis/time/steptable.h"
#include "core/base/sentences.h"
#include "core/model/flightrecord.h"

#include <cmath>
#include <set>

namespace oplens::advice {
namespace {

template <typename Order>
std::optional<Extreme> extremeOf(const Rows& rows, const Field& column, Order order)
{
    const auto valueOf = [column](const TableRow& row) { return row[column].real(); };
    const double mean = meanOf(rows, column).value_or(0);
    if (mean <= 0 || !std::ranges::all_of(rows, [&](const TableRow& row) { return valueOf(row).has_value(); }))
        return std::nullopt;
    const TableRow& first = *std::ranges::min_element(rows, order, valueOf);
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
    m_traits.hasStacks = rank.trace->has(SliceKind::Frame);
    m_traits.isFlightRecord = rank.attachments[flightRecord] != nullptr;
    const Rows steps = rows(tables::stepTrace);
    m_traits.serves =
        2
            * std::ranges::count_if(steps,
                                    [](const TableRow& step) {
                                        return isServing(steptable::kindNamed(step[tables::stepTrace.kind].text()));
                                    })
        > std::ranges::count_if(steps, [](const TableRow& step) { return step.flag(tables::stepTrace.backward); });
    m_traits.trains = !m_traits.serves && std::ranges::any_of(steps, [](const TableRow& step) {
        return step.flag(tables::stepTrace.backward) || step.flag(tables::stepTrace.optimizer)
            || step.flag(tables::stepTrace.fpAndBp);
    });
}

CallBook& Inquiry::calls()
{
    if (m_calls)
        return *m_calls;
    const auto parsers = m_job.analysers.parsers(m_job.settings);
    return m_calls.emplace(*m_rank, parsers->of(m_rank->framework), steps(), IntervalUnion(sideWork));
}

bool Inquiry::has(Term term) const
{
    return std::ranges::any_of(trace().catalogue().labels, [&](const Label& label) {
        return trace().vocabulary().is(term, trace().text(label.name));
    });
}

StepBook& Inquiry::steps()
{
    return m_steps ? *m_steps : m_steps.emplace(*this);
}

TablePtr Inquiry::table(const TableName& declared, const Query& query)
{
    TablePtr found = ask(declared, query, m_scope);
    m_hadData |= found && found->rowCount() > 0;
    return found;
}

TablePtr Inquiry::ask(const TableName& declared, const Query& query, const Scope& scope)
{
    QStringList key{declared.analyser, declared.table, query.groupBy};
    for (const Filter& filter : query.within)
        key << filter.column << QString::number(filter.test) << filter.values;
    if (scope.time)
        key << QString::number(scope.time->begin) << QString::number(scope.time->end);
    const auto [known, isNew] = m_tables.try_emplace(key.join('\n'));
    if (!isNew)
        return known->second;
    const Query whole{.groupBy = query.groupBy, .within = query.within, .limit = 0};
    const auto answer =
        m_job.analysers.run(m_job.profile, Request::of(declared, whole, scope, m_job.settings), m_job.task);
    if (answer) {
        // The rank's own warnings reach the answer anyway.
        for (const Warning& warning : answer->warnings.all()) {
            if (m_rank && &declared == &tables::stepCosts && warning.kind == WarningKind::IncompleteCapture)
                m_warnings.add(warning.kind, warning.firstPlace, warning.count);
        }
        return known->second = answer->table;
    }
    // A table may lack steps that others have.
    const ErrorCode code = answer.error().code;
    if (code == ErrorCode::BadInput)
        m_warnings.add(WarningKind::UnreadableFile, answer.error().message);
    else if (code != ErrorCode::MissingData && (code != ErrorCode::WrongCall || !scope.steps) && m_status)
        m_status = fail(answer.error());
    return nullptr;
}

Rows Inquiry::rowsDuring(Interval time, const TableName& declared)
{
    const TablePtr all = ask(declared, {}, {m_scope.ranks, {}, time, {}});
    return all ? all->rows() : Rows();
}

Rows Inquiry::rows(const TableName& declared, const Query& query)
{
    const TablePtr all = table(declared, query);
    const auto selection = all ? selectRows(*all, query) : Selection();
    if (!selection && m_status)
        m_status = fail(selection.error());
    Rows kept;
    for (const std::uint32_t row : selection.value_or(Selection()).rows)
        kept.emplace_back(*all, row);
    return kept;
}

Rows Inquiry::rowsOfEveryRank(const TableName& declared, const Query& query)
{
    const Rows all = rows(declared, query);
    std::set<qint64> ranks;
    for (const TableRow& row : all)
        ranks.insert(row.integer(columns::rankId));
    const Rows layout = rows(tables::parallel);
    const qint64 expected =
        layout.empty() ? std::ssize(m_job.profile.rankIds()) : layout[0].integer(tables::parallel.rankSize);
    return std::ssize(ranks) == expected ? all : Rows();
}

double Inquiry::threshold(const char* name) const
{
    return m_job.settings.number(QString("advice.") + name);
}

std::optional<Nanos> Inquiry::stepTime()
{
    // Without MindSpore's step table, the stored total is only the span of the device's work.
    const Rows parts = rows(tables::rankSteps);
    const auto stored = meanOf(parts, tables::rankSteps.total);
    const auto measured = steps().meanUnslowedPeriod();
    return stored > 0 && (meanOf(parts, tables::rankSteps.fpAndBp) || !measured) ? fromMilliseconds(*stored) : measured;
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
    if (finding.gain) {
        Gain& gain = *finding.gain;
        gain.time = std::max<Nanos>(0, gain.time);
        if (const double scale = m_rank ? steps().scaleOfDetail() : 1;
            scale != 1 && gain.claim != Claim::Spikes && gain.claim != Claim::Drift) {
            gain.time = steptable::scaled(gain.time, scale);
            gain.step = gain.step ? std::optional(steptable::scaled(*gain.step, scale)) : std::nullopt;
            gain.method = sentencesOf(
                {gain.method,
                 Tr::tr("It was measured in the profiled steps, and scaled to the steps that were only timed.")});
        }
        for (Alteration& part : finding.gain->fix)
            part.rank = m_rank ? m_rank->id() : part.rank;
    }
    m_findings.push_back(std::move(finding));
}

std::optional<double> meanOf(const Rows& rows, const Field& column)
{
    double sum = 0;
    double count = 0;
    for (const TableRow& row : rows) {
        sum += row.real(column);
        count += row.has(column) ? 1 : 0;
    }
    return count > 0 ? std::optional(sum / count) : std::nullopt;
}

std::optional<Extreme> highestOf(const Rows& rows, const Field& column)
{
    return extremeOf(rows, column, std::greater());
}

std::optional<Extreme> lowestOf(const Rows& rows, const Field& column)
{
    return extremeOf(rows, column, std::less());
}

Nanos fromMilliseconds(double milliseconds)
{
    return std::llround(std::clamp(milliseconds * 1e6, -1e18, 1e18));
}

} // namespace oplens::advice
