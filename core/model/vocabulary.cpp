#include "core/model/vocabulary.h"

#include "core/base/decimal.h"

namespace oplens {

QString RecordedEvent::text(const char* argument) const
{
    const auto found = std::ranges::find(arguments, QLatin1String(argument), &Argument::name);
    return found == arguments.end() ? QString() : found->value;
}

std::optional<std::int64_t> RecordedEvent::integer(const char* argument) const
{
    return parseInteger(text(argument).toStdString());
}

const Vocabulary Vocabulary::none;

void Vocabulary::add(Term term, Match match, std::initializer_list<std::string_view> spellings)
{
    for (const std::string_view spelling : spellings)
        m_spellings[static_cast<std::size_t>(term)].emplace_back(match, spelling);
}

bool Vocabulary::is(Term term, std::string_view word) const
{
    return std::ranges::any_of(m_spellings[static_cast<std::size_t>(term)], [word](const auto& known) {
        const auto [match, spelling] = known;
        return match == Whole ? word == spelling
             : match == Start ? word.starts_with(spelling)
             : match == End   ? word.ends_with(spelling)
                              : word.find(spelling) != std::string_view::npos;
    });
}

} // namespace oplens
