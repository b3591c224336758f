#include "core/analysis/cluster/stragglertables.h"

#include "core/analysis/cluster/meanwhile.h"
#include "core/analysis/tables/cluster.h"
#include "core/base/arithmetic.h"
#include "core/base/statistics.h"

#include <set>

namespace oplens::cluster {
namespace {

/// Nulls for a rank that took part in no paired collective.
void appendWaits(const WaitSums& sums, std::vector<Value>& values)
{
    for (const Nanos figure : {sums.caused, sums.waited, sums.transfer(), sums.lastCount, sums.collectives, sums.delay})
        values.push_back(sums.collectives > 0 ? figure : Value());
}

void appendMoment(Interval moment, std::vector<Value>& values)
{
    values.push_back(moment.length() > 0 ? moment.begin : Value());
    values.push_back(moment.length() > 0 ? moment.length() : Value());
}

Value stepOrNull(std::int64_t step)
{
    return step == noStep ? Value() : step;
}

/// Collectives of one kind, group and size.
struct TransferSums {
    std::int64_t count = 0;
    Nanos transfer = 0;
    Nanos wait = 0;
    std::int64_t ranks = 0;
};

class StragglerTables {
public:
    StragglerTables(const JobContext& job, const JobRecords& records, const Waits& waits)
        : m_job(job)
        , m_records(records)
        , m_waits(waits)
    {
        const std::set<int> wanted(job.scope.ranks.begin(), job.scope.ranks.end());
        for (std::size_t place = 0; place < records.ids.size(); ++place) {
            m_totals.push_back(waits.ofRank(place));
            m_allCaused += m_totals.back().caused;
            if (wanted.contains(records.ids[place]))
                m_places.push_back(place);
        }
    }

    Result<Table> ranks() const
    {
        Table table(tables::stragglers);
        const auto offsets = clockOffsets(m_records.calls, static_cast<std::uint32_t>(m_waits.collectives.size()));
        Nanos caused = 0;
        for (const WaitSums& sums : m_totals)
            caused = saturatingSum(caused, sums.caused);
        for (const std::size_t place : worstFirst()) {
            const WaitSums& sums = m_totals[place];
            const bool standsOut = isStraggler(place);
            OPLENS_LET(excesses, standsOut ? excessesIfNotable(place, table.rowCount()) : std::vector<Excess>());
            std::vector<Value> values{m_records.ids[place]};
            appendWaits(sums, values);
            values.insert(values.end(), {delayPerStep(place), excesses.empty() ? Value() : excesses[0].name,
                                         excesses.empty() ? Value() : excesses[0].amount(),
                                         sums.collectives > 0 ? offsets[place] : std::nullopt});
            appendMoment(sums.worstDelay, values);
            values.push_back(sums.collectives > 0 ? standsOut : Value());
            values.push_back(sums.collectives > 0 ? percentOf(sums.caused, caused) : Value());
            table.addRow(values);
        }
        return table;
    }

    Result<Table> meanwhile() const
    {
        Table table(tables::meanwhile);
        std::size_t position = 0;
        for (const std::size_t place : worstFirst()) {
            OPLENS_LET(excesses, excessesIfNotable(place, position++));
            for (const Excess& excess : excesses) {
                std::vector<Value> values{m_records.ids[place], excess.name,
                                          excess.kind,          excess.amount(),
                                          excess.time,          excess.peerTime > 0 ? excess.peerTime : Value(),
                                          excess.step};
                appendMoment(excess.longest, values);
                table.addRow(values);
            }
        }
        return table;
    }

    Table steps() const
    {
        Table table(tables::stragglerSteps);
        for (const std::size_t place : m_places) {
            const auto& byStep = m_waits.byRankAndStep[place];
            for (const auto& [number, time, pace, period] : m_records.steps[place]) {
                if (!m_job.scope.holdsStep(number, time))
                    continue;
                const auto found = byStep.find(number);
                const WaitSums sums = found == byStep.end() ? WaitSums() : found->second;
                const Interval worst = std::ranges::max(sums.worstDelay, sums.worstWait, {}, &Interval::length);
                std::vector<Value> values{m_records.ids[place], number, time.begin, time.length(), pace, period};
                appendWaits(sums, values);
                appendMoment(worst.length() > 0 ? worst : time, values);
                table.addRow(values);
            }
        }
        return table;
    }

    Table collectives() const
    {
        Table table(tables::pairedCollectives);
        for (const PairedCollective* collective : collectivesInScope()) {
            const CollectiveCall& last = *collective->last;
            auto values = transferValues(last, {1, last.time.length(), collective->longestWait, collective->rankCount});
            values.insert(values.end(), {stepOrNull(last.step), m_records.ids[collective->lastRank], last.time.begin,
                                         last.slice == noSlice ? Value() : last.slice});
            table.addRow(values);
        }
        return table;
    }

