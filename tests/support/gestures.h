#pragma once

#include "tests/support/window.h"
#include "ui/kit/charts/chartwidget.h"

#include <QListWidget>
#include <QMenu>

namespace oplens::test {

inline QStringList listedViews(const Window& window)
{
    const auto& list = window.get<QListWidget>("views");
    QStringList ids;
    for (int row = 0; row < list.count(); ++row)
        ids << list.item(row)->data(Qt::UserRole).toString();
    ids.removeAll(QString()); // The headings.
    return ids;
}

/// Clicks it in the sidebar.
inline void openView(const Window& window, const QString& id)
{
    auto& list = window.get<QListWidget>("views");
    const QListWidgetItem* item =
        list.item(list.model()->match(list.model()->index(0, 0), Qt::UserRole, id, 1, Qt::MatchExactly).value(0).row());
    if (!item)
        qFatal("The view \"%s\" is not listed", qPrintable(id));
    QTest::mouseClick(list.viewport(), Qt::LeftButton, {}, list.visualItemRect(item).center());
    settle();
}

/// Qt 6.8 closes a menu on a click that no movement came before.
inline void clickInMenu(QMenu& menu, QAction* action)
{
    const QPoint place = menu.actionGeometry(action).center();
    for (int distance = 8; distance >= 0; --distance)
        QTest::mouseMove(menu.windowHandle(), place + QPoint(distance, 0));
    QTest::mouseClick(&menu, Qt::LeftButton, {}, place);
    settle();
}

inline QString currentView(const Window& window)
{
    return window.main().workspace()->currentType().id;
}

inline void clickChartBar(ChartWidget& chart, int bar, bool twice = false)
{
    const QPoint place = chart.bandOf(bar).center().toPoint();
    QTest::mouseClick(chart.viewport(), Qt::LeftButton, {}, place);
    if (twice)
        QTest::mouseDClick(chart.viewport(), Qt::LeftButton, {}, place);
    settle();
}

/// "a | b", as Window::column() joins cells.
inline QString barLabels(const ChartWidget& chart)
{
    QStringList labels;
    for (const ChartData::Bar& bar : chart.data().bars)
        labels << bar.label;
    return labels.join(" | ");
}

/// The first cell of the selected row.
inline QString selectedCell(const TableView& table)
{
    return table.selectionModel()->selectedRows().value(0).data().toString();
}

} // namespace oplens::test
