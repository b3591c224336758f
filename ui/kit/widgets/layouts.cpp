#include "ui/kit/widgets/layouts.h"

#include "core/base/tr.h"
#include "ui/kit/widgets/labels.h"

#include <QScrollArea>
#include <QSplitter>

namespace oplens {
namespace {

QBoxLayout* filled(QBoxLayout* box, std::initializer_list<LayoutItem> items, int spacing)
{
    box->setContentsMargins({});
    box->setSpacing(spacing);
    for (const LayoutItem& item : items) {
        if (item.widget)
            box->addWidget(item.widget, item.stretch);
        else if (item.layout)
            box->addLayout(item.layout, item.stretch);
        else
            box->addStretch(item.stretch);
    }
    return box;
}

} // namespace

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

QWidget* makeSplitter(Qt::Orientation orientation, std::initializer_list<LayoutItem> items)
{
    auto* splitter = new QSplitter(orientation);
    splitter->setHandleWidth(gutter);
    splitter->setChildrenCollapsible(false);
    QList<int> sizes;
    for (const LayoutItem& item : items) {
        splitter->addWidget(item.widget);
        sizes << item.stretch * 1000; // Only their ratio counts.
    }
    splitter->setSizes(sizes);
    return splitter;
}

} // namespace oplens
