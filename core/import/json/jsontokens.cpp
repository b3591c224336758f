#include "core/import/json/jsontokens.h"

#include "core/import/formats/traceevent/chunkreader.h"

#include <simdjson.h>

#include <deque>

namespace oplens::traceevent {

static_assert(Chunk::padding >= simdjson::SIMDJSON_PADDING);

struct JsonTokens::State {
    std::unique_ptr<simdjson::internal::dom_parser_implementation> indexer;
    simdjson::dom::parser stringParser;
    std::deque<std::string> unescaped;
};

JsonTokens::JsonTokens()
    : m_state(std::make_unique<State>())
{
}

JsonTokens::~JsonTokens() = default;

bool JsonTokens::index(std::string_view json)
{
    auto& indexer = m_state->indexer;
    if ((!indexer || indexer->capacity() < json.size())
        && simdjson::get_active_implementation()->create_dom_parser_implementation(json.size() * 9 / 8, 1, indexer))
        throw std::bad_alloc();
    m_state->unescaped.clear();
    return indexer->stage1(reinterpret_cast<const std::uint8_t*>(json.data()), json.size(),
                           simdjson::stage1_mode::regular)
        == simdjson::SUCCESS;
}

const std::uint32_t* JsonTokens::begin() const
{
    return m_state->indexer->structural_indexes.get();
}

const std::uint32_t* JsonTokens::end() const
{
    return begin() + m_state->indexer->n_structural_indexes;
}

std::string_view JsonTokens::unescape(std::string_view quoted)
{
    std::string_view content;
    if (m_state->stringParser.parse(quoted.data(), quoted.size(), /*realloc_if_needed*/ false).get(content))
        return {};
    return m_state->unescaped.emplace_back(content);
}

std::string JsonTokens::instructionSet()
{
    return simdjson::get_active_implementation()->name();
}

} // namespace oplens::traceevent
