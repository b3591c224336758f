#pragma once

#include "core/import/formats/stream/streamdecoder.h"

#include <map>

namespace oplens::live {

/// The earlier packets of a stream without which the later ones cannot be decoded. They begin a recording that joins
/// the stream midway.
class Backlog {
public:
    /// Call it after what `packet` needs has been taken from here.
    void add(const Packet& packet, const PacketRole& role)
    {
        if (role.kind == PacketRole::Description) {
            m_descriptions += std::exchange(m_preludes[role.channel], {}); // It may go on from where they end.
            m_descriptions += packet.bytes;
        } else if (role.kind == PacketRole::Prelude) {
            m_preludes[role.channel] += packet.bytes;
        } else if (role.kind == PacketRole::Timed) {
            m_preludes.erase(role.channel);
        }
    }

    /// The descriptions since the last call.
    std::string takeDescriptions() { return std::exchange(m_descriptions, {}); }
    const std::string& preludesOf(std::uint32_t channel) { return m_preludes[channel]; }

    std::string all() const
    {
        std::string packets = m_descriptions;
        for (const auto& [channel, preludes] : m_preludes)
            packets += preludes;
        return packets;
    }

private:
    std::string m_descriptions;
    std::map<std::uint32_t, std::string> m_preludes;
};

} // namespace oplens::live
