#include "ui/kit/widgets/layouts.h"

#include "core/base/tr.h"
#include "ui/kit/widgets/labels.h"

#include <QScrollArea>

namespace oplens {
namespace {

QBoxLayout* filled(QBoxLayout* box, std::initializer_list<LayoutItem> items, int spacing)
{
    box->setContentsMargins({});
    box->setSpacing(spacing);
    for (const LayoutItem& item : items)
        item.addTo(*box);
    return box;
}

} // namespace

void LayoutItem::addTo(QBoxLayout& box) const
{
    if (widget)
        box.addWidget(widget, stretch);
    else if (layout)
        box.addLayout(layout, stretch);
    else
        box.addStretch(stretch);
}

QBoxLayout* makeRow(std::initializer_list<LayoutItem> items, int spacing)
{
    return filled(new QHBoxLayout, items, spacing);
}

QBoxLayout* makeColumn(std::initializer_list<LayoutItem> items, int spacing)
{
    return filled(new QVBoxLayout, items, spacing);
}

void clearLayout(QLayout* layout)
{
    while (const std::unique_ptr<QLayoutItem> item{layout->takeAt(0)}) {
        if (QWidget* widget = item->widget()) { // Later, since its own click may have led here.
            widget->hide();
            widget->deleteLater();
        } else if (item->layout()) {
            clearLayout(item->layout());
        }
    }
}

QFrame* makeCard(QLayout* content, int padding)
{
    auto* card = new QFrame;
    card->setProperty("role", "card");
    card->setLayout(content);
    content->setContentsMargins(padding, padding, padding, padding);
    return card;
}

QWidget* makeSection(const QString& title, QLayout* content)
{
    auto* section = new QWidget;
    section->setLayout(makeColumn({makeLabel(title, TextStyle::Heading), content}, 6));
    return section;
}

QWidget* makeScrollArea(QLayout* content)
{
    auto* page = new QWidget;
    page->setLayout(content);
    auto* area = new QScrollArea;
    area->setAccessibleName(Tr::tr("Details"));
    area->setWidget(page);
    area->setWidgetResizable(true);
    area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    page->setAutoFillBackground(false);
    return area;
}

} // namespace oplens
