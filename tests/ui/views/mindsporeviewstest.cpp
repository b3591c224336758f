#include "tests/support/gestures.h"
#include "tests/support/mindsporejobs.h"
#include "ui/kit/charts/curvewidget.h"
#include "ui/kit/charts/heatmap.h"

#include <QComboBox>
#include <QLabel>
#include <QPushButton>

namespace oplens::test {

class MindSporeViewsTest : public QObject {
    Q_OBJECT

private slots:
    void thePipelineMarksItsBottleneck()
    {
        Sandbox sandbox;
        Window window(sandbox, writeAscendJob(sandbox));
        openView(window, "input");
        auto& table = window.get<TableView>("pipelineTable");
        QCOMPARE(Window::column(table, "Operator"), "DataQueueOp_0 | BatchOp_1 | MapOp_2 | ImageFolderOp_3");
        QCOMPARE(Window::column(table, "Queue use"), "– | 3.1 % | 3.1 % | 96.9 %"); // 0.5 and 15.5 of 16.
        QCOMPARE(selectedCell(table), "MapOp_2");
        VERIFY_CONTAINS(window.label("pipelineSentence"), "MapOp_2 holds the pipeline back");

        Window::clickCell(table, 2);
        Window::press(Qt::Key_Down);
        QCOMPARE(window.label("queueTitle"), "Queue of ImageFolderOp_3 over time");
        QCOMPARE(window.get<CurveWidget>().data().series[0].points[0].y, 14);

        Window::press(Qt::Key_Return);
        QCOMPARE(window.label("cpuCurveTitle"), "ImageFolderOp_3 over time");
        auto& users = window.get<ChartWidget>("cpuChart");
        QCOMPARE(barLabels(users), "MapOp_2 | ImageFolderOp_3 | BatchOp_1 | DataQueueOp_0");
        clickChartBar(users, 2, true);
        QCOMPARE(selectedCell(window.get<TableView>("pipelineTable")), "BatchOp_1");
    }

    void aBatchLeadsToItsStep()
    {
        Sandbox sandbox;
        Window window(sandbox, writeAscendJob(sandbox));
        openView(window, "input");
        window.click("minddata");
        QCOMPARE(window.label("hostEmpty"), "58.3 %"); // 7 of 12.
        auto& table = window.get<TableView>("batchTable");
        window.get<CurveWidget>("queueDepths").setFocus();
        for (int presses = 0; presses < 15; ++presses)
            Window::press(Qt::Key_Right);
        QCOMPARE(selectedCell(table), "12");

        clickChartBar(window.get<ChartWidget>("batchTimes"), 3, true);
        QCOMPARE(currentView(window), "steps");
        QCOMPARE(window.session().scope().steps, (StepRange{4, 4}));
        openView(window, "input");
        QCOMPARE(Window::column(table, "Device queue"), "2");
        QCOMPARE(window.label("hostEmpty"), "0.0 %");
    }

    void memoryListsWhatIsLiveAtAnyNode()
    {
        Sandbox sandbox;
        Window window(sandbox, writeAscendJob(sandbox));
        openView(window, "memory");
        QCOMPARE(window.label("memoryPeak"), "472.0 MiB"); // 0.4609375 GiB.
        QCOMPARE(window.label("nodeTitle"), "Live at node 3: MatMul-op4");
        auto& tensors = window.get<TableView>("tensorTable");
        QCOMPARE(Window::column(tensors, "Size"), "128.0 MiB | 64.0 MiB | 16.0 MiB | 8.0 MiB");
        auto& curve = window.get<CurveWidget>("memoryCurve");
        QStringList marks;
        for (const CurveData::Mark& mark : curve.data().marks)
            marks << QString("%1 %2").arg(mark.x).arg(mark.label);
        QCOMPARE(marks.join(" | "), "0 Forward starts | 3 Backward ends | 3 Peak 472.0 MiB");

        curve.setFocus();
        Window::press(Qt::Key_Left);
        QCOMPARE(window.label("nodeTitle"), "Live at node 2: MatMul-op3");
        QVERIFY(!Window::column(tensors, "Tensor").contains("MatMul-op4"));
        window.click("toPeak");
        Window::clickCell(tensors, 1, true);
        QCOMPARE(window.label("nodeTitle"), "Live at node 0: Conv2D-op1");
        window.click("toPeak");
        window.click("toOperator");
        QCOMPARE(window.label("detailsName"), "Gradients/Default/fc-Dense/gradMatMul/MatMul-op4");
    }

