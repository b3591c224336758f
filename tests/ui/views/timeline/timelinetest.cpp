#include "tests/support/window.h"
#include "ui/kit/theme/theme.h"
#include "ui/views/flame/flamewidget.h"
#include "ui/views/timeline/timelinewidget.h"

#include <QDialog>
#include <QLineEdit>

namespace oplens::test {

class TimelineTest : public QObject {
    Q_OBJECT

    // Slices of threeSteps(), by their place in the file.
    static constexpr SliceId relu = 0;
    static constexpr SliceId secondMm = 7;
    static constexpr SliceId secondLaunch = 8;
    static constexpr SliceId secondKernel = 9;
    static constexpr SliceId secondBackward = 10;
    static constexpr SliceId thirdMm = 12;

    TimelineWidget& canvas() const { return m_window->get<TimelineWidget>(); }
    std::optional<SliceId> picked() const
    {
        return canvas().frame().pick ? std::optional(canvas().frame().pick->item) : std::nullopt;
    }
    QPoint centreOf(SliceId slice) const { return canvas().areas().barOf({0, slice})->center().toPoint(); }
    QPoint at(Nanos time) const
    {
        return {qRound(canvas().frame().viewport.xOf(time)), canvas().areas().rows.bottom() - 5};
    }

    void clickAt(QPoint position) const
    {
        QTest::mouseClick(canvas().viewport(), Qt::LeftButton, {}, position);
        settle();
    }

    void moveTo(QPoint position, Qt::MouseButtons held = {}) const
    {
        QMouseEvent move(QEvent::MouseMove, position, position, Qt::NoButton, held, {});
        QCoreApplication::sendEvent(canvas().viewport(), &move);
    }

    void drag(QPoint from, QPoint to, Qt::MouseButton button, Qt::KeyboardModifiers modifiers = {}) const
    {
        QTest::mousePress(canvas().viewport(), button, modifiers, from);
        moveTo(to, button);
        QTest::mouseRelease(canvas().viewport(), button, modifiers, to);
        settle();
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

    QString rowTitles() const
    {
        QStringList titles;
        for (const auto* rows : {&canvas().scene().pinnedRows(), &canvas().scene().rows()}) {
            for (const Row& row : *rows)
                titles << row.title;
        }
        return titles.join(" | ");
    }

    void open(const QString& place)
    {
        m_window.reset();
        m_window.emplace(*m_sandbox, place);
        m_window->goTo("timeline");
    }

    std::optional<Sandbox> m_sandbox;
    std::optional<Window> m_window;

private slots:
    void init()
    {
        m_sandbox.emplace();
        open(m_sandbox->write("trace.json", threeSteps()));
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
        QCOMPARE(m_window->textsIn("arguments"), "Arguments | grid | [4, 1, 1] | correlation | 2");
        VERIFY_CONTAINS(m_window->textsIn("timeline"), "Step | 2");
        Window::press(Qt::Key_BracketLeft);
        Window::press(Qt::Key_U);
        QCOMPARE(picked(), secondMm);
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

    void aMeasuredRangeNarrowsEveryView()
    {
        drag(at(2'400'000), at(2'580'000), Qt::LeftButton);
        QVERIFY(std::abs(canvas().frame().measured->length() - 180'000) < 6000);
        m_window->click("useAsScope");
        m_window->goTo("operators");
        QCOMPARE(Window::column(m_window->get<TableView>("operatorTable"), "Name"), "aten::relu");
    }

    void tablesAndTimelineLeadToEachOther()
    {
        clickAt(centreOf(relu));
        m_window->click("showInTable");
        QCOMPARE(m_window->label("detailsName"), "aten::relu");
        Window::clickCell(m_window->get<TableView>("operatorTable"), 0);
        m_window->click("slowestCall");
        QCOMPARE(picked(), thirdMm);
        m_window->goTo("steps");
        Window::clickCell(m_window->get<TableView>("stepTable"), 1, true);
        QCOMPARE(canvas().visibleTime(), (Interval{1'950'000, 3'050'000}));
    }

    void tracksFoldPinHideAndAreFound()
    {
        QCOMPARE(rowTitles(), "Steps | Process 1 | Thread 1 | Thread 2 | Process 0 | Thread 7");
        clickAt(centreOf(secondKernel));
        Window::press(Qt::Key_P);
        clickAt(centreOf(secondBackward));
        Window::press(Qt::Key_H);
        QCOMPARE(rowTitles(), "Thread 7 · Process 0 | Steps | Process 1 | Thread 1");
        clickAt(canvas().areas().rectOf(canvas().scene().rows()[1]).center());
        QCOMPARE(rowTitles(), "Thread 7 · Process 0 | Steps | Process 1");
        Window::press(Qt::Key_P, Qt::ControlModifier);
        typeIntoDialog("thread 2");
        QCOMPARE(rowTitles(), "Thread 7 · Process 0 | Steps | Process 1 | Thread 1 | Thread 2");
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
            QCOMPARE(canvas().scene().pinnedRows().size(), 1U);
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
        QCOMPARE(canvas().scene().pinnedRows().size(), 1U);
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
