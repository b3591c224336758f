#include "tests/support/gestures.h"
#include "tests/support/mindsporejobs.h"
#include "tests/support/smallmodel.h"

#include <QLabel>
#include <QToolButton>

namespace oplens::test {

class OperatorsViewTest : public QObject {
    Q_OBJECT

    static QString writeTwoSides(const Sandbox& sandbox)
    {
        sandbox.write("aicore_intermediate_0_detail.csv",
                      "full_op_name,execution_time,execution_frequency\n"
                      "Default/net/fc/MatMul-op1,0.003,2\nDefault/net/Add-op2,0.001,2\n");
        sandbox.write("flops_0.txt", "op_full_name, MFLOPs(10^6), GFLOPS(10^9)\nDefault/net/fc/MatMul-op1, 2, 5\n");
        sandbox.write("aicpu_intermediate_0.csv", "serial_number,op_type,total_time,dispatch_time,run_start,run_end\n"
                                                  "1,GetNext-op3,0.0005,0.0001,10,11\n");
        return sandbox.path();
    }

private slots:
    void sidesNarrowTheTable()
    {
        Sandbox sandbox;
        Window window(sandbox, writeTwoSides(sandbox));
        openView(window, "operators");
        auto& table = window.get<TableView>("operatorTable");
        QCOMPARE(Window::column(table, "Device time"), "6.00 µs | 2.00 µs | 500 ns");
        QCOMPARE(Window::column(table, "Self time"), ""); // It would be the same.
        QVERIFY(!window.visible<QToolButton>("host") && !window.visible<QToolButton>("annotation"));
        window.click("ai_cpu");
        QCOMPARE(Window::column(table, "Name"), "GetNext-op3");
        window.click("ai_core");
        QCOMPARE(Window::column(table, "FLOPs").section(" | ", 0, 0), "4.00 M");
    }

    void scopesFoldAndLeadToOperators()
    {
        Sandbox sandbox;
        Window window(sandbox, writeAscendJob(sandbox));
        openView(window, "operators");
        window.click("scopes");
        auto& tree = window.get<TableView>("scopeTable");
        window.click("collapseAll");
        QCOMPARE(Window::column(tree, "Total time"), "8.26 ms | 2.45 ms"); // 12 × 688 µs, and 12 × 204 µs.
        Window::clickCell(tree, 0);
        QCOMPARE(barLabels(window.get<ChartWidget>("scopeChart")),
                 "conv1-Conv2d | fc-Dense | optimizer-Momentum | relu-ReLU");
        for (const Qt::Key key : {Qt::Key_Right, Qt::Key_Down, Qt::Key_Down, Qt::Key_Right, Qt::Key_Right})
            Window::press(key);
        QCOMPARE(selectedCell(tree), "MatMul-op3");
        Window::press(Qt::Key_Return);
        QCOMPARE(window.label("detailsName"), "Default/fc-Dense/MatMul-op3");

        window.click("flops");
        QCOMPARE(window.label("flopsCount"), "17.1 G");
        window.click("collapseAll");
        QCOMPARE(Window::column(window.get<TableView>("scopeTable"), "FLOPs"), "14.0 G | 3.12 G");
    }

    void timeGrowsWithTheShape()
    {
        Sandbox sandbox;
        const auto step = [](int number, int rows, int time) {
            return QString("'%1': [{'op_type': 'GetNext', 'op_name': 'GetNext-op1', 'dur': 50, 'shape_info': []}, "
                           "{'op_type': 'Add', 'op_name': 'Add-op2', 'dur': %3, 'shape_info': ['[%2, 4]']}]")
                .arg(number)
                .arg(rows)
                .arg(time);
        };
        QString steps = "{'operator': {" + step(1, 32, 9) + ", " + step(2, 8, 3) + ", " + step(3, 16, 5) + "}}";
        sandbox.write("dynamic_shape_info_0.json", steps.replace('\'', '"').toUtf8());
        Window window(sandbox, sandbox.path());
        openView(window, "operators");
        auto& byShape = window.get<ChartWidget>("shapeChart");
        QCOMPARE(barLabels(byShape), "8×4 | 16×4 | 32×4");
        VERIFY_CONTAINS(window.label("shapeSentence"), "by a factor of 4.00, and the time by 3.00");
        clickChartBar(byShape, 1);
        QCOMPARE(selectedCell(window.get<TableView>("shapeTable")), "16×4");
        QCOMPARE(barLabels(window.get<ChartWidget>("shapeStepChart")), "3");
    }

    void ascendsShapesNeedNotBeJson()
    {
        Sandbox sandbox;
        sandbox.write("dynamic_shape_info_0.json",
                      "{\"Add\": [{\"Add-op1\": {\"op_exe_time\": [0.5, 0.25], \"op_shape\": ["
                      "\"{Input_0: {shape: 16,64}, Input_1: {shape: 64}}\", \"{Input_0: {shape: 8,64}}\"]}}]}");
        Window window(sandbox, sandbox.path());
        openView(window, "operators");
        QCOMPARE(barLabels(window.get<ChartWidget>("shapeChart")), "8×64 | 16×64");

        QCOMPARE(Window::column(window.get<TableView>("shapeTable"), "Input elements"), "– | – | 1,088 | 512");
    }

