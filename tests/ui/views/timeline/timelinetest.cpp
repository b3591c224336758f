#include "tests/support/timelinedriver.h"
#include "ui/kit/theme/theme.h"
#include "ui/views/flame/flamewidget.h"

#include <QDialog>
#include <QLineEdit>

namespace oplens::test {

class TimelineTest : public QObject, TimelineDriver {
    Q_OBJECT

    // Slices of threeSteps(), by their place in the file.
    static constexpr SliceId relu = 0;
    static constexpr SliceId secondMm = 7;
    static constexpr SliceId secondLaunch = 8;
    static constexpr SliceId secondKernel = 9;
    static constexpr SliceId secondBackward = 10;
    static constexpr SliceId thirdMm = 12;

    using TimelineDriver::at;
    QPoint at(Nanos time) const
    {
        return {qRound(canvas().frame().viewport.xOf(time)), canvas().areas().rows.bottom() - 5};
    }

    void wheel(QPoint position, QPoint pixels, QPoint angle, Qt::KeyboardModifiers modifiers) const
    {
        QWheelEvent event(position, position, pixels, angle, {}, modifiers, Qt::NoScrollPhase, false);
        QCoreApplication::sendEvent(canvas().viewport(), &event);
    }

    void typeIntoDialog(const QString& text) const
    {
        auto* field = m_window->get<QDialog>().findChild<QLineEdit*>();
        QTest::keyClicks(field, text);
        QTest::keyClick(field, Qt::Key_Return);
        m_window->main().activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(&m_window->main()));
        settle();
    }

private slots:
    void init()
    {
        m_sandbox.emplace();
        open(m_sandbox->write("trace.json", threeSteps()));
        Window::press(Qt::Key_0);
    }

    void cleanup() { m_window.reset(); }

    void zoomAboutThePointerDownToOneNanosecond()
    {
        const Interval whole = canvas().visibleTime();
        const QPoint pointer = at(2'345'678);
        const Nanos time = canvas().frame().viewport.timeAt(pointer.x());
        moveTo(pointer);
        wheel(pointer, {}, {0, 240}, Qt::ControlModifier);
        QVERIFY(canvas().visibleTime().length() < whole.length() * 2 / 3);
        for (int press = 0; press < 45; ++press)
            QTest::keyClick(&canvas(), Qt::Key_W);
        QCOMPARE(canvas().visibleTime().length(), 1);
        QVERIFY(std::abs(canvas().visibleTime().begin - time) <= 5);
        QVERIFY(!canvas().grab().isNull());
        Window::press(Qt::Key_S);
        QCOMPARE(canvas().visibleTime().length(), 2);
        Window::press(Qt::Key_0);
        QCOMPARE(canvas().visibleTime(), whole);
    }

    void panByKeysDragTouchpadAndMinimap()
    {
        const Interval whole = canvas().visibleTime();
        drag(at(2'000'000), at(2'500'000), Qt::MiddleButton);
        const Interval zoomed = canvas().visibleTime();
        QVERIFY(std::abs(zoomed.begin - 2'000'000) < 5000 && std::abs(zoomed.end - 2'500'000) < 5000);
        Window::press(Qt::Key_Backspace);
        QCOMPARE(canvas().visibleTime(), whole);

        canvas().setVisibleTime(zoomed);
        Window::press(Qt::Key_D);
        QVERIFY(canvas().visibleTime().begin > zoomed.begin);
        Window::press(Qt::Key_A);
        QCOMPARE(canvas().visibleTime(), zoomed);
        const Nanos hundredPixels = canvas().frame().viewport.lengthOf(100);
        drag(at(2'100'000), at(2'100'000) + QPoint(100, 0), Qt::LeftButton, Qt::ShiftModifier);
        QCOMPARE(canvas().visibleTime().begin, zoomed.begin - hundredPixels);
        wheel(at(2'100'000), {-100, 0}, {-120, 0}, {});
        QCOMPARE(canvas().visibleTime(), zoomed);
        clickAt({qRound(canvas().areas().overview().xOf(3'500'000)), 10});
        QVERIFY(canvas().visibleTime().contains(3'500'000) && canvas().visibleTime().length() == zoomed.length());
    }

