#include "core/analysis/tables/steps.h"
#include "tests/support/simulatedjob.h"
#include "tests/support/window.h"
#include "ui/kit/charts/chartwidget.h"
#include "ui/kit/charts/heatmap.h"
#include "ui/views/timeline/timelinewidget.h"

#include <QListWidget>
#include <QPushButton>

namespace oplens::test {

class StragglerWindowTest : public QObject {
    Q_OBJECT

    static void showCluster(Window& window, const QString& page)
    {
        window.main().workspace()->focusView("cluster");
        settle();
        window.click(page);
    }

    /// Whether the timeline is zoomed to this stretch of microseconds.
    static bool showsMoment(Window& window, Nanos begin, Nanos end)
    {
        const Interval shown = window.get<TimelineWidget>().visibleTime();
        return shown.begin <= begin * 1000 && shown.end >= end * 1000 && shown.length() < (end - begin) * 2000;
    }

    /// Rank r is late by r ms in step r.
    QString jobOfTurns(const QString& name)
    {
        return SimulatedJob{.lateness = [](int rank, int step) { return rank == step ? 1000 * step : 0; }}.write(
            m_sandbox, name);
    }

    Sandbox m_sandbox;

private slots:
    void namesTheStragglerAndWhatItDid()
    {
        Window window(m_sandbox, SimulatedJob().write(m_sandbox, "late"));
        showCluster(window, "stragglers");
        const QString sentence = window.label("stragglerSentence");
        VERIFY_CONTAINS(sentence, "Rank 2 caused 100");
        VERIFY_CONTAINS(sentence, "joins collectives 3.00 ms late");
        VERIFY_CONTAINS(sentence, "9.00 ms more than its peers in save_checkpoint");
        auto& ranks = window.get<TableView>("stragglerTable");
        QCOMPARE(Window::column(ranks, "Rank"), "2 | 0 | 1 | 3");
        QCOMPARE(window.get<ChartWidget>().data().bars[2].values, (std::vector<std::int64_t>{1'500'000, 0, 9'000'000}));

        Window::clickCell(ranks, 1);
        VERIFY_CONTAINS(window.textsIn("cluster"), "This rank kept no other waiting");
        Window::press(Qt::Key_Up);
        auto& meanwhile = window.get<TableView>("meanwhileTable");
        QVERIFY(Window::column(meanwhile, "Name").startsWith("save_checkpoint"));
        Window::clickCell(meanwhile, 0, true);
        QCOMPARE(window.session().rank(), 2);
        QVERIFY(showsMoment(window, 121'100, 124'080));
    }

    void theFindingLeadsToTheStraggler()
    {
        Window window(m_sandbox, SimulatedJob{.steps = 6}.write(m_sandbox, "found"));
        showCluster(window, "collectives");
        window.main().workspace()->focusView("findings");
        settle();
        const auto links = window.main().workspace()->currentView().findChildren<QPushButton*>();
        const auto link = std::ranges::find_if(
            links, [](const QPushButton* one) { return one->accessibleName().contains("straggler"); });
        QVERIFY(link != links.end());
        window.click((*link)->objectName());
        VERIFY_CONTAINS(window.label("stragglerSentence"), "Rank 2 caused 100");
    }

    void aDigestCountsNoEvents()
    {
        Window window(m_sandbox, fixture("formats/digest-1.oplens-digest"));
        QVERIFY(window.session().offers(tables::stepTrace));
        QCOMPARE(window.session().facts().slices, 0);
    }