    void groupsLeadToTheirOperators_data()
    {
        QTest::addColumn<QString>("grouping");
        QTest::addColumn<QString>("group");
        QTest::addColumn<QString>("first");
        QTest::addRow("class") << "class"
                               << "elementwise"
                               << "aten::relu";
        QTest::addRow("module") << "module"
                                << "ReLU_0"
                                << "aten::relu";
        QTest::addRow("annotation") << "annotation"
                                    << "encoder"
                                    << "aten::mm"; // Its backward pass counts too.
        QTest::addRow("source") << "source"
                                << "model.py"
                                << "aten::mm";
        QTest::addRow("phase") << "phase"
                               << "forward"
                               << "aten::addmm";
    }

    void groupsLeadToTheirOperators()
    {
        QFETCH(QString, grouping);
        QFETCH(QString, group);
        QFETCH(QString, first);
        Sandbox sandbox;
        Window window(sandbox, sandbox.write("t.json", smallModel()));
        openView(window, "operators");
        window.click(grouping);
        auto& table = window.get<TableView>("operatorTable");
        const QString groups = Window::column(table, "Name");
        VERIFY_CONTAINS(groups, group);
        Window::clickCell(table, static_cast<int>(groups.left(groups.indexOf(group)).count(" | ")), true);
        QCOMPARE(selectedCell(table), first);
        Window::press(Qt::Key_Return);
        QCOMPARE(table.model()->rowCount(), 2); // One call in each step.
    }

    void aGroupNamesItsCostliestOperators()
    {
        Sandbox sandbox;
        Window window(sandbox, sandbox.write("t.json", smallModel()));
        openView(window, "operators");
        window.click("class");
        QCOMPARE(window.label("detailsName"), "matmul");
        VERIFY_CONTAINS(window.textsIn("shapes"), "Costliest operators | aten::mm | 2 × 150 µs");
        VERIFY_CONTAINS(window.textsIn("shapes"), "aten::addmm | 2 × 100 µs");
    }

    void detailsHaveFlopsBytesAndMembers()
    {
        Sandbox sandbox;
        Window window(sandbox,
                      sandbox.write("t.json", smallModel().replace("aten::relu", "triton_poi_fused_add_relu_0")));
        openView(window, "operators");
        // Twice 1000×3000 by 3000×2000, in two bytes: 2 × 6e9 FLOPs and 2 × 11e6 bytes in each call.
        QCOMPARE(window.label("detailsName"), "aten::mm");
        VERIFY_CONTAINS(window.textsIn("figures"), "FLOPs | 24.0 G | Bytes moved | 42.0 MiB | FLOPs a byte | 545");
        VERIFY_CONTAINS(window.textsIn("shapes"), "2 × 150 µs · 12.0 G FLOPs · 21.0 MiB");
        QVERIFY(!window.visible<QLabel>("members"));
        window.search("triton");
        QCOMPARE(window.label("members"), "aten::add, aten::relu");
    }

    void graphReplayLeadsWithKernels()
    {
        Sandbox sandbox;
        const QByteArray trace = traceOf({slice("cpu_op", "aten::copy_", 0, 50),
                                          slice("cuda_runtime", "cudaLaunchKernel", 10, 5, "\"correlation\": 1"),
                                          slice("kernel", "copy", 20, 100, "\"correlation\": 1", 0, 7),
                                          slice("cuda_runtime", "cudaGraphLaunch", 100, 5, "\"correlation\": 2"),
                                          slice("kernel", "gemm", 200, 600, "\"correlation\": 2", 0, 7),
                                          slice("kernel", "norm", 800, 300, "\"correlation\": 2", 0, 7)});
        Window window(sandbox, sandbox.write("t.json", trace));
        openView(window, "operators");
        auto& table = window.get<TableView>("operatorTable");
        VERIFY_CONTAINS(window.label("unattributed"), "90.0 % of the device time belongs to no operator");
        QCOMPARE(Window::column(table, "Name"), "gemm | norm | copy");

        window.click("operators");
        QCOMPARE(Window::column(table, "Name"), "(unattributed) | aten::copy_");
        window.click("drillDown");
        QCOMPARE(Window::column(table, "Name"), "gemm | norm | copy");
    }

    void anOperatorThatIsNotThereIsNamed()
    {
        Sandbox sandbox;
        Window window(sandbox, writeTwoSides(sandbox));
        const auto reveal = [&window](const QString& name) {
            window.main().workspace()->navigate({.view = "operators", .analyser = "operators", .name = name});
            settle();
        };
        reveal("Add-op2");
        QCOMPARE(window.label("detailsName"), "Default/net/Add-op2");
        QVERIFY(!window.visible<QLabel>("notice"));
        reveal("Mul-op9");
        VERIFY_CONTAINS(window.label("notice"), "No time was recorded for Mul-op9");
    }
};

static const Suite<OperatorsViewTest> operatorsViewSuite;

} // namespace oplens::test

#include "operatorsviewtest.moc"
