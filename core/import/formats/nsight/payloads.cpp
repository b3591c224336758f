#include "core/import/formats/nsight/payloads.h"

#include "core/base/arithmetic.h"

#include <QtEndian>

namespace oplens::nsight {
namespace {

/// By NVTX's number for a type. 0 for what is no whole number.
std::size_t sizeOfPayloadType(std::int64_t type)
{
    constexpr std::array<std::size_t, 23> sizes{0, 1, 1, 2, 2, 4, 4, 8, 8, 8, 8, 1, 1, 2, 2, 4, 4, 8, 8, 0, 0, 0, 8};
    return type >= 0 && type < std::ssize(sizes) ? sizes.at(static_cast<std::size_t>(type)) : 0;
}

} // namespace

Result<PayloadSchemas> PayloadSchemas::read(const Database& file, Task& task)
{
    PayloadSchemas schemas;
    OPLENS_TRY(file.scan("NVTX_PAYLOAD_SCHEMA_ENTRIES", {"domainId", "schemaId", "name", "offset", "type"}, task,
                         [&](const Row& row) {
                             if (const std::size_t size = sizeOfPayloadType(row.integer(4)); size > 0)
                                 schemas.m_schemas[{row.integer(0), row.integer(1)}][toQString(row.text(2))] = {
                                     static_cast<std::size_t>(row.integer(3)), size};
                         }));
    return schemas;
}

std::vector<Argument> PayloadSchemas::fieldsIn(std::string_view cell) const
{
    constexpr std::size_t headBytes = 32; // The domain, the schema, and the payload's size and offset.
    if (cell.size() < headBytes)
        return {};
    const auto word = [cell](std::size_t place) { return qFromLittleEndian<quint64>(&cell[8 * place]); };
    const auto schema = m_schemas.find({word(0), word(1)});
    if (schema == m_schemas.end() || word(3) > cell.size())
        return {};
    const std::string_view payload = cell.substr(word(3), word(2));
    std::vector<Argument> fields;
    for (const auto& [name, entry] : schema->second) {
        std::array<char, 8> bytes{};
        if (entry.offset <= payload.size() && payload.copy(bytes.data(), entry.size, entry.offset) == entry.size)
            fields.push_back({name, QString::number(qFromLittleEndian<quint64>(bytes.data()))});
    }
    return fields;
}

void NcclCalls::addRange(std::string_view name, const GpuRank::Event& range, const std::vector<Argument>& payload)
{
    const RecordedEvent event{.arguments = payload};
    const QString communicator = event.text("NCCL communicator ID");
    if (const auto ranks = event.integer("No. of ranks"))
        m_ranksOfCommunicators[communicator] = *ranks;
    const auto bytes = event.integer("Message size [bytes]");
    m_hasSizes |= bytes.has_value();
    if (bytes || name.starts_with("ncclGroup"))
        m_calls[{range.track, range.start}] = {range.end, toQString(name), communicator, bytes};
}

void NcclCalls::addLaunch(const GpuRank::Event& call)
{
    auto around = m_hasSizes ? m_calls.upper_bound({call.track, call.start}) : m_calls.begin();
    if (around == m_calls.begin() || (--around)->first.first != call.track || around->second.end < call.end)
        return;
    if (around->second.bytes) {
        m_launched[call.correlation] = around->second;
        return;
    }
    // The calls of a group have one kernel, which is launched at its end. Of an exchange, what is sent counts.
    std::map<QString, Call> byName;
    for (int depth = 1; around != m_calls.begin() && depth > 0 && (--around)->first.first == call.track;) {
        const Call& member = around->second;
        depth += member.name == "ncclGroupEnd" ? 1 : member.name == "ncclGroupStart" ? -1 : 0;
        if (member.bytes) {
            const auto [sum, isNew] = byName.try_emplace(member.name, member);
            sum->second.bytes = isNew ? *member.bytes : saturatingSum(*sum->second.bytes, *member.bytes);
        }
    }
    if (byName.contains("ncclSend"))
        byName.erase("ncclRecv");
    if (byName.size() == 1)
        m_launched[call.correlation] = byName.begin()->second;
}

std::vector<Argument> NcclCalls::argumentsOf(std::int64_t correlation) const
{
    const auto found = m_launched.find(correlation);
    if (found == m_launched.end())
        return {};
    const Call& call = found->second;
    std::vector<Argument> arguments{{"Process Group Name", call.communicator}};
    const auto known = m_ranksOfCommunicators.find(call.communicator);
    const auto ranks = known == m_ranksOfCommunicators.end() ? std::nullopt : std::optional(known->second);
    if (ranks)
        arguments.push_back({"Group size", QString::number(*ranks)});
    // For this one, NCCL gives the size of a rank's output.
    if (const auto input = call.name == "ncclReduceScatter" ? checkedProduct(ranks, *call.bytes) : call.bytes)
        arguments.insert(arguments.end(), {{"In msg nelems", QString::number(*input)}, {"dtype", "Byte"}});
    return arguments;
}

} // namespace oplens::nsight
