#include "core/base/sentences.h"
#include "tests/support/gestures.h"
#include "tests/support/mindsporejobs.h"
#include "ui/kit/widgets/controls.h"
#include "ui/kit/widgets/labels.h"
#include "ui/shell/application.h"
#include "ui/shell/commandpalette.h"
#include "ui/shell/viewlist.h"
#include "ui/views/timeline/timelinewidget.h"

#include <QAccessible>
#include <QApplication>
#include <QButtonGroup>
#include <QComboBox>
#include <QDialog>
#include <QLabel>
#include <QLineEdit>
#include <QMenuBar>
#include <QScrollBar>
#include <QTabWidget>
#include <QTreeWidget>

namespace oplens::test {

class KeyboardTest : public QObject {
    Q_OBJECT

    static QStringList typeCommand(const Window& window, const QString& text)
    {
        Window::press(Qt::Key_P, Qt::ControlModifier | Qt::ShiftModifier);
        QTest::keyClicks(QApplication::focusWidget(), text);
        QStringList titles;
        const auto* list = window.visible<QTreeWidget>("commands");
        for (int row = 0; list && row < list->topLevelItemCount(); ++row)
            titles << list->topLevelItem(row)->text(0);
        return titles;
    }

    static void runCommand(const Window& window, const QString& text)
    {
        QVERIFY2(!typeCommand(window, text).isEmpty(), qPrintable(text));
        Window::press(Qt::Key_Return);
    }

    static QString spokenName(QWidget& widget)
    {
        // On Linux, Qt gives a combo box's value as its name, and leaves the rest to its label.
        for (const QLabel* label : widget.window()->findChildren<QLabel*>()) {
            if (label->buddy() == &widget)
                return label->text();
        }
        if (qobject_cast<QComboBox*>(&widget))
            return widget.accessibleName();
        return QAccessible::queryAccessibleInterface(&widget)->text(QAccessible::Name);
    }

    static QSet<const QWidget*> reachedWithTab(QWidget& window)
    {
        QSet<const QWidget*> reached;
        do {
            reached << window.focusWidget();
            QTest::keyClick(window.focusWidget() ? window.focusWidget() : &window, Qt::Key_Tab);
        } while (!reached.contains(window.focusWidget()));
        return reached;
    }

    /// What is wrong with the controls that are on screen.
    static QStringList faultsIn(QWidget& window)
    {
        const QSet<const QWidget*> reached = reachedWithTab(window);
        QStringList faults;
        for (QWidget* widget : window.findChildren<QWidget*>()) {
            const bool isPart = widget->focusProxy() || qobject_cast<QLineEdit*>(widget->parent())
                             || widget->testAttribute(Qt::WA_TransparentForMouseEvents);
            if (!widget->isVisible() || isPart || widget->window() != &window)
                continue;
            const bool takesTab = widget->focusPolicy() & Qt::TabFocus;
            const auto* button = qobject_cast<QAbstractButton*>(widget);
            const QString which = QString("%1 \"%2\"").arg(widget->metaObject()->className(), widget->objectName());
            if ((takesTab || button || dynamic_cast<Picture*>(widget))
                && std::ranges::none_of(spokenName(*widget), [](QChar letter) { return letter.isLetter(); }))
                faults << which + " has no name";
            // Within a group, the arrow keys move.
            const QWidget* stop = button && button->group() ? button->group()->checkedButton() : widget;
            if ((takesTab || button) && widget->isEnabled() && !reached.contains(stop))
                faults << which + " cannot be reached with Tab";
        }
        const QSize needed = window.minimumSizeHint();
        if (needed.width() > 1280 || needed.height() > 690) // The rest is for a title bar.
            faults << QString("it needs %1 by %2").arg(needed.width()).arg(needed.height());
        return faults;
    }

private slots:
    void thePaletteOpensViewsAndRunsActions()
    {
        Sandbox sandbox;
        Window window(sandbox, sandbox.write("t.json", threeSteps()));
        runCommand(window, "oper");
        QCOMPARE(currentView(window), "operators");
        QVERIFY(!window.visible<CommandPalette>());

        auto& table = window.get<TableView>("operatorTable");
        runCommand(window, "sort calls");
        QCOMPARE(Window::column(table, "Calls"), "3 | 3 | 1");
        Window::press(Qt::Key_End);
        QCOMPARE(selectedCell(table), "aten::relu");
        runCommand(window, "columns median");
        QVERIFY(!Window::column(table, "Median").isEmpty());
        reachedWithTab(window.main()); // That changes the focus policies in a group of buttons.
        table.setFocus();
        runCommand(window, "all slices");
        VERIFY_CONTAINS(Window::column(table, "Name"), "cudaLaunchKernel");
        QVERIFY(table.hasFocus());

        runCommand(window, "timeline");
        const auto& timeline = window.get<TimelineWidget>();
        const Nanos before = timeline.visibleTime().length();
        runCommand(window, "zoom in");
        QVERIFY(timeline.visibleTime().length() < before);
    }

