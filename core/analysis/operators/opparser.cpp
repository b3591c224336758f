#include "core/analysis/operators/opparser.h"

#include "core/analysis/operators/operands.h"
#include "core/base/text.h"

namespace oplens {
namespace {

bool matchesWildcards(std::string_view pattern, std::string_view text)
{
    // On a mismatch only the last star needs to take one more character, so the time is at most quadratic.
    std::size_t at = 0;
    std::optional<std::pair<std::size_t, std::size_t>> afterStar;
    for (std::size_t taken = 0; taken < text.size();) {
        if (at < pattern.size() && pattern[at] == '*') {
            afterStar = {++at, taken};
        } else if (at < pattern.size() && (pattern[at] == '?' || pattern[at] == text[taken])) {
            ++at;
            ++taken;
        } else if (afterStar) {
            at = afterStar->first;
            taken = ++afterStar->second;
        } else {
            return false;
        }
    }
    return pattern.find_first_not_of('*', at) == std::string_view::npos;
}

/// What a compiler has counted is more exact than what the shapes give. It writes 0 where it has no count.
void takeRecordedFigures(const Operands& operands, OpFacts& facts)
{
    const auto recorded = [&operands](std::string_view name) {
        const auto figure = operands.attribute(name).value();
        return figure > 0 ? figure : std::nullopt;
    };
    if (const auto flops = recorded("flops"))
        facts.flops = flops;
    if (const auto bytes = recorded("bytes"))
        facts.bytes = bytes;
    facts.bfloat16Flops = recorded("bfloat16Flops");
    facts.deviceMemoryBytes = operands.attribute("deviceMemoryBytes").value();
}

} // namespace

Operands Notation::read(const OpCall& /*call*/, OpFacts& /*facts*/) const
{
    return {};
}

OpParserFactory::OpParserFactory(std::unique_ptr<const Notation> notation)
    : m_notation(std::move(notation))
{
}

Registrar<OpParser> OpParserFactory::registrar(std::string_view type, bool fusion)
{
    const std::scoped_lock lock(m_mutex);
    Parsers& parsers = fusion ? m_fusion : m_plain;
    std::string key = m_notation->parserKey(type);
    if (!key.ends_with('*'))
        return Registrar(parsers.byType[key]);
    key.pop_back();
    return Registrar(parsers.byPrefix[key]);
}

void OpParserFactory::addCustom(std::string pattern, std::shared_ptr<const OpParser> parser)
{
    const std::scoped_lock lock(m_mutex);
    m_custom.emplace_back(std::move(pattern), std::move(parser));
}

const Factory<OpParser>* OpParserFactory::find(std::string_view type, bool fusion) const
{
    const std::string key = m_notation->parserKey(type);
    const std::shared_lock lock(m_mutex);
    const Parsers& parsers = fusion ? m_fusion : m_plain;
    if (const auto exact = parsers.byType.find(key); exact != parsers.byType.end())
        return &exact->second;
    for (const auto& [prefix, factory] : parsers.byPrefix) {
        if (key.starts_with(prefix))
            return &factory;
    }
    return nullptr;
}

std::shared_ptr<const OpParser> OpParserFactory::findCustom(const OpCall& call, const OpFacts& facts) const
{
    const std::array<std::string_view, 4> names{call.name, facts.name, afterLast(facts.name, '/'), facts.type};
    const std::shared_lock lock(m_mutex);
    for (const auto& custom : m_custom) {
        if (std::ranges::any_of(names, [&](std::string_view name) { return matchesWildcards(custom.first, name); }))
            return custom.second;
    }
    return nullptr;
}

bool OpParserFactory::isRegistered(std::string_view type, bool fusion) const
{
    return find(type, fusion) != nullptr;
}

bool OpParserFactory::hasCustomParsers() const
{
    const std::shared_lock lock(m_mutex);
    return !m_custom.empty();
}

std::unique_ptr<OpParser> OpParserFactory::create(std::string_view type, DeviceType device, bool fusion) const
{
    const Factory<OpParser>* factory = find(type, fusion);
    return factory ? factory->create(device).value_or(nullptr) : nullptr;
}

OpFacts OpParserFactory::describe(const OpCall& call, DeviceType device) const
{
    OpFacts facts;
    facts.name = call.name;
    facts.type = call.type.empty() ? m_notation->typeOf(call.name) : call.type;
    const Operands operands = m_notation->read(call, facts);
    facts.shapes = operands.shapeText();
    facts.dataTypes = operands.dataTypeText();
    facts.precision = operands.mainInput().type.name;

    const std::string_view type = operands.type.empty() ? facts.type : operands.type;
    if (const auto parser = create(type, device, !isRegistered(type)))
        parser->parse(operands, facts);
    else if (const auto fallback = m_fallback.create(device))
        (*fallback)->parse(operands, facts);
    takeRecordedFigures(operands, facts);
    if (const auto custom = findCustom(call, facts)) {
        const auto builtIn = std::pair(facts.flops, facts.bytes);
        custom->parse(operands, facts);
        if (std::pair(facts.flops, facts.bytes) != builtIn)
            facts.bfloat16Flops = facts.deviceMemoryBytes = std::nullopt;
    }
    // Another kernel of the same call, or a second call inside it, carries the figures.
    if (operands.attribute("isSideKernel") == 1 || operands.attribute("isRepeatedInside") == 1) {
        facts.flops = facts.flops ? std::optional(0) : std::nullopt;
        facts.bytes = facts.bytes ? std::optional(0) : std::nullopt;
    }
    return facts;
}

OpFacts OpParserFactory::describeAs(std::string_view type, const Operands& operands) const
{
    OpFacts facts;
    facts.type = type;
    if (const auto parser = create(type, DeviceType::Unknown))
        parser->parse(operands, facts);
    return facts;
}

} // namespace oplens
