#include "ui/kit/widgets/viewcontent.h"

#include "core/base/sentences.h"
#include "core/base/tr.h"

namespace oplens {

void ViewContent::append(ViewContent more)
{
    for (Part& part : more.parts) {
        auto* row = parts.empty() ? nullptr : std::get_if<Part::Figures>(&parts.back().content);
        if (row && part.as<Part::Figures>() && part.sentences.isEmpty())
            *row += *part.as<Part::Figures>();
        else
            parts.push_back(std::move(part));
    }
    choices.insert(choices.end(), more.choices.begin(), more.choices.end());
}

std::vector<Part> ViewContent::mainParts() const
{
    std::vector<Part> main = parts;
    std::erase_if(main, std::mem_fn(&Part::isAside));
    return main;
}

QStringList ViewContent::currentIds() const
{
    QStringList ids;
    for (const Segments::Choice& choice : choices) {
        if (choice.isCurrent)
            ids << choice.id;
    }
    return ids;
}

QString textOf(const std::vector<Part>& parts)
{
    QStringList texts;
    for (const Part& part : parts) {
        const QString text = sentencesOf(part.sentences);
        texts << (part.title.isEmpty() ? text : Tr::tr("%1: %2").arg(part.title, text));
    }
    return sentencesOf(texts);
}

} // namespace oplens
