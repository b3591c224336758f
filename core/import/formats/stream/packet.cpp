#include "core/import/formats/stream/packet.h"

#include <QtEndian>

namespace oplens {
namespace {

constexpr std::size_t wordBytes = 4;

} // namespace

std::string encodePacket(std::uint32_t header, std::string_view body)
{
    std::string bytes(2 * wordBytes, '\0');
    qToLittleEndian(header, bytes.data());
    qToLittleEndian(static_cast<std::uint32_t>(body.size()), bytes.data() + wordBytes);
    return bytes.append(body);
}

tl::unexpected<Error> damagedPacket(const QString& origin, std::int64_t offset, const QString& cause)
{
    return fail(ErrorCode::BadInput, Tr::tr("%1, byte %2: %3.").arg(origin, QString::number(offset), cause));
}

PacketFramer::PacketFramer(QString origin, std::size_t largestBody)
    : m_origin(std::move(origin))
    , m_largestBody(largestBody)
{
}

void PacketFramer::append(std::string_view bytes)
{
    m_buffer.erase(0, std::exchange(m_used, 0)).append(bytes);
}

Result<std::optional<Packet>> PacketFramer::next()
{
    const std::string_view rest = std::string_view(m_buffer).substr(m_used);
    std::size_t bodyAt = 2 * wordBytes;
    if (rest.size() < bodyAt)
        return std::nullopt;
    const auto header = qFromLittleEndian<std::uint32_t>(rest.data());
    auto length = qFromLittleEndian<std::uint32_t>(rest.data() + wordBytes);

    // In Arm NN's timeline family, a bit of the length announces a sequence number.
    constexpr std::uint32_t timelineFamily = 1;
    constexpr std::uint32_t hasSequenceNumber = 1 << 24;
    if (header >> 26 == timelineFamily && (length & hasSequenceNumber) != 0) {
        length ^= hasSequenceNumber;
        bodyAt += wordBytes;
    }
    if (length > m_largestBody)
        return damagedPacket(
            m_origin, m_offset,
            Tr::tr("the packet is oversized: it claims %1 bytes, and the limit is %2").arg(length).arg(m_largestBody));
    if (rest.size() < bodyAt + length)
        return std::nullopt;

    const Packet packet{header, rest.substr(bodyAt, length), rest.substr(0, bodyAt + length), m_offset};
    m_used += packet.bytes.size();
    m_offset += std::ssize(packet.bytes);
    return packet;
}

std::optional<std::int64_t> PacketFramer::unfinishedAt() const
{
    return m_used < m_buffer.size() ? std::optional(m_offset) : std::nullopt;
}

} // namespace oplens
