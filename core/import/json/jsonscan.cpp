#include "core/import/json/jsonscan.h"

#include "core/base/decimal.h"
#include "core/base/text.h"
#include "core/base/tr.h"

#include <QRegularExpression>

#include <array>

namespace oplens::traceevent {
namespace {

void appendRepairedString(std::string_view content, std::string& out)
{
    if (std::ranges::all_of(content, [](unsigned char c) { return c >= ' ' && c < 0x80 && c != '"' && c != '\\'; })) {
        ((out += '"') += content) += '"';
        return;
    }
    static const QRegularExpression validEscape(
        R"(\\(["\\/bfnrt]|(?i:ud[89ab][\da-f]{2}\\ud[c-f][\da-f]{2}|u(?!d[89a-f])[\da-f]{4})))");
    const QString text = toQString(content); // Replaces invalid UTF-8.
    // One backslash that is no escape shows that none is: the \t in C:\users\train.py is not a tab.
    const bool hasEscapes = !QString(text).remove(validEscape).contains('\\');
    const QByteArray bytes = text.toUtf8();
    out += '"';
    for (qsizetype at = 0; at < bytes.size(); ++at) {
        const char byte = bytes[at];
        if (byte == '\\' && hasEscapes)
            out += {byte, bytes[++at]};
        else if (byte == '\\' || byte == '"')
            out += {'\\', byte};
        else if (static_cast<unsigned char>(byte) < ' ')
            out += QString::asprintf("\\u%04x", byte).toStdString();
        else
            out += byte;
    }
    out += '"';
}

bool isKeyOfEvents(std::string_view text)
{
    static constexpr std::array keys{R"("ph")", R"("name")", R"("cat")",  R"("pid")", R"("tid")",
                                     R"("ts")", R"("dur")",  R"("args")", R"("id")",  R"("bp")"};
    return std::ranges::any_of(keys, [text](const char* key) { return text.starts_with(key); });
}

class Scanner {
public:
    Scanner(std::string_view text, std::size_t begin, std::string* repaired)
        : m_text(text)
        , m_at(begin)
        , m_out(repaired)
    {
    }

    Scan run()
    {
        do {
            m_at = skipSpace(m_text, m_at);
            if (const Scan::State state = m_at == m_text.size() ? Scan::Cut : token(); state != Scan::Whole)
                return {state, m_at};
            if (m_open.size() > deepestNesting)
                return {Scan::Broken, m_at, true};
        } while (!m_open.empty());
        return {Scan::Whole, m_at};
    }

private:
    Scan::State token()
    {
        const char c = m_text[m_at];
        const bool followsValue = std::exchange(m_afterValue, true);
        if (c == '"')
            return string();
        if (c == '{' || c == '[') {
            if (m_expectsKey || followsValue)
                return Scan::Broken;
            m_open += c;
        } else if (c == '}' || c == ']') {
            if (!m_open.ends_with(c == '}' ? '{' : '['))
                return Scan::Broken;
            m_open.pop_back();
            if (m_out && m_out->ends_with(", "))
                m_out->resize(m_out->size() - 2);
        } else if (m_open.empty() || (c != ',' && c != ':')) {
            return word();
        }
        m_afterValue = c == '}' || c == ']';
        m_expectsKey = c == '{' || (c == ',' && m_open.ends_with('{'));
        if (m_out)
            *m_out += c;
        if (m_out && (c == ',' || c == ':'))
            *m_out += ' ';
        ++m_at;
        return Scan::Whole;
    }

    std::size_t endOfWord(std::size_t begin) const
    {
        for (std::size_t at = begin; at < m_text.size(); ++at) {
            const char c = m_text[at];
            if (c == ',' || c == ':' || c == '{' || c == '}' || c == '[' || c == ']' || c == '"' || c == 0
                || isSpace(c))
                return at;
        }
        return std::string_view::npos;
    }

