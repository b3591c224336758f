#include "ui/shell/commandpalette.h"

#include "ui/kit/theme/theme.h"
#include "ui/kit/widgets/labels.h"
#include "ui/kit/widgets/layouts.h"

#include <QCoreApplication>
#include <QGraphicsDropShadowEffect>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLineEdit>
#include <QTreeWidget>

namespace oplens {
namespace {

/// Lower is better, and null is no match.
std::optional<int> distanceOfCommand(const Command& command, const QString& typed)
{
    const auto holdsAllWords = [words = typed.split(' ')](const QString& text) {
        return std::ranges::all_of(words,
                                   [&](const QString& word) { return text.contains(word, Qt::CaseInsensitive); });
    };
    if (command.title.compare(typed, Qt::CaseInsensitive) == 0)
        return 0;
    if (command.title.startsWith(typed, Qt::CaseInsensitive))
        return 1;
    if (holdsAllWords(command.title))
        return 2;
    return holdsAllWords(command.group + ' ' + command.title) ? std::optional(3) : std::nullopt;
}

} // namespace

CommandPalette::CommandPalette(QWidget& window)
    : QFrame(&window)
    , m_text(new QLineEdit)
    , m_list(new QTreeWidget)
    , m_nothing(makeLabel(tr("No command matches."), TextStyle::Muted))
    , m_formerFocus(window.focusWidget())
{
    setObjectName("commandPalette");
    setProperty("role", "card");
    auto* shadow = new QGraphicsDropShadowEffect(this);
    shadow->setBlurRadius(36);
    shadow->setOffset(0, 6);
    shadow->setColor({0, 0, 0, 110});
    setGraphicsEffect(shadow);
    m_text->setObjectName("command");
    m_text->setPlaceholderText(tr("Type a command or a view"));
    m_text->setAccessibleName(m_text->placeholderText());
    m_text->setContextMenuPolicy(Qt::NoContextMenu);
    m_list->setObjectName("commands");
    m_list->setAccessibleName(tr("Commands"));
    m_list->setFocusProxy(m_text);
    m_list->setColumnCount(3);
    m_list->setHeaderHidden(true);
    m_list->setRootIsDecorated(false);
    m_list->setUniformRowHeights(true);
    m_list->setTextElideMode(Qt::ElideMiddle);
    m_list->header()->setStretchLastSection(false);
    m_list->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    m_list->setColumnWidth(1, 15 * fontMetrics().height());
    m_list->setColumnWidth(2, 7 * fontMetrics().height());
    m_nothing->setAlignment(Qt::AlignCenter);
    setLayout(makeColumn({m_text, m_list, m_nothing}));
    layout()->setContentsMargins(8, 8, 8, 8);

    m_text->installEventFilter(this);
    window.installEventFilter(this);
    connect(m_text, &QLineEdit::textChanged, this, &CommandPalette::narrow);
    connect(m_text, &QLineEdit::returnPressed, this, &CommandPalette::runCurrent);
    connect(m_list, &QTreeWidget::itemClicked, this, &CommandPalette::runCurrent);
}

void CommandPalette::offer(std::vector<Command> commands)
{
    m_commands = std::move(commands);
    narrow();
    place();
    show();
    m_text->setFocus();
}

void CommandPalette::place()
{
    const int line = fontMetrics().height();
    const QSize room = parentWidget()->size();
    const QSize size = QSize(46 * line, 27 * line).boundedTo(room - QSize(2 * gutter, 5 * line));
    setGeometry({QPoint((room.width() - size.width()) / 2, 3 * line), size});
}

void CommandPalette::narrow()
{
    const QString typed = m_text->text().simplified();
    std::vector<std::pair<int, int>> matches;
    for (int index = 0; index < std::ssize(m_commands); ++index) {
        if (const auto distance = distanceOfCommand(m_commands[index], typed))
            matches.emplace_back(*distance, index);
    }
    std::ranges::sort(matches);
    QList<QTreeWidgetItem*> items;
    for (const auto& [distance, index] : matches) {
        const Command& command = m_commands[index];
        QTreeWidgetItem* item = items.emplace_back(new QTreeWidgetItem({command.title, command.group, command.keys}));
        item->setData(0, Qt::UserRole, index);
        item->setForeground(1, theme().muted);
        item->setForeground(2, theme().muted);
        item->setTextAlignment(2, Qt::AlignRight | Qt::AlignVCenter);
    }
    m_list->clear();
    m_list->addTopLevelItems(items);
    m_list->setCurrentItem(items.value(0));
    m_list->setVisible(!items.isEmpty());
    m_nothing->setVisible(items.isEmpty());
}

void CommandPalette::runCurrent()
{
    if (const QTreeWidgetItem* item = m_list->currentItem()) {
        // A copy, since a command that runs a dialog outlasts the palette.
        const auto run = m_commands[item->data(0, Qt::UserRole).toInt()].run;
        dismiss();
        run();
    }
}

void CommandPalette::dismiss()
{
    m_text->removeEventFilter(this);
    if (m_formerFocus && m_text->hasFocus())
        m_formerFocus->setFocus();
    hide();
    deleteLater();
}

bool CommandPalette::eventFilter(QObject* watched, QEvent* event)
{
    if (watched != m_text) {
        if (event->type() == QEvent::Resize)
            place();
        else if (event->type() == QEvent::MouseButtonPress && !underMouse())
            dismiss();
        return false;
    }
    if (event->type() == QEvent::FocusOut)
        dismiss();
    if (event->type() != QEvent::KeyPress)
        return false;
    const int key = static_cast<QKeyEvent*>(event)->key();
    const bool movesInList =
        key == Qt::Key_Up || key == Qt::Key_Down || key == Qt::Key_PageUp || key == Qt::Key_PageDown;
    if (key == Qt::Key_Escape)
        dismiss();
    else if (movesInList)
        QCoreApplication::sendEvent(m_list, event);
    return movesInList || key == Qt::Key_Escape;
}

} // namespace oplens