    void theClusterLeadsWithWhatDiffers()
    {
        Sandbox sandbox;
        Window window(sandbox, writeAscendJob(sandbox));
        openView(window, "cluster");
        window.click("cluster_step_trace");
        VERIFY_CONTAINS(window.label("rankSentence"), "Ranks differ most in step interval: rank 1 has");
        window.click("cluster_flops");
        VERIFY_CONTAINS(window.label("rankSentence"), "Rank 1 has the least, 1.54 T"); // 1503.66 + 38.59 G.
        window.click("cluster_memory");
        QCOMPARE(Window::column(window.get<TableView>("rankTable"), "Peak"), "472.0 MiB | 536.0 MiB");
        clickChartBar(window.get<ChartWidget>("rankChart"), 1, true);
        QCOMPARE(currentView(window), "memory");
        QCOMPARE(window.label("memoryPeak"), "536.0 MiB");
    }

    void stagesAndTheSlowLink()
    {
        Sandbox sandbox;
        Window window(sandbox, writePipelineJob(sandbox));
        openView(window, "cluster");
        window.click("cluster_step_trace");
        auto& ranks = window.get<TableView>("rankTable");
        QCOMPARE(Window::column(ranks, "Computation"), "1.00 ms | 2.00 ms | 3.00 ms | 4.00 ms");
        window.get<QComboBox>("clusterStage").setFocus();
        Window::press(Qt::Key_End);
        QCOMPARE(barLabels(window.get<ChartWidget>("rankChart")), "2 | 3");

        window.click("cluster_hccl");
        QCOMPARE(Window::column(window.get<TableView>("rankTable"), "Transfer"), "100 µs | 100 µs | 500 µs | 100 µs");

        window.click("links");
        VERIFY_CONTAINS(window.label("linkSentence"), "Link 2-3 of rank 2 is marked: at 2.00 GB/s it is 75.0 % slower");
        auto& map = window.get<HeatMap>();
        const QPoint slowLink = map.boxOf({2, 3}).center().toPoint();
        QTest::mouseClick(&map, Qt::LeftButton, {}, slowLink);
        QCOMPARE(selectedCell(window.get<TableView>("linkTable")), "2");
        Window::press(Qt::Key_Return);
        QCOMPARE(Window::column(window.get<TableView>("collectiveTable"), "Name"), "Send-op2");
    }

    void theStrategyIsSearchedAndFollowed()
    {
        Sandbox sandbox;
        Window window(sandbox, writePipelineJob(sandbox));
        openView(window, "strategy");
        auto& table = window.get<TableView>("strategyTable");
        QCOMPARE(Window::column(table, "Type"), "AllGather | MatMul | ReLU");
        window.click("sharded");
        QCOMPARE(Window::column(table, "Sharding"), "2×1");
        QCOMPARE(Window::column(table, "Inserted before"), "AllGather");
        window.click("input0");
        QCOMPARE(window.label("nodeName"), "AllGather-op1");
        VERIFY_CONTAINS(window.textsIn("nodeDetails"), "Redistribution");
        QCOMPARE(selectedCell(table), "D/AllGather-op1");

        window.get<QComboBox>("strategyStage").setFocus();
        Window::press(Qt::Key_Down);
        window.search("elu");
        QCOMPARE(Window::column(table, "Name"), "D/GeLU-op3");
    }

    void theOverviewLeadsToTheFindings()
    {
        Sandbox sandbox;
        Window window(sandbox, writeAscendJob(sandbox));
        const QString first = window.get<QPushButton>("topFinding1").text();
        window.click("allFindings");
        VERIFY_CONTAINS(window.textsIn("finding1"), "1. " + first);
        VERIFY_CONTAINS(window.textsIn("finding1"), "What to change: ");
        VERIFY_CONTAINS(window.textsIn("findings"), "MapOp_2");

        const int problems = window.label("problemCount").toInt();
        QVERIFY(problems >= 3);
        QSet<QString> reached;
        for (int number = 1; number <= problems; ++number) {
            window.session().setScope(ofRank(0));
            settle();
            openView(window, "findings");
            window.get<QPushButton>(QString("evidence%1").arg(number)).setFocus();
            Window::press(Qt::Key_Return);
            reached << currentView(window);
            QVERIFY(!window.visible<QLabel>("notice"));
        }
        QVERIFY(reached.contains({"steps", "cluster", "input"}) && !reached.contains("findings"));
    }

    void aRunWithoutProblemsSaysSo()
    {
        Sandbox sandbox;
        Window window(sandbox, sandbox.write("t.json", traceOf({slice("cpu_op", "aten::mm", 0, 10)})));
        QVERIFY(!window.visible<QPushButton>("topFinding1"));
        openView(window, "findings");
        VERIFY_CONTAINS(window.textsIn("findings"), "Nothing to fix was found");
    }
};

static const Suite<MindSporeViewsTest> mindSporeViewsSuite;

} // namespace oplens::test

#include "mindsporeviewstest.moc"