    Table sizes() const
    {
        using Entry = std::pair<const CollectiveCall*, TransferSums>;
        std::map<std::tuple<CollectiveKind, std::string_view, std::int64_t>, Entry> bySize;
        for (const PairedCollective* collective : collectivesInScope()) {
            const CollectiveCall& last = *collective->last;
            auto& [example, sums] = bySize[{last.kind, m_records.groups[last.group].name, last.bytes}];
            example = &last;
            sums = {sums.count + 1, sums.transfer + last.time.length(), sums.wait + collective->longestWait,
                    std::max(sums.ranks, collective->rankCount)};
        }
        std::vector<Entry> rows;
        std::ranges::transform(bySize, std::back_inserter(rows), [](const auto& entry) { return entry.second; });
        std::ranges::stable_sort(rows, std::greater(),
                                 [](const Entry& row) { return row.second.transfer + row.second.wait; });
        Table table(tables::collectiveSizes);
        for (const auto& [example, sums] : rows) {
            auto values = transferValues(*example, sums);
            values.emplace_back(sums.count);
            table.addRow(values);
        }
        return table;
    }

private:
    std::optional<Nanos> delayPerStep(std::size_t place) const
    {
        std::vector<Nanos> delays;
        for (const auto& [step, ofStep] : m_waits.byRankAndStep[place]) {
            if (step != noStep)
                delays.push_back(ofStep.delay);
        }
        return median(std::move(delays));
    }

    bool isStraggler(std::size_t place) const
    {
        // Ranks that take turns to come last wait about as long as they delay.
        const WaitSums& sums = m_totals[place];
        if (sums.delay == 0 || 2 * sums.waited > sums.delay)
            return false;
        std::vector<Nanos> periods;
        for (const JobRecords::StepTime& step : m_records.steps[place]) {
            if (m_waits.byRankAndStep[place].contains(step.number))
                periods.push_back(step.period);
        }
        const Nanos mean = sums.delay / std::max<Nanos>(std::ssize(periods), 1);
        const auto share = percentOf(std::max(mean, delayPerStep(place).value_or(0)), median(periods).value_or(0));
        return !share || *share > m_job.settings.number("advice.straggler_percent");
    }

    std::vector<std::size_t> worstFirst() const
    {
        std::vector<std::size_t> places = m_places;
        std::ranges::stable_sort(places, std::greater(), [this](std::size_t place) { return m_totals[place].caused; });
        return places;
    }

    /// Explaining a rank may mean loading it again, so that is done for the first row and for a few with a real share.
    Result<std::vector<Excess>> excessesIfNotable(std::size_t place, std::size_t position) const
    {
        constexpr std::size_t mostRanks = 4;
        if (position > 0 && (position >= mostRanks || m_totals[place].caused < m_allCaused / 10))
            return std::vector<Excess>();
        return excessesOf(m_job, m_records, m_waits, place);
    }

    /// Those that a rank of the scope took part in, longest wait first.
    std::vector<const PairedCollective*> collectivesInScope() const
    {
        std::vector<char> isWanted(m_waits.collectives.size());
        for (const std::size_t place : m_places) {
            for (const CollectiveCall& call : m_records.calls[place]) {
                if (call.collective != unpaired)
                    isWanted[call.collective] = 1;
            }
        }
        std::vector<const PairedCollective*> wanted;
        for (std::size_t number = 0; number < isWanted.size(); ++number) {
            if (isWanted[number] != 0 && m_waits.collectives[number].last)
                wanted.push_back(&m_waits.collectives[number]);
        }
        std::ranges::stable_sort(wanted, std::greater(), &PairedCollective::longestWait);
        return wanted;
    }

    std::vector<Value> transferValues(const CollectiveCall& call, const TransferSums& sums) const
    {
        const JobRecords::Group& group = m_records.groups[call.group];
        // With every rank of the job at hand, those that took part are the group.
        const bool isComplete = std::ssize(m_records.ids) == m_records.worldSize && sums.ranks > 1;
        const auto groupSize = group.size || !isComplete ? group.size : sums.ranks;
        std::optional<double> bandwidth;
        if (call.bytes >= 0 && sums.transfer > 0)
            bandwidth = 1e9 * static_cast<double>(call.bytes) * static_cast<double>(sums.count)
                      / static_cast<double>(sums.transfer);
        const auto factor = trafficFactor(call.kind, groupSize.value_or(0));
        return {call.kind == CollectiveKind::Unknown ? std::string_view("collective") : nameOf(call.kind),
                textOrNull(group.name),
                sums.ranks,
                groupSize,
                call.bytes < 0 ? Value() : call.bytes,
                sums.ranks > 1 ? sums.wait : Value(),
                sums.transfer,
                bandwidth,
                bandwidth && factor ? *bandwidth * *factor : Value()};
    }

    const JobContext& m_job;
    const JobRecords& m_records;
    const Waits& m_waits;
    std::vector<WaitSums> m_totals;
    Nanos m_allCaused = 0;
    std::vector<std::size_t> m_places; ///< Of the ranks in scope.
};

} // namespace

Result<Table> stragglerTable(const Query& query, const JobContext& job, const JobRecords& records, const Waits& waits)
{
    const StragglerTables tables(job, records, waits);
    if (query.asks(tables::stragglerSteps))
        return tables.steps();
    if (query.asks(tables::pairedCollectives))
        return tables.collectives();
    if (query.asks(tables::collectiveSizes))
        return tables.sizes();
    return query.asks(tables::meanwhile) ? tables.meanwhile() : tables.ranks();
}

} // namespace oplens::cluster
