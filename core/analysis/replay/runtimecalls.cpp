#include "core/analysis/replay/runtimecalls.h"

#include "core/model/hierarchy.h"

#include <unordered_map>

namespace oplens::replay {
namespace {

QString valueOf(const std::vector<Argument>& arguments, const char* name)
{
    const auto found = std::ranges::find(arguments, QLatin1String(name), &Argument::name);
    return found == arguments.end() ? QString() : found->value;
}

} // namespace

CallEffect effectOf(const Trace& trace, const Label& label)
{
    const std::string_view name = trace.text(label.name);
    const auto has = [name](std::string_view part) { return name.find(part) != std::string_view::npos; };
    if (label.kind == SliceKind::Operator && name.starts_with("c10d::"))
        return CallEffect::IssuesCollective;
    if (label.kind != SliceKind::ApiCall)
        return CallEffect::None;
    if (has("StreamWaitEvent"))
        return CallEffect::MakesStreamWait;
    if (has("EventRecord") || has("RecordEvent"))
        return CallEffect::RecordsEvent;
    if (!has("Synchronize"))
        return CallEffect::None;
    return has("Stream") ? CallEffect::WaitsForStream : has("Event") ? CallEffect::WaitsForEvent : CallEffect::None;
}

Result<std::vector<StreamWait>> recordedStreamWaits(const Trace& trace, Task& task)
{
    std::vector<char> isWait;
    std::vector<char> isRecord;
    for (const Label& label : trace.catalogue().labels) {
        isWait.push_back(label.kind == SliceKind::DeviceRange && trace.text(label.name) == "Stream Wait Event");
        isRecord.push_back(effectOf(trace, label) == CallEffect::RecordsEvent);
    }
    std::vector<StreamWait> waits;
    if (std::ranges::count(isWait, 1) == 0)
        return waits;

    std::map<std::pair<std::uint32_t, QString>, TrackId> streams;
    for (TrackId track = 0; track < trace.catalogue().tracks.size(); ++track) {
        if (const auto work = trace.derived<Hierarchy>().ordered(track, Layer::Work); !work.empty()) {
            OPLENS_LET(arguments, trace.arguments(work.front()));
            streams[{trace.catalogue().tracks[track].process, valueOf(arguments, "stream")}] = track;
        }
    }
    std::unordered_map<std::uint64_t, Nanos> records;
    for (const auto& segment : trace.segments()) {
        for (const auto& [value, row] : segment->correlations) {
            if (isRecord[segment->label[row]] != 0)
                records[value] = segment->start[row];
        }
    }
    std::vector<SliceId> slices;
    trace.forEachSlice([&](SliceId slice) {
        if (isWait[trace.labelId(slice)] != 0)
            slices.push_back(slice);
    });
    for (const SliceId slice : slices) {
        OPLENS_TRY(task.check());
        OPLENS_LET(arguments, trace.arguments(slice));
        const std::uint32_t process = trace.catalogue().tracks[trace.track(slice)].process;
        const auto waiting = streams.find({process, valueOf(arguments, "stream")});
        const auto awaited = streams.find({process, valueOf(arguments, "wait_on_stream")});
        const auto record = records.find(valueOf(arguments, "wait_on_cuda_event_record_corr_id").toULongLong());
        if (waiting != streams.end() && awaited != streams.end() && record != records.end())
            waits.push_back({trace.start(slice), record->second, waiting->second, awaited->second});
    }
    return waits;
}

} // namespace oplens::replay
