#include "core/platform/linux/attach/socketconnection.h"

#include "core/live/platform.h"
#include "core/platform/linux/attach/peer.h"
#include "core/platform/linux/posix/socket.h"

namespace oplens::live {

SocketConnection::SocketConnection(std::vector<PeerPtr> peers, const QString& origin, std::size_t largestBody)
    : m_buffer(256 << 10) // More than a socket holds, so that one call empties it.
{
    for (PeerPtr& peer : peers)
        m_streams.push_back({std::move(peer), PacketFramer(origin, largestBody)});
}

Result<std::optional<Packet>> SocketConnection::readPacket(std::chrono::milliseconds timeout)
{
    OPLENS_LET(waiting, nextWholePacket());
    if (waiting || isAtEnd())
        return waiting;
    receive(timeout);
    return nextWholePacket();
}

Result<std::optional<Packet>> SocketConnection::nextWholePacket()
{
    for (Stream& stream : m_streams) {
        OPLENS_LET(packet, stream.framer.next());
        if (packet) {
            packet->offset = std::exchange(m_offset, m_offset + std::ssize(packet->bytes));
            return packet;
        }
    }
    return std::nullopt;
}

void SocketConnection::receive(std::chrono::milliseconds timeout)
{
    std::vector<int> sockets;
    for (const Stream& stream : m_streams)
        sockets.push_back(stream.peer->socket.number());
    posix::waitForInput(sockets, timeout);
    m_streams.remove_if([this](Stream& stream) {
        const auto count = posix::receive(stream.peer->socket, m_buffer);
        stream.framer.append({m_buffer.data(), count.value_or(0)});
        if (count == 0 && stream.framer.unfinishedAt())
            m_cutAt = m_offset;
        return count == 0;
    });
}

Status SocketConnection::writePackets(std::string_view packets)
{
    for (const Stream& stream : m_streams)
        posix::sendWhole(stream.peer->socket, packets);
    return {};
}

Result<std::unique_ptr<ProfilingConnection>> connectionOver(std::vector<PeerPtr>&& peers, const QString& origin,
                                                            std::size_t largestBody)
{
    return std::make_unique<SocketConnection>(std::move(peers), origin, largestBody);
}

} // namespace oplens::live
