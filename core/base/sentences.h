#pragma once

#include "core/base/phrase.h"

#include <QStringList>

namespace oplens {

/// Joins those that are not empty. Full-width punctuation brings its own space.
template <typename Sentences = std::initializer_list<Phrase>>
Phrase sentencesOf(const Sentences& sentences)
{
    Phrase text;
    for (const auto& sentence : sentences) {
        if (!text.isEmpty() && !sentence.isEmpty())
            text += {QStringView(u"。！？；：）").contains(text.back()) ? "" : " ", " "};
        text += sentence;
    }
    return text;
}

/// A title as it is written inside a sentence. One that starts with an abbreviation, such as "FLOPs", stays as it is.
inline QString inSentence(const QString& title)
{
    return title.size() > 1 && title[1].isLower() ? title[0].toLower() + title.sliced(1) : title;
}

} // namespace oplens
