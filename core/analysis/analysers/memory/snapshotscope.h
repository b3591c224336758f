#pragma once

#include "core/analysis/analysers/memory/history.h"
#include "core/analysis/engine/analyser.h"

namespace oplens::snapshot {

/// The part of one device's history that a question is about.
struct DeviceScope {
    const History* history = nullptr;
    IndexRange range;
    Index moment = 0; ///< The one that the query names, or else the peak.
    std::int64_t firstStep = 1; ///< Beside a trace, steps have its numbers.

    std::string name() const { return history->device().name.toStdString(); }
    Value stepAt(Index index) const;
    /// Whether the step ends in the range.
    bool holds(IndexRange step) const
    {
        return range.first < std::max(step.first, step.last) && step.last <= range.last;
    }
};

/// Fails if the rank has no snapshot, or one without any device.
Status checkHasSnapshot(const Rank& rank);
Phrase howToRecordHistory();
/// With what to do about it.
Phrase whyNoHistory(const Rank& rank);
Phrase howToRecordSteps();

/// The cause, if the rank only stands in for a job's snapshot that could not be read.
std::optional<Error> whyUnread(const Rank& rank);
/// Where its trace begins, or without one its snapshot.
std::optional<Nanos> originOf(const Rank& rank);

/// The devices in the context's scope that pass the query's `device`, at its `entry` or `time_ns`.
Result<std::vector<DeviceScope>> devicesIn(const Context& context, const Query& query);

/// The one whole number that the query has for `property`, if it has any.
Result<std::optional<std::int64_t>> numberWithin(const Query& query, const Field& property);

} // namespace oplens::snapshot
