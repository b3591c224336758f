#pragma once

#include "core/live/connections/connection.h"

#include <list>

namespace oplens::live {

/// The sockets of one job as one stream of whole packets. It ends when all of them have.
class SocketConnection final : public ProfilingConnection {
public:
    SocketConnection(std::vector<PeerPtr> peers, const QString& origin, std::size_t largestBody);

    Result<std::optional<Packet>> readPacket(std::chrono::milliseconds timeout) override;
    /// To every process. One that has gone is no failure: its end will be read.
    Status writePackets(std::string_view packets) override;

    bool isAtEnd() const override { return m_streams.empty(); }
    std::optional<std::int64_t> cutAt() const override { return m_cutAt; }

private:
    struct Stream {
        PeerPtr peer;
        PacketFramer framer;
    };

    Result<std::optional<Packet>> nextWholePacket();
    void receive(std::chrono::milliseconds timeout);

    std::list<Stream> m_streams;
    std::vector<char> m_buffer;
    std::int64_t m_offset = 0; ///< In the joint stream, as a recording has it.
    std::optional<std::int64_t> m_cutAt;
};

} // namespace oplens::live
