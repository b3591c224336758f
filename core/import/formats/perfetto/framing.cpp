#include "core/import/formats/perfetto/framing.h"

#include "core/base/bytesource.h"
#include "core/import/formats/perfetto/fields.h"

#include <isa-l/igzip_lib.h>

namespace oplens::perfetto {
namespace {

constexpr char packetTag = '\x0a';
constexpr std::size_t unpackingStep = 64 << 10;
/// It bounds what each guess at a packet's start costs.
constexpr std::size_t largestGuessedPacket = 64 << 10;

bool parses(std::string_view content)
{
    return !forEachField(content, [](const ProtoField& /*field*/) {});
}

bool beginsWithPackets(std::string_view text)
{
    const auto first = PacketHead::of(text);
    if (!first || first->end > std::min(text.size(), largestGuessedPacket) || !looksLikePacket(first->contentIn(text)))
        return false;
    text.remove_prefix(first->end);
    const auto second = PacketHead::of(text);
    return text.empty()
        || (second && (second->end > std::min(text.size(), largestGuessedPacket) || parses(second->contentIn(text))));
}

std::optional<std::string> inflated(std::string_view packed)
{
    const auto state = std::make_unique<inflate_state>();
    isal_inflate_init(state.get());
    state->crc_flag = ISAL_ZLIB;
    state->next_in = reinterpret_cast<std::uint8_t*>(const_cast<char*>(packed.data())); // It only reads.
    state->avail_in = static_cast<std::uint32_t>(packed.size());
    std::string text;
    while (state->block_state != ISAL_BLOCK_FINISH && text.size() <= largestPacket) {
        text.resize(text.size() + unpackingStep);
        state->next_out = reinterpret_cast<std::uint8_t*>(&text[text.size() - unpackingStep]);
        state->avail_out = unpackingStep;
        if (isal_inflate(state.get()) != ISAL_DECOMP_OK
            || (state->avail_out == unpackingStep && state->block_state != ISAL_BLOCK_FINISH))
            return std::nullopt;
        text.resize(text.size() - state->avail_out);
    }
    return text;
}

} // namespace

std::optional<PacketHead> PacketHead::of(std::string_view text)
{
    if (!text.starts_with(packetTag))
        return std::nullopt;
    try {
        const char* content = text.data() + 1;
        const std::uint64_t length = protozero::decode_varint(&content, text.data() + text.size());
        const auto size = static_cast<std::size_t>(content - text.data());
        return length <= largestPacket ? std::optional(PacketHead{size, size + length}) : std::nullopt;
    } catch (const protozero::exception&) {
        return std::nullopt;
    }
}

[[gnu::flatten]] std::size_t PacketSplitter::split(std::string_view text, std::int64_t offset, bool isLast,
                                                   std::size_t mostBytes, std::vector<Frame>& frames)
{
    std::size_t used = 0;
    while (used < std::min(text.size(), mostBytes)) {
        const std::string_view rest = text.substr(used);
        if (m_fault) [[unlikely]] {
            if (!isLast && rest.size() <= 2 * largestGuessedPacket)
                break;
            if (beginsWithPackets(rest))
                frames.push_back({{}, std::exchange(m_fault, std::nullopt)->offset, Frame::Damaged});
            else
                used += std::min(rest.find(packetTag, 1), rest.size());
            continue;
        }
        const auto head = PacketHead::of(rest);
        const std::size_t needed = head ? head->end : longestPacketHead;
        if (!isLast && rest.size() <= needed)
            break;
        const std::int64_t place = offset + static_cast<std::int64_t>(used);
        // The tag after a packet vouches for its length, so that usual packets are not parsed here.
        if (head && needed <= rest.size()
            && (needed == rest.size() || rest[needed] == packetTag || parses(head->contentIn(rest)))) {
            Frame& frame = frames.emplace_back();
            frame.content = head->contentIn(rest);
            frame.offset = place;
            used += needed;
        } else {
            m_fault = {{}, place, rest[0] == packetTag && rest.size() < needed ? Frame::Cut : Frame::Damaged};
            ++used;
        }
    }
    if (m_fault && isLast && used == text.size())
        frames.push_back(*std::exchange(m_fault, std::nullopt));
    return used;
}

bool looksLikePacket(std::string_view content, bool isCut)
{
    bool isMarked = false;
    const auto fault = forEachField(content, [&isMarked](const ProtoField& field) {
        const std::uint32_t number = field.number;
        isMarked |= field.hasBytes() ? number == PacketField::Event || number == PacketField::Descriptor
                                           || number == PacketField::Deflated || number == PacketField::Zstd
                                     : number == PacketField::Timestamp || number == PacketField::Sequence;
    });
    return isMarked && (!fault || (isCut && fault->isCut));
}

std::optional<std::string> unpackPackets(std::string_view packed)
{
    if (!packed.starts_with("\x28\xb5\x2f\xfd") && !packed.starts_with("\x1f\x8b"))
        return inflated(packed);
    const auto source = StoredBytes({}, QByteArray::fromRawData(packed.data(), std::ssize(packed))).open();
    std::string text;
    Result<bool> hasMore = source.has_value();
    while (hasMore.value_or(false) && text.size() <= largestPacket)
        hasMore = (*source)->appendTo(text, unpackingStep);
    return source && hasMore ? std::optional(std::move(text)) : std::nullopt;
}

} // namespace oplens::perfetto
