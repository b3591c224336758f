#include "core/analysis/serving/serving.h"

#include "core/analysis/analysers/operators/roofs.h"
#include "core/analysis/engine/digested.h"
#include "core/analysis/serving/servedsteps.h"
#include "core/analysis/tables/serving.h"
#include "core/analysis/time/steptable.h"
#include "core/base/arithmetic.h"

#include <bit>

namespace oplens::serving {
namespace {

using StepList = std::vector<const ServedStep*>;

/// Of the median step, like the step time, so that one long pause changes neither.
class Throughput {
public:
    explicit Throughput(const StepList& steps)
        : m_picos(medianOf(steps, [](const ServedStep& step) {
            return step.step->tokens > 0 ? std::optional(step.period() * 1000 / *step.step->tokens) : std::nullopt;
        }))
    {
    }

    Value perToken() const { return m_picos ? divideRounded(*m_picos, 1000) : Value(); }
    Value perSecond() const { return steptable::perSecond(1000, m_picos.value_or(0)); }

private:
    std::optional<std::int64_t> m_picos;
};

/// What the products and the attention of one kind of step move, as far as their shapes tell. Smaller operators mostly
/// work in the cache.
struct Traffic {
    double bytes = 0;
    Nanos time = 0;
    Nanos allTime = 0;

    std::optional<double> bandwidth() const
    {
        return time > 0 ? std::optional(bytes * 1e9 / static_cast<double>(time)) : std::nullopt;
    }
};

std::map<SliceRole, Traffic> trafficByKind(const Context& context, const SliceScope& scope, const ServedSteps& served)
{
    const Trace& trace = context.trace();
    std::map<SliceRole, Traffic> byKind;
    if (!trace.hasOperators())
        return byKind;
    const Query everything;
    OperatorCalls calls(context, everything, scope);
    SliceColumn<std::uint8_t> isCounted(trace, 0);
    for (const Launches::Work& work : trace.derived<Launches>().work()) {
        const auto place = served.account().marks().indexServedAt(work.issued, trace.track(work.slice));
        if (!place || !scope.holds(work.slice))
            continue;
        Traffic& traffic = byKind[served.account().steps()[*place].kind];
        traffic.allTime += trace.duration(work.slice);
        const SliceId call = calls.outermostWithFigures(calls.ownerOf(work));
        const OperatorVariant* variant = call == noSlice ? nullptr : &calls.variantOf(call);
        if (!variant || !variant->bytes
            || (variant->opClass != OpClass::MatMul && variant->opClass != OpClass::Attention))
            continue;
        traffic.time += trace.duration(work.slice);
        traffic.bytes += std::exchange(isCounted[call], 1) == 0 ? static_cast<double>(*variant->bytes) : 0;
    }
    return byKind;
}

Table kindTable(const Context& context, const SliceScope& scope, const ServedSteps& served, const StepList& steady)
{
    std::map<SliceRole, StepList> byKind;
    std::map<SliceRole, Nanos> times;
    Nanos all = 0;
    for (const ServedStep* step : steady) {
        byKind[step->step->kind].push_back(step);
        times[step->step->kind] += step->period();
        all += step->period();
    }
    auto traffic = trafficByKind(context, scope, served);
    const auto peaks = peaksOf(context);
    const auto peak = peaks && peaks->gigabytesPerSecond > 0 ? std::optional(peakBandwidth(*peaks)) : std::nullopt;
    Table table(tables::servingKinds);
    for (const auto& [kind, steps] : byKind) {
        const Throughput throughput(steps);
        const auto inGraphs =
            std::ranges::count_if(steps, [](const ServedStep* step) { return step->graphLaunches > 0; });
        const auto bandwidth = traffic[kind].bandwidth();
        table.addRow({steptable::kindText(kind), steps.size(), percentOf(times[kind], all),
                      medianOf(steps, [](const ServedStep& step) { return step.step->requests; }),
                      medianOf(steps, [](const ServedStep& step) { return step.step->tokens; }),
                      medianOf(steps, &ServedStep::period), throughput.perToken(), throughput.perSecond(),
                      medianOf(steps, &ServedStep::between), medianOf(steps, &ServedStep::idleBetween),
                      context.trace().hasDeviceWork() ? percentOf(inGraphs, std::ssize(steps)) : std::nullopt,
                      paddingPercent(steps), bandwidth, peak, bandwidth && peak ? 100 * *bandwidth / *peak : Value(),
                      bandwidth ? percentOf(traffic[kind].time, traffic[kind].allTime) : std::nullopt});
    }
    return table;
}

/// Sizes share a row if their first `bits` binary digits agree.
Table sizeTable(const StepList& steady, int bits, auto sizeOf)
{
    std::map<std::pair<SliceRole, std::int64_t>, StepList> groups;
    for (const ServedStep* step : steady) {
        if (const std::optional<std::int64_t> size = sizeOf(*step)) {
            const int dropped = std::max(static_cast<int>(std::bit_width(static_cast<std::uint64_t>(*size))) - bits, 0);
            groups[{step->step->kind, *size >> dropped << dropped}].push_back(step);
        }
    }
    Table table(tables::servingBatches);
    for (auto& [key, steps] : groups) {
        const Throughput throughput(steps);
        const auto middle = steps.begin() + (std::ssize(steps) - 1) / 2;
        std::ranges::nth_element(steps, middle, {}, &ServedStep::period);
        table.addRow({steptable::kindText(key.first), medianOf(steps, sizeOf), steps.size(),
                      medianOf(steps, &ServedStep::period), throughput.perToken(), throughput.perSecond(),
                      (*middle)->step->number});
    }
    return table;
}

Table contextTable(const StepList& steady)
{
    Table table = sizeTable(steady, 4, std::mem_fn(&ServedStep::context));
    if (table.rowCount() == 0)
        table.setNote(Tr::tr("These steps do not record their context length. vLLM adds it with "
                             "detailed_trace_annotation, and SGLang and ATOM with their detailed annotations."));
    return table;
}

Table tokenGapTable(const StepList& steady)
{
    const TokenGaps gaps(steady);
    Table table(tables::tokenGaps);
    for (const int percent : {50, 75, 90, 95, 99, 100}) {
        if (!gaps.isEmpty())
            table.addRow({percent, gaps.percentile(percent).first, gaps.percentile(percent).second->step->number});
    }
    if (gaps.isEmpty())
        table.setNote(Tr::tr("The time between tokens needs two steps in a row, of which the second decodes."));
    return table;
}

Table servedStepTable(const StepList& steps)
{
    Table table(tables::servingSteps);
    for (const ServedStep* served : steps) {
        const PacedStep& step = *served->step;
        table.addRow({step.number, steptable::kindText(step.kind), step.requests, step.tokens,
                      served->call->prefillTokens, served->context(), served->period(), served->between,
                      served->idleBetween, served->ofDecoding.requests > 0 ? served->ofDecoding.time : Value(),
                      served->graphLaunches, served->paddedTokens});
    }
    return table;
}

class Serving final : public Analyser {
public:
    Status check(const Rank& rank, const Settings& /*settings*/) const override
    {
        return rank.trace->has(SliceKind::ServingStep) ? Status() : missingData(Missing::ServingSteps, rank);
    }

