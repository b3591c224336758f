#pragma once

#include "core/config/settings.h"
#include "core/model/rank.h"

namespace oplens {

struct Step {
    std::int64_t number = 0;
    Interval time;
    SliceRole kind = SliceRole::None;
    const StepRecord* record = nullptr; ///< Where the producer has measured the step itself.
};

/// A rank's steps, from the first source that has any: the `step_pattern` setting, the producer's table, its step
/// marks, or a serving engine's ranges. They point into the rank.
class Steps {
public:
    Steps(const Rank& rank, const Settings& settings);

    /// Quickly says why a rank has no steps, if it has none.
    static Status check(const Rank& rank, const Settings& settings);

    /// In order of time.
    const std::vector<Step>& all() const { return m_steps; }
    /// The place in all() of the step that holds `time`.
    std::optional<std::size_t> indexAt(Nanos time) const;
    std::optional<std::int64_t> numberAt(Nanos time) const;

private:
    std::vector<Step> m_steps;
};

} // namespace oplens
