#include "ui/kit/widgets/controls.h"

#include "ui/kit/widgets/layouts.h"

#include <QAction>
#include <QButtonGroup>
#include <QProgressBar>
#include <QRegularExpression>

namespace oplens {

QToolButton* makeToolButton(const QString& text, const char* role)
{
    auto* button = new QToolButton;
    button->setText(withoutMnemonics(text));
    button->setProperty("role", role);
    button->setFocusPolicy(Qt::TabFocus);
    return button;
}

QToolButton* makeToolButton(QAction* action)
{
    QToolButton* button = makeToolButton({}, "");
    button->setDefaultAction(action);
    const auto relabel = [button, action] {
        button->setText(withoutMnemonics(titleOfAction(*action)));
        button->setAccessibleName(titleOfAction(*action));
    };
    QObject::connect(action, &QAction::changed, button, relabel);
    relabel();
    return button;
}

QString titleOfAction(const QAction& action)
{
    static const QRegularExpression mnemonic(R"(\([A-Z]\))"); // Chinese puts the letter in brackets.
    return action.iconText().remove(mnemonic);
}

QString withoutMnemonics(const QString& text)
{
    return QString(text).replace('&', "&&");
}

void showProgressOf(std::optional<double> share, QProgressBar& bar)
{
    bar.setMaximum(share ? 1000 : 0);
    bar.setValue(qRound(share.value_or(0) * 1000));
}

Segments::Segments(const QList<std::pair<QString, QString>>& idsAndTitles)
    : m_buttons(new QButtonGroup(this))
{
    setLayout(makeRow({}, 2));
    for (const auto& [id, title] : idsAndTitles) {
        QToolButton* button = makeToolButton(title, "segment");
        button->setObjectName(id);
        button->setCheckable(true);
        button->setChecked(m_buttons->buttons().isEmpty());
        m_buttons->addButton(button);
        layout()->addWidget(button);
    }
    connect(m_buttons, &QButtonGroup::buttonClicked, this, &Segments::chosen);
}

QString Segments::current() const
{
    return m_buttons->checkedButton()->objectName();
}

void Segments::setCurrent(const QString& id)
{
    if (auto* button = findChild<QToolButton*>(id); button && !id.isEmpty())
        button->setChecked(true);
}

void Segments::offerOnly(const QStringList& ids)
{
    for (QAbstractButton* button : m_buttons->buttons())
        button->setVisible(ids.contains(button->objectName()));
    if (!ids.contains(current()))
        setCurrent(ids.value(0));
}

std::vector<Segments::Choice> Segments::choices() const
{
    std::vector<Choice> offered;
    for (QAbstractButton* button : m_buttons->buttons()) {
        if (!button->isHidden())
            offered.push_back({button->objectName(), button->text().replace("&&", "&"), this, button->isChecked(),
                               m_areSections, [button] { button->click(); }});
    }
    return offered;
}

} // namespace oplens
