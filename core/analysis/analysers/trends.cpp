#include "core/analysis/tables/trends.h"
#include "core/analysis/analysers/builtin.h"
#include "core/analysis/time/steptable.h"
#include "core/base/arithmetic.h"
#include "core/base/statistics.h"

#include <QRegularExpression>

#include <bit>
#include <cmath>

namespace oplens {
namespace {

/// The logged steps of a scope, in stretches whose bounds stay the same as the job goes on, and among its ranks.
class Stretches {
public:
    Stretches(const StepLog& log, const Scope& scope)
        : begin(log.steps.partitionPoint([&](const LoggedStep& step) {
            return (scope.steps && step.number < scope.steps->first) || (scope.time && step.end <= scope.time->begin);
        }))
        , end(std::max(begin, log.steps.partitionPoint([&](const LoggedStep& step) {
            return (!scope.steps || step.number <= scope.steps->last)
                && (!scope.time || step.time().begin < scope.time->end);
        })))
    {
        constexpr std::uint64_t mostStretches = 512;
        if (begin < end)
            numbers = {log.steps[begin].number, log.steps[end - 1].number};
        m_length = static_cast<std::int64_t>(std::bit_ceil(
            static_cast<std::uint64_t>(std::max<std::int64_t>(numbers.last - numbers.first, 0)) / mostStretches + 1));
    }

    StepRange around(std::int64_t number) const
    {
        const std::int64_t first = number - number % m_length;
        return {std::max(first, numbers.first), std::min(first + m_length - 1, numbers.last)};
    }

    std::size_t begin;
    std::size_t end;
    StepRange numbers{1, 0};

private:
    std::int64_t m_length;
};

struct StretchSums {
    std::vector<Nanos> durations;
    std::int64_t profiled = 0;
    Nanos input = 0;
    Nanos collecting = 0;
};

Table trendTable(const StepLog& log, const Stretches& stretches)
{
    Table table(tables::trends);
    for (std::size_t place = stretches.begin; place < stretches.end;) {
        const StepRange stretch = stretches.around(log.steps[place].number);
        const Nanos start = log.steps[place].time().begin;
        std::map<SliceRole, StretchSums> byKind;
        for (; place < stretches.end && log.steps[place].number <= stretch.last; ++place) {
            const LoggedStep& step = log.steps[place];
            StretchSums& sums = byKind[step.kind];
            sums.profiled += step.isProfiled ? 1 : 0;
            if (step.isProfiled || step.number == 1) // That one holds the job's whole start.
                continue;
            sums.durations.push_back(step.duration());
            sums.input += step.dataWait();
            sums.collecting += step.collecting();
        }
        for (auto& [kind, sums] : byKind) {
            const std::int64_t count = std::ssize(sums.durations);
            const auto mean = [count](Nanos sum) { return count > 0 ? divideRounded(sum, count) : Value(); };
            const Value longest = count > 0 ? std::ranges::max(sums.durations) : Value();
            table.addRow({stretch.first, stretch.last, start, steptable::kindText(kind), count, sums.profiled,
                          median(std::move(sums.durations)), longest, mean(sums.input), mean(sums.collecting)});
        }
    }
    return table;
}

Table readingTable(const StepLog& log, const Stretches& stretches)
{
    Table table(tables::readings);
    for (const auto& [name, gauge] : log.gauges) {
        const auto& readings = gauge.readings;
        std::size_t place = readings.partitionPoint(
            [&](const StepLog::Reading& reading) { return reading.step < stretches.numbers.first; });
        while (place < readings.size() && readings[place].step <= stretches.numbers.last) {
            const StepRange stretch = stretches.around(readings[place].step);
            double sum = 0;
            double most = 0;
            const std::size_t first = place;
            for (; place < readings.size() && readings[place].step <= stretch.last; ++place) {
                sum += readings[place].value;
                most = std::max(most, readings[place].value);
            }
            const double value = gauge.isBytes ? most : sum / static_cast<double>(place - first);
            table.addRow({name.toStdString(), stretch.first, stretch.last, std::isfinite(value) ? value : Value(),
                          textOrNull(gauge.isBytes ? "bytes" : "")});
        }
    }
    return table;
}

bool mayWaitForRanks(const SlowStep::Place& place)
{
    static const QRegularExpression waiting(R"(\btorch/(distributed/(?!checkpoint)|nn/parallel/|autograd/|cuda/))");
    return place.frames.value(0).contains(waiting);
}

Table slowStepTable(const StepLog& log, const Scope& scope)
{
    Table table(tables::slowSteps);
    for (const auto& [number, slow] : log.slowSteps) {
        const LoggedStep* logged = log.find(number);
        const bool isRunning = slow.isRunning && number > log.steps.back().number;
        const Nanos start = logged    ? logged->time().begin
                          : isRunning ? log.steps.back().end
                                      : log.steps[0].time().begin;
        if (slow.duration <= slow.usual || !scope.holdsStep(number, {start, start + slow.duration}))
            continue;
        const SlowStep::Place place = slow.places.empty() ? SlowStep::Place() : slow.places.front();
        table.addRow({number, slow.duration, slow.usual, textOrNull(place.function.toStdString()),
                      textOrNull(place.line.toStdString()), std::min(place.time, slow.duration - slow.usual),
                      logged ? logged->dataWait() : Value(), logged ? logged->collecting() : Value(),
                      logged || isRunning ? start : Value(), mayWaitForRanks(place), place.isLate, isRunning,
                      textOrNull(place.frames.join('\n').toStdString())});
    }
    return table;
}

class Trends final : public Analyser {
public:
    Status check(const Rank& rank, const Settings& /*settings*/) const override
    {
        if (rank.attachments[stepLog].steps.empty())
            return missingData(Tr::tr("Trends need a watched job with steps. Attach to one in the window, or run "
                                      "\"oplens record --watch\"."));
        return {};
    }

    Result<Table> run(const Context& context, const Query& query) const override
    {
        const StepLog& log = context.rank.attachments[stepLog];
        if (query.asks(tables::slowSteps))
            return slowStepTable(log, context.scope);
        const Stretches stretches(log, context.scope);
        return query.asks(tables::readings) ? readingTable(log, stretches) : trendTable(log, stretches);
    }
};

} // namespace

void addTrends(AnalyserFactory& factory)
{
    factory
        .add({.declared = {tables::trends, tables::readings, tables::slowSteps},
              .description = Tr::tr("A watched job's steps, memory and values over its whole run, and its slow steps")})
        .add<Trends>();
}

} // namespace oplens