    void opensACellAtItsMoment()
    {
        Window window(m_sandbox, jobOfTurns("turns"));
        showCluster(window, "steps");
        auto& map = window.get<HeatMap>();
        QCOMPARE(map.data().rows.join(' ') + ", " + map.data().columns.join(' '), "0 1 2 3, 1 2 3");
        QCOMPARE(map.data().at({2, 1}), 6e6);
        QCOMPARE(map.data().at({2, 2}), 0);
        VERIFY_CONTAINS(window.label("stepMapSentence"), "9.00 ms, for rank 3 in step 3");
        window.click("wait_ns");
        QCOMPARE(map.data().at({2, 2}), 3e6);

        QTest::mouseClick(&map, Qt::LeftButton, {}, map.boxOf({2, 1}).center().toPoint());
        settle();
        QCOMPARE(window.session().rank(), 2);
        QVERIFY(showsMoment(window, 141'100, 143'100));

        showCluster(window, "steps");
        map.setFocus();
        Window::press(Qt::Key_Down);
        Window::press(Qt::Key_Right);
        Window::press(Qt::Key_Return);
        QCOMPARE(window.session().rank(), 3);
        QVERIFY(showsMoment(window, 161'100, 164'100));
        const auto& timeline = window.get<TimelineWidget>();
        const Row* heading = timeline.scene().rowOf(Row::Group, 3);
        QVERIFY(timeline.areas().rectOf(*heading).intersects(timeline.areas().rows));
    }

    void keepsTheSavedStateOfAPageUntilItIsShown()
    {
        Window window(m_sandbox, jobOfTurns("saved"));
        showCluster(window, "stragglers");
        View& cluster = window.main().workspace()->currentView();
        const QJsonObject saved{{"page", "stragglers"}, {"steps", QJsonObject{{"measure", "wait_ns"}}}};
        cluster.restore(saved);
        settle();
        QCOMPARE(cluster.state(), saved);
        window.click("steps");
        QCOMPARE(window.get<HeatMap>().data().valueTitle, "Waited");
    }

    void listsCollectivesWithSizeAndBandwidth()
    {
        Window window(m_sandbox, jobOfTurns("sizes"));
        showCluster(window, "collectives");
        auto& sizes = window.get<TableView>("collectiveSizes");
        QCOMPARE(Window::column(sizes, "Size"), "3.8 MiB");
        QCOMPARE(Window::column(sizes, "Bus"), "12.0 GB/s");
        auto& calls = window.get<TableView>("collectiveCalls");
        QCOMPARE(Window::column(calls, "Last rank"), "3 | 2 | 1");
        window.session().setSteps(StepRange{1, 2});
        settle();
        QCOMPARE(Window::column(calls, "Last rank"), "2 | 1");
        Window::clickCell(calls, 1, true);
        QCOMPARE(window.session().rank(), 1);
        QVERIFY(showsMoment(window, 121'100, 122'600));
    }

    void showsStepTimesOfRanksWithoutCollectives()
    {
        for (const int rank : {0, 1})
            m_sandbox.write(QString("silent/rank%1.json").arg(rank),
                            threeSteps("\"distributedInfo\": {\"rank\": " + QByteArray::number(rank) + '}'));
        Window window(m_sandbox, m_sandbox.path("silent"));
        window.main().workspace()->focusView("cluster");
        settle();
        QCOMPARE(window.get<HeatMap>().data().valueTitle, "Pace");
    }

    void opensDigestsWithTheViewsThatTheySupport()
    {
        jobOfTurns("whole");
        QCOMPARE(runProgram(m_sandbox, "digest whole -o digests").status, 0);
        Window window(m_sandbox, m_sandbox.path("digests"));
        QStringList views;
        for (const QString& id : QStringList(window.main().workspace()->listed())) {
            window.goTo(id);
            views << window.main().workspace()->currentType().id;
        }
        for (const char* id : {"overview", "operators", "steps", "cluster", "compare"})
            QVERIFY2(views.contains(id), id);
        QVERIFY(!views.contains("flame"));

        showCluster(window, "steps");
        auto& map = window.get<HeatMap>();
        QTest::mouseClick(&map, Qt::LeftButton, {}, map.boxOf({3, 2}).center().toPoint());
        settle();
        QCOMPARE(window.main().workspace()->currentType().id, "steps");
        QVERIFY(window.session().scope() == (Scope{{3}, StepRange{3, 3}, {}, {}}));
    }
};

static const Suite<StragglerWindowTest> stragglerWindowSuite;

} // namespace oplens::test

#include "stragglerwindowtest.moc"
