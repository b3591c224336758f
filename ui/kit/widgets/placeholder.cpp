#include "ui/kit/widgets/placeholder.h"

#include "core/base/tr.h"
#include "ui/kit/theme/theme.h"
#include "ui/kit/widgets/controls.h"
#include "ui/kit/widgets/labels.h"
#include "ui/kit/widgets/layouts.h"

namespace oplens {

Placeholder::Placeholder(QWidget* content)
    : m_content(content)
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
    setLayout(makeColumn({m_content, m_message}, 0));
    showContent();
}

void Placeholder::showContent()
{
    m_message->hide();
    m_content->show();
}

void Placeholder::showMessage(const QString& title, const QString& text, const QString& iconName)
{
    m_icon->setIcon(icon(iconName));
    m_title->setText(title);
    selectable(m_text)->setText(text);
    for (QLabel* label : {m_title, m_text})
        label->setProperty("isVerdict", iconName == "healthy");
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
