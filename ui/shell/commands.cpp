#include "ui/shell/commands.h"

#include "ui/kit/tables/tableview.h"

#include <QComboBox>
#include <QMenu>
#include <QMenuBar>
#include <QPointer>
#include <QToolButton>

namespace oplens {
namespace {

QString commandTitle(QString text)
{
    static const QRegularExpression mnemonic(R"(\(&\w\)|&(.))"); // Chinese puts the letter in brackets.
    return text.replace(mnemonic, "\\1").remove(" ▾").trimmed();
}

QString subgroupOf(const QString& group, const QString& title)
{
    return group.isEmpty() ? title : group + " › " + title;
}

void addActionCommands(const QList<QAction*>& actions, const QString& group, std::vector<Command>& commands)
{
    for (QAction* action : actions) {
        const QString title = commandTitle(action->text());
        if (!action->isEnabled() || !action->isVisible() || title.isEmpty())
            continue;
        if (QMenu* menu = QMenu::menuInAction(action)) {
            emit menu->aboutToShow(); // Some menus are filled only then.
            addActionCommands(menu->actions(), subgroupOf(group, title), commands);
            emit menu->aboutToHide();
            continue;
        }
        commands.push_back(
            {group, title, action->shortcut().toString(QKeySequence::NativeText), [alive = QPointer(action)] {
                 if (alive)
                     alive->trigger();
             }});
    }
}

void addButtonCommand(QAbstractButton& button, const QString& group, std::vector<Command>& commands)
{
    const auto* tool = qobject_cast<QToolButton*>(&button);
    const bool isDecoration = button.focusPolicy() == Qt::NoFocus && !button.group();
    if (isDecoration || (tool && (tool->menu() || tool->defaultAction())))
        return; // Its actions are listed instead.
    commands.push_back({group,
                        button.accessibleName().isEmpty() ? commandTitle(button.text()) : button.accessibleName(),
                        {},
                        [alive = QPointer(&button)] {
                            if (alive)
                                alive->click();
                        }});
}

void addChoiceCommands(QComboBox& box, const QString& group, std::vector<Command>& commands)
{
    for (int index = 0; index < box.count(); ++index) {
        commands.push_back(
            {subgroupOf(group, box.accessibleName()), box.itemText(index), {}, [alive = QPointer(&box), index] {
                 if (!alive || index >= alive->count())
                     return;
                 alive->setCurrentIndex(index);
                 emit alive->activated(index);
             }});
    }
}

} // namespace

std::vector<Command> commandsOf(const QMenuBar& menus)
{
    std::vector<Command> commands;
    addActionCommands(menus.actions(), {}, commands);
    return commands;
}

std::vector<Command> commandsIn(const QWidget& page, const QString& group, QWidget& owner, const QWidget* except)
{
    std::vector<Command> commands;
    QList<QAction*> actions;
    for (QWidget* widget : page.findChildren<QWidget*>()) {
        if (!widget->isVisible() || !widget->isEnabled() || widget->window() != page.window()
            || (except && except->isAncestorOf(widget)))
            continue;
        if (auto* button = qobject_cast<QAbstractButton*>(widget)) {
            addButtonCommand(*button, group, commands);
        } else if (auto* box = qobject_cast<QComboBox*>(widget)) {
            addChoiceCommands(*box, group, commands);
        } else if (auto* table = qobject_cast<TableView*>(widget)) {
            auto* menu = new QMenu(&owner);
            table->fillMenu(*menu);
            addActionCommands(menu->actions(), Tr::tr("Table: %1").arg(table->accessibleName()), commands);
        }
        for (QAction* action : widget->actions()) {
            if (!actions.contains(action))
                actions << action;
        }
    }
    addActionCommands(actions, group, commands);
    return commands;
}

} // namespace oplens
