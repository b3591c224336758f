#include "core/import/formats/armnn/report/events.h"

#include "core/base/text.h"
#include "core/import/dialects/dialects.h"
#include "core/model/tracebuilder.h"

namespace oplens::armnn {
namespace {

/// Where no starts are recorded, inferences follow each other, and so do the children of an event.
bool inventStarts(ReportEvents& events)
{
    std::vector<std::vector<Nanos>> childrenEnd(events.size());
    Nanos clock = 0;
    bool hasInvented = false;
    const auto advance = [](Nanos& time, Nanos by) {
        return std::exchange(time, std::min(time + by, TraceBuilder::latestTime));
    };
    for (std::size_t index = 0; index < events.size(); ++index) {
        ReportEvent& event = events[index];
        for (std::size_t run = event.starts.size(); run < event.durations.size(); ++run) {
            const bool hasParent = event.parent && run < childrenEnd[*event.parent].size();
            event.starts.push_back(advance(hasParent ? childrenEnd[*event.parent][run] : clock, event.durations[run]));
            hasInvented = true;
        }
        childrenEnd[index] = event.starts;
    }
    return hasInvented;
}

std::string_view backendOf(const ReportEvent& event)
{
    if (!event.backend.empty())
        return event.backend == "Unknown" ? std::string_view() : event.backend;
    const std::string_view workload =
        afterLast(std::string_view(event.name).substr(0, event.name.rfind("Workload_")), '_');
    return workload.starts_with("Ref")  ? "CpuRef"
         : workload.starts_with("Neon") ? "CpuAcc"
         : workload.starts_with("Cl")   ? "GpuAcc"
                                        : "";
}

bool isWorkload(const ReportEvent& event, const ReportEvents& events)
{
    const std::string_view parent = event.parent ? std::string_view(events[*event.parent].name) : "";
    return (parent == "Execute" || parent == "layer_measurements") && event.name != "Working Memory Allocation";
}

struct QueuedKernel {
    Nanos queued;
    std::uint64_t correlation;
    const ReportEvent::Kernel* kernel;
    std::size_t run;
};

/// Kernels have no recorded start. They run in order, and none before its workload began.
void addQueuedKernels(std::vector<QueuedKernel> kernels, TraceBuilder& builder)
{
    std::ranges::stable_sort(
        kernels, {}, [](const QueuedKernel& k) { return std::tuple(k.queued, k.correlation, k.kernel->position); });
    std::array<Nanos, 2> freeAt{};
    for (const auto& [queued, correlation, kernel, run] : kernels) {
        const char* device = kernel->isOnGpu ? "GPU" : "Neon";
        const TrackId track =
            builder.track(builder.process(device, device), "kernels", Tr::tr("Kernels (starts estimated)"));
        Nanos& free = freeAt[kernel->isOnGpu ? 1 : 0];
        const Nanos start = std::max(queued, free);
        free = std::min(start + kernel->durations[run], TraceBuilder::latestTime);
        const SliceId slice = builder.addSlice(
            {start, kernel->durations[run], builder.label(kernel->name, "kernel", {SliceKind::Kernel}), track});
        builder.openEnd().correlations.push_back({correlation, rowOf(slice)});
    }
}

} // namespace

void buildReportTrace(ReportEvents events, Rank& rank)
{
    if (inventStarts(events))
        rank.details.push_back({QT_TRANSLATE_NOOP("Tr", "Starts"), Tr::tr("Not recorded; events are laid end to end")});
    // An inference holds only its own track, and a step holds the kernels too.
    const bool hasKernels =
        std::ranges::any_of(events, [](const ReportEvent& event) { return !event.kernels.empty(); });

    TraceBuilder builder(traceevent::Dialects::known());
    StringPool& strings = builder.catalogue().strings;
    const TrackId track = builder.track(builder.process("host", "Arm NN"), "inferences", Tr::tr("Inferences"));
    std::vector<QueuedKernel> kernels;
    QStringList backends;
    for (const ReportEvent& event : events) {
        SliceKind kind = isWorkload(event, events) ? SliceKind::Operator : SliceKind::Annotation;
        if (event.name == "inference_measurements" || event.name == "EnqueueWorkload")
            kind = hasKernels ? SliceKind::Step : SliceKind::Inference;
        if (kind == SliceKind::Annotation && !event.kernels.empty())
            kind = SliceKind::ApiCall;
        const std::string_view backend = kind == SliceKind::Operator ? backendOf(event) : std::string_view();
        if (!backend.empty() && !backends.contains(toQString(backend)))
            backends << toQString(backend);
        const LabelId label = builder.label(event.name, backend, {kind});
        const SignatureId signature =
            builder.signature({strings.intern(event.inputs), 0, strings.intern(event.outputs)});

        for (std::size_t run = 0; run < event.durations.size(); ++run) {
            const SliceId slice = builder.addSlice({event.starts[run], event.durations[run], label, track, signature});
            if (!event.kernels.empty())
                builder.openEnd().correlations.push_back({slice, rowOf(slice)});
            for (const ReportEvent::Kernel& kernel : event.kernels) {
                if (run < kernel.durations.size())
                    kernels.push_back({event.starts[run], slice, &kernel, run});
            }
        }
    }
    addQueuedKernels(std::move(kernels), builder);

    rank.framework = Framework::ArmNn;
    rank.device = backends.contains("GpuAcc") ? DeviceType::Gpu : DeviceType::Cpu;
    if (!backends.isEmpty())
        rank.details.push_back({QT_TRANSLATE_NOOP("Tr", "Backends"), backends.join(", ")});
    rank.memoryBytes = builder.memoryBytes();
    rank.trace = builder.finish();
}

} // namespace oplens::armnn
