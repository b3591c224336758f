#pragma once

#include "core/live/jobs/dialogue.h"

#include <QStringList>

namespace oplens::live {

struct ArmNnOptions {
    enum class Timeline { AsTheJobSet, On, Off };

    std::chrono::milliseconds samplingPeriod{10}; ///< 0 samples no counters.
    QStringList counters = {}; ///< Those whose names contain one of these, in any case. Empty means all.
    Timeline timeline = Timeline::AsTheJobSet;
    bool servesAnyUser = false;
};

/// Acknowledges an Arm NN job, and selects its counters.
std::unique_ptr<Dialogue> makeArmNnDialogue(const ArmNnOptions& options);

} // namespace oplens::live
