#pragma once

#include "core/base/text.h"
#include "core/import/json/jsonscan.h"

#include <cstdint>
#include <memory>
#include <string>

namespace oplens::traceevent {

/// Finds where each token of a JSON text starts, and checks its UTF-8, with simdjson's vector code.
///
/// Walking those positions ourselves loads a trace a sixth faster than simdjson's On-Demand interface, which keeps
/// state that we do not need. The positions come from its `internal` namespace, which only this class touches.
class JsonTokens {
public:
    JsonTokens();
    ~JsonTokens();

    /// `json` must be followed by Chunk::padding spaces.
    bool index(std::string_view json);

    /// Offsets of the tokens. One more, past the end, points into the padding.
    const std::uint32_t* begin() const;
    const std::uint32_t* end() const;

    /// The content of a quoted string with escapes, which lasts until the next index(). Null data if it is invalid.
    std::string_view unescape(std::string_view quoted);

    static std::string instructionSet();

private:
    struct State;
    std::unique_ptr<State> m_state;
};

/// Walks indexed JSON. It checks the syntax of what it visits, and only brackets and the commas before them in what it
/// skips. After a fault it stays within the text, and what it returns means nothing.
class JsonCursor {
public:
    JsonCursor(JsonTokens& tokens, std::string_view json)
        : m_tokens(&tokens)
        , m_json(json.data())
        , m_token(tokens.begin())
        , m_end(tokens.end())
        , m_hasEscapes(json.find('\\') != std::string_view::npos)
    {
    }

    bool hasFailed() const { return m_hasFailed; }
    bool isAtEnd() const { return m_token == m_end; }
    std::uint32_t offset() const { return *m_token; }
    const char* position() const { return m_json + *m_token; }
    char peek() const { return *position(); }

    /// Steps over the next token if it is `mark`.
    bool take(char mark)
    {
        if (peek() != mark) [[unlikely]] // A branch, because otherwise each token would wait for the one before.
            return false;
        ++m_token;
        return true;
    }

    /// Calls `visit(key)` for each member of the object here, which must step over the value. `key` points behind the
    /// opening quote.
    template <typename Visitor>
    void forEachMember(Visitor visit)
    {
        if (!take('{'))
            return fail();
        if (peek() != '}') [[likely]] {
            do {
                const char* key = position() + 1;
                if (!take('"') || !take(':'))
                    return fail();
                visit(key);
            } while (take(','));
        }
        if (!take('}'))
            fail();
    }

    void skip()
    {
        const char first = peek();
        if (first == '"' || isDigit(first)) [[likely]] {
            ++m_token;
            return;
        }
        if (first == ',' || first == ':' || first == '}' || first == ']' || isAtEnd())
            return fail();
        constexpr unsigned deepest = deepestNesting - 2; // Within an event and its arguments.
        constexpr std::uint16_t strayComma = ',' << 8 | '}';
        unsigned depth = 0;
        std::uint16_t lastTwo = 0;
        bool hasStrayComma = false;
        do {
            const auto folded = static_cast<std::uint8_t>(m_json[*m_token++] | ('[' ^ '{')); // All brackets are curly.
            depth += (folded == '{' ? 1 : 0) - (folded == '}' ? 1 : 0);
            lastTwo = static_cast<std::uint16_t>(lastTwo << 8 | folded);
            hasStrayComma |= lastTwo == strayComma;
        } while (depth - 1 < deepest && !isAtEnd());
        if (depth > 0 || hasStrayComma)
            fail();
    }

    /// Steps over a value. Returns a string's content, or any other value as it is written.
    std::string_view text()
    {
        const char* begin = m_json + *m_token;
        skip();
        const char* end = position();
        while (static_cast<unsigned char>(end[-1]) <= ' ' && end != begin) [[unlikely]]
            --end;
        const std::string_view written(begin, end);
        if (*begin != '"')
            return written;
        if (!m_hasEscapes || written.find('\\') == std::string_view::npos) [[likely]]
            return {begin + 1, written.size() - 2};
        const std::string_view content = m_tokens->unescape(written);
        if (content.data() == nullptr)
            fail();
        return content;
    }

private:
    void fail() { m_hasFailed = true; }

    JsonTokens* m_tokens;
    const char* m_json;
    const std::uint32_t* m_token;
    const std::uint32_t* m_end;
    bool m_hasEscapes;
    bool m_hasFailed = false;
};

} // namespace oplens::traceevent
