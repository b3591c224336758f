#include "core/base/statistics.h"
#include "core/base/units.h"
#include "core/import/dialects/dialects.h"

#include <QRegularExpression>

namespace oplens::traceevent {
namespace {

class OnnxRuntimeDialect final : public Dialect {
public:
    void addRules(ParseRules& rules) const override { rules.add(ParseRules::KeepAll, {"op_name"}); }

    std::optional<SliceMeaning> meaningOf(const NewLabel& label, Rank& /*rank*/) override
    {
        std::optional<SliceMeaning> meaning;
        if (label.category == "Node" && label.name.ends_with("_kernel_time"))
            meaning = {SliceKind::Operator};
        else if (label.category == "Session" && label.name == "model_run")
            meaning = {SliceKind::Step};
        else if (label.category == "Session"
                 && (label.name.starts_with("model_loading_") || label.name == "session_initialization"))
            meaning = {SliceKind::Annotation};
        m_isRecognised |= meaning.has_value();
        return meaning;
    }

    /// Gives a node its signature, and the correlation that ties it to its kernels.
    bool readSlice(ArguedEvent& event, FileState& file) override
    {
        if (event.category != "Node" && event.category != "Kernel")
            return false;
        const EventArguments& arguments = event.arguments;
        StringPool& strings = file.slices.catalogue().strings;
        const Label& label = file.slices.catalogue().labels[event.slice.label];
        if (isDeviceWork(label.kind)) { // Kernels are written behind the node that launched them.
            const auto parent = m_latestCalls.find(strings.find(arguments.text("parent_name")).value_or(0));
            if (parent != m_latestCalls.end())
                event.correlation = parent->second;
        }
        if (label.kind != SliceKind::Operator)
            return true;

        const std::string_view provider = beforeFirst(arguments.text("provider"), ' ');
        if (!provider.empty() && !m_providers.contains(provider))
            m_providers.emplace(provider);
        const std::string values = std::string(provider).append(" ").append(arguments.text("output_type_shape"));
        event.slice.signature =
            file.slices.builder().signature({strings.intern(arguments.text("input_type_shape")), 0,
                                             strings.intern(values), strings.intern(arguments.text("op_name"))});
        event.correlation = m_latestCalls[label.name] = ++m_nodeCalls;
        return true;
    }

    void finishFile(FileState& file) override
    {
        if (!m_isRecognised)
            return;
        Catalogue& catalogue = file.slices.catalogue();
        Rank& rank = file.rank;
        std::map<std::string_view, std::vector<Interval>> session;
        std::int64_t hostEvents = 0;
        bool hasKernels = false;
        file.slices.forEach([&](HeldSlice slice) {
            Label& label = catalogue.labels[slice.label()];
            const std::string_view name = catalogue.strings[label.name];
            if (label.kind == SliceKind::Step || label.kind == SliceKind::Annotation)
                session[name].push_back(slice.time());
            if (label.kind == SliceKind::Kernel && (name.starts_with("Memcpy") || name.starts_with("Memset")))
                label.kind = SliceKind::Copy;
            hasKernels |= isDeviceWork(label.kind);
            hostEvents += isDeviceWork(label.kind) ? 0 : 1;
        });

        for (Process& process : catalogue.processes) { // Kernels are written with no process id.
            if (hasKernels && process.name == Tr::tr("Process %1").arg(-1).english())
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
                    .arg(file.path));
    }

    bool explainsDevices(const Rank& rank, const Catalogue& /*catalogue*/) const override
    {
        return rank.framework == Framework::OnnxRuntime;
    }

    void addTerms(Vocabulary& words) const override
    {
        words.add(Term::ConversionType, Vocabulary::Whole, {"Cast", "Transpose", "ReorderInput", "ReorderOutput"});
        words.add(Term::TransferType, Vocabulary::Whole, {"MemcpyFromHost", "MemcpyToHost"});
        words.add(Term::CpuProvider, Vocabulary::Whole, {"CPUExecutionProvider"});
    }

    std::optional<LaunchFacts> launchOf(const RecordedEvent& event) const override
    {
        if (event.text("grid_x").isEmpty())
            return {};
        return LaunchFacts{
            launchSizes(event.text("grid_x") + ',' + event.text("grid_y") + ',' + event.text("grid_z")),
            launchSizes(event.text("block_x") + ',' + event.text("block_y") + ',' + event.text("block_z"))};
    }

private:
    void describeSession(Rank& rank, const std::map<std::string_view, std::vector<Interval>>& session) const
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

    bool m_isRecognised = false;
    std::uint64_t m_nodeCalls = 0;
    std::unordered_map<StringId, std::uint64_t> m_latestCalls; ///< By the node's recorded name.
    std::set<std::string, std::less<>> m_providers;
};

} // namespace

std::unique_ptr<Dialect> makeOnnxRuntimeDialect()
{
    return std::make_unique<OnnxRuntimeDialect>();
}

} // namespace oplens::traceevent
