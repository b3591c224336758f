#pragma once

#include "core/analysis/compare/side.h"

namespace oplens::compare {

enum class Measure : std::uint8_t {
    Self,
    Device,
    Work, ///< Device time in a run that has any, and else self time.
};

/// A row for each name, largest change first. A change below `thresholdPercent` of the row is noise. Without a
/// threshold there are no verdicts.
Table changeTable(const RunCosts& base, const RunCosts& changed, Measure measure,
                  std::optional<double> thresholdPercent);

} // namespace oplens::compare
