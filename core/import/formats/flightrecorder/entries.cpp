#include "core/import/formats/flightrecorder/entries.h"

#include "core/base/decimal.h"
#include "core/base/escaping.h"
#include "core/model/callsite.h"
#include "core/model/tracebuilder.h"

#include <cmath>

namespace oplens::flightrecorder {
namespace {

using pickle::Kind;
using State = FlightRecord::State;

enum EntryKey : std::size_t {
    ProfilingName,
    RecordId,
    PgId,
    ProcessGroup,
    CollectiveSeqId,
    SeqId,
    P2pSeqId,
    IsP2p,
    InputSizes,
    InputDtypes,
    OutputSizes,
    OutputDtypes,
    TimeCreated,
    DurationMs,
    StateName,
    Retired,
    Frames,
    FrameName,
    FrameFile,
    FrameLine,
};

constexpr auto entryKeys = std::to_array<std::string_view>({"profiling_name",
                                                            "record_id",
                                                            "pg_id",
                                                            "process_group",
                                                            "collective_seq_id",
                                                            "seq_id",
                                                            "p2p_seq_id",
                                                            "is_p2p",
                                                            "input_sizes",
                                                            "input_dtypes",
                                                            "output_sizes",
                                                            "output_dtypes",
                                                            "time_created_ns",
                                                            "duration_ms",
                                                            "state",
                                                            "retired",
                                                            "frames",
                                                            "name",
                                                            "filename",
                                                            "line"});

/// No real name is near this, and a dump must not multiply a huge one by referring to it often.
constexpr std::size_t longestName = 1000;

std::string_view nameIn(const pickle::Document& document, pickle::Value value)
{
    return document.text(value).substr(0, longestName);
}

/// Of "0->1" or "1<-0", which have the caller first.
std::optional<FlightRecord::Route> routeIn(std::string_view text)
{
    const std::size_t arrow = std::min(text.find("->"), text.find("<-"));
    if (arrow == std::string_view::npos)
        return std::nullopt;
    const auto own = parseInteger(text.substr(0, arrow));
    const auto peer = parseInteger(text.substr(arrow + 2));
    if (!own || !peer || !std::in_range<int>(*own) || !std::in_range<int>(*peer))
        return std::nullopt;
    const bool isSend = text[arrow] == '-';
    return FlightRecord::Route{static_cast<int>(isSend ? *own : *peer), static_cast<int>(isSend ? *peer : *own),
                               isSend};
}

void writeJson(std::string& json, pickle::Value value, const pickle::Document& document, std::size_t mostBytes)
{
    if (const auto number = document.integer(value)) {
        json += std::to_string(*number);
    } else if (value.is(Kind::List)) {
        json += '[';
        for (const pickle::Value item : document.items(value)) {
            if (json.size() > mostBytes)
                return;
            json += json.back() == '[' ? "" : ",";
            writeJson(json, item, document, mostBytes);
        }
        json += ']';
    } else {
        json += value.is(Kind::Text) ? jsonString(nameIn(document, value)) : "null";
    }
}

State stateOf(std::string_view name, bool isRetired, bool endsWhenRetired)
{
    if (isRetired)
        return endsWhenRetired || name == "completed" ? State::Ended : State::TimedOut;
    if (name == "completed" && !endsWhenRetired)
        return State::Ended;
    return name == "started" ? State::Started : State::Scheduled;
}

/// Shapes take some hundred bytes for an entry, and much more for the rare one that has a model's every tensor.
std::size_t mostWrittenBytes(std::size_t entries)
{
    return (std::size_t(16) << 20) + 4096 * entries;
}

} // namespace

std::span<const std::string_view> Entries::keys()
{
    return entryKeys;
}

std::optional<std::size_t> Entries::take(const pickle::Fields& fields, const pickle::Document& document)
{
    if (!fields.has(ProfilingName))
        return std::nullopt;
    Entry& entry = m_entries.emplace_back();
    const auto collectives = document.integer(fields[fields.has(CollectiveSeqId) ? CollectiveSeqId : SeqId]);
    entry.lacks = !fields[ProfilingName].is(Kind::Text) ? "profiling_name"
                : !collectives                          ? "collective_seq_id"
                : !fields[StateName].is(Kind::Text)     ? "state"
                : !fields[ProcessGroup].exists()        ? "process_group"
                                                        : nullptr;
    entry.collectives = collectives.value_or(0);
    entry.transfers = document.integer(fields[P2pSeqId]).value_or(entry.collectives);

    FlightRecord::Call& call = entry.call;
    call.operation = operationOf(fields, document);
    call.stack = stackOf(fields[Frames], document);
    call.number = document.integer(fields[RecordId]).value_or(std::ssize(m_entries) - 1);
    call.sequence = m_record.operations[call.operation].isPointToPoint ? entry.transfers : entry.collectives;
    call.created = std::clamp<Nanos>(document.integer(fields[TimeCreated]).value_or(0), 0, TraceBuilder::latestTime);
    call.state =
        stateOf(document.text(fields[StateName]), fields[Retired].isTrue(), m_traits[call.operation].endsWhenRetired);
    if (fields.has(DurationMs)) {
        const double nanos = document.real(fields[DurationMs]).value_or(-1) * 1e6;
        call.duration = nanos >= 0 && nanos < TraceBuilder::longestDuration ? std::llround(nanos) : -1;
    }
    return m_entries.size() - 1;
}

std::uint32_t Entries::operationOf(const pickle::Fields& fields, const pickle::Document& document)
{
    const Key key{fields[ProfilingName], fields[ProcessGroup], fields[InputSizes], fields[InputDtypes],
                  fields[OutputSizes],   fields[OutputDtypes], fields[IsP2p],      fields[PgId]};
    const auto [known, isNew] = m_operations.try_emplace(key, static_cast<std::uint32_t>(m_operations.size()));
    if (!isNew)
        return known->second;

    const std::string_view name = keep(nameIn(document, fields[ProfilingName]));
    const std::string_view ofBackend = name.substr(name.find(':') + 1);
    const std::string_view kind = beforeFirst(ofBackend, ' ');
    const auto route = routeIn(afterLast(ofBackend, ' '));
    m_record.operations.push_back({groupOf(fields, document), name, kind, jsonOf(fields[InputSizes], document),
                                   jsonOf(fields[InputDtypes], document), jsonOf(fields[OutputSizes], document),
                                   jsonOf(fields[OutputDtypes], document), fields[IsP2p].isTrue() || route,
                                   !kind.starts_with("all_to_all") && kind != "scatter", route});
    m_traits.push_back({name.starts_with("gloo:"), kind.ends_with("coalesced")});
    m_record.hidesFailures = m_record.hidesFailures || m_traits.back().endsWhenRetired;
    return known->second;
}

std::uint32_t Entries::groupOf(const pickle::Fields& fields, const pickle::Document& document)
{
    const auto parts = document.items(fields[ProcessGroup]);
    const pickle::Value named = parts.empty() ? fields[ProcessGroup] : parts[0];
    const auto number = document.integer(named);
    const std::string_view name = number ? keep(std::to_string(*number)) : keep(nameIn(document, named));
    const auto [known, isNew] = m_groupsByName.try_emplace(name, static_cast<std::uint32_t>(m_record.groups.size()));
    if (isNew) {
        const std::string_view purpose = parts.size() > 1 ? keep(nameIn(document, parts[1])) : "";
        m_record.groups.push_back({name, purpose, nullptr, purpose == "default_pg"});
    }
    if (const auto id = document.integer(fields[PgId]))
        m_groupsById[*id] = known->second;
    return known->second;
}

std::uint32_t& Entries::madeOf(pickle::Value container, std::vector<std::uint32_t>& known)
{
    if (known.size() <= container.id())
        known.resize(2 * container.id() + 1);
    return known[container.id()];
}

std::uint32_t Entries::stackOf(pickle::Value list, const pickle::Document& document)
{
    if (document.items(list).empty())
        return 0;
    std::uint32_t& known = madeOf(list, m_stacks);
    if (known > 0)
        return known;
    known = static_cast<std::uint32_t>(m_record.stacks.size());
    FlightRecord::Stack& stack = m_record.stacks.emplace_back();
    stack.frames.reserve(document.items(list).size());
    for (const pickle::Value item : document.items(list)) {
        if (item.is(Kind::Dict))
            stack.frames.push_back(frameOf(item, document));
    }
    const auto site = std::ranges::find_if(stack.frames, [this](std::uint32_t frame) { return m_isUsersFrame[frame]; });
    stack.siteDepth = static_cast<std::size_t>(site - stack.frames.begin());
    if (site != stack.frames.end()) {
        const FlightRecord::Frame& frame = m_record.frames[*site];
        stack.site = keep(siteName(frame.file, frame.line, frame.function));
    }
    return known;
}

std::uint32_t Entries::frameOf(pickle::Value dict, const pickle::Document& document)
{
    std::uint32_t& known = madeOf(dict, m_frames);
    if (known == 0) {
        const pickle::Fields fields(document.members(dict));
        const std::string_view file = keep(withForwardSlashes(nameIn(document, fields[FrameFile])));
        m_record.frames.push_back(
            {keep(nameIn(document, fields[FrameName])), file, document.integer(fields[FrameLine]).value_or(0)});
        m_isUsersFrame.push_back(isUsersPythonFile(file));
        known = static_cast<std::uint32_t>(m_record.frames.size());
    }
    return known - 1;
}

std::string_view Entries::jsonOf(pickle::Value list, const pickle::Document& document)
{
    const std::size_t allowed = mostWrittenBytes(m_entries.size());
    if (!list.is(Kind::List) || m_writtenBytes > allowed)
        return {};
    std::uint32_t& known = madeOf(list, m_jsons);
    if (known == 0) {
        std::string json;
        writeJson(json, list, document, allowed - m_writtenBytes);
        m_writtenBytes += json.size();
        if (m_writtenBytes > allowed)
            m_writtenBytes = std::numeric_limits<std::size_t>::max();
        known = m_record.texts.intern(json);
    }
    return m_record.texts[known];
}

std::int64_t Entries::memoryBytes() const
{
    const std::size_t own = m_entries.capacity() * sizeof(Entry) + m_operations.bucket_count() * sizeof(Key);
    return static_cast<std::int64_t>(own + m_record.texts.memoryBytes()
                                     + m_record.operations.capacity() * sizeof(FlightRecord::Operation));
}

Status Entries::finish(std::span<const pickle::Value> entries)
{
    if (m_writtenBytes > mostWrittenBytes(m_entries.size()))
        return fail(ErrorCode::BadInput, Tr::tr("its lists of sizes are far longer than any job's."));
    if (entries.size() > m_entries.size()
        && std::ranges::all_of(entries, [](auto entry) { return entry.is(Kind::Record); }))
        return fail(ErrorCode::BadInput, Tr::tr("it lists the same entry several times."));
    m_record.calls.reserve(m_entries.size());
    for (const pickle::Value value : entries) {
        const char* lacks = value.is(Kind::Record) ? m_entries[value.id()].lacks : "profiling_name";
        if (lacks)
            return fail(
                ErrorCode::BadInput,
                Tr::tr("entry %1 has no usable %2.").arg(QString::number(m_record.calls.size()), QString(lacks)));
        m_record.calls.push_back(m_entries[value.id()].call);
        if (m_traits[m_record.calls.back().operation].endsBatch)
            closeBatch(entries.first(m_record.calls.size()));
    }
    return {};
}

/// The calls before the last that have its numbers are its members, and only the last one's state is kept up.
void Entries::closeBatch(std::span<const pickle::Value> entries)
{
    const auto numbersOf = [this](pickle::Value value) {
        const Entry& entry = m_entries[value.id()];
        return std::tuple(m_record.operations[entry.call.operation].group, entry.collectives, entry.transfers);
    };
    std::vector<FlightRecord::Call>& calls = m_record.calls;
    for (std::size_t next = calls.size() - 1; next > 0; --next) {
        FlightRecord::Call& member = calls[next - 1];
        if (member.isInBatch || numbersOf(entries[next - 1]) != numbersOf(entries.back()))
            break;
        member.state = calls.back().state;
        member.isInBatch = true;
    }
}

} // namespace oplens::flightrecorder
