#include "tests/support/gestures.h"
#include "ui/shell/application.h"
#include "ui/views/timeline/timelinewidget.h"

#include <QApplication>
#include <QComboBox>
#include <QCompleter>
#include <QLineEdit>
#include <QMenu>
#include <QPlainTextEdit>
#include <QTreeWidget>

namespace oplens::test {

class QueryViewTest : public QObject {
    Q_OBJECT

    static QPlainTextEdit& editorOf(const Window& window) { return window.get<QPlainTextEdit>("sqlEditor"); }
    static QAbstractItemView& popupOf(const Window& window)
    {
        return *editorOf(window).findChild<QCompleter*>()->popup();
    }
    static QString cells(const Window& window, const QString& column)
    {
        return Window::column(window.get<TableView>("resultTable"), column);
    }

    static void type(const Window& window, const QString& text)
    {
        QTest::mouseClick(editorOf(window).viewport(), Qt::LeftButton);
        QTest::keyClick(&editorOf(window), Qt::Key_A, Qt::ControlModifier);
        QTest::keyClicks(&editorOf(window), text);
    }

    static void run(const Window& window, const QString& text)
    {
        type(window, text);
        QTest::keyClick(&editorOf(window), Qt::Key_Return, Qt::ControlModifier);
        settle();
    }

