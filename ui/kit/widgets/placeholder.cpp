#include "ui/kit/widgets/placeholder.h"

#include "core/base/tr.h"
#include "ui/kit/theme/theme.h"

namespace oplens {

Placeholder::Placeholder(const Block& content)
    : m_content(content.asWidget())
    , m_message(new QWidget)
    , m_icon(makeToolButton({}, ""))
    , m_title(makeLabel({}, TextStyle::Heading))
    , m_text(makeParagraph({}, TextStyle::Muted))
    , m_actions(makeRow({}))
{
    m_icon->setIconSize({32, 32});
    m_icon->setFocusPolicy(Qt::NoFocus);
    m_icon->setAttribute(Qt::WA_TransparentForMouseEvents);
    m_title->setAlignment(Qt::AlignCenter);
    m_text->setAlignment(Qt::AlignCenter);
    m_text->setObjectName("message");
    m_message->setLayout(makeColumn(
        {{}, makeRow({{}, m_icon, {}}), m_title, makeRow({{}, {m_text, 5}, {}}), makeRow({{}, m_actions, {}}), {}}));
    const auto message = [this] {
        return ViewContent{{{.title = m_title->text(), .sentences = {m_text->statement()}, .isVerdict = m_isVerdict}}};
    };
    declare({m_content, Block::showing(m_message, message)}, 0);
    showContent();
}

void Placeholder::showContent()
{
    m_message->hide();
    m_content->show();
}

void Placeholder::showMessage(const QString& title, const QString& text, const QString& iconName, const QString& hint)
{
    m_icon->setIcon(icon(iconName));
    m_title->setText(title);
    selectable(m_text);
    m_text->setText(text, hint);
    m_isVerdict = iconName == "healthy";
    m_content->hide();
    m_message->show();
}

void Placeholder::showError(const QString& title, const Error& error)
{
    showMessage(error.code == ErrorCode::MissingData ? title : Tr::tr("Not available"), error.message);
}

void Placeholder::showNoMatch()
{
    showMessage(Tr::tr("Nothing matches"), Tr::tr("Clear the search, or widen the scope."), "search");
}

} // namespace oplens
