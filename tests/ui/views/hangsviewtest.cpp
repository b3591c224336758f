#include "tests/support/flightdumps.h"
#include "tests/support/gestures.h"
#include "tests/support/processes.h"
#include "tests/support/samples.h"
#include "ui/views/hangs/callgrid.h"
#include "ui/views/hangs/waitchain.h"

#include <QComboBox>

namespace oplens::test {

class HangsViewTest : public QObject {
    Q_OBJECT

    static void clickBox(StandingCanvas& canvas, std::size_t box)
    {
        QTest::mouseClick(&canvas, Qt::LeftButton, {}, canvas.boxes(canvas.size()).at(box).rect.center().toPoint());
    }

    static QString siteIn(const Window& window, const QString& stack)
    {
        return selectedCell(window.get<TableView>(stack));
    }

    Sandbox m_sandbox;

private slots:
    void aFolderOfDumpsOpensOnItsVerdict()
    {
        const Window window(m_sandbox, sample("flight-recorder/gloo_stalled"));
        QCOMPARE(currentView(window), "hangs");
        VERIFY_CONTAINS(window.label("hangVerdict"), "Rank 2 never joined all_reduce #13");
        auto& standings = window.get<TableView>("standings");
        QCOMPARE(Window::column(standings, "State"), "In no call | Waiting for rank 2");
        QCOMPARE(siteIn(window, "ownStack") + ' ' + siteIn(window, "otherStack"), "gather_metrics log_loss");

        clickBox(window.get<WaitChain>(), 1);
        QCOMPARE(selectedCell(standings), "0-1, 3");
        QCOMPARE(siteIn(window, "ownStack"), "log_loss");
        standings.setFocus();
        Window::press(Qt::Key_Up);
        QCOMPARE(siteIn(window, "ownStack"), "gather_metrics");
        clickBox(window.get<CallGrid>(), 0);
        QCOMPARE(selectedCell(standings), "0-1, 3");
    }

    void theGridFollowsTheChosenGroup()
    {
        const Window window(m_sandbox, sample("flight-recorder/gloo_deadlock"));
        auto& grid = window.get<CallGrid>();
        QCOMPARE(grid.boxes(grid.size()).size(), 4U * 11);
        for (int presses = 0; presses < 3; ++presses)
            QTest::keyClick(&window.get<QComboBox>("hangGroup"), Qt::Key_Down);
        settle();
        VERIFY_CONTAINS(window.label("gridSentence"), "dp (group 3)");
        QCOMPARE(grid.boxes(grid.size()).size(), 2U * 5);
    }

    void aHealthyJobSaysSoAndHasNoChain()
    {
        const Window window(m_sandbox, sample("flight-recorder/gloo_healthy"));
        VERIFY_CONTAINS(window.label("hangVerdict"), "healthy");
        QVERIFY(!window.visible<WaitChain>());
    }

    void aLongChainFitsItsPicture()
    {
        FlightDumps dumps(30);
        for (int rank = 1; rank < 30; ++rank)
            dumps.call(rank, "0", 1, QString("recv %1<-%2").arg(rank).arg(rank - 1), true);
        const Window window(m_sandbox, dumps.write(m_sandbox));
        VERIFY_CONTAINS(window.label("hangVerdict"), "Rank 0 never");
        VERIFY_CONTAINS(window.label("hangLacking"), "TORCH_INCLUDE_STACK_TRACE");
        const auto& chain = window.get<WaitChain>();
        const auto boxes = chain.boxes(chain.size());
        QVERIFY(boxes.size() > 2 && boxes.size() < 30);
        QVERIFY(
            std::ranges::all_of(boxes, [&chain](const auto& box) { return QRectF(chain.rect()).contains(box.rect); }));
    }

    void exportsAndReportsHoldTheAnswer()
    {
        const QString dumps = sample("flight-recorder/gloo_order");
        m_sandbox.write("empty", "");
        for (const QString name : {"hangs.csv", "hangs.svg"})
            QCOMPARE(Process(OPLENS_PROGRAM, {"export", dumps, "hangs", "-o", m_sandbox.path(name)}).status(), 0);
        QCOMPARE(Process(OPLENS_PROGRAM, {"report", dumps, "-o", m_sandbox.path("report.html")}).status(), 0);
        VERIFY_CONTAINS(readFile(m_sandbox.path("hangs.csv")), "\n1,operation_mismatch,");
        VERIFY_CONTAINS(readFile(m_sandbox.path("hangs.svg")), "gather_metrics");
        VERIFY_CONTAINS(readFile(m_sandbox.path("report.html")), "Rank 1 called all_gather at train.py:16");
    }
};

static const Suite<HangsViewTest> hangsViewSuite;

} // namespace oplens::test

#include "hangsviewtest.moc"
