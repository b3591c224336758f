#include "core/import/formats/perfetto/packetarguments.h"

#include "core/import/formats/perfetto/argumentlist.h"

namespace oplens::perfetto {

void PacketArguments::offerCheckpoint(const ByteSource& source, std::int64_t position)
{
    constexpr std::int64_t spacing = 16 << 20;
    if (position - (m_checkpoints.empty() ? 0 : m_checkpoints.rbegin()->first) < spacing)
        return;
    if (auto fork = source.fork())
        m_checkpoints[position] = std::move(fork);
}

PacketArguments::Place PacketArguments::placeOf(std::int64_t offset) const
{
    const auto& [first, place] = *std::prev(m_places.upper_bound(offset));
    return {place.wrapper, place.position + (offset - first)};
}

std::int64_t PacketArguments::positionInFile(std::int64_t offset) const
{
    const Place place = placeOf(offset);
    return place.wrapper ? positionInFile(*place.wrapper) : place.position;
}

Result<std::string_view> PacketArguments::bytesAt(std::int64_t position, std::size_t count) const
{
    constexpr std::int64_t reach = 1 << 20; // An end's arguments lie ahead of those of the next begin.
    const std::int64_t end = m_windowStart + std::ssize(m_window);
    if (!m_source || position < m_windowStart || position > end + reach) {
        const auto next = m_checkpoints.upper_bound(position);
        const std::int64_t checkpoint = next == m_checkpoints.begin() ? 0 : std::prev(next)->first;
        std::unique_ptr<ByteSource> source = std::move(m_source);
        const bool goesOn = source && end >= checkpoint && end <= position;
        if (!goesOn) {
            OPLENS_LET(reopened, checkpoint == 0 ? m_file.open() : std::prev(next)->second->fork());
            source = std::move(reopened);
        }
        OPLENS_TRY(source->skip(position - (goesOn ? end : checkpoint)));
        m_source = std::move(source);
        m_window.clear();
        m_windowStart = position;
    } else if (const std::int64_t behind = std::min(position, end) - m_windowStart; behind > 2 * reach) {
        m_window.erase(0, static_cast<std::size_t>(behind - reach));
        m_windowStart += behind - reach;
    }
    const auto first = static_cast<std::size_t>(position - m_windowStart);
    if (first + count > m_window.size()) // What lies before a fault is delivered.
        std::ignore = m_source->appendTo(m_window, std::max<std::size_t>(first + count - m_window.size(), 16 << 10));
    return std::string_view(m_window).substr(std::min(first, m_window.size()));
}

Result<std::string_view> PacketArguments::packetAt(std::int64_t offset) const
{
    const Place place = placeOf(offset);
    if (place.wrapper && place.wrapper != m_unpackedWrapper) {
        OPLENS_LET(wrapper, packetAt(*place.wrapper));
        std::string_view packed;
        forEachField(wrapper, [&packed](const ProtoField& part) {
            if (holdsPackets(part) && packed.empty())
                packed = part.bytes;
        });
        m_unpacked = unpackPackets(packed).value_or("");
        m_unpackedWrapper = place.wrapper;
    }
    const auto textOf = [&](std::size_t count) -> Result<std::string_view> {
        if (!place.wrapper)
            return bytesAt(place.position, count);
        return std::string_view(m_unpacked).substr(std::min<std::size_t>(place.position, m_unpacked.size()));
    };
    OPLENS_LET(start, textOf(longestPacketHead));
    const auto head = PacketHead::of(start);
    if (!head)
        return std::string_view();
    return textOf(head->end).map([&head](std::string_view text) { return head->contentIn(text); });
}

Result<std::vector<Argument>> PacketArguments::argumentsAt(std::int64_t offset) const
{
    if (m_file.hasChanged()) {
        const Phrase advice = Tr::tr("%1 was changed or removed after it was opened. Reload it to see arguments.");
        return fail(ErrorCode::BadInput, advice.arg(m_file.name()));
    }
    const std::scoped_lock lock(m_mutex);
    OPLENS_LET(packet, packetAt(offset));
    const SequenceId sequence =
        sequenceId(fieldOf(packet, PacketField::Machine).integer, fieldOf(packet, PacketField::Sequence).integer);
    ArgumentList list;
    std::vector<Argument> arguments;
    for (const auto& [name, value] : list.read(packet, m_interned.tablesAt(sequence, offset)))
        arguments.push_back({toQString(name), toQString(value)});
    return arguments;
}

} // namespace oplens::perfetto
