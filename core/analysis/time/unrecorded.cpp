#include "core/analysis/time/unrecorded.h"

#include "core/model/launches.h"

#include <unordered_set>

namespace oplens {
namespace {

std::vector<Stretch> longSynchronisations(const Trace& trace)
{
    std::vector<Stretch> waits;
    trace.forEachSlice([&](SliceId slice) {
        if (trace.duration(slice) > shortestUnrecorded && trace.label(slice).kind == SliceKind::ApiCall
            && trace.isNamed(slice, Term::Synchronisation))
            waits.push_back({trace.interval(slice), slice, Cause::Sync});
    });
    return waits;
}

/// Calls of a kind that launches kernels, whose own kernel is missing. By start.
std::vector<SliceId> launchesWithoutWork(const Rank& rank)
{
    const Trace& trace = *rank.trace;
    std::vector<SliceId> lost;
    // A few are normal, as are those that only capture a graph. The reader has told these cases apart.
    if (std::ranges::count(rank.warnings.all(), WarningKind::LostDeviceWork, &Warning::kind) == 0)
        return lost;
    std::vector<bool> launches(trace.catalogue().labels.size());
    std::unordered_set<SliceId> withWork;
    for (const Launches::Work& work : trace.derived<Launches>().work()) {
        if (work.launch != noSlice && trace.label(work.slice).kind != SliceKind::Copy) {
            launches[trace.labelId(work.launch)] = true;
            withWork.insert(work.launch);
        }
    }
    trace.forEachSlice([&](SliceId slice) {
        if (launches[trace.labelId(slice)] && !withWork.contains(slice))
            lost.push_back(slice);
    });
    sortByStart(trace, lost);
    return lost;
}

/// When the work was due. An operator may only hand it to another thread, and a call that copies to the host returns
/// only once the copy is done.
std::optional<Nanos> dueTimeOf(const Trace& trace, SliceId work)
{
    const SliceId launch = work == noSlice ? noSlice : trace.derived<Launches>().of(work).launch;
    if (launch == noSlice || trace.label(launch).kind != SliceKind::ApiCall)
        return std::nullopt;
    const bool blocks = trace.label(work).kind == SliceKind::Copy && trace.isNamed(work, Term::CopyToHost);
    return blocks ? trace.start(launch) : trace.end(launch);
}

} // namespace

CauseMap findUnrecordedWork(const Rank& rank, const DeviceLoad& load, const std::vector<Interval>& windows)
{
    // These spend long in transfers and waits of their own, which their profilers do not count as work.
    if (rank.device == DeviceType::Tpu || rank.device == DeviceType::Ascend)
        return {};
    const Trace& trace = *rank.trace;
    CauseMap waits;
    waits.claim(longSynchronisations(trace));
    const std::vector<SliceId> lost = launchesWithoutWork(rank);

    std::vector<Stretch> found;
    const auto add = [&found](Interval time, SliceId slice) {
        if (time.length() > shortestUnrecorded)
            found.push_back({time, slice, Cause::Unrecorded});
    };
    for (const Interval& window : windows) {
        for (const auto& [gap, before, after] : load.gapsWithin(window, shortestUnrecorded)) {
            waits.divide(gap, [&](const Stretch& part) {
                if (part.cause == Cause::Sync)
                    add(part.time, part.slice);
            });
            // The first step's beginning has moved past the delay of its first work.
            if (const auto due = dueTimeOf(trace, after); due && (gap.begin > window.begin || *due > window.begin))
                add({std::max(*due, gap.begin), gap.end}, after);
            const auto launch =
                std::ranges::lower_bound(lost, gap.begin, {}, [&trace](SliceId slice) { return trace.start(slice); });
            if (launch != lost.end())
                add({trace.end(*launch), gap.end}, *launch);
        }
    }
    CauseMap unrecorded;
    unrecorded.claim(std::move(found));
    return unrecorded;
}

} // namespace oplens
