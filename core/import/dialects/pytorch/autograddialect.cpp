#include "core/import/dialects/collectivenames.h"
#include "core/import/dialects/dialects.h"
#include "core/import/dialects/rangenames.h"

#include <QRegularExpression>

namespace oplens::traceevent {
namespace {

bool isBackwardNode(std::string_view name)
{
    static const QRegularExpression node(R"(^torch::autograd::|^[\w:]+Backwards?\d*$)");
    return mentionsAny(name, {"Backward", "torch::autograd::"}) && toQString(name).contains(node);
}

/// Where operators have a namespace, as they do since 1.7, a name without one is the user's.
SliceMeaning functionMeaning(std::string_view name, bool hasNamespaces)
{
    const bool isOperator = !hasNamespaces || name.find("::") != std::string_view::npos || isBackwardNode(name);
    const SliceMeaning range = rangeMeaning(name, SliceKind::Annotation);
    if (range.role == SliceRole::Backward)
        return {SliceKind::Operator, range.role};
    return isOperator && range.kind == SliceKind::Annotation && range.role == SliceRole::None
             ? SliceMeaning{SliceKind::Operator}
             : range;
}

/// The device's events are not kernels: each repeats a host range, from one event on the stream to another, and they
/// nest as those do. So the outermost operators are the work. Each thread is a device.
void classifyDeviceFunctions(const FileSlices& slices, std::vector<HeldSlice> functions,
                             const std::unordered_map<StringId, SliceMeaning>& onHost)
{
    std::ranges::stable_sort(
        functions, {}, [](HeldSlice slice) { return std::tuple(slice.track(), slice.start(), -slice.duration()); });
    std::optional<HeldSlice> outermost;
    for (const HeldSlice slice : functions) {
        const auto host = onHost.find(slices.labelOf(slice).name);
        const bool isInner = outermost && outermost->track() == slice.track() && slice.start() < outermost->end()
                          && slice.end() <= outermost->end();
        if (isInner || (host != onHost.end() && host->second.kind != SliceKind::Operator)) {
            slices.setMeaning(slice, {SliceKind::DeviceRange});
        } else {
            slices.setMeaning(slice, {kernelKind(slices.nameOf(slice))});
            outermost = slice;
        }
    }
}

void giveEachDeviceAProcess(const FileSlices& slices, const std::vector<HeldSlice>& functions)
{
    if (std::ranges::all_of(functions, [&](HeldSlice slice) { return slice.track() == functions[0].track(); }))
        return;
    for (const HeldSlice slice : functions) {
        const QString thread = slices.catalogue().tracks[slice.track()].name;
        const QString device = "GPU " + thread.section(' ', -1);
        slices.move(slice, slices.builder().process(device.toStdString(), device),
                    slices.catalogue().processes[slices.processOf(slice)].name);
    }
}

/// PyTorch's profiler from before Kineto writes no categories, and names its processes "CPU functions" and
/// "CUDA functions".
class AutogradDialect final : public Dialect {
public:
    void finishFile(FileState& file) override
    {
        const FileSlices& slices = file.slices;
        static const QRegularExpression ofFunctions(R"(\b([A-Z]+) [Ff]unctions$)");
        const QStringList places = slices.capturedInProcessNames(ofFunctions);
        if (!places.contains("CPU"))
            return;
        const bool hasNamespaces = std::ranges::any_of(
            slices.catalogue().strings.all(), [](std::string_view text) { return text.starts_with("aten::"); });
        std::unordered_map<StringId, SliceMeaning> onHost;
        std::vector<HeldSlice> onDevice;
        slices.forEach([&](HeldSlice slice) {
            const QString& place = places[slices.processOf(slice)];
            if (place.isEmpty() || slices.labelOf(slice).category != 0)
                return;
            if (place != "CPU")
                return onDevice.push_back(slice);
            const auto [meaning, isNew] = onHost.try_emplace(slices.labelOf(slice).name);
            if (isNew)
                meaning->second = functionMeaning(slices.nameOf(slice), hasNamespaces);
            slices.setMeaning(slice, meaning->second);
        });
        file.rank.framework = Framework::PyTorch;
        if (onDevice.empty())
            return;
        file.rank.device = DeviceType::Gpu;
        classifyDeviceFunctions(slices, onDevice, onHost);
        slices.link(slices.launchesOfFlows(0), file.idBase);
        giveEachDeviceAProcess(slices, onDevice);
    }

    /// Before 1.10, PyTorch had no range of the engine around each node of the backward pass, so only the nodes' names
    /// tell. Later a forward function may be named like one, so a trace with such ranges is left as it is.
    void finishRank(TraceBuilder& builder, Rank& rank) const override
    {
        if (rank.framework != Framework::PyTorch)
            return;
        Catalogue& catalogue = builder.catalogue();
        if (std::ranges::any_of(catalogue.labels, [&](const Label& label) {
                return label.role == SliceRole::Backward && !isBackwardNode(catalogue.strings[label.name]);
            }))
            return;
        for (Label& label : catalogue.labels) {
            if (label.kind == SliceKind::Operator && isBackwardNode(catalogue.strings[label.name]))
                label.role = SliceRole::Backward;
        }
    }
};

} // namespace

std::unique_ptr<Dialect> makeAutogradDialect()
{
    return std::make_unique<AutogradDialect>();
}

} // namespace oplens::traceevent
