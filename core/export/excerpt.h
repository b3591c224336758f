#pragma once

#include "core/analysis/engine/slicescope.h"
#include "core/model/profile.h"

namespace oplens {

/// The events of one rank that a scope holds.
class RankExcerpt {
public:
    /// Arguments are the members of a JSON object, without its braces.
    using SliceVisitor = std::function<Status(SliceId, std::string_view arguments)>;
    using InstantVisitor = std::function<Status(const Instant&, std::string_view arguments)>;

    RankExcerpt(const Context& context, const SliceScope& scope);

    const Rank& rank() const { return m_context.rank; }
    const Trace& trace() const { return m_context.trace(); }
    const SliceScope& scope() const { return m_scope; }

    bool holds(SliceId slice) const
    {
        return slice != noSlice && m_holdsLabel[trace().labelId(slice)] && m_scope.holds(slice);
    }
    /// For counters and memory events. A range of steps holds all from its first start to its last end.
    bool holdsSample(std::uint32_t counter, Nanos time) const { return m_holdsCounter[counter] && holdsTime(time); }

    /// In recorded order. It reads the arguments one segment ahead, and reports the progress.
    Status forEachEvent(const SliceVisitor& visitSlice, const InstantVisitor& visitInstant) const;

private:
    bool holdsTime(Nanos time) const;

    const Context& m_context;
    const SliceScope& m_scope;
    std::vector<bool> m_holdsLabel;
    std::vector<bool> m_holdsCounter;
    std::optional<Interval> m_stepsTime;
};

/// The part of one snapshot of a profile that is exported.
struct Excerpt {
    ProfilePtr profile;
    Scope scope;
    Settings settings;

    /// Those of the scope, or else the lowest.
    std::vector<int> ranks() const
    {
        return scope.ranks.empty() ? std::vector{profile->rankIds().front()} : scope.ranks;
    }
    /// Loads one rank after the other.
    Status forEachRank(Task& task, const std::function<Status(const RankExcerpt&)>& visit) const;
    /// For people: "Rank 0 of 8 · Steps 3–9". Times count from `origin`.
    QString describeScope(Nanos origin) const;
};

} // namespace oplens
