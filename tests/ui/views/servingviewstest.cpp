#include "tests/support/simulatedserver.h"
#include "tests/support/window.h"
#include "ui/kit/charts/chartwidget.h"
#include "ui/kit/widgets/controls.h"
#include "ui/views/timeline/timelinewidget.h"

#include <QAbstractButton>

namespace oplens::test {

class ServingViewsTest : public QObject {
    Q_OBJECT

    static void chooseKind(const Window& window, const QString& title)
    {
        for (QAbstractButton* button : window.get<Segments>("stepKind").findChildren<QAbstractButton*>()) {
            if (button->text() == title)
                QTest::mouseClick(button, Qt::LeftButton);
        }
        settle();
    }

    static void doubleClickBar(ChartWidget& chart, int bar)
    {
        const QPoint place = chart.bandOf(bar).center().toPoint();
        QTest::mouseClick(chart.viewport(), Qt::LeftButton, {}, place);
        QTest::mouseDClick(chart.viewport(), Qt::LeftButton, {}, place);
        settle();
    }

private slots:
    void theServingViewShowsEachKindAndLeadsToAStall()
    {
        Sandbox sandbox;
        Window window(sandbox, SimulatedServer::busy().write(sandbox, "run"));
        QCOMPARE(window.label("throughput"), "4,052"); // The median step has 5 tokens in 1,234 µs.
        window.goTo("serving");
        VERIFY_CONTAINS(window.label("servingSentence"), "A decode step takes 1.23 ms");
        QCOMPARE(window.label("betweenSteps"), "10.0 µs");
        QCOMPARE(window.get<ChartWidget>("batchChart").data().bars.size(), 3);
        chooseKind(window, "Prefill");
        QCOMPARE(window.label("tokenCost"), "26.1 µs");

        doubleClickBar(window.get<ChartWidget>("tokenGapChart"), 5);
        QVERIFY(window.visible<TimelineWidget>());
        QCOMPARE(window.session().scope().steps, (StepRange{4, 4}));
    }

    void theLayersViewLeadsToAnOddLayersKernels()
    {
        Sandbox sandbox;
        SimulatedServer server = SimulatedServer::busy();
        server.slowLayer = 2;
        Window window(sandbox, server.write(sandbox, "run"));
        window.goTo("layers");
        VERIFY_CONTAINS(window.label("layerSentence"), "Layer 2 stands out");
        VERIFY_CONTAINS(window.label("typicalLayerSentence"), "\"MLP\"");
        const Nanos decoding = window.get<ChartWidget>("layerChart").data().bars[0].total();
        chooseKind(window, "Prefill");
        QVERIFY(window.get<ChartWidget>("layerChart").data().bars[0].total() > 5 * decoding);
        chooseKind(window, "Decode");

        doubleClickBar(window.get<ChartWidget>("layerChart"), 2);
        QCOMPARE(window.label("sliceName"), "rms_norm_kernel");
    }

    void namingACaptureReloadsAndAReplayedCallLeadsToItsKernel()
    {
        Sandbox sandbox;
        const SimulatedServer server;
        const QString path = sandbox.write("alone.json", server.trace());
        Window window(sandbox, path);
        window.goTo("operators");
        const auto names = [&window] {
            settle();
            const auto* table = window.visible<TableView>("operatorTable");
            return table ? Window::column(*table, "Name") : QString();
        };
        QVERIFY(!names().contains("aten::mm"));
        QVERIFY(sandbox.services().config.set("graph_capture",
                                              sandbox.write("start.json", traceOf(server.captureEvents(8))), path));
        QTRY_VERIFY(names().contains("aten::mm"));

        const Query attention{.filters = {{"name", Filter::In, {"vllm::unified_attention"}}}, .limit = 1};
        window.session().jump({.view = "timeline", .slice = sandbox.rows(path, "calls", "slice", attention).toUInt()});
        settle();
        QCOMPARE(window.label("sliceName"), "flash_fwd_kernel");
    }
};

static const Suite<ServingViewsTest> servingViewsSuite;

} // namespace oplens::test

#include "servingviewstest.moc"
