#include "core/analysis/time/slicecauses.h"

#include "core/base/text.h"

namespace oplens {
namespace {

using NameList = std::initializer_list<std::string_view>;

bool mentionsAny(std::string_view name, NameList parts)
{
    return std::ranges::any_of(parts, [name](auto part) { return name.find(part) != std::string_view::npos; });
}

bool isAnyOf(std::string_view name, NameList names)
{
    return std::ranges::find(names, name) != names.end();
}

bool namesCompilation(std::string_view name)
{
    return mentionsAny(name, {"(dynamo_timed)", "backend_compile", "PJRT_Client_Compile", "Client::Compile",
                              "lower_sharding_computation", "trace_to_jaxpr", "XlaCompile", "nvrtcCompileProgram",
                              "@opCompile", "CompileGraph"})
        || name.ends_with("aclopCompile");
}

bool namesWaitForDevice(std::string_view name)
{
    return namesSynchronisation(name) || mentionsAny(name, {"BlockHostUntil", "block_until_ready"})
        || isAnyOf(name, {"aten::_local_scalar_dense", "cudaFree", "hipFree"});
}

bool isConversionType(std::string_view type)
{
    return isAnyOf(type, {"aten::_to_copy", "aten::contiguous", "aten::to_mkldnn", "Cast", "TransData", "Transpose",
                          "TransposeD", "Permute", "ReorderInput", "ReorderOutput", "ConvertFp16ToFp32",
                          "ConvertFp32ToFp16", "convert", "transpose", "copy"});
}

/// Kernels that the class `layout` leaves out, and that no operator marks.
bool namesConversionKernel(std::string_view name)
{
    const std::string_view stem = name.substr(0, name.find_last_not_of("._0123456789") + 1);
    return isAnyOf(stem, {"Cast", "triton_poi_fused__to_copy", "wrapped_convert", "wrapped_transpose"})
        || stem.ends_with("_Cast");
}

/// These belong on a CPU, or only wait there.
bool feedsData(std::string_view type)
{
    return mentionsAny(type, {"GetNext", "InitData", "DropoutGenMask", "DropOutGenMask"});
}

/// Higher is faster. It is 0 where no provider is named.
int providerRank(std::string_view provider)
{
    if (provider.empty())
        return 0;
    return provider == "CpuRef" ? 1 : isAnyOf(provider, {"CpuAcc", "CPUExecutionProvider"}) ? 2 : 3;
}

} // namespace

bool namesSynchronisation(std::string_view name)
{
    return mentionsAny(name, {"Synchronize", "synchronize"});
}

bool namesCopyToHost(std::string_view name)
{
    return mentionsAny(name, {"DtoH", "D2H", "DeviceToHost"});
}

SliceCauses::SliceCauses(const Context& context)
    : m_context(context)
    , m_trace(context.trace())
    , m_kernels(context.settings)
    , m_causes(m_trace.catalogue().labels.size())
    , m_classes(m_causes.size())
{
    if (m_trace.hasDeviceWork())
        findCpuOperators();
    if (context.rank.framework == Framework::OnnxRuntime || context.rank.framework == Framework::ArmNn)
        findBestProvider();
}

void SliceCauses::findCpuOperators()
{
    for (const Aggregates* stored : {&m_context.rank.aggregates, m_context.rank.kernelSums.get()}) {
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
            m_bestProvider = std::max(m_bestProvider, providerRank(factsOf(slice).provider));
    });
}

Cause SliceCauses::ofStored(std::string_view type, Site site) const
{
    if (feedsData(type))
        return Cause::Other;
    if (site == Site::AiCpu || (site == Site::Host && m_context.rank.device != DeviceType::Cpu))
        return Cause::Fallback;
    return isConversionType(type) ? Cause::Conversion : Cause::Work;
}

bool SliceCauses::computes(SliceId slice)
{
    return of(slice) == Cause::Work && !feedsData(typeOf(slice));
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
    if (namesCompilation(name))
        return Cause::Compilation;
    if (name.starts_with("gloo:"))
        return Cause::Communication;
    if (label.kind != SliceKind::Annotation && namesWaitForDevice(name))
        return Cause::Sync;
    return label.kind == SliceKind::Operator ? ofOperator(slice) : Cause::Other;
}

Cause SliceCauses::ofDeviceWork(SliceId slice)
{
    const std::string_view name = m_trace.name(slice);
    const KernelClass kind = m_kernels.classify(name, m_trace.label(slice).kind);
    if (kind.activity == Activity::Communication)
        return Cause::Communication;
    if (kind.activity == Activity::Memory) {
        if (mentionsAny(name, {"Pageable", "M2D", "D2M"}))
            return Cause::PageableCopy;
        return namesCopyToHost(name) || mentionsAny(name, {"HtoD", "H2D", "HostToDevice"}) ? Cause::Copy
                                                                                           : Cause::DeviceCopy;
    }
    if (m_cpuOperators.contains(name) || m_cpuOperators.contains(afterLast(name, '/')))
        return Cause::Fallback;
    const bool converts = kind.name == "layout" || namesConversionKernel(name) || isConversionType(typeOf(slice));
    return converts ? Cause::Conversion : Cause::Work;
}

Cause SliceCauses::ofOperator(SliceId slice) const
{
    const std::string_view type = typeOf(slice);
    if (isAnyOf(type, {"MemcpyFromHost", "MemcpyToHost"}))
        return Cause::Copy;
    if (m_cpuOperators.contains(m_trace.name(slice)))
        return Cause::Fallback;
    if (m_bestProvider > 0) {
        if (const int own = providerRank(factsOf(slice).provider); own > 0 && own < m_bestProvider)
            return Cause::Fallback;
    }
    if (type.starts_with("c10d::") || type.starts_with("_c10d_functional::"))
        return Cause::Other; // It may only wait.
    return isConversionType(type) ? Cause::Conversion : Cause::Work;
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
