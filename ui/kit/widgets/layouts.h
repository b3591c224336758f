#pragma once

#include <QBoxLayout>
#include <QFrame>

namespace oplens {

/// The gap between cards, and around them.
constexpr int gutter = 12;

/// Items for makeRow() and makeColumn(). A default one is a stretch.
struct LayoutItem {
    LayoutItem() = default;
    LayoutItem(QWidget* content, int share = 0)
        : widget(content)
        , stretch(share)
    {
    }
    LayoutItem(QLayout* content, int share = 0)
        : layout(content)
        , stretch(share)
    {
    }

    void addTo(QBoxLayout& box) const;

    QWidget* widget = nullptr;
    QLayout* layout = nullptr;
    int stretch = 1;
};
QBoxLayout* makeRow(std::initializer_list<LayoutItem> items, int spacing = 8);
QBoxLayout* makeColumn(std::initializer_list<LayoutItem> items, int spacing = 8);
void clearLayout(QLayout* layout);

/// A raised panel around `content`.
QFrame* makeCard(QLayout* content, int padding = gutter);

QWidget* makeSection(const QString& title, QLayout* content);
/// Scrolls `content` up and down.
QWidget* makeScrollArea(QLayout* content);

} // namespace oplens