    void thePaletteOffersOnlyWhatCanBeDone()
    {
        Sandbox sandbox;
        Window window(sandbox);
        QVERIFY(!typeCommand(window, "").contains("Close Tab"));
        QTest::keyClicks(QApplication::focusWidget(), "no such thing");
        Window::press(Qt::Key_Return);
        QVERIFY(window.visible<CommandPalette>());
        Window::press(Qt::Key_Escape);
        QVERIFY(!window.visible<CommandPalette>());

        runCommand(window, "open the demo");
        const QStringList all = typeCommand(window, "");
        QCOMPARE(all.value(0), "Overview");
        QVERIFY(all.contains("Close Tab") && all.contains("Dark") && all.contains("Report…"));
        QVERIFY(!all.contains("Parallel strategy"));
        Window::press(Qt::Key_Down);
        Window::press(Qt::Key_Return);
        QCOMPARE(currentView(window), listedViews(window).value(1));

        window.main().open(writeAscendJob(sandbox));
        settle();
        runCommand(window, "rank 1");
        QCOMPARE(window.session().rank(), 1);
        Window::press(Qt::Key_PageDown, Qt::ControlModifier);
        QCOMPARE(window.get<QTabWidget>("tabs").currentIndex(), 0);
    }

    void everyControlIsNamedAndReachable_data()
    {
        QTest::addColumn<QString>("profile");
        for (const char* profile : {"demo", "device", "ascend", "pipeline"})
            QTest::addRow("%s", profile) << profile;
    }

    void everyControlIsNamedAndReachable()
    {
        QFETCH(QString, profile);
        Sandbox sandbox;
        Window window(sandbox, profile == "demo"     ? demoPlace
                               : profile == "device" ? sandbox.write("t.json", threeSteps())
                               : profile == "ascend" ? writeAscendJob(sandbox)
                                                     : writePipelineJob(sandbox));
        QStringList faults;
        for (const QString& id : listedViews(window)) {
            openView(window, id);
            for (QSet<QString> seen;;) {
                const ViewContent content = window.main().workspace()->currentView().content();
                const auto& choices = content.choices;
                for (const QString& fault : faultsIn(window.main()))
                    faults << id + ": " + fault;
                for (const QString& current : content.currentIds())
                    seen << current;
                const auto next = std::ranges::find_if(choices.rbegin(), choices.rend(), [&](const auto& choice) {
                    return choice.isSection && !seen.contains(choice.id);
                });
                if (next == choices.rend())
                    break;
                seen << next->id;
                next->choose();
                settle();
            }
        }
        faults.removeDuplicates();
        QVERIFY2(faults.isEmpty(), qUtf8Printable(faults.join("; ")));
    }

    void theStartPageAndDialogsAreNamedAndReachable_data()
    {
        QTest::addColumn<QString>("command");
        for (const char* command : {"Settings…", "Attach…", "View as Picture…", "Choose steps"})
            QTest::addRow("%s", command) << command;
    }

    void theStartPageAndDialogsAreNamedAndReachable()
    {
        QFETCH(QString, command);
        Sandbox sandbox;
        Window window(sandbox);
        QStringList faults = faultsIn(window.main());
        window.main().open(sandbox.write("t.json", threeSteps()));
        settle();
        runCommand(window, command.remove("…"));
        auto& dialog = window.get<QDialog>();
        faults += faultsIn(dialog);
        for (QTabWidget* tabs : dialog.findChildren<QTabWidget*>()) {
            for (int page = 0; page < tabs->count(); ++page) {
                tabs->setCurrentIndex(page);
                faults += faultsIn(dialog);
            }
        }
        faults.removeDuplicates();
        QVERIFY2(faults.isEmpty(), qUtf8Printable(faults.join("; ")));
    }

    void chineseTextHasNoStrayMarksOrSpaces()
    {
        QAction action("导出(&E)");
        const std::unique_ptr<QToolButton> button(makeToolButton(&action));
        QCOMPARE(button->text(), "导出");
        action.setText("暂停(&P)");
        QCOMPARE(button->text(), "暂停");
        QCOMPARE(sentencesOf({"一。", {}, "Two.", "三。"}), "一。Two. 三。");
        QCOMPARE(inSentence("GPU 时间") + inSentence("Self time"), "GPU 时间self time");
    }

    void sixteenViewsFitALowWindow()
    {
        Sandbox sandbox;
        const Window styled(sandbox);
        ViewRegistry views;
        QStringList ids;
        for (int number = 0; number < 16; ++number)
            views.add<IdleView>(ids.emplace_back(QString::number(number)), "Parallel strategy", {});
        ViewList list;
        list.setViews(views, ids);
        list.resize(list.width(), 560);
        list.show();
        settle();
        QCOMPARE(list.verticalScrollBar()->maximum(), 0);
        QVERIFY(list.visualItemRect(list.item(15)).bottom() < 560);
    }

private:
    struct IdleView final : View {
        using View::View;
        void refresh() override { }
    };
};

static const Suite<KeyboardTest> keyboardSuite;

} // namespace oplens::test

#include "keyboardtest.moc"
