#include "ui/shell/viewlist.h"

#include "ui/kit/theme/theme.h"

namespace oplens {

ViewList::ViewList()
{
    setObjectName("views");
    setAccessibleName(tr("Views"));
    setIconSize({18, 18});
    setSpacing(1);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    connect(this, &QListWidget::currentItemChanged, this, [this](const QListWidgetItem* item) {
        if (item)
            emit chosen(item->data(Qt::UserRole).toString());
    });
}

QKeySequence ViewList::keyOf(const ViewRegistry& registry, const QString& id)
{
    const auto digit = Qt::Key_1 + (std::ranges::find(registry.types(), id, &ViewType::id) - registry.types().begin());
    return digit <= Qt::Key_9 ? Qt::CTRL | static_cast<Qt::Key>(digit) : QKeySequence();
}

void ViewList::setViews(const ViewRegistry& registry, const QStringList& ids)
{
    const QSignalBlocker blocker(this);
    clear();
    int widest = fontMetrics().horizontalAdvance(tr("Flame graph"));
    for (const ViewType& type : registry.types()) {
        if (!ids.contains(type.id))
            continue;
        auto* item = new QListWidgetItem(icon(type.id), type.title, this);
        item->setData(Qt::UserRole, type.id);
        item->setToolTip(keyOf(registry, type.id).toString(QKeySequence::NativeText));
        widest = std::max(widest, fontMetrics().horizontalAdvance(type.title));
    }
    setFixedWidth(widest + 58);
    fitRows();
}

void ViewList::setCurrentView(const QString& id)
{
    for (int row = 0; row < count(); ++row) {
        if (item(row)->data(Qt::UserRole) == id)
            setCurrentRow(row);
    }
}

void ViewList::resizeEvent(QResizeEvent* event)
{
    fitRows();
    QListWidget::resizeEvent(event);
}

void ViewList::fitRows()
{
    const int line = fontMetrics().height();
    const int room = (contentsRect().height() - spacing()) / std::max(count(), 1) - 2 * spacing();
    for (int row = 0; row < count(); ++row)
        item(row)->setSizeHint({0, std::clamp(room, line + 8, line + 18)});
}

} // namespace oplens
