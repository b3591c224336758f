#pragma once

#include "core/base/phrase.h"

#include <cstdint>
#include <vector>

namespace oplens {

/// Ways in which data was repaired, skipped or looks wrong.
enum class WarningKind {
    TruncatedFile,
    DamagedCompression,
    RepairedEvent,
    SkippedEvent,
    UnsupportedEvent,
    InvalidTime,
    ZeroTimestamp,
    UnmatchedEnd,
    UnclosedBegin,
    DamagedMetadata,
    UnreadableFile,
    LostPackets,
    UnfinishedSpan,
    UnknownLayer,
    ReplayedStructure,
    GuessedStructure,
    DamagedPacket,
    DroppedWindows,
    UnrecordedThreads,
    InconsistentStep,
    OversizedEvent,
    EventCap,
    MissingRanks,
    LostDeviceWork,
    RunawayKernel,
    MismatchedFiles,
    SkippedRow,
    UnknownDeviceWork,
    IncompleteCapture,
    OutdatedDigest,
    MergedRanks,
    UnpairedGraphs,
};

struct Warning {
    WarningKind kind = WarningKind::SkippedEvent;
    std::int64_t count = 0;
    Phrase firstPlace; ///< The file and byte or line, with any detail.

    /// The stable name that scripts see.
    QString code() const;
    Phrase title() const;
    /// What happened, and what it means for the figures.
    Phrase explanation() const;
    /// All of it, on one line.
    Phrase message() const;
};

/// Counts warnings by kind, and keeps the place of the first of each.
class Warnings {
public:
    void add(WarningKind kind, const Phrase& place, std::int64_t count = 1);
    void add(WarningKind kind, const QString& path, std::int64_t byteOffset, std::int64_t count);
    void add(const Warnings& others);
    void removeIf(bool (*isUnwanted)(const Warning&)) { std::erase_if(m_warnings, isUnwanted); }

    const std::vector<Warning>& all() const { return m_warnings; }

private:
    std::vector<Warning> m_warnings;
};

} // namespace oplens