    Result<Table> run(const Context& context, const Query& query) const override
    {
        OPLENS_LET(scope, SliceScope::of(context, query));
        const auto served = ServedSteps::of(context.rank, context.settings);
        context.warnings.add(served->account().warnings());
        StepList steps;
        for (const ServedStep& step : served->all()) {
            if (holds(context.scope, *step.step))
                steps.push_back(&step);
        }
        if (query.asks(tables::servingSteps))
            return servedStepTable(steps);
        if (std::ranges::any_of(steps, &ServedStep::isSteady))
            std::erase_if(steps, [](const ServedStep* step) { return !step->isSteady; });
        if (query.asks(tables::servingBatches))
            return sizeTable(steps, 6, [](const ServedStep& step) { return step.step->tokens; });
        if (query.asks(tables::servingContexts))
            return contextTable(steps);
        return query.asks(tables::tokenGaps) ? tokenGapTable(steps) : kindTable(context, scope, *served, steps);
    }
};

/// Its rows are of all steps, even where they name one as an example.
Result<Table> servingOfDigest(const Context& context, const Query& /*query*/, Table stored)
{
    if (context.scope.steps)
        return needsTrace(Tr::tr("to steps in this table"));
    return stored;
}

} // namespace
} // namespace oplens::serving

void oplens::addServing(AnalyserFactory& factory)
{
    factory
        .add({.declared = {tables::servingKinds, tables::servingBatches, tables::servingContexts, tables::tokenGaps,
                           tables::servingSteps},
              .description = Tr::tr("What a token costs an LLM server, in prefill, decode and mixed steps"),
              .onDigests = serving::servingOfDigest})
        .add<serving::Serving>();
}
