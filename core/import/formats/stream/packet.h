#pragma once

#include "core/base/result.h"

#include <optional>
#include <string>

namespace oplens {

/// A header word, a length word and a body, as both Arm NN and the Python agent send them. It borrows its bytes.
struct Packet {
    std::uint32_t header = 0;
    std::string_view body;
    std::string_view bytes; ///< All of it, as it was sent.
    std::int64_t offset = 0; ///< In its stream.
};

std::string encodePacket(std::uint32_t header, std::string_view body = {});

/// The error that ends the decoding of a stream.
tl::unexpected<Error> damagedPacket(const QString& origin, std::int64_t offset, const QString& cause);

/// Cuts a stream into packets, in whatever pieces its bytes arrive.
class PacketFramer {
public:
    /// `origin` names the stream in messages.
    PacketFramer(QString origin, std::size_t largestBody);

    /// Packets that were returned before end with this call.
    void append(std::string_view bytes);
    /// Empty until the next packet is whole.
    Result<std::optional<Packet>> next();

    /// Where the packet that is not whole yet begins, if there is one.
    std::optional<std::int64_t> unfinishedAt() const;

private:
    QString m_origin;
    std::size_t m_largestBody;
    std::string m_buffer;
    std::size_t m_used = 0;
    std::int64_t m_offset = 0; ///< Of the first byte that is not used.
};

} // namespace oplens
