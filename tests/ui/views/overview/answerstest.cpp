#include "tests/support/gestures.h"
#include "ui/shell/application.h"

#include <QApplication>
#include <QClipboard>
#include <QJsonArray>
#include <QLineEdit>

namespace oplens::test {

/// The demo's two faults are planted by scripts/make_demo.py.
class AnswersTest : public QObject {
    Q_OBJECT

    Sandbox m_sandbox;

private slots:
    void theOverviewLeadsWithTheFindingsOfAllRanks()
    {
        Window window(m_sandbox, demoPlace);
        VERIFY_CONTAINS(window.label("verdict"), "A step takes 47.7 ms, and the device waits for communication");
        QCOMPARE(window.get<QPushButton>("topFinding1").text(), "Rank 2 is a straggler");
        QCOMPARE(window.get<QPushButton>("topFinding2").text(), "Attention is not fused");
        QVERIFY(!window.visible<QPushButton>("topFinding3"));
    }

    void theFixedDemoIsHealthy()
    {
        const Window window(m_sandbox, fixedDemoPlace);
        VERIFY_CONTAINS(window.textsIn("topFindings"), "No rule found a problem. The device's kernels limit the step");
    }

    void aJumpSaysWhatToLookAtAndCanBeUndone()
    {
        Sandbox sandbox;
        Window window(sandbox, demoPlace);
        window.click("topFinding1");
        QVERIFY(window.visible<View>("cluster"));
        VERIFY_CONTAINS(window.label("evidenceHint"), "Rank 2");
        Window::press(Qt::Key_Left, Qt::AltModifier);
        QVERIFY(window.visible<View>("overview"));
        QVERIFY(!window.visible<QLabel>("evidenceHint"));
        QCOMPARE(window.session().rank(), 0);
        Window::press(Qt::Key_Right, Qt::AltModifier);
        QVERIFY(window.visible<View>("cluster"));
    }

    void theSummaryIsAFewLines()
    {
        const Window window(m_sandbox, demoPlace);
        Window::press(Qt::Key_S, Qt::ControlModifier | Qt::ShiftModifier);
        const QStringList lines = QApplication::clipboard()->text().split('\n');
        QCOMPARE(lines.size(), 4);
        VERIFY_CONTAINS(lines[0], "Simulated GPU job: A step takes 47.7 ms");
        VERIFY_CONTAINS(lines[2], "1. Rank 2 is a straggler: Saves 10.7 ms a step");
    }

    void theSummaryHasMarksInTheRulersTimeAndTheComparison()
    {
        Sandbox sandbox;
        const QString path = sandbox.write("t.json", threeSteps(R"("baseTimeNanoseconds": 1700000000000000000)"));
        Window window(sandbox, path);
        const Nanos begin = window.session().facts().origin + 1'500'000;
        const QJsonObject mark{{"time", toJson(Interval{begin, begin + 200'000})}, {"note", "slow here"}};
        window.main().workspace()->restore(
            {path, "timeline", window.session().scope(), {{"timeline", QJsonObject{{"marks", QJsonArray{mark}}}}}});
        window.session().jump({.view = "compare", .name = sandbox.write("base.json", threeSteps())});
        settle();
        Window::press(Qt::Key_S, Qt::ControlModifier | Qt::ShiftModifier);
        VERIFY_CONTAINS(QApplication::clipboard()->text(), QRegularExpression("At 1\\.50* ms, for 200 µs: slow here"));
        VERIFY_CONTAINS(QApplication::clipboard()->text(), "Compared with base.");
    }

    void numbersFollowTheSideList()
    {
        Sandbox sandbox;
        const Window window(sandbox, demoPlace);
        for (int key = Qt::Key_1; const char* view : {"overview", "findings", "what_if", "timeline", "steps"}) {
            Window::press(static_cast<Qt::Key>(key++), Qt::ControlModifier);
            QVERIFY2(window.visible<View>(view), view);
        }
    }

    void settingsAreSearched()
    {
        const Window window(m_sandbox, demoPlace);
        Window::press(Qt::Key_Comma, Qt::ControlModifier);
        auto& search = window.get<QLineEdit>("searchSettings");
        QTest::keyClicks(&search, "BATCH size");
        QVERIFY(window.visible<QWidget>("batch_size"));
        QVERIFY(!window.visible<QWidget>("theme"));
        QTest::keyClicks(&search, " zebra");
        QVERIFY(window.visible<QLabel>("noSetting"));
    }
};

static const Suite<AnswersTest> answersSuite;

} // namespace oplens::test

#include "answerstest.moc"
