#include "tests/support/window.h"
#include "tests/support/databases.h"
#include "tests/support/gpudatabases.h"
#include "ui/kit/charts/chartwidget.h"
#include "ui/kit/widgets/controls.h"
#include "ui/kit/widgets/labels.h"
#include "ui/shell/application.h"
#include "ui/views/steps/lanechart.h"

#include <QAbstractItemModelTester>
#include <QClipboard>
#include <QComboBox>
#include <QDBusVariant>
#include <QDialog>
#include <QLineEdit>
#include <QListWidget>
#include <QMimeData>
#include <QTabWidget>
#include <QTextDocument>

namespace oplens::test {

class WindowTest : public QObject {
    Q_OBJECT

    static constexpr auto backward = "autograd::engine::evaluate_function: MmBackward0";

    static void clickBar(ChartWidget& chart, int bar)
    {
        QTest::mouseClick(chart.viewport(), Qt::LeftButton, {}, chart.bandOf(bar).center().toPoint());
        settle();
    }

private slots:
    void sortFilterAndSelectAStep()
    {
        Sandbox sandbox;
        Window window(sandbox, sandbox.write("t.json", threeSteps()));
        QCOMPARE(window.label("stepTime"), "1.00 ms");
        QCOMPARE(window.label("deviceBusy"), "12.0 %");

        window.goTo("operators");
        auto& table = window.get<TableView>("operatorTable");
        const QAbstractItemModelTester tester(table.model());
        QCOMPARE(Window::column(table, "Name"), QString("aten::mm | %1 | aten::relu").arg(backward));
        Window::clickHeader(table, "Self time");
        QCOMPARE(Window::column(table, "Self time"), "750 µs | 450 µs | 40.0 µs");
        Window::clickHeader(table, "Self time");
        QCOMPARE(Window::column(table, "Self time"), "40.0 µs | 450 µs | 750 µs");
        window.search("ATEN");
        QCOMPARE(Window::column(table, "Name"), "aten::relu | aten::mm");

        window.goTo("steps");
        clickBar(window.get<ChartWidget>("stepChart"), 2);
        window.goTo("operators");
        QCOMPARE(Window::column(table, "Name"), "aten::mm");
        QCOMPARE(Window::column(table, "Device time"), "180 µs");

        window.click("stepsChip");
        QCOMPARE(Window::column(table, "Calls"), "1 | 3");
        Window::press(Qt::Key_Left, Qt::AltModifier);
        QCOMPARE(Window::column(table, "Calls"), "1");
        Window::press(Qt::Key_Right, Qt::AltModifier);
        QCOMPARE(Window::column(table, "Calls"), "1 | 3");
    }

    void rowsOfTheStepTableSelectARange()
    {
        Sandbox sandbox;
        Window window(sandbox, sandbox.write("t.json", threeSteps()));
        window.goTo("steps");
        Window::clickCell(window.get<TableView>("stepTable"), 0);
        Window::press(Qt::Key_Down, Qt::ShiftModifier);
        QCOMPARE(window.session().scope().steps, (StepRange{1, 2}));
        Window::press(Qt::Key_C, Qt::ControlModifier);
        VERIFY_CONTAINS(QGuiApplication::clipboard()->text(), "Step\tStep time (ns)\t");
        VERIFY_CONTAINS(QGuiApplication::clipboard()->text(), "\n2\t1000000\t");
    }

