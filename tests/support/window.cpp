#include "tests/support/window.h"

#include <QAbstractButton>
#include <QApplication>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>

namespace oplens::test {
namespace {

int columnTitled(const TableView& table, const QString& title)
{
    for (int column = 0; column < table.model()->columnCount(); ++column) {
        if (table.model()->headerData(column, Qt::Horizontal).toString().startsWith(title))
            return column;
    }
    return -1;
}

} // namespace

void settle()
{
    // An answer may start further work, so it takes a few quiet turns in a row.
    for (int quietTurns = 0; quietTurns < 3; quietTurns = Job::allDone() ? quietTurns + 1 : 0)
        QTest::qWait(1);
}

Window::Window(Sandbox& sandbox, const QString& place)
    : m_window(std::make_unique<MainWindow>(sandbox.services()))
{
    m_window->open(place);
    m_window->show();
    if (!QTest::qWaitForWindowActive(m_window.get()))
        qFatal("The window does not become active");
    settle();
}

Window::~Window()
{
    m_window->close();
    m_window.reset();
    settle();
}

QString Window::label(const QString& name) const
{
    return get<QLabel>(name).text();
}

QString Window::textsIn(const QString& name) const
{
    QStringList texts;
    for (const QLabel* child : get<QWidget>(name).findChildren<QLabel*>()) {
        if (child->isVisible())
            texts << child->text();
    }
    return texts.join(" | ");
}

void Window::click(const QString& button) const
{
    QTest::mouseClick(&get<QAbstractButton>(button), Qt::LeftButton);
    settle();
}

void Window::press(Qt::Key key, Qt::KeyboardModifiers modifiers)
{
    QTest::keyClick(QApplication::focusWidget() ? QApplication::focusWidget() : QApplication::activeWindow(), key,
                    modifiers);
    settle();
}

void Window::goTo(const QString& view) const
{
    if (const qsizetype place = m_window->workspace()->listed().indexOf(view); place >= 0 && place < 9)
        return press(static_cast<Qt::Key>(Qt::Key_1 + place), Qt::ControlModifier);
    m_window->workspace()->focusView(view);
    settle();
}

void Window::search(const QString& text)
{
    press(Qt::Key_F, Qt::ControlModifier);
    QTest::keyClicks(&get<QLineEdit>("search"), text);
    QTRY_COMPARE(session().scope().search.text, text);
    settle();
}

void Window::clickCell(TableView& table, int row, bool twice)
{
    const QPoint cell = table.visualRect(table.model()->index(row, 0)).center();
    QTest::mouseClick(table.viewport(), Qt::LeftButton, {}, cell);
    if (twice)
        QTest::mouseDClick(table.viewport(), Qt::LeftButton, {}, cell);
    settle();
}

void Window::clickHeader(TableView& table, const QString& title)
{
    QHeaderView* header = table.horizontalHeader();
    const int section = columnTitled(table, title);
    QTest::mouseClick(header->viewport(), Qt::LeftButton, {},
                      {header->sectionViewportPosition(section) + header->sectionSize(section) / 2, 8});
    settle();
}

QString Window::column(const TableView& table, const QString& title)
{
    QStringList cells;
    for (int row = 0, column = columnTitled(table, title); column >= 0 && row < table.model()->rowCount(); ++row)
        cells << table.model()->index(row, column).data().toString();
    return cells.join(" | ");
}

} // namespace oplens::test