    void selectASliceAndFollowItsFlows()
    {
        clickAt(centreOf(secondLaunch));
        QCOMPARE(m_window->label("sliceName"), "cudaLaunchKernel");
        QCOMPARE(canvas().frame().arrows.size(), 1U);
        Window::press(Qt::Key_BracketRight);
        QCOMPARE(picked(), secondKernel);
        VERIFY_CONTAINS(facts(), "step 2");
        m_window->click("arguments");
        QCOMPARE(facts(), "grid: [4, 1, 1]\ncorrelation: 2\n");
        Window::press(Qt::Key_BracketLeft);
        Window::press(Qt::Key_U);
        QCOMPARE(picked(), secondMm);
        Window::press(Qt::Key_U, Qt::ShiftModifier);
        QCOMPARE(picked(), secondLaunch);
        Window::press(Qt::Key_U);
        Window::press(Qt::Key_BracketRight);
        QCOMPARE(picked(), secondBackward);
        Window::press(Qt::Key_BracketLeft);
        Window::press(Qt::Key_Period);
        QCOMPARE(picked(), relu);
        Window::press(Qt::Key_Comma);
        Window::press(Qt::Key_N);
        QCOMPARE(picked(), thirdMm);
        Window::press(Qt::Key_F);
        QCOMPARE(canvas().visibleTime(), (Interval{3'085'000, 3'415'000}));
        Window::press(Qt::Key_Escape);
        QVERIFY(!picked());
    }

    void searchHighlightsAndStepsThroughMatches()
    {
        const auto isLit = [this](SliceId slice) {
            const QPoint corner = canvas().areas().barOf({0, slice})->topLeft().toPoint() + QPoint(2, 0);
            return canvas().viewport()->grab().toImage().pixelColor(corner) == colorOf(Hue::Input);
        };
        m_window->click("searchIsPattern");
        m_window->search("::(mm|relu)$");
        QVERIFY(isLit(relu) && !isLit(secondKernel));
        for (const auto modifiers : {Qt::NoModifier, Qt::NoModifier, Qt::NoModifier, Qt::ShiftModifier})
            Window::press(Qt::Key_Return, modifiers);
        QCOMPARE(picked(), secondMm);
        QCOMPARE(m_window->label("timelineStatus"), "Match 2 of 4");
    }