    Scan::State word()
    {
        std::size_t end = endOfWord(m_at);
        if (m_expectsKey || end == m_at)
            return Scan::Broken;
        // Outside an array a key must follow a comma, so one between digits is the writer's locale's.
        while (!m_open.ends_with('[') && end < m_text.size() - 1 && m_text[end] == ',' && isDigit(m_text[end - 1])
               && isDigit(m_text[end + 1]))
            end = endOfWord(end + 1);
        if (end == std::string_view::npos)
            return Scan::Cut;
        if (m_out)
            appendWord(std::string(m_text.substr(m_at, end - m_at)));
        m_at = end;
        return Scan::Whole;
    }

    void appendWord(std::string word)
    {
        if (const std::size_t comma = word.find(','); comma != std::string::npos) {
            // Once a number shows that commas group digits, 1,234 is no fraction either.
            m_groupsDigits |= word.find_first_of(",.", comma + 1) != std::string::npos;
            std::erase(word, m_groupsDigits ? ',' : '.');
            std::ranges::replace(word, ',', '.');
        }
        if (word == "true" || word == "false" || word == "null" || parseReal(word))
            *m_out += word;
        else
            appendRepairedString(word, *m_out);
    }

    Scan::State string()
    {
        bool holdsQuotes = false;
        for (std::size_t at = m_at + 1; at < m_text.size(); ++at) {
            if (m_text[at] == '\\') {
                ++at;
            } else if (m_text[at] == '\n' && looksLikeEvent(m_text, skipSpace(m_text, at))) {
                return Scan::Broken; // The writer broke off here and went on with another event.
            } else if (m_text[at] == '"' && closesString(at, holdsQuotes)) {
                if (m_out)
                    appendRepairedString(m_text.substr(m_at + 1, at - m_at - 1), *m_out);
                m_at = at + 1;
                return Scan::Whole;
            } else if (m_text[at] == '"') {
                holdsQuotes = true;
            }
        }
        return Scan::Cut;
    }

    /// Whether a string and a colon are at `quote`, or may be once more text has come.
    bool isKeyAt(std::size_t quote) const
    {
        std::size_t at = quote + 1;
        while (at < m_text.size() && m_text[at] != '"')
            at += m_text[at] == '\\' ? 2 : 1;
        at = skipSpace(m_text, at + 1);
        return at >= m_text.size() || m_text[at] == ':';
    }

    /// A quote ends a string only if what follows could follow that string. One that `holdsQuotes` is not valid anyway,
    /// and may be source code with a dictionary in it, so more is asked of what follows.
    bool closesString(std::size_t quote, bool holdsQuotes) const
    {
        const std::size_t next = skipSpace(m_text, quote + 1);
        if (next == m_text.size())
            return false;
        const char c = m_text[next];
        if (m_open.empty())
            return c == ':' || c == ',' || c == '}';
        if (m_open.ends_with('['))
            return c == ',' || c == ']';
        if (m_expectsKey)
            return c == ':';
        const std::size_t after = skipSpace(m_text, next + 1);
        const std::string_view then = m_text.substr(after, 1);
        if (c == '}' && holdsQuotes && m_open.size() == 1 && then == ",")
            return m_text.substr(skipSpace(m_text, after + 1), 1) != "\"";
        if (c == '}')
            return !holdsQuotes || std::string_view(",]}").find(then) != std::string_view::npos;
        if (c != ',' || then != "\"")
            return c == ',' && (then == "}" || (holdsQuotes ? looksLikeEvent(m_text, after) : then == "{"));
        const std::string_view key = m_text.substr(after);
        return isKeyAt(after)
            && (!holdsQuotes || m_open.size() > 1 || isKeyOfEvents(key) || key.starts_with(R"("s")")
                || key.starts_with(R"("cname")"));
    }

    std::string_view m_text;
    std::size_t m_at;
    std::string* m_out;
    std::string m_open; ///< The brackets that are not yet closed.
    bool m_expectsKey = false;
    bool m_afterValue = false;
    bool m_groupsDigits = false;
};

} // namespace

Scan scanValue(std::string_view text, std::size_t begin, std::string* repaired)
{
    return Scanner(text, begin, repaired).run();
}

bool looksLikeEvent(std::string_view text, std::size_t position)
{
    return position < text.size() && text[position] == '{' && isKeyOfEvents(text.substr(skipSpace(text, position + 1)));
}

} // namespace oplens::traceevent
