#include "core/import/formats/traceevent/devicechecks.h"

#include <QRegularExpression>

#include <set>

namespace oplens::traceevent {
namespace {

class DeviceRecords {
public:
    DeviceRecords(const FileSlices& slices, const QString& path, Warnings& warnings)
        : m_slices(slices)
        , m_catalogue(slices.catalogue())
        , m_words(*m_catalogue.vocabulary)
        , m_segments(slices.segments())
        , m_path(path)
        , m_warnings(warnings)
    {
        for (const Label& label : m_catalogue.labels) {
            const std::string_view name = m_catalogue.strings[label.name];
            m_isLaunch.push_back(label.kind == SliceKind::ApiCall && m_words.is(Term::KernelLaunch, name)
                                 && !m_words.is(Term::HostCallback, name));
        }
    }

    /// A quick count shows whether a closer look is needed, so that a sound file pays for none.
    void check()
    {
        std::vector<Census> parts(m_segments.size());
        parallelFor(parts.size(), [&](std::size_t index) { parts[index] = censusOf(*m_segments[index]); });
        Census all;
        for (const Census& part : parts) {
            all.launches += part.launches;
            all.launched += part.launched;
            std::ranges::copy(part.longKernels, std::back_inserter(all.longKernels));
        }
        if (!all.longKernels.empty())
            endRunaways(all.longKernels);
        if (isMuch(all.launches - all.launched, all.launches))
            reportLostWork();
    }

private:
    struct Census {
        std::int64_t launches = 0;
        std::int64_t launched = 0; ///< The kernels of a graph count once.
        std::vector<HeldSlice> longKernels;
    };

    static bool isMuch(std::int64_t lost, std::int64_t launches) { return lost * 100 > launches; }
    static bool isKernel(SliceKind kind) { return kind == SliceKind::Kernel || kind == SliceKind::Collective; }
    const Label& labelOf(HeldSlice slice) const { return m_slices.labelOf(slice); }

    Census censusOf(Segment& segment) const
    {
        constexpr Nanos longKernel = 100'000'000;
        Census census;
        for (SegmentRow row = 0, rows = segment.size(); row < rows; ++row) {
            if (segment.duration[row] >= longKernel && isKernel(labelOf({&segment, row}).kind))
                census.longKernels.push_back({&segment, row});
        }
        std::optional<std::uint64_t> latest;
        std::optional<std::uint64_t> latestLaunch;
        for (const auto& [value, row] : segment.correlations) {
            if (m_isLaunch[segment.label[row]] != 0 && std::exchange(latestLaunch, value) != value)
                ++census.launches;
            if (isKernel(labelOf({&segment, row}).kind) && std::exchange(latest, value) != value)
                ++census.launched;
        }
        return census;
    }

    /// A stream runs one kernel at a time, so one that outlasts its successor many times over has a wrong end. A graph
    /// can show its collectives on the stream of the kernels that run beside them.
    void endRunaways(const std::vector<HeldSlice>& suspects)
    {
        constexpr Nanos manyTimes = 10;
        const auto streamOf = [this](HeldSlice of) { return std::pair(of.segment->track[of.row], labelOf(of).kind); };
        std::map<std::pair<TrackId, SliceKind>, std::vector<HeldSlice>> streams;
        for (const HeldSlice suspect : suspects)
            streams.try_emplace(streamOf(suspect));
        m_slices.forEach([&](HeldSlice record) {
            if (isKernel(labelOf(record).kind) && streams.contains(streamOf(record)))
                streams[streamOf(record)].push_back(record);
        });
        for (auto& [stream, kernels] : streams)
            std::ranges::stable_sort(kernels, {}, &HeldSlice::start);

        for (const HeldSlice suspect : suspects) {
            const std::vector<HeldSlice>& kernels = streams[streamOf(suspect)];
            const auto next = std::ranges::upper_bound(kernels, suspect.start(), {}, &HeldSlice::start);
            Nanos& duration = suspect.segment->duration[suspect.row];
            if (next != kernels.end() && next->end() - suspect.start() < duration / manyTimes) {
                duration = next->start() - suspect.start();
                m_warnings.add(WarningKind::RunawayKernel, m_path, suspect.offset(), 1);
            }
        }
    }

