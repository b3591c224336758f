#pragma once

#include "core/analysis/time/account.h"

namespace oplens {

/// The log that a rank's steps are listed from. It is empty unless the job was watched, and has no step pattern.
const StepLog& logOf(const Rank& rank, const Settings& settings);

/// Those of a scope's steps that a watched job has only timed. They have a pace, and no place in the account.
std::vector<PacedStep> timedSteps(const Context& context, const TimeAccount& account);

/// From the lowest number of any step to the highest.
std::optional<StepRange> rangeOfAllSteps(const Rank& rank, const Settings& settings, const TimeAccount& account);

} // namespace oplens
