#include "tests/support/gestures.h"
#include "tests/support/simulatedgpu.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QMenu>
#include <QSlider>

namespace oplens::test {

class WhatIfViewTest : public QObject {
    Q_OBJECT

    /// Each step waits 3 ms for input, and then 4 ms for a kernel.
    QString job()
    {
        return m_sandbox.write(QString("job%1.json").arg(++m_files), SimulatedGpu(4, [](SimulatedGpu& gpu, int) {
                                                                         gpu.load(3000);
                                                                         gpu.kernels(1, 4000, "sgemm_nn");
                                                                         gpu.item();
                                                                     }).trace());
    }

    static void tick(const Window& window, const QString& preset)
    {
        QTest::mouseClick(&window.get<QCheckBox>("preset " + preset), Qt::LeftButton, {}, {8, 8});
        settle();
    }

    Sandbox m_sandbox;
    int m_files = 0;

private slots:
    void aSearchDoesNotReplayAgain()
    {
        Window window(m_sandbox, job());
        openView(window, "what_if");
        window.get<QLabel>("prediction").setText("as it was");
        window.session().setSearch({"gemm"});
        settle();
        QCOMPARE(window.label("prediction"), "as it was");
        Scope scope = window.session().scope();
        scope.search = {};
        scope.steps = StepRange{2, 3};
        window.session().setScope(scope);
        settle();
        QCOMPARE(window.label("prediction"), "A step takes 7.02 ms.");
    }

    void aPresetTellsItsGainAndWhatLimitsThen()
    {
        Window window(m_sandbox, job());
        openView(window, "what_if");
        QCOMPARE(window.label("prediction"), "A step takes 7.02 ms.");
        QCOMPARE(window.label("gain cause:input=0"), "gains 3.00 ms");
        QCOMPARE(window.label("gain overlap"), "no gain");
        QVERIFY(!window.get<QCheckBox>("preset roof").isEnabled());

        tick(window, "cause:input=0");
        VERIFY_CONTAINS(window.label("prediction"), "A step would take 4.02 ms instead of 7.02 ms, or 42.7");
        VERIFY_CONTAINS(window.label("limit"), QRegularExpression("142.* to 24[89].* 99.*then be kernels.*sgemm_nn"));
        QCOMPARE(barLabels(window.get<ChartWidget>("pathChart")), "Recorded | Predicted");
        window.click("resetChanges");
        QVERIFY(!window.get<QCheckBox>("preset cause:input=0").isChecked());
        QCOMPARE(window.label("prediction"), "A step takes 7.02 ms.");
    }

    void aSliderFollowsTheKeys()
    {
        Window window(m_sandbox, job());
        openView(window, "what_if");
        auto& path = window.get<TableView>("pathTable");
        VERIFY_CONTAINS(Window::column(path, "On the path"), QRegularExpression("^4.00 ms \\| 3.00 ms"));
        Window::clickCell(path, 0, true);
        VERIFY_CONTAINS(window.label("prediction"), "would take 5.02 ms");
        QVERIFY(window.get<QSlider>().hasFocus());
        Window::press(Qt::Key_PageDown);
        VERIFY_CONTAINS(window.label("prediction"), "would take 4.02 ms");
        VERIFY_CONTAINS(window.label("limit"), QRegularExpression(" 74.*then be waiting for input"));
        Window::press(Qt::Key_End);
        VERIFY_CONTAINS(window.label("prediction"), QRegularExpression("11.0 ms.*more"));
        window.click("removeChange");
        QVERIFY(!window.visible<QSlider>());
    }

    void anyKindCanBeChosenAndIsRemembered()
    {
        const QString path = job();
        {
            Window window(m_sandbox, path);
            openView(window, "what_if");
            for (const char* box : {"targetKind", "targetName"}) { // From kernels to classes, and then the first.
                window.get<QComboBox>(box).setFocus();
                Window::press(Qt::Key_Down);
            }
            QVERIFY(window.visible<QSlider>("class:gemm"));
        }
        Window again(m_sandbox, path);
        VERIFY_CONTAINS(again.label("prediction"), "would take 5.02 ms");
    }

    void aRowOfAnotherViewLeadsHereAndBack()
    {
        Window window(m_sandbox, job());
        openView(window, "kernels");
        auto& kernels = window.get<TableView>();
        Window::clickCell(kernels, 0);
        QMenu menu;
        kernels.fillMenu(menu);
        menu.findChild<QAction*>("whatIf")->trigger();
        settle();
        VERIFY_CONTAINS(window.label("prediction"), "would take 5.02 ms");
        Window::press(Qt::Key_Left, Qt::AltModifier);
        QCOMPARE(currentView(window), "kernels");
        QCOMPARE(selectedCell(kernels), "sgemm_nn");
        Window::press(Qt::Key_Right, Qt::AltModifier);
        QCOMPARE(currentView(window), "what_if");
    }

    void aChangeOfNothingCanBeTakenBack()
    {
        Window window(m_sandbox, job());
        window.session().jump({.view = "what_if", .name = "kernel:<b>absent=0.5"});
        settle();
        VERIFY_CONTAINS(window.label("limit"), "Nothing in this profile matches kernel:<b>absent.");
        window.click("removeChange");
        QCOMPARE(window.label("prediction"), "A step takes 7.02 ms.");
    }
};

static const Suite<WhatIfViewTest> whatIfViewSuite;

} // namespace oplens::test

#include "whatifviewtest.moc"
