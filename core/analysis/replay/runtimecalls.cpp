#include "core/analysis/replay/runtimecalls.h"

#include "core/model/hierarchy.h"

#include <unordered_map>

namespace oplens::replay {

CallEffect effectOf(const Trace& trace, const Label& label)
{
    const auto is = [&](Term term) { return trace.vocabulary().is(term, trace.text(label.name)); };
    if (label.kind == SliceKind::Operator && is(Term::CollectiveOperator))
        return CallEffect::IssuesCollective;
    if (label.kind != SliceKind::ApiCall)
        return CallEffect::None;
    if (is(Term::StreamWait))
        return CallEffect::MakesStreamWait;
    if (is(Term::EventRecord))
        return CallEffect::RecordsEvent;
    if (!is(Term::Synchronisation))
        return CallEffect::None;
    if (is(Term::StreamSynchronisation))
        return CallEffect::WaitsForStream;
    return is(Term::EventSynchronisation) ? CallEffect::WaitsForEvent : CallEffect::None;
}

Result<std::vector<StreamWait>> recordedStreamWaits(const Trace& trace, Task& task)
{
    std::vector<bool> isWait;
    std::vector<bool> isRecord;
    for (const Label& label : trace.catalogue().labels) {
        isWait.push_back(label.kind == SliceKind::DeviceRange
                         && trace.vocabulary().is(Term::RecordedStreamWait, trace.text(label.name)));
        isRecord.push_back(effectOf(trace, label) == CallEffect::RecordsEvent);
    }
    std::vector<StreamWait> waits;
    if (std::ranges::count(isWait, 1) == 0)
        return waits;

    std::map<std::pair<std::uint32_t, QString>, TrackId> streams;
    for (TrackId track = 0; track < trace.catalogue().tracks.size(); ++track) {
        if (const auto work = trace.derived<Hierarchy>().ordered(track, Layer::Work); !work.empty()) {
            OPLENS_LET(arguments, trace.arguments(work.front()));
            streams[{trace.catalogue().tracks[track].process,
                     trace.vocabulary().launchOf({.arguments = arguments}).stream}] = track;
        }
    }
    std::unordered_map<std::uint64_t, Nanos> records;
    for (const auto& segment : trace.segments()) {
        for (const auto& [value, row] : segment->correlations) {
            if (isRecord[segment->label[row]])
                records[value] = segment->start[row];
        }
    }
    std::vector<SliceId> slices;
    trace.forEachSlice([&](SliceId slice) {
        if (isWait[trace.labelId(slice)])
            slices.push_back(slice);
    });
    OPLENS_LET(arguments, trace.arguments(slices, task));
    for (std::size_t place = 0; place < slices.size(); ++place) {
        const SliceId slice = slices[place];
        const LaunchFacts facts = trace.vocabulary().launchOf({.arguments = arguments[place]});
        const std::uint32_t process = trace.catalogue().tracks[trace.track(slice)].process;
        const auto waiting = streams.find({process, facts.stream});
        const auto awaited = streams.find({process, facts.awaitedStream});
        const auto record = records.find(facts.awaitedRecord.value_or(0));
        if (waiting != streams.end() && awaited != streams.end() && record != records.end())
            waits.push_back({trace.start(slice), record->second, waiting->second, awaited->second});
    }
    return waits;
}

} // namespace oplens::replay
