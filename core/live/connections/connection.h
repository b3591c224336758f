#pragma once

#include "core/import/formats/stream/packet.h"

#include <chrono>
#include <functional>
#include <memory>

namespace oplens::live {

/// The way to one process of a job. Only core/platform knows what it holds.
struct Peer;
using PeerPtr = std::shared_ptr<Peer>;

/// How copying packets to files is going.
struct DumpState {
    QString path; ///< Empty if nothing is being copied.
    std::optional<Error> failure; ///< What stopped it. The connection itself carries on.
};

using PacketHandler = std::function<Status(const Packet&)>;

/// Moves packets, and knows nothing of their meaning. For one thread at a time.
class ProfilingConnection {
public:
    virtual ~ProfilingConnection() = default;

    /// The next packet, which lasts until the next call. Empty if none came within `timeout`, and at the end.
    virtual Result<std::optional<Packet>> readPacket(std::chrono::milliseconds timeout) = 0;
    /// Sends one or more whole packets in one piece.
    virtual Status writePackets(std::string_view packets) = 0;

    virtual bool isAtEnd() const = 0;
    /// Where the packet begins in which the stream ended, if it ended in one.
    virtual std::optional<std::int64_t> cutAt() const = 0;

    virtual DumpState dumpState() const { return {}; }
    virtual void stopDumping() { }
};

} // namespace oplens::live
