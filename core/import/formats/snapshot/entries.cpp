#include "core/import/formats/snapshot/entries.h"

#include "core/import/formats/snapshot/keys.h"
#include "core/model/tracebuilder.h"

namespace oplens::snapshot {
namespace {

constexpr Nanos noTime = -1;
// Until they are dealt, the size tells why an entry has no effect.
constexpr std::int64_t damagedEntry = -1;
constexpr std::int64_t unknownEntry = -2;

/// An entry without a time gets that of its neighbour, and none gets an earlier one than the entry before.
void settleTimes(Device& device)
{
    const auto timed = std::ranges::find_if(device.entries, [](const Entry& entry) { return entry.time != noTime; });
    device.hasTimes = timed != device.entries.end();
    Nanos latest = device.hasTimes ? timed->time : 0;
    for (Entry& entry : device.entries)
        entry.time = latest = std::max(latest, entry.time);
}

} // namespace

std::optional<Nanos> timeIn(pickle::Value microseconds, const pickle::Document& document)
{
    const auto time = document.integer(microseconds);
    return time && *time >= 0 && *time <= TraceBuilder::latestTime / 1000 ? std::optional(*time * 1000) : std::nullopt;
}

bool isPrivatePool(pickle::Value poolId, const pickle::Document& document)
{
    return std::ranges::any_of(document.items(poolId),
                               [&](pickle::Value part) { return document.integer(part).value_or(0) != 0; });
}

EntryReader::EntryReader(Snapshot& snapshot, StackReader& stacks, std::size_t expected)
    : m_snapshot(snapshot)
    , m_stacks(stacks)
{
    m_entries.reserve(expected);
    m_snapshot.streams = {0};
    m_streams[0] = 0;
}

std::optional<Action> EntryReader::actionOf(pickle::Value name, const pickle::Document& document)
{
    for (const auto& [seen, action] : m_actions) {
        if (seen == name)
            return action;
    }
    static const std::map<std::string_view, Action> actions{{"alloc", Action::Allocate},
                                                            {"free_requested", Action::Release},
                                                            {"free_completed", Action::Free},
                                                            {"segment_alloc", Action::AddSegment},
                                                            {"segment_free", Action::DropSegment},
                                                            {"segment_map", Action::Map},
                                                            {"segment_unmap", Action::Unmap},
                                                            {"oom", Action::Fail},
                                                            {"snapshot", Action::Other}};
    const auto known = actions.find(document.text(name));
    if (known == actions.end())
        return std::nullopt;
    return m_actions.emplace_back(name, known->second).second;
}

std::uint16_t EntryReader::streamOf(pickle::Value stream, const pickle::Document& document)
{
    if (stream == m_lastStream.first)
        return m_lastStream.second;
    const auto id = static_cast<std::uint64_t>(document.integer(stream).value_or(0));
    if (!m_streams.contains(id) && m_streams.size() <= std::numeric_limits<std::uint16_t>::max()) {
        m_streams.emplace(id, m_snapshot.streams.size());
        m_snapshot.streams.push_back(id);
    }
    const auto known = m_streams.find(id);
    m_lastStream = {stream, known == m_streams.end() ? 0 : known->second};
    return m_lastStream.second;
}

std::optional<std::size_t> EntryReader::take(const pickle::Fields& fields, const pickle::Document& document)
{
    if (!fields.has(key::Action))
        return std::nullopt;
    Entry& entry = m_entries.emplace_back();
    entry.time = timeIn(fields[key::TimeUs], document).value_or(noTime);
    const auto action = actionOf(fields[key::Action], document);
    const auto size = document.integer(fields[key::Size]);
    const auto address = document.integer(fields[key::Addr]);
    if (!action) {
        entry.size = unknownEntry;
    } else if (action == Action::Fail && size >= 0) { // A wrong shape can ask for any size.
        const std::int64_t left = document.integer(fields[key::DeviceFree]).value_or(-1);
        entry.address = static_cast<std::uint64_t>(left > largestSize ? -1 : left);
        entry.size = *size;
        entry.action = *action;
    } else if (address && size >= 0 && size <= largestSize
               && static_cast<std::uint64_t>(*address) <= ~static_cast<std::uint64_t>(*size)) {
        entry.address = static_cast<std::uint64_t>(*address);
        entry.size = *size;
        entry.action = *action;
    } else if (action != Action::Other) {
        entry.size = damagedEntry;
    }
    entry.stack = m_stacks.stackOf(fields[key::Frames], document);
    entry.stream = streamOf(fields[key::Stream], document);
    entry.isPrivate = entry.action > Action::Free && isPrivatePool(fields[key::PoolId], document);
    return m_entries.size() - 1;
}

void EntryReader::deal(std::span<const pickle::Value> records, bool isLast, Device& device, const Phrase& place,
                       Warnings& warnings)
{
    std::size_t next = 0;
    const auto isNext = [&next](pickle::Value record) { return record == pickle::Value(pickle::Kind::Record, next++); };
    // Most files have one device, whose entries then need no copy.
    if (isLast && records.size() == m_entries.size() && std::ranges::all_of(records, isNext)) {
        device.entries = std::exchange(m_entries, {});
    } else {
        device.entries.reserve(records.size());
        for (const pickle::Value record : records)
            device.entries.push_back(record.is(pickle::Kind::Record) ? m_entries[record.id()]
                                                                     : Entry{.time = noTime, .size = damagedEntry});
    }
    settleTimes(device);
    std::map<std::int64_t, std::pair<std::size_t, std::int64_t>> skipped; // The first, and how many.
    for (std::size_t index = 0; index < device.entries.size(); ++index) {
        if (Entry& entry = device.entries[index]; entry.size < 0)
            ++skipped.try_emplace(std::exchange(entry.size, 0), index, 0).first->second.second;
    }
    for (const auto& [why, found] : skipped)
        warnings.add(why == damagedEntry ? WarningKind::SkippedEvent : WarningKind::UnsupportedEvent,
                     Tr::tr("%1, entry %2").arg(place, QString::number(found.first)), found.second);
}

} // namespace oplens::snapshot
