#include "tests/support/gestures.h"
#include "tests/support/simulatedjob.h"
#include "ui/kit/charts/chartwidget.h"

#include <QImage>
#include <QMenu>
#include <QToolButton>

namespace oplens::test {

class CompareWindowTest : public QObject {
    Q_OBJECT

    static void compareWith(Window& window, const QString& place)
    {
        window.main().workspace()->navigate({.view = "compare", .name = place});
        settle();
    }

    static QString changes(const Window& window, const QString& column)
    {
        return Window::column(window.get<TableView>("changeTable"), column);
    }

    Sandbox m_sandbox;
    QString m_base;
    QString m_changed;

private slots:
    void initTestCase()
    {
        using Calls = std::vector<TimedCall>;
        m_base = m_sandbox.write("before.json", runOfSteps(5, [](int) { return Calls{{"mm", 200}, {"add", 700}}; }));
        m_changed = m_sandbox.write("after.json", runOfSteps(5, [](int) {
                                        return Calls{{"mm", 200}, {"mm", 200}, {"mm", 200}, {"add", 500}, {"<b>x", 50}};
                                    }));
    }

    void choosesTheBaselineFromTheToolbar()
    {
        Window window(m_sandbox, m_base);
        window.main().open(m_changed);
        settle();
        window.main().workspace()->focusView("compare");
        settle();
        VERIFY_CONTAINS(window.textsIn("compare"), "No baseline");

        QMenu* menu = window.get<QToolButton>("compareWith").defaultAction()->menu();
        menu->popup({});
        QVERIFY(menu->actions().last()->text().endsWith("before.json"));
        clickInMenu(*menu, menu->actions().last());
        QCOMPARE(window.label("baseTime") + ' ' + window.label("newTime") + ' ' + window.label("timeChange"),
                 "1.00 ms 1.25 ms +250 µs");
        QCOMPARE(changes(window, "Name"), "mm | add | <b>x");
        QCOMPARE(changes(window, "Verdict"), "slower | faster | new");
        VERIFY_CONTAINS(window.label("changeSentence"), "its calls went from 1 to 3");
        QCOMPARE(window.get<ChartWidget>().data().bars[1].values, (std::vector<std::int64_t>{0, -200'000, 0}));
    }

    void groupsSearchesAndSurvivesAReload()
    {
        Window window(m_sandbox, m_changed);
        compareWith(window, m_base);
        window.click("module");
        VERIFY_CONTAINS(window.textsIn("compare"), "with_stack=True");
        window.click("phase");
        QVERIFY(changes(window, "Name").startsWith("forward"));
        Window::press(Qt::Key_F5);
        QVERIFY(changes(window, "Name").startsWith("forward"));

        window.click("name");
        window.search("add");
        QCOMPARE(changes(window, "Name"), "add");
        Window::clickCell(window.get<TableView>("changeTable"), 0, true);
        QCOMPARE(window.main().workspace()->currentType().id, "operators");
    }

    void showsDeviceTimeAndSettings()
    {
        const QString base = SimulatedJob{.lateness = [](int, int) { return 0; }}.write(m_sandbox, "even");
        QVERIFY(m_sandbox.services().config.set("batch_size", "64", base));
        Window window(m_sandbox, SimulatedJob().write(m_sandbox, "late"));
        compareWith(window, base);
        QCOMPARE(changes(window, "Verdict"), "slower | noise");
        QCOMPARE(window.textsIn("changedSettings"), "batch_size | 64 → 0");
        window.click("changes");
        QCOMPARE(changes(window, "Verdict"), "noise | noise");
    }

    void saysWhatTheCommandSays()
    {
        m_sandbox.write("stalls.json", runOfSteps(16, [](int step) {
                            return std::vector<TimedCall>{{"mm", step % 8 == 0 ? 2200 : 200}, {"add", 700}};
                        }));
        m_sandbox.write("cut.json", readFile(m_base).chopped(150));
        for (const auto& [run, tile] :
             {std::pair("stalls.json", "but other steps are slower"), std::pair("cut.json", "cannot be compared")}) {
            Window window(m_sandbox, m_sandbox.path(run));
            const QString overview = window.label("stepTime");
            compareWith(window, m_base);
            QCOMPARE(window.label("newTime"), overview);
            VERIFY_CONTAINS(window.textsIn("compare"), tile);
            const QString said = runProgram(m_sandbox, QString("diff before.json ") + run).error;
            VERIFY_CONTAINS(QString(said).replace("\noplens: ", " "), window.label("stepVerdict"));
            QVERIFY(window.label("stepVerdict").size() > 40);
        }
    }

    void saysWhyABaselineCannotBeOpened()
    {
        Window window(m_sandbox, m_base);
        compareWith(window, m_sandbox.write("notes.txt", "no profile"));
        VERIFY_CONTAINS(window.textsIn("compare"), "notes.txt");
        QVERIFY(window.visible<QToolButton>("chooseBaseline"));
        compareWith(window, m_base);
        VERIFY_CONTAINS(window.label("changeSentence"), "Nothing changed");
    }

    void exportsWithoutTheWindow()
    {
        const auto run = [this](const QString& arguments) { return runProgram(m_sandbox, arguments); };
        QCOMPARE(run("export after.json compare --base before.json -o c.png --group-by phase").status, 0);
        QCOMPARE(QImage(m_sandbox.path("c.png")).width(), 1200);
        QCOMPARE(run("export after.json compare --base before.json -o c.csv").status, 0);
        QCOMPARE(QString(readFile(m_sandbox.path("c.csv"))), run("diff before.json after.json --format csv").out);
        QCOMPARE(run("report after.json --base before.json -o c.html").status, 0);
        VERIFY_CONTAINS(readFile(m_sandbox.path("c.html")), "its calls went from 1 to 3");
        QCOMPARE(run("export after.json compare -o d.png").status, 2);
        QCOMPARE(run("export after.json steps --base before.json -o d.png").status, 2);
        QCOMPARE(run("export after.json compare --base absent.json -o d.png").status, 3);
        QCOMPARE(run("export after.json compare --base before.json -o before.json --format png").status, 4);
    }
};

static const Suite<CompareWindowTest> compareWindowSuite;

} // namespace oplens::test

#include "comparewindowtest.moc"
