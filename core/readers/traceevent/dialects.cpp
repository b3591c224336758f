#include "core/readers/traceevent/dialects.h"

#include "core/readers/traceevent/rangenames.h"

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
        {"cuda_runtime", ApiCall},
        {"runtime", ApiCall},
        {"cuda_driver", ApiCall},
        {"mtia_runtime", ApiCall},
        {"xpu_runtime", ApiCall},
        {"xpu_driver", ApiCall},
        {"privateuse1_runtime", ApiCall},
        {"privateuse1_driver", ApiCall},
        {"kernel", Kernel},
        {"mtia_ccp_events", Kernel},
        {"gpu_memcpy", Copy},
        {"memcpy", Copy},
        {"gpu_memset", Copy},
        {"memset", Copy},
        {"gpu_user_annotation", DeviceRange},
        {"cuda_sync", DeviceRange},
        {"xpu_sync", DeviceRange},
        {"cuda_event", DeviceRange},
        {"overhead", DeviceRange},
        {"collective_comm", DeviceRange},
        {"trace", ProfilerSpan},
    };
    return kinds.value(category.toLower(), Other);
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
    return isCollectiveKernel(name) ? SliceKind::Collective : SliceKind::Kernel;
}

} // namespace

SliceMeaning kinetoMeaning(std::string_view name, std::string_view category)
{
    const SliceKind kind = kinetoKind(toQString(category));
    if (kind == SliceKind::Operator || kind == SliceKind::Annotation)
        return rangeMeaning(toQString(name), kind);
    if (kind == SliceKind::Frame)
        return {kind, frameRole(toQString(name))};
    if (kind == SliceKind::Kernel)
        return {workKind(name, category == "mtia_ccp_events")};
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
