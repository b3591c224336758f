#include "tests/support/simulatedgpu.h"
#include "tests/support/window.h"
#include "ui/kit/charts/chartwidget.h"
#include "ui/views/timeline/timelinewidget.h"

namespace oplens::test {

class IdleViewTest : public QObject {
    Q_OBJECT

    /// The device idles from 1.121 ms to 6.041 ms, while the host logs.
    static QByteArray loggingRun()
    {
        return SimulatedGpu(1,
                            [](SimulatedGpu& gpu, int) {
                                gpu.kernels(1, 100);
                                gpu.range("log_metrics", [&] { gpu.idle(5000); });
                                gpu.kernels(3, 5);
                            })
            .trace();
    }

    static void show(Window& window, const QString& view)
    {
        window.main().workspace()->focusView(view);
        settle();
    }

    static Interval timeShownIn(Window& window)
    {
        const auto& timeline = window.get<TimelineWidget>();
        return timeline.scene().inRank(0, timeline.visibleTime());
    }

    static bool showsTheLongGap(Window& window)
    {
        const Interval shown = timeShownIn(window);
        return shown.contains(1'121'000) && shown.contains(6'040'000) && shown.length() < 10'000'000;
    }

private slots:
    void aGapOpensOnTheTimeline()
    {
        Sandbox sandbox;
        Window window(sandbox, sandbox.write("run.json", loggingRun()));
        show(window, "idle");
        VERIFY_CONTAINS(window.label("idleSentence"), "idles for 4.97 ms, or 97.7 %");
        VERIFY_CONTAINS(Window::column(window.get<TableView>("gapTable"), "The host was in"), "log_metrics");
        VERIFY_CONTAINS(Window::column(window.get<TableView>("gapTable"), "Start"), "121 µs");
        Window::clickCell(window.get<TableView>("gapTable"), 2, /*twice*/ true);
        const Interval shortGap = timeShownIn(window);
        QVERIFY(shortGap.contains(6'050'000) && shortGap.length() < 100'000);

        show(window, "idle");
        window.get<ChartWidget>("idleChart").setFocus();
        Window::press(Qt::Key_Down);
        Window::press(Qt::Key_Return);
        QVERIFY(showsTheLongGap(window));
    }

    void aFindingOpensItsEvidence_data()
    {
        QTest::addColumn<QString>("view");
        QTest::newRow("recompile") << "timeline";
        QTest::newRow("casts") << "timeline";
        QTest::newRow("spike") << "timeline";
        QTest::newRow("drift") << "timeline";
        QTest::newRow("memory_growth") << "memory";
        QTest::newRow("slow_loader") << "timeline";
        QTest::newRow("ddp_straggler") << "cluster";
        QTest::newRow("launches") << "idle";
    }
    void aFindingOpensItsEvidence()
    {
        QFETCH(const QString, view);
        Sandbox sandbox;
        const QString name = QTest::currentDataTag() + QString(view == "cluster" ? "" : ".json.gz");
        const SimulatedGpu slowHost(3, [](SimulatedGpu& gpu, int) { gpu.kernels(100, 5); });
        const QString path = view == "idle" ? sandbox.write("run.json", slowHost.trace()) : fixture("faults/" + name);
        Window window(sandbox, path);
        show(window, "findings");
        window.click("evidence1");
        QCOMPARE(window.main().workspace()->currentType().id, view);
        if (view != "timeline")
            return;
        const Interval evidence{sandbox.rows(path, "advice", "start_ns").toLongLong(),
                                sandbox.rows(path, "advice", "end_ns").toLongLong()};
        const Interval shown = timeShownIn(window);
        QVERIFY(shown.contains(evidence.begin + evidence.length() / 2) && shown.length() < 2 * evidence.length());
    }
};

static const Suite<IdleViewTest> idleViewSuite;

} // namespace oplens::test

#include "idleviewtest.moc"
