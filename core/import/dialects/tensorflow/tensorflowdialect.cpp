#include "core/import/dialects/collectivenames.h"
#include "core/import/dialects/dialects.h"

#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>

namespace oplens::traceevent {
namespace {

SliceRole roleOfTensorFlowType(std::string_view type)
{
    if (type.starts_with("IteratorGetNext") || type.starts_with("QueueDequeue"))
        return SliceRole::Input;
    const bool updates = type.starts_with("Apply") || type.starts_with("ResourceApply")
                      || type.starts_with("SparseApply") || type.starts_with("ResourceSparseApply");
    return updates ? SliceRole::Optimizer : SliceRole::None;
}

/// Where an event of a GPU is listed. Most are in two of these, and count in the first.
enum class Listing : std::uint8_t { Stream, Copies, AllStreams };

struct OnDevice {
    HeldSlice slice;
    Listing listing;
    QString device;
    QString stream;
};

/// Returns the work, which moves into one process for each device.
std::vector<HeldSlice> classifyDeviceEvents(const FileSlices& slices, std::vector<OnDevice> events)
{
    const auto identity = [](const OnDevice& of) { return std::tuple(of.device, of.slice.start(), of.slice.end()); };
    std::ranges::stable_sort(events, {}, [&](const OnDevice& of) { return std::pair(identity(of), of.listing); });
    std::vector<HeldSlice> work;
    for (auto first = events.begin(); first != events.end();) {
        const std::span alike(first, std::find_if(first, events.end(), [&](const OnDevice& other) {
                                  return identity(other) != identity(*first);
                              }));
        first += std::ssize(alike);
        const bool isCopy = std::ranges::count(alike, Listing::Copies, &OnDevice::listing) > 0;
        for (const auto& [slice, listing, device, stream] : alike) {
            if (listing != alike[0].listing) {
                slices.setMeaning(slice, {SliceKind::DeviceRange});
                continue;
            }
            const std::string_view name = slices.nameOf(slice);
            slices.setMeaning(slice, {isCopy || name.starts_with("MEM") ? SliceKind::Copy : kernelKind(name)});
            slices.move(slice, slices.builder().process(device.toStdString(), device), stream);
            work.push_back(slice);
        }
    }
    return work;
}

/// Work belongs to the latest call of its node.
void linkToOperators(const FileSlices& slices, std::vector<HeldSlice> operators, const std::vector<HeldSlice>& work,
                     std::uint64_t idBase)
{
    const auto nodeAndTime = [&slices](HeldSlice slice) {
        return std::pair(slices.catalogue().signatures[slice.signature()].values, slice.start());
    };
    std::ranges::sort(operators, {}, nodeAndTime);
    std::vector<FileSlices::Launch> launches;
    for (const HeldSlice slice : work) {
        const auto after = std::ranges::upper_bound(operators, nodeAndTime(slice), {}, nodeAndTime);
        if (after != operators.begin() && nodeAndTime(after[-1]).first == nodeAndTime(slice).first)
            launches.push_back({after[-1], slice});
    }
    slices.link(launches, idBase);
}

/// TensorFlow 1's `timeline`.
class TensorFlowDialect final : public Dialect {
public:
    void addRules(ParseRules& rules) const override { rules.add(ParseRules::KeepAll, {"op"}); }

    bool readSlice(ArguedEvent& event, FileState& file) override
    {
        if (event.category != category || event.arguments.text("op").empty())
            return false;
        const QString node = toQString(event.arguments.text("name"));
        const QJsonDocument values(QJsonObject{{"name", node}, {"scope", node}});
        StringPool& strings = file.slices.catalogue().strings;
        event.slice.signature = file.slices.builder().signature(
            {.values = strings.intern(values.toJson(QJsonDocument::Compact).toStdString()),
             .type = strings.intern(event.arguments.text("op"))});
        m_isRecognised = true;
        return true;
    }

    void finishFile(FileState& file) override
    {
        const FileSlices& slices = file.slices;
        if (!m_isRecognised)
            return;
        static const QRegularExpression ofDevice(R"((\d+/(?:stream:\w+|memcpy))\b)");
        static const QRegularExpression ofHostTracer("(/host:CPU)"); // It repeats the operators, among other ranges.
        const QStringList lanes = slices.capturedInProcessNames(ofDevice);
        const QStringList hostTracers = slices.capturedInProcessNames(ofHostTracer);

        std::vector<HeldSlice> operators;
        std::vector<OnDevice> onDevice;
        slices.forEach([&](HeldSlice slice) {
            const std::uint32_t process = slices.processOf(slice);
            if (slices.catalogue().strings[slices.labelOf(slice).category] != category
                || !hostTracers[process].isEmpty())
                return;
            if (lanes[process].isEmpty()) {
                slices.setMeaning(slice, {SliceKind::Operator, roleOfTensorFlowType(slices.nameOf(slice))});
                return operators.push_back(slice);
            }
            const QString stream = lanes[process].section('/', 1);
            const Listing listing = stream == "memcpy"     ? Listing::Copies
                                  : stream == "stream:all" ? Listing::AllStreams
                                                           : Listing::Stream;
            onDevice.push_back({slice, listing, "GPU " + lanes[process].section('/', 0, 0), stream});
        });
        file.rank.framework = Framework::TensorFlow;
        file.rank.device = onDevice.empty() ? DeviceType::Cpu : DeviceType::Gpu;
        linkToOperators(slices, std::move(operators), classifyDeviceEvents(slices, std::move(onDevice)), file.idBase);
    }

private:
    static constexpr std::string_view category = "Op";

    bool m_isRecognised = false;
};

} // namespace

std::unique_ptr<Dialect> makeTensorFlowDialect()
{
    return std::make_unique<TensorFlowDialect>();
}

} // namespace oplens::traceevent
