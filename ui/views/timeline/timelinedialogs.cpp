#include "ui/views/timeline/timelinedialogs.h"

#include "ui/kit/widgets/controls.h"
#include "ui/kit/widgets/factlist.h"
#include "ui/kit/widgets/layouts.h"

#include <QDialogButtonBox>
#include <QInputDialog>
#include <QLineEdit>
#include <QListWidget>
#include <QShortcut>

namespace oplens {
namespace {

QDialog* makeDialog(QWidget* parent, const QString& objectName, const QString& title, QLayout* content)
{
    auto* dialog = new QDialog(parent);
    dialog->setObjectName(objectName);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(title);
    dialog->setLayout(content);
    content->setContentsMargins(16, 16, 16, 16);
    return dialog;
}

} // namespace

void showTrackFinder(QWidget* parent, const Scene& scene, const std::function<void(const QString& key)>& choose)
{
    auto* text = new QLineEdit;
    text->setPlaceholderText(Tr::tr("Part of a track's name"));
    text->setAccessibleName(text->placeholderText());
    auto* list = new QListWidget;
    list->setAccessibleName(Tr::tr("Tracks"));
    list->setUniformItemSizes(true);
    list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    QDialog* dialog = makeDialog(parent, "trackFinder", Tr::tr("Find a track"), makeColumn({text, list}));

    const auto narrow = [list, tracks = scene.allTracks()](const QString& typed) {
        list->clear();
        for (const Row& row : tracks) {
            if (std::ranges::all_of(typed.split(' '),
                                    [&](const QString& word) { return row.title.contains(word, Qt::CaseInsensitive); }))
                (new QListWidgetItem(row.isHidden ? Tr::tr("%1 (hidden)").arg(row.title) : row.title, list))
                    ->setData(Qt::UserRole, row.key);
        }
        list->setCurrentRow(0);
    };
    const auto finish = [dialog, list, choose] {
        if (const QListWidgetItem* item = list->currentItem()) {
            dialog->accept();
            choose(item->data(Qt::UserRole).toString());
        }
    };
    QObject::connect(text, &QLineEdit::textChanged, dialog, narrow);
    QObject::connect(text, &QLineEdit::returnPressed, dialog, finish);
    QObject::connect(list, &QListWidget::itemActivated, dialog, finish);
    for (const auto& [key, move] : {std::pair(Qt::Key_Down, 1), std::pair(Qt::Key_Up, -1)})
        new QShortcut(key, text, list, [list, by = move] {
            list->setCurrentRow(std::max(0, std::min(list->currentRow() + by, list->count() - 1)));
        });
    dialog->ensurePolished();
    narrow({});
    dialog->resize(560, 400);
    dialog->open();
}

void showKeyHelp(QWidget* parent, const QList<QAction*>& actions)
{
    FactList::Facts keys;
    for (const QAction* action : actions) {
        QStringList names;
        for (const QKeySequence& key : action->shortcuts())
            names << key.toString(QKeySequence::NativeText);
        names.removeIf([](const QString& name) { return name.endsWith("Enter"); }); // The keypad's twin of Return.
        if (!names.isEmpty())
            keys.emplace_back(names.mid(0, 2).join("  "), titleOfAction(*action));
    }
    keys.emplace_back("/", Tr::tr("Search"));
    auto* keyList = new FactList(3);
    keyList->setFacts(keys);
    auto* mouseList = new FactList(2);
    mouseList->setFacts({{Tr::tr("Click"), Tr::tr("Select, or fold a track")},
                         {Tr::tr("Double-click"), Tr::tr("Zoom to a slice")},
                         {Tr::tr("Drag"), Tr::tr("Select an area and total it")},
                         {Tr::tr("Shift or right drag"), Tr::tr("Pan")},
                         {Tr::tr("Middle drag"), Tr::tr("Zoom to a range")},
                         {Tr::tr("Ctrl+wheel, pinch"), Tr::tr("Zoom about the pointer")},
                         {Tr::tr("Shift+wheel, swipe"), Tr::tr("Pan")},
                         {Tr::tr("Right-click"), Tr::tr("Pin or hide a track")}});
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    QDialog* dialog =
        makeDialog(parent, "keyHelp", Tr::tr("Timeline keys"),
                   makeColumn({makeSection(Tr::tr("Keys"), makeColumn({keyList})),
                               makeSection(Tr::tr("Mouse and touchpad"), makeColumn({mouseList})), buttons},
                              16));
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    dialog->resize(1040, 0);
    dialog->open();
}

void askForNote(QWidget* parent, const QString& note, const std::function<void(const QString&)>& accept)
{
    auto* dialog = new QInputDialog(parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(Tr::tr("Mark"));
    dialog->setLabelText(Tr::tr("Note"));
    dialog->setTextValue(note);
    QObject::connect(dialog, &QInputDialog::textValueSelected, parent, accept);
    dialog->resize(440, 0);
    dialog->open();
}

} // namespace oplens
