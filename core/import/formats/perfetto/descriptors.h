#pragma once

#include "core/import/formats/perfetto/fields.h"

#include <map>
#include <string>
#include <unordered_map>

namespace oplens::perfetto {

/// A machine and a pid.
using ProcessKey = std::pair<std::uint32_t, std::int64_t>;

struct TrackDescriptor {
    enum Merging : std::uint8_t { ByName = 1, Never, ByKey };
    enum Unit : std::uint8_t { Nanoseconds = 1, Count, Bytes };

    std::optional<std::uint64_t> parent;
    std::string name;
    std::string ownerName; ///< Of its thread or process.
    std::optional<ProcessKey> process;
    std::optional<std::int64_t> thread;
    std::optional<std::int64_t> rankAmongSiblings;
    std::uint64_t merging = ByName;
    std::string mergeKey;

    // Of a counter.
    std::uint64_t unit = 0;
    std::string unitName;
    std::int64_t multiplier = 1;
    bool isIncremental = false;

    bool operator==(const TrackDescriptor&) const = default;
};

/// What a file says about its tracks and processes. A process's command line may hold secrets, and is never read.
class Descriptors {
public:
    /// Adds to what is known of that track. Returns whether the message parses.
    bool add(std::string_view message, std::uint32_t machine);

    /// An empty one if there is none.
    const TrackDescriptor& ofTrack(std::uint64_t uuid) { return use(m_tracks[uuid]); }
    const TrackDescriptor& ofProcess(const ProcessKey& process) { return use(m_processes[process]); }
    /// That of the track, or of its nearest ancestor that has one.
    std::optional<ProcessKey> processOf(std::uint64_t uuid);

    /// Whether a descriptor has changed after it was asked for.
    bool cameLate() const { return m_cameLate; }
    /// All descriptors are known, and are about to come again.
    void settle() { m_isSettled = true; }
    std::int64_t memoryBytes() const;

private:
    struct Known {
        TrackDescriptor descriptor;
        bool isUsed = false;
    };

    static const TrackDescriptor& use(Known& known)
    {
        known.isUsed = true;
        return known.descriptor;
    }
    void replace(Known& known, const TrackDescriptor& descriptor);

    std::unordered_map<std::uint64_t, Known> m_tracks;
    std::map<ProcessKey, Known> m_processes;
    std::size_t m_textBytes = 0;
    bool m_cameLate = false;
    bool m_isSettled = false;
};

} // namespace oplens::perfetto
