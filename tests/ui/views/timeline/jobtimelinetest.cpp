#include "tests/support/simulatedjob.h"
#include "tests/support/timelinedriver.h"
#include "ui/views/timeline/rowpainter.h"

#include <QMenu>

namespace oplens::test {

/// In a SimulatedJob, step 2 begins at 140 ms. Its all-reduce starts 1.1 ms later, and on rank 2 another 3 ms later.
class JobTimelineTest : public QObject, TimelineDriver {
    Q_OBJECT

    void openJob(const SimulatedJob& job)
    {
        open(job.write(*m_sandbox, "job"));
        canvas().setVisibleTime({140'000'000, 146'000'000});
    }

    static SimulatedJob withClocksApart()
    {
        return {.clock = [](int rank) { return rank * 7000; }};
    }

private slots:
    void init() { m_sandbox.emplace(); }
    void cleanup() { m_window.reset(); }

    void allRanksFitOnOneScreen()
    {
        openJob({.ranks = 32, .groupSize = 32});
        QVERIFY(canvas().areas().rows.contains(canvas().areas().rectOf(row("Rank 31"))));
        QVERIFY(scene().isLoaded(31) && !rowTitles().contains("Rank 31 · GPU 0"));
        clickAt(titleOf("Rank 31"));
        QVERIFY(canvas().areas().rows.contains(canvas().areas().rectOf(row("Rank 31 · GPU 0"))));
    }

    void aCollectiveLightsUpOnEveryRankAndNamesTheLast()
    {
        openJob(withClocksApart());
        QCOMPARE(colorAt(at("Rank 3", 142'000'000, 1)), colorOfWaiting());
        QCOMPARE(colorAt(at("Rank 3", 144'300'000, 1)), colorOf(Hue::Communication).rgb());
        const auto edgeOn = [this](const QString& rank) { return colorAt(at(rank, 144'600'000, 1)); };
        const QRgb plain = edgeOn("Rank 3");
        clickAt(at("Rank 1", 142'000'000, 1));
        QVERIFY(edgeOn("Rank 3") != plain && edgeOn("Rank 3") == edgeOn("Rank 0"));
        VERIFY_CONTAINS(facts(), "Came last: Rank 2\nTransfer: 500 µs\nRank 1: waited 3.00 ms");
        m_window->click("Came last");
        QCOMPARE(canvas().frame().pick->rank, 2);
        QCOMPARE(canvas().selectedTime(), (Interval{144'100'000, 144'600'000}));
    }

    void anAreaOverRanksTotalsEach()
    {
        openJob(withClocksApart());
        drag(at("Rank 1", 140'050'000), at("Rank 2", 145'000'000));
        VERIFY_CONTAINS(facts(), "Rank 1: busy 4.50 ms");
        VERIFY_CONTAINS(facts(), "Rank 2: busy 1.50 ms");
        QCOMPARE(Window::column(m_window->get<TableView>("areaTable"), "Rank or run"),
                 "Rank 1 | Rank 1 | Rank 2 | Rank 2");
    }

    void theCriticalPathLiesOverTheTracks()
    {
        // Rank 2 joins so late that the all-reduce ends after the step's mark, at 140.3 ms.
        SimulatedJob job = withClocksApart();
        job.steps = 1;
        job.lateness = [](int rank, int) { return rank == 2 ? 18'700 : 0; };
        open(job.write(*m_sandbox, "job"));
        m_window->session().setRank(1);
        settle();
        canvas().setVisibleTime({138'000'000, 140'400'000});
        const auto underline = [this] {
            return colorAt(at("Stream 20 · collectives", 140'200'000) + QPoint(0, scene().laneHeight / 2));
        };
        QVERIFY(underline() != theme().text.rgb());
        Window::press(Qt::Key_C);
        QCOMPARE(underline(), theme().text.rgb());
        VERIFY_CONTAINS(toolTipAt(at("Critical path", 139'000'000)), "Rank 2");
        clickAt(at("Critical path", 140'200'000));
        VERIFY_CONTAINS(m_window->label("sliceName"), "AllReduce");
        Window::press(Qt::Key_Comma);
        QVERIFY(canvas().selectedTime()->begin < 139'800'000 && canvas().currentRow()->kind == Row::Path);
        Window::press(Qt::Key_C);
        QVERIFY(!rowTitles().contains("Critical path"));
    }

    void aBaselineLiesUnderTheRunAlignedAtAStep()
    {
        const QString before = m_sandbox->write("before.json", runOfSteps(3, [](int) {
                                                    return std::vector<TimedCall>{{"aten::mm", 1900}};
                                                }));
        open(before);
        open(m_sandbox->write("after.json", runOfSteps(3, [](int) {
                                  return std::vector<TimedCall>{{"aten::mm", 900}};
                              })));
        QMenu* menu = m_window->get<QToolButton>("timelineBaseline").menu();
        emit menu->aboutToShow();
        for (QAction* action : menu->actions()) {
            if (action->text().endsWith("before.json"))
                action->trigger();
        }
        settle();
        const auto beginOfBaselineStep = [this](std::size_t place) {
            return scene().onAxis(Scene::baseline, scene().contentOf(Scene::baseline).timeOfStep(place)).begin;
        };
        QCOMPARE(beginOfBaselineStep(1), 2'000'000);
        Window::press(Qt::Key_Right, Qt::ShiftModifier);
        Window::press(Qt::Key_B);
        QCOMPARE(beginOfBaselineStep(2), 3'000'000);
        VERIFY_CONTAINS(m_window->label("timelineStatus"), "Step 3 of the baseline before.json lies under step 3.");

        open(m_sandbox->path("after.json"));
        QCOMPARE(beginOfBaselineStep(2), 3'000'000);
        VERIFY_CONTAINS(toolTipAt(at("Baseline · Steps", 3'500'000)), "Step 3 · 2.00 ms");
        Window::press(Qt::Key_B, Qt::ShiftModifier);
        QVERIFY(!rowTitles().contains("Baseline"));
    }
};

static const Suite<JobTimelineTest> jobTimelineSuite;

} // namespace oplens::test

#include "jobtimelinetest.moc"
