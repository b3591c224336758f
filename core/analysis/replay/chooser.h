#pragma once

#include "core/analysis/engine/analyser.h"
#include "core/analysis/replay/portion.h"
#include "core/analysis/replay/target.h"
#include "core/analysis/time/causes.h"
#include "core/model/launches.h"

namespace oplens::replay {

/// Which of the time in some slices is meant.
struct Reach {
    bool ownTime = true; ///< Of a host slice, with all that it calls.
    bool deviceWork = true; ///< A slice that is such work, or the work that it launches.
    bool waits = false; ///< Its waits for the device.
};

using ThreadTimes = std::map<TrackId, std::vector<Interval>>;

/// Finds the parts of one rank that a change is of, and adds them to a portion.
class Chooser {
public:
    Chooser(const Graph& graph, const GraphRank& rank, const Trace& trace, Portion& portion);

    void addKind(PartKind kind, float share = 1);
    void addSlices(std::span<const SliceId> slices, Reach reach, float share = 1);
    /// The same for times of threads, and for device work.
    void addTimes(ThreadTimes times, std::vector<SliceId> work, Reach reach, float share = 1);
    /// Returns names that the user may have meant instead.
    Result<QStringList> addTarget(const Context& context, const Target& target);
    /// The rank's own time in one step, on its threads and its streams.
    void addStep(std::size_t place, float share);
    /// The host's own time in these times, which are sorted and disjoint.
    void addOwnTime(TrackId thread, std::span<const Interval> times);

    /// Calls `shareOf(const Launches::Work&)`. A bubble is no work of this rank, and no change shortens it.
    void addWork(auto shareOf)
    {
        const auto& work = m_trace.derived<Launches>().work();
        for (std::size_t place = 0; place < work.size(); ++place) {
            if (const PartId part = m_rank.workParts[place];
                part != noId && m_graph.parts[part].kind != PartKind::Bubble)
                m_portion.add(part, static_cast<float>(shareOf(work[place])));
        }
    }

    /// All of it on this rank, as recorded.
    Nanos timeOf(PartKind kind, Interval within) const;

private:
    std::vector<std::uint32_t> lanes() const;
    template <typename IsWanted>
    void addParts(std::uint32_t lane, IsWanted isWanted, float share = 1);
    template <typename IsWanted>
    void addDuring(std::uint32_t lane, std::span<const Interval> times, IsWanted isWanted, float share = 1);

    Result<QStringList> addNamed(const Context& context, const QString& name);
    void addClass(const Context& context, std::string_view name);
    QStringList addKernels(const QString& text);
    Result<QStringList> addOperators(const Context& context, std::string_view name);
    Result<QStringList> addModule(const Context& context, const std::string& path);
    void addCause(const Context& context, Cause cause, std::span<const Interval> within);
    void addHost();

    const Graph& m_graph;
    const GraphRank& m_rank;
    const Trace& m_trace;
    Portion& m_portion;
};

/// The names that a class or a cause can have, whatever the profile holds. Empty for other targets.
QStringList possibleNames(Target::Kind kind, const Settings& settings);

} // namespace oplens::replay
