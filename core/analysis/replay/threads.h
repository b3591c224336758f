#pragma once

#include "core/analysis/replay/draft.h"
#include "core/analysis/replay/runtimecalls.h"

namespace oplens::replay {

/// The host's threads that matter to a step. They gather the links that start and end on them, and then become lanes.
class Threads {
public:
    struct Wait {
        Interval time;
        PartKind kind = PartKind::WaitForThread;
        SliceId slice = noSlice;
    };

    struct Thread {
        TrackId track = 0;
        bool leads = false; ///< It runs by itself. Any other works for one that does.
        std::vector<Interval> busy = {}; ///< Its outermost calls and fetches.
        // All of these are by start.
        std::vector<SliceId> collectives = {};
        std::vector<SliceId> syncs = {};
        std::vector<SliceId> optimizers = {};
        std::vector<std::pair<SliceId, CallEffect>> effects = {};
        std::size_t weight = 0; ///< Its operators outside a backward pass.
    };

    explicit Threads(Draft& draft);

    const std::vector<Thread>& all() const { return m_threads; }
    /// The thread that marks the step, unless its times are the device's.
    std::optional<TrackId> markerOf(const PacedStep& step) const;

    /// Starts the link where the thread is at that time. Within a wait, that is a fixed time after the wait's begin.
    void startLink(LinkId link, TrackId track, Nanos time);
    /// Ends it with a wait. Waits that overlap become one.
    void endLink(LinkId link, TrackId track, const Wait& wait);

    void writeLanes();

private:
    class Writer;
    struct Ties {
        std::vector<std::pair<Nanos, LinkId>> starts;
        std::vector<std::pair<Wait, LinkId>> ends;
    };

    Thread read(TrackId track);
    void findLeaders();
    std::optional<TrackId> trackOfMarks() const;

    Draft& m_draft;
    std::vector<CallEffect> m_effects; ///< By label.
    std::vector<Thread> m_threads;
    std::vector<Ties> m_ties; ///< By track.
    std::optional<TrackId> m_marker;
};

} // namespace oplens::replay
