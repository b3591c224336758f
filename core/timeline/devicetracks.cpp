#include "core/timeline/devicetracks.h"

#include "core/analysis/time/gapcauses.h"
#include "core/base/sort.h"

namespace oplens {
namespace {

using WorkList = std::vector<const Launches::Work*>;

std::optional<CounterSeries> queueOf(const Trace& trace, const WorkList& byStart)
{
    std::vector<Nanos> launches;
    std::vector<Nanos> starts;
    for (const Launches::Work* work : byStart) {
        if (work->launch != noSlice) {
            starts.push_back(trace.start(work->slice));
            launches.push_back(std::min(trace.end(work->launch), starts.back()));
        }
    }
    if (starts.empty())
        return std::nullopt;
    sortNearlySorted(launches, std::less());
    std::vector<CounterSample> depths{{launches.front(), 0}};
    for (std::size_t launched = 0, started = 0; started < starts.size();) {
        const Nanos now = launched < launches.size() ? std::min(launches[launched], starts[started]) : starts[started];
        while (launched < launches.size() && launches[launched] == now)
            ++launched;
        while (started < starts.size() && starts[started] == now)
            ++started;
        if (const auto depth = static_cast<double>(launched - started); depth != depths.back().value)
            depths.push_back({now, depth});
    }
    return CounterSeries(std::move(depths));
}

Lane gapsOf(const Context& context, const TimeAccount& account, const DeviceLoad& load)
{
    const TimeAccount::Causes& causes = account.causes(context);
    std::vector<Bar> bars;
    for (const Interval& window : account.windowsOf(load, {})) {
        for (const DeviceGap& gap : load.gapsWithin(window))
            bars.push_back({gap.time.begin, gap.time.end, gap.after,
                            static_cast<LabelId>(GapCauses(account, causes, gap.time).main())});
    }
    return Lane(std::move(bars));
}

} // namespace

DeviceTracks::DeviceTracks(const Context& context, const TimeAccount& account, const TimeAccount::Device& ofDevice,
                           std::span<const Activity> activities)
    : device(&ofDevice)
    , busy(ofDevice.load)
    , gaps(gapsOf(context, account, ofDevice.load))
{
    const Trace& trace = context.trace();
    const auto activityOf = [&](const Launches::Work* work) { return activities[trace.labelId(work->slice)]; };
    WorkList all;
    std::map<TrackId, std::array<Nanos, 3>> times;
    for (const Launches::Work& work : trace.derived<Launches>().work()) {
        const TrackId track = trace.track(work.slice);
        if (!device->process || trace.catalogue().tracks[track].process == device->process)
            times[track][static_cast<std::size_t>(activityOf(all.emplace_back(&work)))] += trace.duration(work.slice);
    }
    for (const auto& [track, byActivity] : times)
        streams[track] = static_cast<Activity>(std::ranges::max_element(byActivity) - byActivity.begin());
    sortNearlySorted(all, [&trace](const Launches::Work* a, const Launches::Work* b) {
        return trace.start(a->slice) < trace.start(b->slice);
    });
    queue = queueOf(trace, all);

    // Collectives and copies on streams of their own run beside the model, and would cut its bars into pieces.
    std::erase_if(all, [&](const Launches::Work* work) {
        return activityOf(work) != Activity::Compute && streams[trace.track(work->slice)] != Activity::Compute;
    });
    for (const auto aspect : {Projection::Phases, Projection::Annotations, Projection::Modules}) {
        if (context.task.isCancelled())
            return;
        if (Projection projection = Projection::of(aspect, context, account, all); !projection.lanes.empty())
            projections.push_back(std::move(projection));
    }
}

} // namespace oplens
