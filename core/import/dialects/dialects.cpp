#include "core/import/dialects/dialects.h"

#include "core/import/dialects/rangenames.h"

#include <QRegularExpression>

namespace oplens::traceevent {
namespace {

SliceKind kinetoKind(const QString& category)
{
    using enum SliceKind;
    static const QHash<QString, SliceKind> kinds{
        {"cpu_op", Operator},
        {"operator", Operator},
        {"user_annotation", Annotation},
        {"python_function", Frame},
        {"runtime", ApiCall},
        {"kernel", Kernel},
        {"mtia_ccp_events", Kernel},
        {"memcpy", Copy},
        {"memset", Copy},
        {"mtia_insight", DeviceRange},
        {"cuda_event", DeviceRange},
        {"overhead", DeviceRange},
        {"collective_comm", DeviceRange},
    };
    // Each vendor's build puts a word of its own before these.
    static const std::array<std::pair<QString, SliceKind>, 9> endings{{
        {"_runtime", ApiCall},
        {"_driver", ApiCall},
        {"_kernel", Kernel},
        {"_memcpy", Copy},
        {"_memset", Copy},
        {"_user_annotation", DeviceRange},
        {"_sync", DeviceRange},
        {"_notifier", DeviceRange},
        {"_profiler_range", DeviceRange},
    }};
    if (category == "Trace")
        return ProfilerSpan;
    const QString lower = category.toLower();
    const auto* ending = std::ranges::find_if(endings, [&](const auto& known) { return lower.endsWith(known.first); });
    return kinds.value(lower, ending == endings.end() ? Other : ending->second);
}

SliceRole frameRole(const QString& name)
{
    static const QRegularExpression library(R"(^<|(^|/)torch/|^(contextlib|typing|functools|enum|threading|abc)\.py)");
    if (name.startsWith("nn.Module: "))
        return SliceRole::Module;
    return name.contains(library) && !name.startsWith("<string>") && !name.startsWith("<ipython") ? SliceRole::None
                                                                                                  : SliceRole::UserCode;
}

SliceKind workKind(std::string_view name, bool isMtia)
{
    if (isMtia && name.starts_with("dma"))
        return SliceKind::Copy;
    if (isMtia && name.starts_with("event_"))
        return SliceKind::DeviceRange;
    return kernelKind(name);
}

} // namespace

SliceKind kernelKind(std::string_view name)
{
    return isCollectiveKernel(name) ? SliceKind::Collective : SliceKind::Kernel;
}

bool isOnlyKinetos(std::string_view name, std::string_view category)
{
    static const QRegularExpression ownCategory("^(cpu_op|(gpu_)?user_annotation|python_function|cpu_instant_event|gpu_"
                                                "mem(cpy|set)|(cuda|mtia|xpu|privateuse1)_"
                                                "(runtime|driver|sync|ccp_events))$");
    return name.starts_with("aten::") || name.starts_with("ProfilerStep#") || name.starts_with("PyTorch Profiler")
        || toQString(category).contains(ownCategory);
}

SliceMeaning kinetoMeaning(std::string_view name, std::string_view category)
{
    const SliceKind kind = kinetoKind(toQString(category));
    if (kind == SliceKind::Operator || kind == SliceKind::Annotation)
        return rangeMeaning(toQString(name), kind);
    if (kind == SliceKind::Frame)
        return {kind, frameRole(toQString(name))};
    if (kind == SliceKind::Kernel)
        return {workKind(name, category == "mtia_ccp_events")};
    if (category == "hpu_op" && name.starts_with("Dma")) // Gaudi's other events of this category are of many kinds.
        return {SliceKind::Copy};
    return {name.starts_with("ProfilerStep#") && kind == SliceKind::Other ? SliceKind::Step : kind};
}

SliceMeaning mindSporeMeaning(std::string_view process, std::string_view thread, bool isGpu)
{
    constexpr std::string_view steps = "100000";
    constexpr std::string_view scopes = "100001";
    constexpr std::string_view gpuOperators = "100002";
    constexpr std::string_view communication = "10000";
    constexpr std::string_view host = "11000";
    constexpr std::string_view overlap = "12000";
    if (thread == steps)
        return {SliceKind::Step};
    if (thread == scopes || process == overlap)
        return {SliceKind::DeviceRange};
    if (process == communication)
        return {SliceKind::Collective};
    if (process == host || thread == gpuOperators)
        return {SliceKind::Operator};
    return {isGpu ? SliceKind::Kernel : SliceKind::DeviceOperator};
}

} // namespace oplens::traceevent
