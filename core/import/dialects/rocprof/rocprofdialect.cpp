#include "core/import/dialects/collectivenames.h"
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

/// AMD's rocprof writes no categories, so the names of processes tell.
class RocprofDialect final : public Dialect {
public:
    void addRules(ParseRules& rules) const override { rules.add(ParseRules::KeepAll, {"BeginNs"}); }

    /// An event's own times are cut to whole microseconds, which is all that many kernels take, so it gets the exact
    /// ones.
    bool readSlice(ArguedEvent& event, FileState& /*file*/) override
    {
        const EventArguments& arguments = event.arguments;
        TraceBuilder::Slice& slice = event.slice;
        if (!event.category.empty() || arguments.text("BeginNs").empty())
            return false;
        const auto begin = arguments.integer("BeginNs");
        const auto end = arguments.integer("EndNs");
        if (!begin || !end || *begin < 0 || *begin > TraceBuilder::latestTime || *end < *begin)
            return true;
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
        return true;
    }

    void finishFile(FileState& file) override
    {
        const FileSlices& slices = file.slices;
        if (file.rank.framework != Framework::Unknown || !isRecognised(slices.catalogue()))
            return;
        // Some versions number the processes in their names.
        static const QRegularExpression ofRocprof(R"(^(?:\d+ )?(GPU ?\d*$|COPY$|CPU \w+ API$|Markers and Ranges$))");
        const QStringList places = slices.capturedInProcessNames(ofRocprof);
        std::map<QString, std::uint32_t> gpus;
        std::vector<HeldSlice> copies;
        std::unordered_map<StringId, SliceKind> kindsOfWork;
        slices.forEach([&](HeldSlice slice) {
            const QString& place = places[slices.processOf(slice)];
            const std::string_view name = slices.nameOf(slice);
            if (slices.kindOf(slice) != SliceKind::Other)
                return;
            if (place.startsWith("GPU")) {
                const auto [kind, isNew] = kindsOfWork.try_emplace(slices.labelOf(slice).name);
                if (isNew)
                    kind->second = rocprofWorkKind(name);
                slices.setMeaning(slice, {kind->second});
                gpus.emplace(place.mid(3).trimmed(), slices.processOf(slice));
            } else if (place == "COPY") {
                slices.setMeaning(slice, {SliceKind::Copy});
                copies.push_back(slice);
            } else if (place.startsWith("Markers")) {
                slices.setMeaning(slice, {SliceKind::Annotation});
            } else if (!place.isEmpty() || isRocmCall(name)) {
                slices.setMeaning(slice, {SliceKind::ApiCall});
            }
        });
        file.rank.device = DeviceType::Gpu;
        slices.link(slices.launchesOfFlows(rocprofRounding), file.idBase);
        moveToTheirDevices(slices, copies, gpus);
    }

private:
    bool isRecognised(const Catalogue& catalogue) const
    {
        return m_origin || std::ranges::any_of(catalogue.labels, [&](const Label& label) {
                   return label.category == 0 && isRocmCall(catalogue.strings[label.name]);
               });
    }

    /// Copies have a process of their own, which would count as one more device.
    void moveToTheirDevices(const FileSlices& slices, const std::vector<HeldSlice>& copies,
                            const std::map<QString, std::uint32_t>& gpus) const
    {
        if (gpus.empty())
            return;
        for (const HeldSlice copy : copies) {
            const auto device = m_copyDevices.find(copy.offset());
            const auto gpu = device == m_copyDevices.end() ? gpus.end() : gpus.find(QString::number(device->second));
            slices.move(copy, (gpu == gpus.end() ? gpus.begin() : gpu)->second, "COPY");
        }
    }

    std::optional<Nanos> m_origin; ///< What `ts` is counted from.
    std::unordered_map<std::int64_t, std::int64_t> m_copyDevices; ///< By offset.
};

} // namespace

std::unique_ptr<Dialect> makeRocprofDialect()
{
    return std::make_unique<RocprofDialect>();
}

} // namespace oplens::traceevent