    void drillDownFromTypeToCalls()
    {
        Sandbox sandbox;
        Window window(sandbox, sandbox.write("t.json", threeSteps().replace("aten::relu", "aten::mm_")));
        clickBar(window.get<ChartWidget>("rankingChart"), 0);
        QCOMPARE(window.label("detailsName"), "aten::mm");
        VERIFY_CONTAINS(window.textsIn("shapes"), "[2×3] [3×4] float | 2 × 90.0 µs"); // On the device.
        const auto& bins = window.get<ChartWidget>("histogram").data().bars;
        QCOMPARE(
            std::accumulate(bins.begin(), bins.end(), 0L, [](long sum, const auto& bin) { return sum + bin.total(); }),
            3);

        auto& table = window.get<TableView>("operatorTable");
        window.click("type");
        QCOMPARE(Window::column(table, "Calls"), "4 | 3");
        Window::clickCell(table, 0, true);
        QCOMPARE(Window::column(table, "Name"), "aten::mm | aten::mm_");
        Window::press(Qt::Key_Return);
        QCOMPARE(Window::column(table, "Step"), "3 | 2 | 1");
        Window::press(Qt::Key_Backspace);
        QCOMPARE(Window::column(table, "Name"), "aten::mm | aten::mm_");
        window.click("kernels");
        QCOMPARE(Window::column(table, "Name"), "gemm");
    }

    void theUserPicksARangeAsTheStep()
    {
        Sandbox sandbox;
        const QString path = sandbox.write(
            "t.json", traceOf({slice("c", "f(x)", 10, 40), slice("c", "f(x)", 60, 60), slice("c", "other", 20, 5)}));
        Window window(sandbox, path);
        window.goTo("steps");
        Window::clickCell(window.get<TableView>("rangeTable"), 0);
        window.click("useAsSteps");
        QCOMPARE(Window::column(window.get<TableView>("stepTable"), "Duration"), "40.0 µs | 60.0 µs");
        QCOMPARE(sandbox.rows(path, "summary", "steps"), "2");
    }

    void theUserPicksOtherEvidenceForSteps()
    {
        QByteArrayList events;
        for (int batch = 0; batch < 4; ++batch) {
            const int start = 100 * batch;
            events << slice("user_annotation", "enumerate(DataLoader)#Iter.__next__", start, 20)
                   << slice("cpu_op", "aten::mm", start + 20, 30)
                   << slice("cpu_op", "autograd::engine::evaluate_function: MmBackward0", start + 50, 30);
            if (batch % 2 == 1)
                events << slice("user_annotation", "Optimizer.step#SGD.step", start + 80, 20);
        }
        Sandbox sandbox;
        Window window(sandbox, sandbox.write("t.json", traceOf(events)));
        QCOMPARE(window.label("stepTime"), "200 µs");
        window.goTo("steps");
        VERIFY_CONTAINS(window.label("stepSentence"), "inferred from the optimizer's calls");
        window.click("defineSteps");
        window.get<QComboBox>("stepCandidates").setFocus();
        Window::press(Qt::Key_Down);
        VERIFY_CONTAINS(window.label("stepSentence"), "inferred from the data loader's fetches");
        QCOMPARE(window.get<ChartWidget>("stepChart").data().bars.size(), 4U);
    }

    void theOverviewAgreesWithItselfWhereTheHostRunsAhead()
    {
        Sandbox sandbox;
        Window window(sandbox, fixture("pytorch/host_ahead.json"));
        QCOMPARE(window.label("stepTime"), "1.00 ms");
        QCOMPARE(window.label("deviceBusy"), "99.5 %");
        QCOMPARE(window.get<ChartWidget>("stepsChart").data().bars.back().total(), 1'000'000);
    }

    void theOverviewSaysThatADigestIsOutdated()
    {
        Sandbox sandbox;
        Window window(sandbox, fixture("formats/digest-1-host-ahead.oplens-digest"));
        VERIFY_CONTAINS(window.label("caveat"), "wrong step times");
    }

    void mindSporeShowsLanesAndRanks()
    {
        Sandbox sandbox;
        Window window(sandbox, fixture("mindspore/ascend"));
        window.goTo("steps");
        clickBar(window.get<ChartWidget>("stepChart"), 1);
        VERIFY_CONTAINS(window.textsIn("steps"), "Inside step 2");
        QCOMPARE(window.get<LaneChart>().accessibleDescription(), "step, phases, stream 3");
        VERIFY_CONTAINS(window.label("stepSentence"), "Step 2 takes 2.43 ms");
        window.get<QComboBox>("rank").setFocus();
        Window::press(Qt::Key_Down);
        VERIFY_CONTAINS(window.label("stepSentence"), "Step 2 takes 3.91 ms");
    }

