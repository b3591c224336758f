#include "core/import/formats/perfetto/interneddata.h"

namespace oplens::perfetto {

bool InternedData::add(std::string_view message, SequenceId sequence, std::int64_t offset, Generation& generation)
{
    using enum Interned;
    constexpr std::array needed{Categories,      EventNames,    ArgumentNames, Locations, Contexts,
                                QueuesAndStages, ArgumentTexts, GpuCounters,   Kernels};
    return !forEachField(message, [&](const ProtoField& field) {
        const auto* table = std::ranges::find(needed, field.number, [](Interned of) { return std::uint32_t(of); });
        if (table == needed.end() || field.isCut)
            return;
        if (generation == 0)
            m_generations[{sequence, offset}] = generation = ++m_lastGeneration;
        const std::string_view kept = m_messages[m_messages.intern(field.bytes)];
        const std::string_view text = fieldOf(kept, 2).bytes;
        const Key key = keyOf(generation, *table, fieldOf(kept, 1).integer);
        m_entries[key] = {kept, text, *table == ArgumentNames ? ruleOfArgument(text) : nullptr};
        m_latest[placeOf(key)] = {key, m_entries[key]};
    });
}

void InternedData::clear(SequenceId sequence, std::int64_t offset, Generation& generation)
{
    if (generation != 0)
        m_generations[{sequence, offset}] = generation = 0;
}

InternedData::Tables InternedData::tablesAt(SequenceId sequence, std::int64_t offset) const
{
    const auto next = m_generations.upper_bound({sequence, offset});
    const bool hasAny = next != m_generations.begin() && std::prev(next)->first.first == sequence;
    return {*this, hasAny ? std::prev(next)->second : 0};
}

std::int64_t InternedData::memoryBytes() const
{
    constexpr std::size_t bytesPerEntry = 64;
    return static_cast<std::int64_t>(m_messages.memoryBytes()
                                     + (m_entries.bucket_count() + m_generations.size()) * bytesPerEntry);
}

} // namespace oplens::perfetto
