#include "core/model/trace.h"

#include "core/base/sort.h"
#include "core/model/replays.h"

namespace oplens {

Trace::Trace(std::shared_ptr<const Catalogue> catalogue, Segments segments, Nanos resolution)
    : m_catalogue(std::move(catalogue))
    , m_segments(std::move(segments))
    , m_allSegments(m_segments)
    , m_replays(std::make_shared<const Replays>())
    , m_resolution(resolution)
{
    std::mutex mutex;
    parallelFor(m_segments.size(), [&](std::size_t index) {
        const Segment& segment = *m_segments[index];
        Interval span{std::numeric_limits<Nanos>::max(), std::numeric_limits<Nanos>::min()};
        std::optional<Nanos> profilerEnd;
        unsigned kinds = 0;
        for (std::uint32_t row = 0; row < segment.size(); ++row) {
            const SliceKind kind = m_catalogue->labels[segment.label[row]].kind;
            const Nanos end = segment.start[row] + segment.duration[row];
            kinds |= 1U << static_cast<unsigned>(kind);
            if (kind == SliceKind::ProfilerSpan)
                profilerEnd = std::max(profilerEnd.value_or(end), end);
            else
                span = {std::min(span.begin, segment.start[row]), std::max(span.end, end)};
        }
        const std::scoped_lock lock(mutex);
        m_sliceCount += segment.size();
        m_kinds |= kinds;
        m_profilerEnd = std::max(m_profilerEnd, profilerEnd);
        if (span.begin <= span.end)
            extend(m_span, span);
    });
}

Trace::Trace(const Trace& recorded, std::shared_ptr<const Catalogue> catalogue, const Segments& calls,
             std::shared_ptr<const Replays> replays)
    : Trace(std::move(catalogue), recorded.m_segments, recorded.m_resolution)
{
    m_replays = std::move(replays);
    m_allSegments.insert(m_allSegments.end(), calls.begin(), calls.end());
    for (const auto& segment : calls) {
        for (const LabelId label : segment->label)
            m_kinds |= 1U << static_cast<unsigned>(m_catalogue->labels[label].kind);
    }
}

SliceId Trace::recordedAs(SliceId slice) const
{
    return isReplayed(slice)
             ? std::ranges::upper_bound(m_replays->launches, slice, {}, &Replays::Launch::firstCall)[-1].slice
             : slice;
}

bool Trace::hasDeviceWork() const
{
    return has(SliceKind::DeviceOperator) || has(SliceKind::Kernel) || has(SliceKind::Copy)
        || has(SliceKind::Collective);
}

bool Trace::contains(SliceId slice) const
{
    return segmentOf(slice) < m_allSegments.size() && rowOf(slice) < segment(slice).size();
}

std::optional<SliceId> Trace::sameSlice(const Trace& earlier, SliceId slice) const
{
    const auto trackName = [](const Trace& trace, SliceId of) {
        return trace.catalogue().tracks[trace.track(of)].name;
    };
    const Interval time = earlier.interval(slice);
    std::optional<SliceId> found;
    forEachSlice([&](SliceId other) {
        if (interval(other) == time && name(other) == earlier.name(slice)
            && trackName(*this, other) == trackName(earlier, slice) && (!found || other == slice))
            found = other;
    });
    return found;
}

std::vector<std::string> Trace::trackPaths() const
{
    std::vector<std::string> paths;
    for (const Track& track : m_catalogue->tracks)
        paths.push_back((m_catalogue->processes[track.process].name + " / " + track.name).toStdString());
    return paths;
}

Result<std::vector<Argument>> Trace::arguments(SliceId slice) const
{
    const Segment& holder = segment(slice);
    if (!holder.source)
        return std::vector<Argument>();
    OPLENS_LET(arguments, holder.source->argumentsAt(holder.firstOffset + holder.offset[rowOf(slice)]));
    const auto endedRow = [](const auto& end) { return end.first; };
    for (const auto& [ended, offset] : std::ranges::equal_range(holder.endOffsets, rowOf(slice), {}, endedRow)) {
        OPLENS_LET(added, holder.source->argumentsAt(offset));
        arguments.insert(arguments.end(), added.begin(), added.end());
    }
    return std::move(arguments);
}

Result<std::vector<std::vector<Argument>>> Trace::arguments(std::span<const SliceId> slices, Task& task) const
{
    std::multimap<SliceId, std::size_t> inRecordedOrder;
    for (std::size_t index = 0; index < slices.size(); ++index)
        inRecordedOrder.emplace(slices[index], index);
    std::vector<std::vector<Argument>> all(slices.size());
    for (const auto& [slice, index] : inRecordedOrder) {
        OPLENS_TRY(task.check());
        OPLENS_LET(ofSlice, arguments(slice));
        all[index] = std::move(ofSlice);
    }
    return all;
}

void sortByStart(const Trace& trace, std::vector<SliceId>& slices)
{
    sortNearlySorted(slices, [&trace](SliceId a, SliceId b) {
        const Nanos first = trace.start(a);
        const Nanos second = trace.start(b);
        return first != second ? first < second : trace.duration(a) > trace.duration(b);
    });
}

} // namespace oplens
