#include "tests/support/gestures.h"
#include "tests/support/samples.h"
#include "tests/support/simulatedjob.h"
#include "tests/support/snapshotscript.h"
#include "ui/views/memory/historychart.h"
#include "ui/views/memory/memoryflame.h"
#include "ui/views/memory/segmentmap.h"

namespace oplens::test {

class SnapshotViewTest : public QObject {
    Q_OBJECT

    static QString columnOf(const Window& window, const QString& table, const QString& title)
    {
        return Window::column(window.get<TableView>(table), title);
    }

    Sandbox m_sandbox;

private slots:
    void aFailureLeadsFromTheOverviewToItsGaps()
    {
        const Window window(m_sandbox, sample("memory-snapshot/constructed_oom.pickle"));
        VERIFY_CONTAINS(window.label("overviewMemoryAnswer"), "2.0 GiB on GPU 0 failed, because memory was exhausted");
        window.click("openMemory");
        QCOMPARE(currentView(window), "memory");
        VERIFY_CONTAINS(window.label("momentTitle"), "When the request failed: 396.0 MiB in 17 allocation");
        QCOMPARE(window.label("stackTitle"), "The failed request for 2.0 GiB");

        window.click("out_of_memory");
        QCOMPARE(columnOf(window, "momentTable", "Verdict"), "fragmentation | exhausted");
        Window::clickCell(window.get<TableView>("momentTable"), 0);
        QCOMPARE(window.label("stackTitle"), "The failed request for 400.0 MiB");
        window.click("segments");
        VERIFY_CONTAINS(window.label("momentSentence"), "648.0 MiB is unused, and the largest gap is 104.0 MiB");
        window.get<SegmentMap>().setFocus();
        Window::press(Qt::Key_Right);
        VERIFY_CONTAINS(window.label("stackTitle"), "An allocation of");

        window.click("toSnapshotPeak");
        VERIFY_CONTAINS(window.label("momentTitle"), "At the peak");
        window.click("flame");
        QCOMPARE(window.get<MemoryFlame>().tree().nodes[0].total, 1'069'547'520);
    }

    void aClickFindsOneAllocationAndItsStack()
    {
        const Window window(m_sandbox, m_sandbox.write("steps.pickle", leakingSteps(4).pickle()));
        openView(window, "memory");
        QCOMPARE(columnOf(window, "momentTable", "Name"), "model.py:5:forward | train.py:2:main | train.py:7:log");
        window.click("entries");
        auto& chart = window.get<HistoryChart>();
        const Interval whole = chart.plot().window.places;
        // Entry 6 allocates the second step's activations, which lie above 11 MiB of other things.
        const QPoint place(qRound(chart.plot().viewport.xOf(6500)), chart.plot().yOf(20 << 20));
        QTest::mouseClick(&chart, Qt::LeftButton, {}, place);
        settle();
        VERIFY_CONTAINS(window.label("momentTitle"), "31.0 MiB in 3 allocation");
        QCOMPARE(window.label("stackTitle"), "An allocation of 20.0 MiB");
        QCOMPARE(columnOf(window, "stackTable", "Frame"), "model.py:5:forward | train.py:6:main");

        chart.setFocus();
        Window::press(Qt::Key_F);
        QVERIFY(chart.plot().window.places.length() < whole.length() / 3);
        const auto& bands = chart.plot().allocations;
        const auto band = std::ranges::find(bands, *chart.plot().window.selected, &HistoryPlot::Band::allocation);
        QVERIFY(band != bands.end());
        QCOMPARE(band->box.top(), chart.plot().yOf(31 << 20));
        Window::press(Qt::Key_Down);
        QCOMPARE(columnOf(window, "stackTable", "Frame"), "train.py:7:log");
        Window::press(Qt::Key_Escape);
        QCOMPARE(chart.plot().window.places, whole);
    }

    void aLeakLeadsToItsLine()
    {
        const Window window(m_sandbox, m_sandbox.write("leak.pickle", leakingSteps(4).pickle()));
        window.click("topFinding1");
        QCOMPARE(window.label("momentTitle"), "Leaks");
        QCOMPARE(columnOf(window, "momentTable", "Growth"), "3.0 MiB");
    }

    void ranksStandSideBySideAndRunsAreCompared()
    {
        Window window(m_sandbox, writeSnapshotJob(m_sandbox));
        VERIFY_CONTAINS(window.label("overviewMemoryAnswer"), "Rank 1: A request for 500.0 MiB");
        openView(window, "memory");
        window.click("ranks");
        VERIFY_CONTAINS(window.label("rankMemorySentence"), "ran out on GPU 0 of rank 1. The highest peak is 50.0 MiB");
        clickChartBar(window.get<ChartWidget>(), 1, true);
        QCOMPARE(window.session().rank(), 1);
        VERIFY_CONTAINS(window.label("memoryAnswer"), "failed");

        window.main().workspace()->navigate(
            {.view = "compare", .name = m_sandbox.write("old.pickle", leakingSteps(1, 30).pickle())});
        settle();
        VERIFY_CONTAINS(window.label("peakVerdict"), "from 40.0 MiB to 50.0 MiB");
        VERIFY_CONTAINS(columnOf(window, "memoryChangeTable", "Verdict"), "larger | same");
    }

    void anotherRanksFailureIsNamedAndReached()
    {
        Sandbox fresh; // A profile reopens where it was left.
        Window window(fresh, writeSnapshotJob(fresh));
        QCOMPARE(window.get<HistoryChart>().accessibleName(), "Memory over time on rank 1");
        const auto lines = window.get<QWidget>("topFindings").findChildren<QLabel*>();
        QVERIFY(std::ranges::any_of(lines, [](QLabel* line) { return line->text().startsWith("Rank 1: A request"); }));
        openView(window, "memory");
        VERIFY_CONTAINS(window.label("otherRanks"), "memory ran out on rank 1.");
        window.click("toFailedRank");
        QCOMPARE(window.session().rank(), 1);
        VERIFY_CONTAINS(window.label("memoryAnswer"), "failed");
    }

    void aTracesFailureIsAnsweredToo()
    {
        const Window window(m_sandbox, sample("wild/out_of_memory.json"));
        VERIFY_CONTAINS(window.label("overviewMemoryAnswer"), "because memory was exhausted");
        window.click("openMemory");
        VERIFY_CONTAINS(window.label("allocationFailure"), "Use less memory");
    }

    void aReportHasTheAnswerAndEverySection()
    {
        m_sandbox.write("report.pickle", leakingSteps(3).fail(90, 0).pickle());
        QCOMPARE(runProgram(m_sandbox, "report report.pickle -o report.html").status, 0);
        const QString report = readFile(m_sandbox.path("report.html"));
        for (const char* words :
             {"because memory was exhausted", "train.py:7:log", "Flame graph", "the largest gap is", "Leaks"})
            VERIFY_CONTAINS(report, words);
    }
};

static const Suite<SnapshotViewTest> snapshotViewSuite;

} // namespace oplens::test

#include "snapshotviewtest.moc"
