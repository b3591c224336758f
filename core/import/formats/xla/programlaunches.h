#pragma once

#include "core/import/dialects/xla/xladialect.h"
#include "core/model/tracebuilder.h"

#include <set>

namespace oplens::xla {

/// Ties a TPU's work to the host. The run of a program, around its operators, consumes a context that a host event
/// produced. That event lies in another consumer, and so on back to the thread that called the program.
class ProgramLaunches {
public:
    explicit ProgramLaunches(TraceBuilder& builder)
        : m_builder(builder)
    {
    }

    void add(SliceId slice, LineKind line, const EventStats& stats);
    /// Gives each piece of work a correlation with the first event of its chain, which becomes an API call.
    void link();

private:
    struct Consumer {
        Interval time;
        std::string context;
    };

    Segment& segmentWith(SliceId slice) const { return *m_builder.segments()[segmentOf(slice)]; }
    Interval timeOf(SliceId slice) const;
    TrackId trackOf(SliceId slice) const { return segmentWith(slice).track[rowOf(slice)]; }
    const Label& labelOf(SliceId slice) const;
    SliceId launchOf(const Consumer& run) const;
    static const Consumer* consumerAround(const std::vector<Consumer>& consumers, Nanos time);

    TraceBuilder& m_builder;
    std::unordered_map<std::string, SliceId> m_producers; ///< By context.
    std::map<TrackId, std::vector<Consumer>> m_hostConsumers;
    std::map<std::uint32_t, std::vector<Consumer>> m_runs; ///< By process.
    std::set<TrackId> m_tracksWithSteps;
    std::vector<SliceId> m_work;
};

} // namespace oplens::xla
