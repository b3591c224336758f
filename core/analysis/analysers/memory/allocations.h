#pragma once

#include "core/model/trace.h"

namespace oplens {

/// What one device's allocator did, in order of time.
struct DeviceMemory {
    struct Level {
        Nanos time = 0;
        std::int64_t allocated = 0; ///< On a GPU, with what was allocated before the capture.
        std::optional<std::int64_t> reserved = {};
        const MemoryEvent* event = nullptr; ///< The one that led to it.
    };
    struct Block {
        const MemoryEvent* allocation = nullptr;
        std::optional<Nanos> freedAt = {};
    };

    QString name;
    std::vector<Level> levels; ///< Never empty.

    /// How many levels were reached at or before `time`.
    std::size_t countUpTo(Nanos time) const;
    /// What was allocated when only `count` levels had been reached.
    std::int64_t allocatedAfter(std::size_t count) const;
    /// The blocks that were live then, in order of allocation.
    std::vector<Block> blocksAfter(std::size_t count) const;
};

/// Get it with `trace.derived<Allocations>()`.
struct Allocations {
    explicit Allocations(const Trace& trace);

    std::vector<DeviceMemory> devices; ///< The one that held most comes first.
    std::vector<const MemoryEvent*> failures; ///< In order of time.
};

} // namespace oplens
