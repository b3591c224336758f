#include "core/import/dialects/rocprof/rocprofdialect.h"

#include "core/import/dialects/dialects.h"

#include <QRegularExpression>

namespace oplens::traceevent {
namespace {

constexpr Nanos rocprofRounding = 999;

SliceKind rocprofWorkKind(std::string_view name)
{
    static const QRegularExpression packet("^(Marker|Barrier|<barrier packet>)$");
    static const QRegularExpression copy("^(Copy(Host|Device)To|FillBuffer$|async-copy)");
    const QString text = toQString(name);
    return text.contains(packet) ? SliceKind::DeviceRange : text.contains(copy) ? SliceKind::Copy : kernelKind(name);
}

bool isRocmCall(std::string_view name)
{
    return name.starts_with("hsa_") || name.starts_with("__hip")
        || (name.size() > 3 && name.starts_with("hip") && name[3] >= 'A' && name[3] <= 'Z');
}

} // namespace

void RocprofDialect::read(EventArguments arguments, TraceBuilder::Slice& slice)
{
    const auto begin = arguments.integer("BeginNs");
    const auto end = arguments.integer("EndNs");
    if (!begin || !end || *begin < 0 || *begin > TraceBuilder::latestTime || *end < *begin)
        return;
    if (!m_origin)
        m_origin = (*begin - slice.start) / 1000 * 1000;
    const auto isNear = [](Nanos exact, Nanos cut) {
        return exact >= cut - 2 * rocprofRounding && exact <= cut + 2 * rocprofRounding;
    };
    if (isNear(*begin - *m_origin, slice.start) && isNear(*end - *begin, slice.duration)) {
        slice.start = *begin - *m_origin;
        slice.duration = *end - *begin;
    }
    if (const auto device = arguments.integer("dev-id"); device && arguments.text("Name").starts_with("Copy"))
        m_copyDevices[slice.offset] = *device;
}

bool RocprofDialect::isRecognised() const
{
    const Catalogue& catalogue = m_slices.catalogue();
    return m_origin || std::ranges::any_of(catalogue.labels, [&](const Label& label) {
               return label.category == 0 && isRocmCall(catalogue.strings[label.name]);
           });
}

void RocprofDialect::finish(std::uint64_t idBase, Rank& rank)
{
    if (rank.framework != Framework::Unknown || !isRecognised())
        return;
    // Some versions number the processes in their names.
    static const QRegularExpression ofRocprof(R"(^(?:\d+ )?(GPU ?\d*$|COPY$|CPU \w+ API$|Markers and Ranges$))");
    const QStringList places = m_slices.capturedInProcessNames(ofRocprof);
    std::map<QString, std::uint32_t> gpus;
    std::vector<HeldSlice> copies;
    std::unordered_map<StringId, SliceKind> kindsOfWork;
    m_slices.forEach([&](HeldSlice slice) {
        const QString& place = places[m_slices.processOf(slice)];
        const std::string_view name = m_slices.nameOf(slice);
        if (m_slices.kindOf(slice) != SliceKind::Other)
            return;
        if (place.startsWith("GPU")) {
            const auto [kind, isNew] = kindsOfWork.try_emplace(m_slices.labelOf(slice).name);
            if (isNew)
                kind->second = rocprofWorkKind(name);
            m_slices.setMeaning(slice, {kind->second});
            gpus.emplace(place.mid(3).trimmed(), m_slices.processOf(slice));
        } else if (place == "COPY") {
            m_slices.setMeaning(slice, {SliceKind::Copy});
            copies.push_back(slice);
        } else if (place.startsWith("Markers")) {
            m_slices.setMeaning(slice, {SliceKind::Annotation});
        } else if (!place.isEmpty() || isRocmCall(name)) {
            m_slices.setMeaning(slice, {SliceKind::ApiCall});
        }
    });
    rank.device = DeviceType::Gpu;
    m_slices.link(m_slices.launchesOfFlows(rocprofRounding), idBase);
    moveToTheirDevices(copies, gpus);
}

/// Copies have a process of their own, which would count as one more device.
void RocprofDialect::moveToTheirDevices(const std::vector<HeldSlice>& copies,
                                        const std::map<QString, std::uint32_t>& gpus) const
{
    if (gpus.empty())
        return;
    for (const HeldSlice copy : copies) {
        const auto device = m_copyDevices.find(copy.offset());
        const auto gpu = device == m_copyDevices.end() ? gpus.end() : gpus.find(QString::number(device->second));
        m_slices.move(copy, (gpu == gpus.end() ? gpus.begin() : gpu)->second, "COPY");
    }
}

} // namespace oplens::traceevent
