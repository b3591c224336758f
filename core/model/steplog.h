#pragma once

#include "core/base/intervals.h"
#include "core/base/ledger.h"
#include "core/model/attachments.h"
#include "core/model/slice.h"

#include <QStringList>

namespace oplens {

/// A step that a watched job has timed itself, with no profiler.
struct LoggedStep {
    std::int64_t number = 0;
    Nanos end = 0;
    // In microseconds, as a million of them are kept.
    std::uint32_t durationUs = 0;
    std::uint32_t dataWaitUs = 0;
    std::uint32_t collectingUs = 0;
    SliceRole kind = SliceRole::None;
    bool isProfiled = false; ///< A profiler ran, started or stopped in it, and made it longer.

    Nanos duration() const { return Nanos(1000) * durationUs; }
    Nanos dataWait() const { return Nanos(1000) * dataWaitUs; }
    Nanos collecting() const { return Nanos(1000) * collectingUs; }
    Interval time() const { return {end - duration(), end}; }
};

/// A step that ran far too long, with where its thread was meanwhile.
struct SlowStep {
    struct Place {
        QString function;
        QString line; ///< As in "train.py:14".
        Nanos time = 0; ///< Beyond what a usual step spends there.
        QStringList frames; ///< The innermost first.
        bool isLate = false; ///< The job held Python's lock, and was seen only after the call that was slow.
    };

    Nanos duration = 0;
    Nanos usual = 0;
    bool isRunning = false;
    std::vector<Place> places; ///< The one with most time first.
};

/// What a watched job has kept of its run. A copy is cheap.
struct StepLog {
    struct Reading {
        std::int64_t step = 0;
        double value = 0;
    };
    struct Gauge {
        bool isBytes = false;
        Ledger<Reading> readings;
    };

    Ledger<LoggedStep> steps; ///< By rising number, without overlap.
    std::map<std::int64_t, SlowStep> slowSteps;
    std::map<QString, Gauge> gauges;
    /// `step_trace` lists only so many of the newest, since a live view asks for it several times a second.
    std::size_t listedSteps = std::numeric_limits<std::size_t>::max();

    /// The place of the first step with at least this number.
    std::size_t placeOf(std::int64_t number) const
    {
        return steps.partitionPoint([number](const LoggedStep& step) { return step.number < number; });
    }
    bool wasSlow(std::int64_t number) const
    {
        const auto caught = slowSteps.find(number);
        return caught != slowSteps.end() && caught->second.duration > caught->second.usual;
    }
    const LoggedStep* find(std::int64_t number) const
    {
        const std::size_t place = placeOf(number);
        return place < steps.size() && steps[place].number == number ? &steps[place] : nullptr;
    }
};

inline const Attachment<StepLog> stepLog;

/// By how many percent profiling has slowed a live job since the first window, as the job has measured it.
inline const Attachment<std::optional<double>> profilingOverhead;

} // namespace oplens
