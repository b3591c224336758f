#pragma once

#include "core/analysis/replay/threads.h"

namespace oplens::replay {

/// A place in Streams::all().
using RunId = std::uint32_t;

/// One piece of device work.
struct Run {
    Interval time; ///< Less what overlaps the one before it on its stream.
    SliceId slice = noSlice; ///< None for a collective that only a step table has.
    SliceId launch = noSlice;
    Nanos issued = 0;
    std::uint32_t stream = 0;
    std::uint32_t placeInLaunches = noId;
    Nanos streamFree = 0; ///< When the one before it on its stream had ended.
    MomentId ready = noId; ///< At its start, or shortly before.
    MomentId end = noId;
};

/// A rank's device work, by stream. It gathers what each run waited for, and then becomes lanes.
class Streams {
public:
    struct Stream {
        TrackId track = noId; ///< Work that runs wholly beside other work of its track has a stream of its own here.
        std::uint32_t process = 0;
        std::vector<RunId> runs = {}; ///< By start.
        std::vector<RunId> launched = {}; ///< By launch.
    };

    explicit Streams(Draft& draft);

    const Run& operator[](RunId run) const { return m_runs[run]; }
    const std::vector<Stream>& all() const { return m_streams; }
    /// Those with a launch, in the order of their launches.
    const std::vector<RunId>& launched() const { return m_launched; }
    const std::vector<RunId>& byEnd() const { return m_byEnd; }
    /// The run of the place in Launches::work(), if it has one.
    RunId runOf(std::size_t placeInLaunches) const { return m_runsOfWork[placeInLaunches]; }

    /// Those of `launched` whose launch had begun before `time`.
    std::span<const RunId> launchedBefore(const std::vector<RunId>& launched, Nanos time) const;
    /// The run that ended last in (`time.begin`, `time.end`], of those that had no launch after `launchedBy`.
    RunId lastEnded(Interval time, Nanos launchedBy) const;

    /// `awaited` must have ended when `run` began.
    void addWait(RunId run, RunId awaited) { m_waits.emplace_back(run, awaited); }
    /// Gives each run its moments.
    void writeLanes(Threads& threads);

private:
    /// Where a thread handed a run to the device.
    struct Handing {
        TrackId track = 0;
        Nanos time = 0;
        Nanos latency = 0; ///< Until the run could be ready, on an idle device.
    };

    void place(std::vector<Run> runs);
    void measureLatencies();
    void findFirstOfSteps(const Threads& threads);
    std::optional<Handing> handingOf(RunId id) const;
    void writeWait(RunId id, Threads& threads);
    void writeWork(Run& run);

    Draft& m_draft;
    std::vector<Run> m_runs; ///< By start.
    std::vector<Stream> m_streams;
    std::vector<RunId> m_launched;
    std::vector<RunId> m_byEnd;
    std::vector<RunId> m_runsOfWork;
    std::vector<std::pair<RunId, RunId>> m_waits;
    std::vector<std::pair<LinkId, RunId>> m_linksFromRuns;
    std::map<RunId, TrackId> m_firstOfSteps;
    Nanos m_usualGap = 0; ///< Between two runs that are both queued.
    Nanos m_usualLatency = 0; ///< From a launch to its start on an idle stream.
};

} // namespace oplens::replay