    void anAreaNarrowsEveryView()
    {
        drag(at(2'400'000), at(2'580'000), Qt::LeftButton);
        QVERIFY(std::abs(canvas().frame().area->time.length() - 180'000) < 6000);
        Window::press(Qt::Key_R);
        m_window->goTo("operators");
        QCOMPARE(Window::column(m_window->get<TableView>("operatorTable"), "Name"), "aten::relu");
    }

    void tablesAndTimelineLeadToEachOther()
    {
        clickAt(centreOf(relu));
        Window::press(Qt::Key_O);
        QCOMPARE(m_window->label("detailsName"), "aten::relu");
        Window::clickCell(m_window->get<TableView>("operatorTable"), 0);
        m_window->click("slowestCall");
        QCOMPARE(picked(), thirdMm);
        m_window->goTo("steps");
        Window::clickCell(m_window->get<TableView>("stepTable"), 1, true);
        QCOMPARE(canvas().selectedTime(), (Interval{2'000'000, 3'000'000}));
    }

    void tracksFoldPinHideAndAreFound()
    {
        QCOMPARE(
            rowTitles(),
            "Steps | GPU 0 | Queue depth | Stream 7 · compute | Process 1 | Main · Thread 1 | Backward · Thread 2");
        clickAt(centreOf(secondKernel));
        Window::press(Qt::Key_P);
        clickAt(centreOf(secondBackward));
        Window::press(Qt::Key_H);
        QCOMPARE(rowTitles(), "Steps | Stream 7 · compute · GPU 0 | GPU 0 | Queue depth | Process 1 | Main · Thread 1");
        clickAt(titleOf("Process 1"));
        QVERIFY(rowTitles().endsWith("Queue depth | Process 1"));
        Window::press(Qt::Key_P, Qt::ControlModifier);
        typeIntoDialog("thread 2");
        QVERIFY(rowTitles().endsWith("Process 1 | Main · Thread 1 | Backward · Thread 2"));
        Window::press(Qt::Key_Question);
        VERIFY_CONTAINS(m_window->textsIn("keyHelp"), "] | Follow a flow on");
    }

    void ranksShareOneAxisUnlessTheyAreIndependent()
    {
        m_sandbox->write("job/rank0.json", threeSteps());
        m_sandbox->write("job/rank1.json", threeSteps(R"("baseTimeNanoseconds": 500000)"));
        open(m_sandbox->path("job"));
        const auto lagOfRankOne = [this] {
            return canvas().scene().timeOf({1, relu}).begin - canvas().scene().timeOf({0, relu}).begin;
        };
        QCOMPARE(lagOfRankOne(), 500'000);
        QVERIFY(m_sandbox->services().config.set("parallel_strategy", "one_device", m_sandbox->path("job")));
        settle();
        QCOMPARE(lagOfRankOne(), 0);
    }

    void theViewComesBackAndTravelsToAColleague()
    {
        clickAt(centreOf(secondKernel));
        Window::press(Qt::Key_P);
        Window::press(Qt::Key_M, Qt::ShiftModifier);
        typeIntoDialog("slow <kernel>");
        m_window->session().setSteps(StepRange{2, 3});
        settle();
        canvas().setVisibleTime({2'100'001, 2'400'002});
        QVERIFY(m_window->main().workspace()->savedView().write(m_sandbox->path("mine.oplens-view")));
        m_sandbox->write("theirs/trace.json", threeSteps());
        const QString sent = m_sandbox->write("theirs/sent", readFile(m_sandbox->path("mine.oplens-view")));

        for (const QString& place : {m_sandbox->path("trace.json"), sent}) {
            open(place);
            QCOMPARE(m_window->session().profile()->run().location, QFileInfo(place).path() + "/trace.json");
            QCOMPARE(canvas().visibleTime(), (Interval{2'100'001, 2'400'002}));
            QCOMPARE(m_window->session().scope().steps, (StepRange{2, 3}));
            QCOMPARE(scene().pinnedRows().back().title, "Stream 7 · compute · GPU 0");
            QCOMPARE(canvas().scene().marks.at(0).note, "slow <kernel>");
            QCOMPARE(canvas().scene().marks.at(0).time, (Interval{2'200'000, 2'320'000}));
        }
        Window::press(Qt::Key_G);
        Window::press(Qt::Key_Delete);
        QVERIFY(canvas().scene().marks.empty());
    }

    void aViewOfVersionOneOpensWhole()
    {
        open(m_sandbox->write("old.oplens-view", readFile(fixture("formats/view-1.oplens-view"))));
        QVERIFY(m_window->main().workspace()->savedView().write(m_sandbox->path("again.oplens-view")));
        QCOMPARE(readJson(m_sandbox->path("again.oplens-view")), readJson(fixture("formats/view-1.oplens-view")));
        QCOMPARE(scene().pinnedRows().back().title, "Stream 7 · compute · GPU 0");
    }

    void aColleaguesViewKeepsMyOwnMarks()
    {
        clickAt(centreOf(relu));
        Window::press(Qt::Key_M);
        m_window->goTo("overview");
        open(m_sandbox->write("theirs.oplens-view", readFile(fixture("formats/view-1.oplens-view"))));
        QCOMPARE(canvas().scene().marks.size(), 2U);
    }

    void theFlameGraphZoomsSearchesAndTurnsOver()
    {
        m_window->goTo("flame");
        auto& graph = m_window->get<FlameWidget>();
        const QStringList path{"ProfilerStep", "aten::mm"};
        QTest::mouseClick(graph.viewport(), Qt::LeftButton, {},
                          graph.boxOf(graph.tree().nodeAt(path)).center().toPoint());
        QCOMPARE(m_window->label("flameSentence"), "600 µs (16.0 %) in aten::mm");
        QCOMPARE(qRound(graph.boxOf(graph.zoomedNode()).width()), graph.viewport()->width());
        Window::press(Qt::Key_Escape);
        m_window->search("launch");
        VERIFY_CONTAINS(m_window->label("flameSentence"), "The matches take 150 µs");
        m_window->click("bottom_up");
        QCOMPARE(graph.tree().nodes[graph.tree().nodeAt({"cudaLaunchKernel", "aten::mm", "ProfilerStep"})].depth, 3);
    }
};

static const Suite<TimelineTest> timelineSuite;

} // namespace oplens::test

#include "timelinetest.moc"