    /// While a graph is recorded, launches start nothing.
    IntervalUnion graphRecordings() const
    {
        std::vector<std::pair<Nanos, bool>> edges;
        m_slices.forEach([&](HeldSlice record) {
            const Label& label = labelOf(record);
            const std::string_view name = label.kind == SliceKind::ApiCall ? m_catalogue.strings[label.name] : "";
            const bool begins = m_words.is(Term::GraphCaptureBegin, name);
            if (begins || m_words.is(Term::GraphCaptureEnd, name))
                edges.emplace_back(record.start(), begins);
        });
        std::ranges::sort(edges);
        std::vector<Interval> recordings;
        for (std::size_t edge = 1; edge < edges.size(); ++edge) {
            if (edges[edge - 1].second)
                recordings.push_back({edges[edge - 1].first, edges[edge].first});
        }
        return IntervalUnion(std::move(recordings));
    }

    void reportLostWork()
    {
        std::vector<std::uint64_t> launched;
        std::vector<std::pair<std::uint64_t, HeldSlice>> launches;
        m_slices.forEachCorrelated([&](HeldSlice record, std::uint64_t value) {
            if (m_isLaunch[record.segment->label[record.row]] != 0)
                launches.emplace_back(value, record);
            else if (isDeviceWork(labelOf(record).kind))
                launched.push_back(value);
        });
        std::ranges::sort(launched);
        // On XPU, the driver's call repeats the correlation of the runtime's.
        const auto correlationOf = [](const auto& launch) { return launch.first; };
        std::ranges::stable_sort(launches, {}, correlationOf);
        launches.erase(std::ranges::unique(launches, {}, correlationOf).begin(), launches.end());
        const std::int64_t launchCount = std::ssize(launches);
        const IntervalUnion recordings = graphRecordings();
        std::erase_if(launches, [&](const auto& launch) {
            return std::ranges::binary_search(launched, launch.first) || recordings.contains(launch.second.start());
        });
        if (isMuch(std::ssize(launches), launchCount))
            m_warnings.add(WarningKind::LostDeviceWork, m_path, launches[0].second.offset(), std::ssize(launches));
    }

    const FileSlices& m_slices;
    const Catalogue& m_catalogue;
    const Vocabulary& m_words;
    std::span<const std::shared_ptr<Segment>> m_segments;
    const QString& m_path;
    Warnings& m_warnings;
    std::vector<std::uint8_t> m_isLaunch; ///< By label.
};

} // namespace

void checkDeviceRecords(const FileSlices& slices, const QString& path, Warnings& warnings)
{
    DeviceRecords(slices, path, warnings).check();
}

void reportUnknownDeviceWork(const FileSlices& slices, const std::vector<Kinds>& kinds, const QString& path,
                             Warnings& warnings)
{
    if (std::ranges::none_of(kinds, [](Kinds held) { return (held & kindsOf(SliceKind::Other)) != 0; }))
        return;
    static const QRegularExpression deviceName(R"(\b(GPU|[HNTX]PU|MLU|MUSA|MTIA|Device)[ :#]?\d)");
    const QStringList named = slices.capturedInProcessNames(deviceName);
    const std::vector<Kinds> ofProcesses = slices.kindsByProcess(kinds);
    std::vector<bool> isDevice;
    for (std::uint32_t process = 0; process < ofProcesses.size(); ++process)
        isDevice.push_back((ofProcesses[process] & workKinds) != 0 || !named[process].isEmpty());
    slices.forEachCorrelated([&](HeldSlice slice, std::uint64_t /*value*/) {
        if (const std::uint32_t process = slices.processOf(slice);
            (ofProcesses[process] & kindsOf(SliceKind::ApiCall)) == 0)
            isDevice[process] = true;
    });

    std::set<std::string_view> categories;
    std::int64_t count = 0;
    slices.forEach([&](HeldSlice slice) {
        const std::uint32_t process = slices.processOf(slice);
        if (slices.kindOf(slice) == SliceKind::Other && isDevice[process]
            && ((ofProcesses[process] & hostKinds) == 0 || (kinds[slice.track()] & workKinds) != 0)) {
            categories.insert(slices.catalogue().strings[slices.labelOf(slice).category]);
            ++count;
        }
    });
    constexpr qsizetype mostListed = 8;
    QStringList names;
    for (const std::string_view category : categories)
        names << (category.empty() ? Tr::tr("(none)") : '"' + toQString(category) + '"');
    if (names.size() > mostListed)
        names = names.first(mostListed) << "…";
    if (count > 0)
        warnings.add(WarningKind::UnknownDeviceWork, Tr::tr("%1, category %2").arg(path, names.join(", ")), count);
}

} // namespace oplens::traceevent
