#include "core/import/dialects/tensorflow/tensorflowdialect.h"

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

} // namespace

SignatureId TensorFlowDialect::signatureOf(std::string_view node, std::string_view type)
{
    m_isRecognised = true;
    const QJsonObject values{{"name", toQString(node)}, {"scope", toQString(node)}};
    StringPool& strings = m_slices.catalogue().strings;
    return m_slices.builder().signature(
        {.values = strings.intern(QJsonDocument(values).toJson(QJsonDocument::Compact).toStdString()),
         .type = strings.intern(type)});
}

void TensorFlowDialect::finish(std::uint64_t idBase, Rank& rank)
{
    if (!m_isRecognised)
        return;
    static const QRegularExpression ofDevice(R"((\d+/(?:stream:\w+|memcpy))\b)");
    static const QRegularExpression ofHostTracer("(/host:CPU)"); // It repeats the operators, among other ranges.
    const QStringList lanes = m_slices.capturedInProcessNames(ofDevice);
    const QStringList hostTracers = m_slices.capturedInProcessNames(ofHostTracer);

    std::vector<HeldSlice> operators;
    std::vector<OnDevice> onDevice;
    m_slices.forEach([&](HeldSlice slice) {
        const std::uint32_t process = m_slices.processOf(slice);
        if (m_slices.catalogue().strings[m_slices.labelOf(slice).category] != category
            || !hostTracers[process].isEmpty())
            return;
        if (lanes[process].isEmpty()) {
            m_slices.setMeaning(slice, {SliceKind::Operator, roleOfTensorFlowType(m_slices.nameOf(slice))});
            return operators.push_back(slice);
        }
        const QString stream = lanes[process].section('/', 1);
        const Listing listing = stream == "memcpy"     ? Listing::Copies
                              : stream == "stream:all" ? Listing::AllStreams
                                                       : Listing::Stream;
        onDevice.push_back({slice, listing, "GPU " + lanes[process].section('/', 0, 0), stream});
    });
    rank.framework = Framework::TensorFlow;
    rank.device = onDevice.empty() ? DeviceType::Cpu : DeviceType::Gpu;
    linkToOperators(std::move(operators), classifyDeviceEvents(std::move(onDevice)), idBase);
}

/// Returns the work, which moves into one process for each device.
std::vector<HeldSlice> TensorFlowDialect::classifyDeviceEvents(std::vector<OnDevice> events) const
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
                m_slices.setMeaning(slice, {SliceKind::DeviceRange});
                continue;
            }
            const std::string_view name = m_slices.nameOf(slice);
            m_slices.setMeaning(slice, {isCopy || name.starts_with("MEM") ? SliceKind::Copy : kernelKind(name)});
            m_slices.move(slice, m_slices.builder().process(device.toStdString(), device), stream);
            work.push_back(slice);
        }
    }
    return work;
}

/// Work belongs to the latest call of its node.
void TensorFlowDialect::linkToOperators(std::vector<HeldSlice> operators, const std::vector<HeldSlice>& work,
                                        std::uint64_t idBase) const
{
    const auto nodeAndTime = [this](HeldSlice slice) {
        return std::pair(m_slices.catalogue().signatures[slice.segment->signature[slice.row]].values, slice.start());
    };
    std::ranges::sort(operators, {}, nodeAndTime);
    std::vector<FileSlices::Launch> launches;
    for (const HeldSlice slice : work) {
        const auto after = std::ranges::upper_bound(operators, nodeAndTime(slice), {}, nodeAndTime);
        if (after != operators.begin() && nodeAndTime(after[-1]).first == nodeAndTime(slice).first)
            launches.push_back({after[-1], slice});
    }
    m_slices.link(launches, idBase);
}

} // namespace oplens::traceevent
