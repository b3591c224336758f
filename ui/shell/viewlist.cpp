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

QKeySequence ViewList::keyAt(qsizetype place)
{
    return place >= 0 && place < 9 ? Qt::CTRL | static_cast<Qt::Key>(Qt::Key_1 + place) : QKeySequence();
}

void ViewList::setViews(const ViewRegistry& registry, const QStringList& ids)
{
    const QSignalBlocker blocker(this);
    clear();
    int widest = fontMetrics().horizontalAdvance(tr("Flame graph"));
    QString group;
    for (const ViewType& type : registry.types()) {
        if (!ids.contains(type.id))
            continue;
        if (std::exchange(group, type.group) != type.group) {
            auto* heading = new QListWidgetItem(group.toUpper(), this);
            heading->setFlags(Qt::NoItemFlags);
            QFont small = font();
            small.setPointSizeF(0.8 * small.pointSizeF());
            small.setWeight(QFont::DemiBold);
            heading->setFont(small);
            heading->setTextAlignment(Qt::AlignLeft | Qt::AlignBottom);
        }
        auto* item = new QListWidgetItem(icon(type.id), type.title, this);
        item->setData(Qt::UserRole, type.id);
        item->setToolTip(keyAt(ids.indexOf(type.id)).toString(QKeySequence::NativeText));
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
        item(row)->setSizeHint({0, std::clamp(room, line + 5, line + 14)});
}

} // namespace oplens
