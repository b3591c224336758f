#pragma once

#include <QString>

namespace oplens {

/// Text in the user's language that also knows its English. People see the first, and the second is the data, which
/// tables hold and programs read. It keeps both through arg() and +=; any other change gives a plain QString.
class Phrase : public QString {
public:
    Phrase() = default;
    /// For what is the same in every language, such as a name or a figure.
    Phrase(const QString& text)
        : Phrase(text, text)
    {
    }
    Phrase(const char* text)
        : Phrase(QString(text))
    {
    }
    Phrase(const QString& shown, QString english)
        : QString(shown)
        , m_english(std::move(english))
    {
    }

    const QString& english() const { return m_english; }

    template <typename... Arguments>
    [[nodiscard]] Phrase arg(const Arguments&... arguments) const
    {
        return {QString::arg(shownOf(arguments)...), m_english.arg(englishOf(arguments)...)};
    }

    Phrase& operator+=(const Phrase& more)
    {
        append(more);
        m_english += more.m_english;
        return *this;
    }

private:
    static const auto& shownOf(const auto& argument) { return argument; }
    static const QString& shownOf(const Phrase& argument) { return argument; }
    static const auto& englishOf(const auto& argument) { return argument; }
    static const QString& englishOf(const Phrase& argument) { return argument.m_english; }

    QString m_english;
};

} // namespace oplens
