#pragma once

#include "tests/support/testing.h"
#include "ui/kit/tables/tableview.h"
#include "ui/shell/mainwindow.h"
#include "ui/shell/workspace.h"

namespace oplens::test {

/// Lets the window work until no answer is outstanding.
void settle();

/// The main window in a Sandbox, with the gestures that tests share.
class Window {
public:
    explicit Window(Sandbox& sandbox, const QString& place = {});
    ~Window();

    MainWindow& main() const { return *m_window; }
    Session& session() { return m_window->workspace()->session(); }

    /// The visible widget of this type and name. Null if there is none.
    template <typename Widget>
    Widget* visible(const QString& name = {}) const
    {
        const auto all = m_window->findChildren<Widget*>(name);
        const auto found = std::ranges::find_if(all, &QWidget::isVisible);
        return found == all.end() ? nullptr : *found;
    }

    /// The same, but it must be there.
    template <typename Widget>
    Widget& get(const QString& name = {}) const
    {
        auto* widget = visible<Widget>(name);
        if (!widget)
            qFatal("No visible %s named \"%s\"", Widget::staticMetaObject.className(), qPrintable(name));
        return *widget;
    }

    QString label(const QString& name) const;
    /// Every visible label under the widget of this name.
    QString textsIn(const QString& name) const;
    void click(const QString& button) const;
    /// Goes to the widget that has the focus.
    static void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {});
    /// With its key if it has one.
    void goTo(const QString& view) const;
    void search(const QString& text);

    static void clickCell(TableView& table, int row, bool twice = false);
    static void clickHeader(TableView& table, const QString& title);
    /// What the column with this title shows, row by row.
    static QString column(const TableView& table, const QString& title);

private:
    std::unique_ptr<MainWindow> m_window;
};

} // namespace oplens::test
