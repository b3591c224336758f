#pragma once

#include "core/import/formats/perfetto/descriptors.h"
#include "core/model/tracebuilder.h"

#include <tsl/robin_map.h>

namespace oplens::perfetto {

/// Gives the tracks of a file their places in the model, as they are first used.
class TrackTable {
public:
    /// A track of the file. Several may be shown as one, and one may hold both the host's and a device's slices.
    struct Recorded {
        std::uint64_t uuid = 0;
        std::uint32_t index = 0; ///< They count up from 0.
        const TrackDescriptor* descriptor = nullptr;
        std::array<std::optional<TrackId>, 2> onHostAndDevice = {};
        std::optional<std::uint32_t> counter = {};
    };

    TrackTable(TraceBuilder& builder, Descriptors& descriptors)
        : m_builder(builder)
        , m_descriptors(descriptors)
    {
    }

    /// Valid until the next call.
    Recorded& find(std::uint64_t uuid)
    {
        if (!m_latest || m_latest->uuid != uuid)
            m_latest = &findOrAdd(uuid);
        return *m_latest;
    }
    /// The model takes a process for a device, so a device's slices get one of their own.
    TrackId trackOf(Recorded& track, bool isOnDevice)
    {
        std::optional<TrackId>& known = track.onHostAndDevice[isOnDevice ? 1 : 0];
        if (!known) [[unlikely]]
            known = addTrack(track, isOnDevice);
        return *known;
    }
    std::uint32_t counterOf(Recorded& track);

    /// A GPU as some process uses it. Without a queue's name, its id is shown.
    TrackId queueOf(const ProcessKey& user, std::int64_t gpu, std::uint64_t queue, std::string_view name);
    std::uint32_t gpuCounterOf(std::uint32_t machine, std::int64_t gpu, std::string_view name);

    std::int64_t memoryBytes() const { return static_cast<std::int64_t>(m_tracks.bucket_count() * sizeof(Recorded)); }

private:
    struct UuidHash {
        std::size_t operator()(std::uint64_t uuid) const { return (uuid ^ uuid >> 32) * 0x9e3779b97f4a7c15 >> 32; }
    };

    Recorded& findOrAdd(std::uint64_t uuid);
    TrackId addTrack(const Recorded& track, bool isOnDevice);
    std::uint32_t addProcess(const std::optional<ProcessKey>& process, bool isDevice);
    std::uint32_t addGpu(const ProcessKey& user, std::int64_t gpu);
    Phrase nameOf(const ProcessKey& process);

    TraceBuilder& m_builder;
    Descriptors& m_descriptors;
    tsl::robin_map<std::uint64_t, Recorded, UuidHash> m_tracks;
    Recorded* m_latest = nullptr;
    std::map<std::tuple<ProcessKey, std::int64_t, std::uint64_t, StringId>, TrackId> m_queues;
    std::map<std::tuple<std::uint32_t, std::int64_t, StringId>, std::uint32_t> m_gpuCounters;
    StringPool m_names;
};

} // namespace oplens::perfetto
