#pragma once

#include "ui/session/asker.h"
#include "ui/views/memory/historyplot.h"

namespace oplens {

/// A row of `tables::memoryAnswers` in the user's language.
struct MemoryAnswer {
    int rank = 0;
    QString device;
    QString message;
    QString evidence;
    QString remedy;
    bool isFailure = false;
    std::int64_t bytes = 0;
    std::optional<snapshot::Index> entry;

    /// The first in the asker's one rank, or the first of a device. Empty if there is no device.
    static Result<std::optional<MemoryAnswer>> of(const Asker& asker, Task& task,
                                                  const std::vector<Filter>& within = {});
};

/// What the Memory view says about one device of a snapshot.
struct SnapshotFigures {
    QStringList devices;
    MemoryAnswer answer;
    HistoryData data;
    std::optional<snapshot::IndexRange> scope; ///< Empty for the whole history.
    QStringList leaks;
    bool hasSteps = false;

    std::vector<Filter> ofDevice() const { return {{"device", Filter::In, {answer.device}}}; }

    /// Of the device that failed or else held most, unless `wanted` is among them.
    static Result<SnapshotFigures> of(const Asker& asker, const Profile& profile, const QString& wanted, Task& task);
};

/// A copy for people to read, in which categories have their titles and no name is blank.
TablePtr withReadableNames(const Table& table, bool namesCategories);

} // namespace oplens
