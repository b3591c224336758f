#pragma once

#include "core/config/settings.h"
#include "core/model/rank.h"
#include "core/model/scope.h"

namespace oplens {

/// A step as it was marked. TimeAccount tells what it cost.
struct Step {
    std::int64_t number = 0;
    Interval time; ///< Of its mark.
    SliceRole kind = SliceRole::None;
    const StepRecord* record = nullptr; ///< Where the producer has measured the step itself.
    SliceId inference = noSlice; ///< Its slice, if it holds only what lies on that one's track.
    std::optional<Nanos> deviceEnd = {}; ///< Of the device's own mark for it.
    SliceId modelCall = noSlice; ///< A serving engine's range in it, the first if it has several.
    std::optional<std::int64_t> requests = {};
    std::optional<std::int64_t> tokens = {};
};

/// Where a rank's steps come from.
struct StepOrigin {
    enum Source : std::uint8_t { Marked, Pattern, Inferred };

    Source source = Marked;
    /// For scripts: `marks`, `table`, `inferences`, `serving`, the pattern, or a StepCandidate's source and name.
    QString evidence = {};
    QString sentence = {}; ///< For people. Empty for the producer's own steps.
};

/// A rank's steps, from the first source that has any: the `step_pattern` setting, the producer's table, its step
/// marks, its inferences, a serving engine's ranges, or what can be inferred. They point into the rank.
class Steps {
public:
    Steps(const Rank& rank, const Settings& settings);

    /// Says why a rank has no steps, if it has none.
    static Status check(const Rank& rank, const Settings& settings);
    /// The run settings that decide what the steps are and cost.
    static constexpr std::array settingKeys{"step_pattern", "step_source", "step_gaps"};
    /// Their values, to tell when the steps have changed.
    static QStringList definition(const Settings& settings);
    /// Whether the rank's steps are left to inference, unless there is a pattern.
    static bool areUnmarked(const Rank& rank);

    /// In order of time.
    const std::vector<Step>& all() const { return m_steps; }
    const StepOrigin& origin() const { return m_origin; }
    /// From the lowest number to the highest.
    std::optional<StepRange> range() const;
    /// The place in all() of the step whose mark holds what starts at `time` on `track`.
    std::optional<std::size_t> indexAt(Nanos time, TrackId track) const;
    /// The same, but what a server starts between its ranges, such as sampling, is work for the step before.
    std::optional<std::size_t> indexServedAt(Nanos time, TrackId track) const;

private:
    struct Mark {
        Interval time;
        std::size_t step = 0;
    };

    void takeInferences(const Rank& rank, const std::vector<SliceId>& slices);
    void takeMarks(const Rank& rank, const std::vector<SliceId>& slices);
    void takeMarksOfHostAndDevice(const Rank& rank, const std::vector<SliceId>& slices);
    void takeModelCalls(const Trace& trace);
    void infer(const Rank& rank, const Settings& settings);

    const Trace* m_trace;
    std::vector<Step> m_steps;
    StepOrigin m_origin;
    bool m_areInferences = false;
    /// Those of each track with inferences, or else of each process where several mark the same steps.
    std::map<std::uint32_t, std::vector<Mark>> m_ownMarks;
};

} // namespace oplens
