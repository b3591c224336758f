#pragma once

#include "core/import/formats/perfetto/eventsink.h"
#include "core/import/formats/perfetto/packetarguments.h"
#include "core/model/run.h"

namespace oplens::perfetto {

/// What holds for a whole file, wherever in it it stands.
struct Declarations {
    Clocks clocks;
    Descriptors descriptors;
};

/// Follows the state of each sequence, and hands events on. Packets must arrive in file order.
class PacketSink {
public:
    PacketSink(const StoredBytes& file, Declarations& declarations, PacketArguments& arguments, TraceBuilder& builder,
               Rank& rank, const LoadOptions& options, Task& task);

    /// Fails at a limit. The batch ends `shareRead` into the file.
    Status add(const PacketBatch& batch, double shareRead);
    void finish() { m_events.finish(); }

    std::int64_t eventCount() const { return m_events.eventCount(); }
    Nanos lastTime() const { return m_lastTime; }

private:
    /// The file, or the content of a compressed packet.
    struct Container {
        std::optional<std::int64_t> wrapper;
        int depth = 0;
    };

    Status add(const PacketBatch& batch, const Container& container);
    Status addWrapped(const Packet& wrapper, std::string_view packed, const Container& container);
    /// Null if the packet is to be skipped.
    Sequence* updateSequence(const Packet& packet, std::span<const ProtoField> parts, std::int64_t offset);
    inline Nanos timeOf(const Packet& packet, Sequence& sequence, bool isNeeded);
    void addContent(const Packet& packet, const PacketBatch& batch, Sequence& sequence, std::int64_t offset);
    void addEvent(const Packet& packet, const PacketBatch& batch, Sequence& sequence, Nanos time, std::int64_t offset);
    void warn(WarningKind kind, std::int64_t offset, std::int64_t count = 1);
    Status checkLimits() const;

    const StoredBytes& m_file;
    Declarations& m_declarations;
    PacketArguments& m_arguments;
    TraceBuilder& m_builder;
    Warnings& m_warnings;
    const LoadOptions& m_options;
    Task& m_task;
    EventSink m_events;

    std::map<SequenceId, Sequence> m_sequences;
    Sequence* m_latest = nullptr;
    std::int64_t m_shift = 0; ///< From a position in the current container to an offset.
    std::int64_t m_unpackedBytes = 0;
    double m_shareRead = 0;
    Nanos m_lastTime = 0;
    bool m_hasFullBuffer = false;
};

} // namespace oplens::perfetto
