#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace oplens::perfetto {

/// Also the most that a compressed packet may unpack to.
constexpr std::size_t largestPacket = 64 << 20;
constexpr std::size_t longestPacketHead = 11;

/// A packet's tag and length.
struct PacketHead {
    std::size_t size = 0;
    std::size_t end = 0; ///< Of the packet, which may lie beyond the text.

    /// Empty if `text` begins with none.
    static std::optional<PacketHead> of(std::string_view text);
    std::string_view contentIn(std::string_view text) const { return text.substr(size, end - size); }
};

/// A packet, or a stretch that is none.
struct Frame {
    enum State : std::uint8_t { Whole, Damaged, Cut };

    std::string_view content;
    std::int64_t offset = 0;
    State state = Whole;
};

/// Cuts a stream into packets. After a wrong tag or length, it goes on where two packets in a row make sense again.
class PacketSplitter {
public:
    /// Adds the frames that begin in the first `mostBytes` of `text`, which lies at `offset`. Returns the number of
    /// bytes used. The next text must begin with the others.
    std::size_t split(std::string_view text, std::int64_t offset, bool isLast, std::size_t mostBytes,
                      std::vector<Frame>& frames);

private:
    std::optional<Frame> m_fault; ///< While the next packet is being looked for.
};

/// Whether a packet parses, and has a field that other protobuf files lack. Only the start of a cut one is known.
bool looksLikePacket(std::string_view content, bool isCut = false);

/// The packets in a compressed one. Empty if they are damaged, and longer than `largestPacket` if there are too many.
std::optional<std::string> unpackPackets(std::string_view packed);

} // namespace oplens::perfetto
