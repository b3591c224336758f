#include "core/analysis/time/slicecauses.h"

#include "core/base/text.h"
#include "core/model/reports.h"

namespace oplens {
SliceCauses::SliceCauses(const Context& context)
    : m_context(context)
    , m_trace(context.trace())
    , m_words(m_trace.vocabulary())
    , m_hierarchy(m_trace.derived<Hierarchy>())
    , m_kernels(KernelClassifier(context.settings).classifyLabels(m_trace))
    , m_causes(m_trace.catalogue().labels.size())
    , m_classes(m_causes.size())
{
    if (m_trace.hasDeviceWork())
        findCpuOperators();
    if (context.rank.traits().namesProviders)
        findBestProvider();
}

void SliceCauses::findCpuOperators()
{
    for (const Aggregates* stored :
         {&m_context.rank.aggregates, m_context.rank.attachments[reports::kernelSums].get()}) {
        for (const Site site : {Site::AiCpu, Site::Host}) {
            if (!stored || !stored->sites.at(site).operators)
                continue;
            for (const OperatorRecord& record : *stored->sites.at(site).operators) {
                if (ofStored(stored->strings[record.type], site) == Cause::Fallback)
                    m_cpuOperators.insert({stored->strings[record.name], stored->strings[record.shortName]});
            }
        }
    }
}

void SliceCauses::findBestProvider()
{
    std::vector<char> isSeen(m_causes.size());
    m_trace.forEachSlice([&](SliceId slice) {
        if (std::exchange(isSeen[m_trace.labelId(slice)], 1) == 0 && isOperator(m_trace.label(slice).kind))
            m_bestProvider = std::max(m_bestProvider, providerRank(slice));
    });
}

Cause SliceCauses::ofStored(std::string_view type, Site site) const
{
    if (m_words.is(Term::FeedType, type))
        return Cause::Other;
    if (site == Site::AiCpu || (site == Site::Host && m_context.rank.device != DeviceType::Cpu))
        return Cause::Fallback;
    return m_words.is(Term::ConversionType, type) ? Cause::Conversion : Cause::Work;
}

Cause SliceCauses::ofWork(const Launches::Work& work)
{
    SliceId owner = work.owner;
    const Cause own = of(work.slice);
    if (own != Cause::Work || owner == work.slice)
        return own;
    // A cast may launch an ordinary kernel from the general copy, one or two calls further in.
    for (int depth = 0; depth < 3 && owner != noSlice; ++depth, owner = m_hierarchy.parent(owner)) {
        if (of(owner) == Cause::Conversion)
            return Cause::Conversion;
        if (depth == 0 && !m_trace.isNamed(owner, Term::GeneralCopy))
            break;
    }
    return own;
}

bool SliceCauses::computes(SliceId slice)
{
    return of(slice) == Cause::Work && !m_words.is(Term::FeedType, typeOf(slice));
}

OpClass SliceCauses::classOf(SliceId slice)
{
    std::optional<OpClass>& known = m_classes[m_trace.labelId(slice)];
    return known ? *known : known.emplace(factsOf(slice).opClass);
}

Cause SliceCauses::find(SliceId slice)
{
    const Label& label = m_trace.label(slice);
    const std::string_view name = m_trace.name(slice);
    if (isDeviceWork(label.kind))
        return ofDeviceWork(slice);
    if (label.role == SliceRole::Input)
        return Cause::Input;
    if (m_words.is(Term::Compilation, name))
        return Cause::Compilation;
    if (m_words.is(Term::HostCollective, name))
        return Cause::Communication;
    if (label.kind != SliceKind::Annotation
        && (m_words.is(Term::Synchronisation, name) || m_words.is(Term::BlockingCall, name)))
        return Cause::Sync;
    return label.kind == SliceKind::Operator ? ofOperator(slice) : Cause::Other;
}

Cause SliceCauses::ofDeviceWork(SliceId slice)
{
    const std::string_view name = m_trace.name(slice);
    const KernelClass kind = m_kernels[m_trace.labelId(slice)];
    if (kind.activity == Activity::Communication)
        return Cause::Communication;
    if (kind.activity == Activity::Memory) {
        if (m_words.is(Term::PageableCopy, name))
            return Cause::PageableCopy;
        return m_words.is(Term::CopyToHost, name) || m_words.is(Term::CopyToDevice, name) ? Cause::Copy
                                                                                          : Cause::DeviceCopy;
    }
    if (!m_cpuOperators.empty() && (m_cpuOperators.contains(name) || m_cpuOperators.contains(afterLast(name, '/'))))
        return Cause::Fallback;
    const std::string_view stem = name.substr(0, name.find_last_not_of("._0123456789") + 1);
    const bool converts = kind.name == "layout" || m_words.is(Term::ConversionKernel, stem)
                       || m_words.is(Term::ConversionType, typeOf(slice));
    return converts ? Cause::Conversion : Cause::Work;
}

Cause SliceCauses::ofOperator(SliceId slice) const
{
    const std::string_view type = typeOf(slice);
    if (m_words.is(Term::TransferType, type))
        return Cause::Copy;
    if (m_cpuOperators.contains(m_trace.name(slice)))
        return Cause::Fallback;
    if (m_bestProvider > 0) {
        if (const int own = providerRank(slice); own > 0 && own < m_bestProvider)
            return Cause::Fallback;
    }
    if (m_words.is(Term::CollectiveType, type))
        return Cause::Other; // It may only wait.
    return m_words.is(Term::ConversionType, type) ? Cause::Conversion : Cause::Work;
}

/// Higher is faster. It is 0 where no provider is named.
int SliceCauses::providerRank(SliceId slice) const
{
    const std::string provider = factsOf(slice).provider;
    if (provider.empty())
        return 0;
    return m_words.is(Term::ReferenceProvider, provider) ? 1 : m_words.is(Term::CpuProvider, provider) ? 2 : 3;
}

std::string_view SliceCauses::typeOf(SliceId slice) const
{
    const OpCall call = OpCall::of(m_trace, slice);
    return call.type.empty() ? m_context.parsers.notation().typeOf(call.name) : call.type;
}

OpFacts SliceCauses::factsOf(SliceId slice) const
{
    return m_context.parsers.describe(OpCall::of(m_trace, slice), m_context.rank.device);
}

} // namespace oplens
