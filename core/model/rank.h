#pragma once

#include "core/base/device.h"
#include "core/model/aggregates.h"
#include "core/model/attachments.h"
#include "core/model/framework.h"
#include "core/model/steplog.h"
#include "core/model/trace.h"
#include "core/model/warnings.h"

namespace oplens {

class Digest;

/// A fact about the run, for people.
struct RunDetail {
    QString title; ///< In English, since digests store it. It is translated when it is shown.
    Phrase value;
};

/// What the profiler says that one device can do at best, in bfloat16.
struct RecordedPeaks {
    double teraflops = 0;
    double gigabytesPerSecond = 0;
};

/// Everything that one process of a job recorded. Immutable once loaded.
struct Rank {
    std::optional<int> recordedId;
    QString format;
    Framework framework = Framework::Unknown;
    DeviceType device = DeviceType::Unknown;
    QString hardware; ///< The device's model, as it was recorded. Several have "; " between them.
    std::optional<RecordedPeaks> peaks;
    int worldSize = 0; ///< The number of ranks in its job, if that was recorded.
    std::vector<RunDetail> details;
    std::shared_ptr<const Trace> trace; ///< Never null, but may hold no events.
    Aggregates aggregates;
    Attachments attachments; ///< Whatever else was recorded.
    std::shared_ptr<const Digest> digest; ///< If it is set, the trace holds only the steps.
    Warnings warnings;
    std::int64_t memoryBytes = 0;
    std::int64_t droppedSteps = 0; ///< Those before the history of a live job, so that counting goes on after them.
    std::optional<Nanos> earlierWorkEnd; ///< In an exported cut: when the steps that it lacks were done.

    /// A profile that records no rank is addressed as rank 0.
    int id() const { return recordedId.value_or(0); }
    const FrameworkTraits& traits() const { return traitsOf(framework); }

    /// From the first to the last slice or recorded step.
    std::optional<Interval> span() const
    {
        std::optional<Interval> hull = trace->span();
        if (aggregates.steps) {
            for (const StepRecord& step : aggregates.steps->steps)
                extend(hull, step.time);
        }
        if (const auto& logged = attachments[stepLog].steps; !logged.empty())
            extend(hull, {logged[0].time().begin, logged.back().end});
        return hull;
    }
};

/// A process group whose collectives run on the host.
struct HostGroup {
    std::string name;
    std::int64_t size = 0;
};

/// In the order in which they were made. Empty unless the rank is in several.
inline const Attachment<std::vector<HostGroup>> hostGroups;

using RankPtr = std::shared_ptr<const Rank>;

} // namespace oplens