    void manyStepsShareBarsAndKeepTheWorst()
    {
        ChartData data{.series = {{"a"}}, .bars = std::vector<ChartData::Bar>(5000, {"", {1}}), .reference = {}};
        data.bars[3333].values = {9};
        ChartWidget chart("steps");
        chart.resize(600, 200);
        chart.show();
        chart.setData(data);
        int activated = -1;
        connect(&chart, &ChartWidget::activated, [&](int bar) { activated = bar; });
        QTest::mouseDClick(chart.viewport(), Qt::LeftButton, {}, chart.bandOf(3333).center().toPoint());
        QCOMPARE(activated, 3333);
    }

    void demoDropAndRecentProfiles()
    {
        Sandbox sandbox;
        Window window(sandbox);
        window.click("demo");
        QCOMPARE(window.label("stepTime"), "47.7 ms");

        QMimeData dragged;
        dragged.setUrls({QUrl::fromLocalFile(sandbox.write("t.json", threeSteps()))});
        QDragEnterEvent enter({9, 9}, Qt::CopyAction, &dragged, Qt::LeftButton, {});
        QDropEvent drop({9, 9}, Qt::CopyAction, &dragged, Qt::LeftButton, {});
        QCoreApplication::sendEvent(&window.main(), &enter);
        QCoreApplication::sendEvent(&window.main(), &drop);
        settle();
        QCOMPARE(window.label("stepTime"), "1.00 ms");

        Window::press(Qt::Key_W, Qt::ControlModifier);
        Window::press(Qt::Key_W, Qt::ControlModifier);
        auto& recent = window.get<QListWidget>("recent");
        QCOMPARE(recent.count(), 1);
        QTest::mouseClick(recent.viewport(), Qt::LeftButton, {}, recent.visualItemRect(recent.item(0)).center());
        settle();
        QCOMPARE(window.label("stepTime"), "1.00 ms");
    }

    void badInputLeavesOtherTabsUsableAndReloadMendsIt()
    {
        Sandbox sandbox;
        Window window(sandbox, cpuDemoPlace);
        window.main().open(sandbox.write("<b>t.json", ""));
        settle();
        VERIFY_CONTAINS(window.label("message"), "<b>t.json: the file is empty");
        QCOMPARE(window.get<QLabel>("message").textFormat(), Qt::PlainText);
        auto& tabs = window.get<QTabWidget>("tabs");
        tabs.setCurrentIndex(0);
        QCOMPARE(window.label("stepTime"), "13.7 ms");

        tabs.setCurrentIndex(1);
        sandbox.write("<b>t.json", threeSteps().chopped(1));
        Window::press(Qt::Key_F5);
        window.click("warnings");
        VERIFY_CONTAINS(window.textsIn("warningsPanel"), "The file ends early | The job may have been killed");
        window.session().setSteps(StepRange{2, 2});
        sandbox.write("<b>t.json", threeSteps());
        Window::press(Qt::Key_F5);
        QVERIFY(!window.visible<QToolButton>("warnings") && window.visible<QToolButton>("stepsChip"));
    }

    void loadingCanBeCancelled()
    {
        Sandbox sandbox;
        Window window(sandbox);
        window.main().open(sandbox.write("t.json", threeSteps()));
        window.get<QPushButton>("cancelLoading").click();
        settle();
        QVERIFY(!window.main().workspace() && window.visible<QPushButton>("demo"));
    }

    void aFolderOfRunsOffersThem()
    {
        Sandbox sandbox;
        sandbox.write("a.json", threeSteps());
        sandbox.write("b.json", threeSteps());
        Window window(sandbox, sandbox.path());
        QCOMPARE(window.get<QListWidget>("choices").count(), 2);
        Window::press(Qt::Key_Down);
        Window::press(Qt::Key_Return);
        QCOMPARE(window.session().profile()->run().name, "b");
    }

