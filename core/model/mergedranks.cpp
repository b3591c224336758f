#include "core/model/mergedranks.h"

namespace oplens {
namespace {

/// The part of `whole` that each rank has.
std::map<int, Segment> segmentByRank(const Segment& whole, const Catalogue& catalogue)
{
    std::map<int, Segment> parts;
    const auto ofProcess = [&](std::uint32_t process) -> Segment& {
        return parts[catalogue.processes[process].rank.value_or(0)];
    };
    const auto ofTrack = [&](TrackId track) -> Segment& { return ofProcess(catalogue.tracks[track].process); };

    std::vector<SegmentRow> newRows;
    for (SegmentRow row = 0; row < whole.size(); ++row) {
        Segment& part = ofTrack(whole.track[row]);
        newRows.push_back(part.size());
        const auto copy = [&](auto... columns) { ((part.*columns).push_back((whole.*columns)[row]), ...); };
        copy(&Segment::start, &Segment::duration, &Segment::label, &Segment::track, &Segment::signature,
             &Segment::offset);
    }
    for (const auto& [value, row] : whole.correlations)
        ofTrack(whole.track[row]).correlations.push_back({value, newRows[row]});
    for (const SegmentRow row : whole.unfinished)
        ofTrack(whole.track[row]).unfinished.push_back(newRows[row]);
    for (const auto& [row, offset] : whole.endOffsets)
        ofTrack(whole.track[row]).endOffsets.emplace_back(newRows[row], offset);
    for (const CounterSample& sample : whole.counterSamples)
        ofProcess(catalogue.counters[sample.counter].process).counterSamples.push_back(sample);
    const auto deal = [&](auto events) {
        for (const auto& event : whole.*events)
            (ofTrack(event.track).*events).push_back(event);
    };
    deal(&Segment::instants);
    deal(&Segment::flowPoints);
    deal(&Segment::memoryEvents);
    deal(&Segment::failedAllocations);

    for (auto& [rank, part] : parts) {
        part.source = whole.source;
        part.firstOffset = whole.firstOffset;
    }
    return parts;
}

} // namespace

std::vector<RankPtr> ranksMergedIn(const Rank& whole)
{
    const Trace& trace = *whole.trace;
    if (std::ranges::none_of(trace.catalogue().processes, [](const Process& of) { return of.rank.has_value(); }))
        return {};
    std::map<int, Trace::Segments> segments;
    for (const auto& segment : trace.segments()) {
        for (auto& [id, part] : segmentByRank(*segment, trace.catalogue()))
            segments[id].push_back(std::make_shared<const Segment>(std::move(part)));
    }

    const auto catalogue = std::make_shared<const Catalogue>(trace.catalogue());
    std::vector<RankPtr> ranks;
    for (auto& [id, own] : segments) {
        Rank rank = whole;
        rank.recordedId = id;
        rank.warnings = {};
        rank.memoryBytes = whole.memoryBytes / std::ssize(segments);
        rank.trace = std::make_shared<const Trace>(catalogue, std::move(own), trace.resolution());
        ranks.push_back(std::make_shared<const Rank>(std::move(rank)));
    }
    return ranks;
}

} // namespace oplens
