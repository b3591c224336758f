#pragma once

#include "core/analysis/engine/analyser.h"
#include "core/analysis/replay/portion.h"
#include "core/analysis/replay/target.h"
#include "core/analysis/time/causes.h"

namespace oplens::replay {

/// Which of the time in some slices is meant.
struct Reach {
    bool ownTime = true; ///< Of a host slice, with all that it calls.
    bool deviceWork = true; ///< A slice that is such work, or the work that it launches.
    bool waits = false; ///< Its waits for the device.
};

/// Finds the parts of one rank that a change is of, and adds them to a portion.
class Chooser {
public:
    Chooser(const Graph& graph, const GraphRank& rank, const Trace& trace, Portion& portion);

    void addKind(PartKind kind);
    void addSlices(std::span<const SliceId> slices, Reach reach);
    /// Returns names that the user may have meant instead.
    Result<QStringList> addTarget(const Context& context, const Target& target);

private:
    template <typename IsWanted>
    void addWork(IsWanted isWanted);
    template <typename IsWanted>
    void addParts(std::uint32_t lane, IsWanted isWanted);
    template <typename IsWanted>
    void addDuring(std::uint32_t lane, std::span<const Interval> times, IsWanted isWanted);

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
