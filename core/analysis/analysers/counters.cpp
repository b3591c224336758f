#include "core/analysis/analysers/builtin.h"
#include "core/analysis/engine/slicescope.h"
#include "core/analysis/tables/events.h"
#include "core/base/sort.h"

namespace oplens {
namespace {

using SamplesByCounter = std::vector<std::vector<CounterSample>>;

/// Each in order of time.
SamplesByCounter samplesInScope(const Context& context, const SliceScope& scope)
{
    const auto time = scope.time();
    SamplesByCounter samples(context.trace().catalogue().counters.size());
    for (const auto& segment : context.trace().segments()) {
        for (const CounterSample& sample : segment->counterSamples) {
            if (!time || time->contains(sample.time))
                samples[sample.counter].push_back(sample);
        }
    }
    for (auto& series : samples)
        sortNearlySorted(series, [](const CounterSample& a, const CounterSample& b) { return a.time < b.time; });
    return samples;
}

std::array<Value, 4> leastMostLastAndTotal(const Counter& counter, const std::vector<CounterSample>& samples)
{
    if (samples.empty())
        return {};
    const auto [least, most] = std::ranges::minmax(samples, {}, &CounterSample::value);
    double total = 0;
    for (const CounterSample& sample : samples)
        total += sample.value;
    return {least.value, most.value, samples.back().value, counter.isIncrease ? total : Value()};
}

class Counters final : public Analyser {
public:
    Status check(const Rank& rank, const Settings& /*settings*/) const override
    {
        return rank.trace->catalogue().counters.empty() ? missingData(Missing::Counters, rank) : Status();
    }

    Result<Table> run(const Context& context, const Query& query) const override
    {
        OPLENS_LET(scope, SliceScope::of(context, query));
        const Catalogue& catalogue = context.trace().catalogue();
        const SamplesByCounter samples = samplesInScope(context, scope);
        const bool listsSamples = query.asks(tables::counterSamples);
        Table table = listsSamples ? Table(tables::counterSamples) : Table(tables::counters);
        for (std::size_t index = 0; index < samples.size(); ++index) {
            const Counter& counter = catalogue.counters[index];
            const std::string name = counter.name.toStdString();
            const std::string unit = counter.isBytes ? "bytes" : counter.unit.toStdString();
            const std::string process = catalogue.processes[counter.process].name.toStdString();
            // The reader makes this one for every device, but a CPU has no pool to report.
            if (!scope.holdsName(name) || (counter.isBytes && samples[index].empty()))
                continue;
            if (listsSamples) {
                for (const CounterSample& sample : samples[index])
                    table.addRow({name, textOrNull(unit), sample.time, sample.value, process});
                continue;
            }
            const auto [least, most, last, total] = leastMostLastAndTotal(counter, samples[index]);
            table.addRow({name, textOrNull(unit), samples[index].size(), least, most, last, total,
                          textOrNull(counter.description.toStdString()), process});
        }
        if (context.scope.isWholeRun() && std::ranges::all_of(samples, &std::vector<CounterSample>::empty))
            table.setNote(describeMissing(Missing::CounterSamples, context.rank));
        return table;
    }
};

} // namespace

void addCounters(AnalyserFactory& factory)
{
    factory
        .add({.declared = {tables::counters, tables::counterSamples},
              .description = Tr::tr("Each counter's range, last value and total"),
              .callProperties = {"name"}})
        .add<Counters>();
}

} // namespace oplens
