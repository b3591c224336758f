#include "core/import/dialects/onnxruntime/onnxruntimedialect.h"

#include "core/base/statistics.h"
#include "core/base/units.h"

#include <QRegularExpression>

namespace oplens::traceevent {

std::optional<SliceMeaning> OnnxRuntimeDialect::meaningOf(std::string_view name, std::string_view category)
{
    std::optional<SliceMeaning> meaning;
    if (category == "Node" && name.ends_with("_kernel_time"))
        meaning = {SliceKind::Operator};
    else if (category == "Session" && name == "model_run")
        meaning = {SliceKind::Step};
    else if (category == "Session" && (name.starts_with("model_loading_") || name == "session_initialization"))
        meaning = {SliceKind::Annotation};
    m_isRecognised |= meaning.has_value();
    return meaning;
}

std::optional<std::uint64_t> OnnxRuntimeDialect::read(EventArguments arguments, TraceBuilder::Slice& slice)
{
    StringPool& strings = m_builder.catalogue().strings;
    const Label& label = m_builder.catalogue().labels[slice.label];
    if (isDeviceWork(label.kind)) { // Kernels are written behind the node that launched them.
        const auto parent = m_latestCalls.find(strings.find(arguments.text("parent_name")).value_or(0));
        return parent == m_latestCalls.end() ? std::nullopt : std::optional(parent->second);
    }
    if (label.kind != SliceKind::Operator)
        return std::nullopt;

    const std::string_view provider = beforeFirst(arguments.text("provider"), ' ');
    if (!provider.empty() && !m_providers.contains(provider))
        m_providers.emplace(provider);
    const std::string values = std::string(provider).append(" ").append(arguments.text("output_type_shape"));
    slice.signature = m_builder.signature({strings.intern(arguments.text("input_type_shape")), 0,
                                           strings.intern(values), strings.intern(arguments.text("op_name"))});
    return m_latestCalls[label.name] = ++m_nodeCalls;
}

void OnnxRuntimeDialect::finish(Rank& rank, const QString& path)
{
    Catalogue& catalogue = m_builder.catalogue();
    std::map<std::string_view, std::vector<Interval>> session;
    std::int64_t hostEvents = 0;
    bool hasKernels = false;
    for (const auto& segment : m_builder.segmentsOfFile()) {
        for (SegmentRow row = 0; row < segment->size(); ++row) {
            Label& label = catalogue.labels[segment->label[row]];
            const std::string_view name = catalogue.strings[label.name];
            if (label.kind == SliceKind::Step || label.kind == SliceKind::Annotation)
                session[name].push_back({segment->start[row], segment->start[row] + segment->duration[row]});
            if (label.kind == SliceKind::Kernel && (name.starts_with("Memcpy") || name.starts_with("Memset")))
                label.kind = SliceKind::Copy;
            hasKernels |= isDeviceWork(label.kind);
            hostEvents += isDeviceWork(label.kind) ? 0 : 1;
        }
    }

    for (Process& process : catalogue.processes) { // Kernels are written with no process id.
        if (hasKernels && process.name == Tr::tr("Process %1").arg(-1))
            process.name = "GPU";
    }

    // A run holds the nodes and kernels of every track, unless several threads run the session at once.
    std::vector<Interval>& runs = session["model_run"];
    std::ranges::sort(runs, {}, &Interval::begin);
    constexpr Nanos rounding = 1000;
    if (std::ranges::adjacent_find(runs, [](Interval a, Interval b) { return a.end > b.begin + rounding; })
        != runs.end()) {
        for (Label& label : catalogue.labels)
            label.kind = label.kind == SliceKind::Step ? SliceKind::Inference : label.kind;
    }

    static const QRegularExpression gpu("^(CUDA|Tensorrt|NvTensorRT|ROCM|MIGraphX|Dml|WebGpu)",
                                        QRegularExpression::CaseInsensitiveOption);
    const bool hasGpu =
        std::ranges::any_of(m_providers, [](const std::string& name) { return toQString(name).contains(gpu); });
    rank.framework = Framework::OnnxRuntime;
    rank.device = hasKernels || hasGpu                          ? DeviceType::Gpu
                : m_providers.contains("CANNExecutionProvider") ? DeviceType::Ascend
                                                                : DeviceType::Cpu;
    describeSession(rank, session);

    constexpr std::int64_t mostEvents = 1'000'000;
    if (hostEvents == mostEvents)
        rank.warnings.add(
            WarningKind::EventCap,
            Tr::tr("the end of %1: ONNX Runtime stops recording after 1,000,000 events. Profile fewer runs.")
                .arg(path));
}

void OnnxRuntimeDialect::describeSession(Rank& rank,
                                         const std::map<std::string_view, std::vector<Interval>>& session) const
{
    QStringList providers;
    for (const std::string& provider : m_providers)
        providers << toQString(provider);
    if (!providers.isEmpty())
        rank.details.push_back({QT_TRANSLATE_NOOP("Tr", "Providers"), providers.join(", ")});
    for (const auto& [name, times] : session) {
        if (name.starts_with("model_loading_"))
            rank.details.push_back({QT_TRANSLATE_NOOP("Tr", "Model loading"), formatDuration(times[0].length())});
        else if (name == "session_initialization")
            rank.details.push_back({QT_TRANSLATE_NOOP("Tr", "Session start"), formatDuration(times[0].length())});
    }

    std::vector<Nanos> runs;
    std::ranges::transform(session.at("model_run"), std::back_inserter(runs), &Interval::length);
    if (runs.empty())
        return;
    rank.details.push_back({QT_TRANSLATE_NOOP("Tr", "First run"), formatDuration(runs[0])});
    runs.erase(runs.begin());
    if (!runs.empty())
        rank.details.push_back(
            {QT_TRANSLATE_NOOP("Tr", "Later runs"),
             Tr::tr("median %1, 90th percentile %2, 99th percentile %3")
                 .arg(formatDuration(median(runs).value_or(0)), formatDuration(percentile(runs, 90).value_or(0)),
                      formatDuration(percentile(runs, 99).value_or(0)))});
}

} // namespace oplens::traceevent