    static void choose(const Window& window, const QString& button, const QString& title)
    {
        QMenu& menu = *window.get<QToolButton>(button).menu();
        menu.popup({}); // A click on the button would wait for the menu to close.
        const QList<QAction*> actions = menu.actions();
        const auto action = std::ranges::find(actions, title, &QAction::text);
        QVERIFY2(action != actions.end(), qPrintable(title));
        clickInMenu(menu, *action);
    }

private slots:
    void opensOnAnExampleWithItsChart()
    {
        Sandbox sandbox;
        Window window(sandbox, sandbox.write("t.json", threeSteps()));
        openView(window, "query");
        QCOMPARE(cells(window, "total_ns"), "360 µs");
        choose(window, "queryExamples", "The time of each step");
        QCOMPARE(barLabels(window.get<ChartWidget>("resultChart")), "1 | 2 | 3");

        run(window, "SELECT name, count, total_ns FROM operators WHERE name LIKE 'aten%' ORDER BY name");
        auto& chart = window.get<ChartWidget>("resultChart");
        auto& table = window.get<TableView>("resultTable");
        QCOMPARE(window.label("resultSummary"), "2 rows.");
        QCOMPARE(chart.data().bars[0].total(), 600'000);
        QTest::keyClick(&window.get<QComboBox>("resultMeasure"), Qt::Key_Down);
        QCOMPARE(chart.data().bars[0].total(), 3);
        Window::clickHeader(table, "count");
        Window::clickHeader(table, "count ↓");
        QCOMPARE(barLabels(chart), "aten::relu | aten::mm");
        clickChartBar(chart, 1);
        QCOMPARE(selectedCell(table), "aten::mm");

        window.session().setSteps(StepRange{1, 1});
        settle();
        QCOMPARE(cells(window, "total_ns"), "100 µs");
    }

    void chartsAnyNumbers()
    {
        Sandbox sandbox;
        Window window(sandbox, sandbox.write("t.json", threeSteps()));
        openView(window, "query");
        for (const char* values : {"(1, 0.002), (2, 0.001)", "(1, 9000000000000000000), (2, 4500000000000000000)",
                                   "(1, -4), (2, -2)", "('a', 2e300), ('b', 1e300)"}) {
            run(window, QString("VALUES ") + values);
            auto& chart = window.get<ChartWidget>("resultChart");
            QVERIFY(!chart.grab().isNull());
            QVERIFY(chart.data().bars[1].total() != 0);
            QCOMPARE(chart.data().bars[0].total(), 2 * chart.data().bars[1].total());
        }
        run(window, "SELECT name FROM slices WHERE 0");
        QCOMPARE(window.label("resultSummary"), "0 rows.");
        QVERIFY(!window.visible<ChartWidget>("resultChart"));
    }

    void completesTablesAndTheirColumns()
    {
        Sandbox sandbox;
        Window window(sandbox, sandbox.write("t.json", threeSteps()));
        openView(window, "query");
        type(window, "SELECT step FROM step_tr");
        QVERIFY(popupOf(window).isVisible());
        QTest::keyClick(&popupOf(window), Qt::Key_Tab);
        QTest::keyClicks(&editorOf(window), " WHERE warm");
        QTest::keyClick(&popupOf(window), Qt::Key_Return);
        QCOMPARE(editorOf(window).toPlainText(), "SELECT step FROM step_trace WHERE warm_up");
        for (const char* text : {"SELECT * FROM slices", "SELECT 'na"}) {
            type(window, text);
            QVERIFY2(!popupOf(window).isVisible(), text);
        }
    }

    void theListFindsAndShowsTables()
    {
        Sandbox sandbox;
        Window window(sandbox, sandbox.write("t.json", threeSteps()));
        openView(window, "query");
        auto& tree = window.get<QTreeWidget>("schema");
        QTest::keyClicks(&window.get<QLineEdit>("schemaFilter"), "queue_depth");
        QTreeWidgetItem* table = tree.itemAt(30, 5);
        QCOMPARE(table->text(0), "kernels_launches");
        const auto activate = [&tree](const QTreeWidgetItem* item) {
            QTest::mouseClick(tree.viewport(), Qt::LeftButton, {}, tree.visualItemRect(item).center());
            QTest::keyClick(&tree, Qt::Key_Return);
            settle();
        };
        activate(table);
        QCOMPARE(cells(window, "name"), "gemm");
        type(window, "SELECT");
        activate(tree.itemBelow(table));
        QCOMPARE(editorOf(window).toPlainText(), "SELECT queue_depth");
    }

    void aRowLeadsToTheTimeline()
    {
        Sandbox sandbox;
        Window window(sandbox, sandbox.write("t.json", threeSteps()));
        for (const char* place : {"slice", "start_ns, duration_ns"}) {
            openView(window, "query");
            run(window, QString("SELECT step, %1 FROM slices WHERE name = 'gemm'").arg(place));
            Window::clickCell(window.get<TableView>("resultTable"), 2, true);
            QCOMPARE(currentView(window), "timeline");
            const Interval shown = window.get<TimelineWidget>().visibleTime();
            QVERIFY(shown.contains(3'200'000) && shown.contains(3'379'000) && !shown.contains(1'200'000));
        }
        openView(window, "query");
        run(window, "SELECT 1");
        Window::clickCell(window.get<TableView>("resultTable"), 0, true);
        QVERIFY(!window.get<QPushButton>("showOnTimeline").isEnabled());
    }

    void readsAllRanksAndJumpsToOne()
    {
        Sandbox sandbox;
        Window window(sandbox, demoPlace);
        openView(window, "query");
        run(window, "SELECT rank, max(duration_ns), slice FROM slices GROUP BY rank");
        VERIFY_CONTAINS(window.label("resultSummary"), "holds only rank 0");
        QTest::keyClick(&window.get<QAbstractButton>("allRanks"), Qt::Key_Space);
        settle();
        QCOMPARE(cells(window, "rank"), "0 | 1 | 2 | 3");
        Window::clickCell(window.get<TableView>("resultTable"), 2);
        window.click("showOnTimeline");
        settle();
        QCOMPARE(window.session().rank(), 2);
        QCOMPARE(currentView(window), "timeline");
    }

    void aRunawayQueryStopsAndIsNotKept()
    {
        Sandbox sandbox;
        const QString path = sandbox.write("t.json", threeSteps());
        {
            Window window(sandbox, path);
            openView(window, "query");
            run(window, "SELECT 1 AS one");
            run(window, "SELECT 2 AS two");
            run(window, "SELECT nme FROM slices");
            VERIFY_CONTAINS(window.label("message"), "Did you mean: name");
            type(window, "WITH RECURSIVE n(x) AS (SELECT 1 UNION ALL SELECT x + 1 FROM n) SELECT count(*) FROM n");
            for (const bool byKey : {true, false}) {
                QTest::mouseClick(&window.get<QPushButton>("runQuery"), Qt::LeftButton);
                QTest::qWait(100);
                QVERIFY(!Job::allDone());
                if (byKey)
                    QTest::keyClick(&editorOf(window), Qt::Key_Escape);
                else
                    QTest::mouseClick(&window.get<QPushButton>("stopQuery"), Qt::LeftButton);
                QTRY_VERIFY(Job::allDone());
                VERIFY_CONTAINS(window.textsIn("query"), "Stopped");
            }
        }
        sandbox.restart();
        Window window(sandbox, path);
        QCOMPARE(cells(window, "two"), "2");
        QTest::keyClick(&editorOf(window), Qt::Key_Up, Qt::ControlModifier);
        QCOMPARE(editorOf(window).toPlainText(), "SELECT 1 AS one");
        QTest::keyClick(&editorOf(window), Qt::Key_Down, Qt::ControlModifier);
        QCOMPARE(editorOf(window).toPlainText(), "SELECT 2 AS two");
        choose(window, "queryHistory", "SELECT 1 AS one");
        QCOMPARE(cells(window, "one"), "1");
    }
};

static const Suite<QueryViewTest> queryViewSuite;

} // namespace oplens::test

#include "queryviewtest.moc"
