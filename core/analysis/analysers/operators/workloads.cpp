#include "core/analysis/analysers/operators/workloads.h"

#include "core/analysis/analysers/kernels/kernelclasses.h"
#include "core/analysis/analysers/kernels/kernelfacts.h"

namespace oplens {

Workloads::Workloads(const Context& context, const Query& query, const SliceScope& scope, bool countsSteps)
    : m_context(context)
    , m_trace(context.trace())
    , m_scope(scope)
    , m_countsSteps(countsSteps)
    , m_calls(context, query, scope)
{
    const Aggregates& stored = context.rank.aggregates;
    if (!countsSteps && context.scope.isWholeRun() && stored.listsOperators())
        addStored(stored);
    else
        addCalls();
}

FlopsCoverage Workloads::coverageOf(std::int64_t step) const
{
    const auto found = m_coverageByStep.find(step);
    return found == m_coverageByStep.end() ? FlopsCoverage() : found->second;
}

std::optional<std::int64_t> Workloads::stepOf(SliceId slice) const
{
    return m_countsSteps ? m_scope.stepOf(slice) : std::nullopt;
}

Workload* Workloads::workloadOf(const OperatorVariant& variant, const Arithmetic& arithmetic)
{
    // A reduction among devices has FLOPs, but its limit is the link.
    if (!m_calls.isWanted(variant) || variant.flops.value_or(0) <= 0 || variant.opClass == OpClass::Collective)
        return nullptr;
    const auto [entry, isNew] = m_places.try_emplace({variant.name, variant.shape, variant.precision, *variant.flops,
                                                      variant.bytes, variant.deviceMemoryBytes, arithmetic},
                                                     m_all.size());
    return isNew ? &m_all.emplace_back(Workload{variant, arithmetic}) : &m_all[entry->second];
}

void Workloads::addStored(const Aggregates& stored)
{
    for (const auto& [site, tables] : stored.sites) {
        for (std::size_t index = 0; tables.operators && index < tables.operators->size(); ++index) {
            if (m_context.task.isCancelled())
                return;
            const OperatorRecord& record = (*tables.operators)[index];
            const Nanos time = toNanos(record.extras().deviceTime.value_or(record.total));
            const OperatorVariant variant = m_calls.variantOf(record);
            if (variant.opClass != OpClass::Collective)
                cover(time, variant.flops.has_value(), {});
            if (Workload* workload = time > 0 ? workloadOf(variant, {}) : nullptr) {
                workload->calls += record.calls.value_or(1);
                workload->time += time;
            }
        }
    }
}

void Workloads::cover(Nanos time, bool isKnown, std::optional<std::int64_t> step)
{
    const auto add = [=](FlopsCoverage& sums) { sums = {sums.known + (isKnown ? time : 0), sums.all + time}; };
    add(m_coverage);
    if (step)
        add(m_coverageByStep[*step]);
}

SliceColumn<Nanos> Workloads::timeLaunchedByCalls(SliceColumn<SliceId>& mainKernels)
{
    KernelClassifier classifier(m_context.settings);
    const std::vector<KernelClass> classes = classifier.classifyLabels(m_trace);
    const auto& facts = m_trace.derived<KernelFacts>();
    SliceColumn<Nanos> launched(m_trace, 0);
    for (const Launches::Work& work : m_trace.derived<Launches>().work()) {
        const LabelId label = m_trace.labelId(work.slice);
        const Nanos time = m_trace.duration(work.slice);
        const SliceId call = m_calls.outermostWithFigures(m_calls.ownerOf(work));
        if (classes[label].activity == Activity::Compute && m_scope.holds(work.slice))
            cover(time, hasFlops(call), stepOf(work.slice));
        if (call == noSlice)
            continue;
        launched[call] += time;
        if (m_calls.variantOf(call).opClass > OpClass::MatMul)
            continue;
        SliceId& main = mainKernels[call];
        if (!facts.traits(label).precision.empty() && time > (main == noSlice ? 0 : m_trace.duration(main)))
            main = work.slice;
    }
    return launched;
}

void Workloads::addCalls()
{
    m_calls.expectAllCalls();
    SliceColumn<SliceId> mainKernels(m_trace, noSlice);
    const SliceColumn<Nanos> launched = timeLaunchedByCalls(mainKernels);
    const auto& facts = m_trace.derived<KernelFacts>();
    const bool hasDevice = m_trace.hasDeviceWork();
    std::vector<Workload*> latestOfVariants; // Spares most calls the search by texts.
    m_trace.forEachSliceAndReplay([&](SliceId slice) {
        const Nanos time = hasDevice ? launched[slice] : m_trace.duration(slice);
        if (time <= 0 || !isOperator(m_trace.label(slice).kind) || !m_scope.holds(slice)
            || m_context.task.isCancelled())
            return;
        const SliceId call = m_calls.outermostWithFigures(slice);
        if (!hasDevice)
            cover(m_calls.timingOf(slice).self, hasFlops(call), stepOf(slice));
        if (call != slice)
            return;
        const OperatorVariant& variant = m_calls.variantOf(slice);
        const SliceId main = mainKernels[slice];
        const KernelTraits traits = main == noSlice ? KernelTraits() : facts.traits(m_trace.labelId(main));
        const Arithmetic arithmetic{traits.precision, traits.usesTensorCores == false, traits.addsInHalf};
        latestOfVariants.resize(std::max(latestOfVariants.size(), variant.index + 1));
        Workload*& workload = latestOfVariants[variant.index];
        if (!workload || workload->arithmetic != arithmetic)
            workload = workloadOf(variant, arithmetic);
        if (!workload)
            return;
        ++workload->calls;
        workload->slices.push_back(slice);
        workload->time += time;
        if (time > std::exchange(workload->longest, std::max(workload->longest, time)))
            workload->slowest = slice;
        if (const auto step = stepOf(slice))
            ++workload->callsByStep[*step];
    });
}

} // namespace oplens
