#include "core/import/formats/traceevent/fileslices.h"

#include <QRegularExpression>

#include <atomic>

namespace oplens::traceevent {
namespace {

/// Slices by a place, which is a track or a process, and by time.
class SliceFinder {
public:
    void add(std::uint32_t place, HeldSlice slice) { m_slices.emplace_back(place, slice); }

    void sort()
    {
        std::ranges::stable_sort(m_slices, {}, [](const Placed& placed) {
            return std::tuple(placed.first, placed.second.start(), -placed.second.duration());
        });
    }

    /// The outermost one that starts at `time`, or up to `rounding` later.
    std::optional<HeldSlice> startingAt(std::uint32_t place, Nanos time, Nanos rounding) const
    {
        const auto next = firstFrom(place, time);
        const bool isNear = next != m_slices.end() && next->first == place && next->second.start() <= time + rounding;
        return isNear ? std::optional(next->second) : std::nullopt;
    }

    /// The last one to start before `time`, if it reaches that far.
    std::optional<HeldSlice> runningAt(std::uint32_t place, Nanos time) const
    {
        const auto next = firstFrom(place, time);
        const bool reaches = next != m_slices.begin() && next[-1].first == place && next[-1].second.end() >= time;
        return reaches ? std::optional(next[-1].second) : std::nullopt;
    }

private:
    using Placed = std::pair<std::uint32_t, HeldSlice>;

    std::vector<Placed>::const_iterator firstFrom(std::uint32_t place, Nanos time) const
    {
        return std::ranges::lower_bound(m_slices, std::pair(place, time), {}, [](const Placed& placed) {
            return std::pair(placed.first, placed.second.start());
        });
    }

    std::vector<Placed> m_slices;
};

} // namespace

QString HeldSlice::argument(QStringView name) const
{
    for (const Argument& given : segment->source->argumentsAt(offset()).value_or(std::vector<Argument>())) {
        if (given.name.compare(name, Qt::CaseInsensitive) == 0)
            return given.value;
    }
    return {};
}

std::vector<Kinds> FileSlices::kindsByTrack() const
{
    std::vector<std::atomic<Kinds>> found(m_catalogue.tracks.size());
    const auto all = segments();
    parallelFor(all.size(), [&](std::size_t index) {
        const Segment& segment = *all[index];
        for (SegmentRow row = 0, rows = segment.size(); row < rows; ++row) {
            std::atomic<Kinds>& known = found[segment.track[row]];
            const Kinds kind = kindsOf(m_catalogue.labels[segment.label[row]].kind);
            if ((known.load(std::memory_order_relaxed) & kind) == 0)
                known |= kind;
        }
    });
    return {found.begin(), found.end()};
}

std::vector<Kinds> FileSlices::kindsByProcess(const std::vector<Kinds>& byTrack) const
{
    std::vector<Kinds> kinds(m_catalogue.processes.size());
    for (TrackId track = 0; track < byTrack.size(); ++track)
        kinds[m_catalogue.tracks[track].process] |= byTrack[track];
    return kinds;
}

QStringList FileSlices::capturedInProcessNames(const QRegularExpression& pattern) const
{
    QStringList captured;
    for (const Process& process : m_catalogue.processes)
        captured << pattern.match(process.name).captured(1);
    return captured;
}

void FileSlices::setMeaning(HeldSlice slice, SliceMeaning meaning) const
{
    slice.label() = m_builder.label(nameOf(slice), m_catalogue.strings[labelOf(slice).category], meaning);
}

void FileSlices::move(HeldSlice slice, std::uint32_t process, const QString& track) const
{
    slice.segment->track[slice.row] = m_builder.track(process, "\xfe" + track.toStdString(), track);
}

void FileSlices::link(const std::vector<Launch>& launches, std::uint64_t idBase) const
{
    constexpr std::uint64_t beyondRecordedIds = std::uint64_t(1) << 47;
    for (const auto& [call, work] : launches) {
        const std::uint64_t value = idBase + beyondRecordedIds + static_cast<std::uint64_t>(call.offset());
        call.segment->correlations.push_back({value, call.row});
        work.segment->correlations.push_back({value, work.row});
    }
    for (const auto& segment : segments()) {
        std::vector<Correlation>& links = segment->correlations;
        std::ranges::stable_sort(links, {}, &Correlation::row);
        links.erase(std::ranges::unique(links, {}, &Correlation::row).begin(), links.end());
    }
}

std::vector<FileSlices::Launch> FileSlices::launchesOfFlows(Nanos rounding) const
{
    SliceFinder calls;
    SliceFinder work; // By process, since a flow need not end on the work's own stream.
    forEach([&](HeldSlice slice) {
        if (const SliceKind kind = kindOf(slice); kind == SliceKind::Operator || kind == SliceKind::ApiCall)
            calls.add(slice.track(), slice);
        else if (isDeviceWork(kind))
            work.add(processOf(slice), slice);
    });
    calls.sort();
    work.sort();

    std::map<std::pair<StringId, std::uint64_t>, std::pair<std::optional<HeldSlice>, std::optional<HeldSlice>>> flows;
    for (const auto& segment : segments()) {
        for (const FlowPoint& point : segment->flowPoints) {
            auto& [from, to] = flows[{StringId(point.category), point.id}];
            if (point.part != FlowPoint::Start) {
                to = work.startingAt(m_catalogue.tracks[point.track].process, point.time, rounding);
                continue;
            }
            from = calls.startingAt(point.track, point.time, 0);
            from = from ? from : calls.runningAt(point.track, point.time);
            from = from ? from : calls.startingAt(point.track, point.time, rounding);
        }
    }
    std::vector<Launch> launches;
    for (const auto& [flow, ends] : flows) {
        if (ends.first && ends.second)
            launches.push_back({*ends.first, *ends.second});
    }
    return launches;
}

} // namespace oplens::traceevent