    void theSettingsDialogChecksAndApplies()
    {
        Sandbox sandbox;
        Window window(sandbox, sandbox.write("t.json", threeSteps()));
        QCOMPARE(window.label("throughput"), "1,000");
        window.click("setBatchSize");
        auto& batchSize = window.get<QLineEdit>("batch_size");
        QTest::keyClicks(&batchSize, "many");
        QTest::keyClick(&batchSize, Qt::Key_Return);
        VERIFY_CONTAINS(window.label("problem"), "whole number");
        batchSize.selectAll();
        QTest::keyClicks(&batchSize, "32");
        QTest::keyClick(&batchSize, Qt::Key_Return);
        settle();
        QVERIFY(!window.visible<QDialog>());
        QCOMPARE(window.label("throughput"), "32,000");
        QCOMPARE(sandbox.services().config.stored(sandbox.path("t.json")).keys(), QStringList("batch_size"));
    }

    void theThemeFollowsTheSystemUnlessChosen()
    {
        Sandbox sandbox;
        ThemeFollower follower(sandbox.services().config);
        const auto isDark = [] { return QGuiApplication::palette().window().color().lightness() < 128; };
        QVERIFY(!isDark());
        follower.portalSettingChanged("org.freedesktop.appearance", "color-scheme", QDBusVariant(1U));
        QVERIFY(isDark());
        QVERIFY(sandbox.services().config.set("theme", "light"));
        QVERIFY(!isDark());
    }

    void geometryColumnsAndThemeSurviveARestart()
    {
        Sandbox sandbox;
        QDir().mkpath(sandbox.configFolder());
        QVERIFY(QFile::copy(fixture("formats/state-1.json"), sandbox.configFolder() + "/state.json"));
        sandbox.restart();
        {
            Window window(sandbox, cpuDemoPlace);
            window.main().findChild<QAction*>("dark")->trigger();
            window.main().resize(790, 560);
            window.goTo("operators");
            auto& table = window.get<TableView>("operatorTable");
            QCOMPARE(table.columnWidth(1), 140);
            QVERIFY(!Window::column(table, "FLOPs").isEmpty() && Window::column(table, "Total time").isEmpty());
            table.setColumnWidth(1, 99);
        }
        applyTheme(false);
        sandbox.restart();
        Window window(sandbox, cpuDemoPlace);
        QCOMPARE(window.main().height(), 560);
        QCOMPARE(window.get<TableView>("operatorTable").columnWidth(1), 99);
        QVERIFY(theme().window.lightness() < 128);
    }

    void aClosedReportIsExportedOnlyOnceTheUserAgrees()
    {
        Sandbox sandbox;
        const QByteArray exported = writeDatabase(sandbox, "source/job.sqlite", nsightExport()).toUtf8();
        QFile::setPermissions(sandbox.write("bin/nsys", "#!/bin/sh\n/bin/mv " + exported + " \"$6\""),
                              QFile::ReadOwner | QFile::ExeOwner);
        const auto restore = qScopeGuard([searchPath = qgetenv("PATH")] { qputenv("PATH", searchPath); });
        qputenv("PATH", sandbox.path("bin").toUtf8());
        Window window(sandbox, sandbox.write("run.nsys-rep", "NVIDIA Tegra Profiler Report 2025@5@1@"));
        QVERIFY(QFileInfo::exists(exported));
        window.click("exportWithNsys");
        QTRY_VERIFY(window.main().workspace());
        QCOMPARE(window.session().profile()->rankIds().size(), 2);
    }

    void toolTipsShowMarkupAsText()
    {
        QTextDocument shown;
        shown.setHtml(plainToolTip("<img src=x> a<b>"));
        QCOMPARE(shown.toPlainText(), "<img src=x> a<b>");
    }
};

static const Suite<WindowTest> windowSuite;

} // namespace oplens::test

#include "windowtest.moc"
