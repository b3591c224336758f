#include "core/import/pickle/document.h"

#include <QHashFunctions>

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace oplens::pickle {

Document::Document()
    : m_recent(std::size_t(1) << recentBits)
    , m_shared(64)
    , m_seed(QHashSeed::globalSeed()) // So that no file can aim at one place of the table.
{
}

std::optional<double> Document::real(Value value) const
{
    if (value.is(Kind::Real))
        return std::bit_cast<double>(m_numbers[value.id()]);
    const auto whole = integer(value);
    return whole ? std::optional(static_cast<double>(*whole)) : std::nullopt;
}

Value Document::find(Value dict, std::string_view key) const
{
    const Span all = members(dict);
    // From the end, because a key that comes again replaces the earlier value.
    for (std::size_t i = all.size(); i >= 2; i -= 2) {
        if (all[i - 2].is(Kind::Text) && text(all[i - 2]) == key)
            return all[i - 1];
    }
    return {};
}

Document::Extent Document::extentOf(Value value) const
{
    return value.is(Kind::List) || value.is(Kind::Dict) ? m_containers[value.id()].extent : Extent();
}

std::int64_t Document::memoryBytes() const
{
    return static_cast<std::int64_t>(m_texts.memoryBytes() + m_content.size() * sizeof(Value)
                                     + m_numbers.capacity() * sizeof(std::int64_t)
                                     + m_containers.capacity() * sizeof(Container) + m_shared.size() * sizeof(Shared));
}

Document::Recent Document::intern(std::string_view text)
{
    const StringId id = m_texts.intern(text);
    return {m_texts[id], {Kind::Text, id}};
}

Value Document::addNumber(Kind kind, std::int64_t bits)
{
    m_numbers.push_back(bits);
    return {kind, m_numbers.size() - 1};
}

[[gnu::flatten]] Value Document::addContainer(Kind kind, std::span<const Value> content)
{
    if (content.size() > longestShared)
        return store(kind, content);

    const std::uint64_t hash = XXH3_64bits(content.data(), content.size_bytes()) + static_cast<std::uint64_t>(kind);
    Shared& place = placeOf(hash);
    if (place.value.is(kind) && std::ranges::equal(contentOf(place.value), content)) [[likely]]
        return place.value;

    const Value value = store(kind, content);
    place = {hash, value};
    if (m_containers.size() * 2 > m_shared.size()) {
        for (const Shared& old : std::exchange(m_shared, std::vector<Shared>(m_shared.size() * 2))) {
            if (old.value.exists())
                placeOf(old.hash) = old;
        }
    }
    return value;
}

inline Document::Shared& Document::placeOf(std::uint64_t hash)
{
    const std::size_t mask = m_shared.size() - 1;
    std::size_t index = (hash ^ m_seed) * 0x9e3779b97f4a7c15 >> std::countl_zero(mask);
    while (m_shared[index].hash != hash && m_shared[index].value.exists())
        index = (index + 1) & mask;
    return m_shared[index];
}

[[gnu::noinline]] Value Document::store(Kind kind, Span content)
{
    constexpr std::uint64_t beyondAnyLimit = std::uint64_t(1) << 62;
    Extent extent{1, 1};
    for (const Value item : content) {
        const Extent inner = extentOf(item);
        extent = {std::min(extent.values + inner.values, beyondAnyLimit), std::max(extent.depth, inner.depth + 1)};
    }
    m_containers.push_back({m_content.size(), content.size(), extent});
    m_content.append(content);
    return {kind, m_containers.size() - 1};
}

} // namespace oplens::pickle
