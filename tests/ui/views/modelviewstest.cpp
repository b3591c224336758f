#include "core/analysis/tables/events.h"
#include "core/analysis/tables/operators.h"
#include "tests/support/smallmodel.h"
#include "tests/support/window.h"
#include "ui/kit/charts/chartwidget.h"
#include "ui/kit/charts/curvewidget.h"
#include "ui/kit/tables/settingtable.h"
#include "ui/kit/tables/treetable.h"
#include "ui/views/common/devicetime.h"
#include "ui/views/roofline/rooflinechart.h"
#include "ui/views/timeline/timelineview.h"

#include <QApplication>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QPushButton>
#include <QTableWidget>

namespace oplens::test {

/// Kernels, Modules, Roofline, Memory and device time, against figures worked out from smallModel().
class ModelViewsTest : public QObject {
    Q_OBJECT

    void open(const QString& view, const QByteArray& trace = smallModel())
    {
        m_window = std::make_unique<Window>(*m_sandbox, m_sandbox->write("model.json", trace));
        m_window->session().jump({view});
        settle();
    }

    QString column(const QString& table, const QString& title) const
    {
        return Window::column(m_window->get<TableView>(table), title);
    }

    void clickBar(const QString& chartName, int bar) const
    {
        auto& chart = m_window->get<ChartWidget>(chartName);
        QTest::mouseClick(chart.viewport(), Qt::LeftButton, {}, chart.bandOf(bar).center().toPoint());
        settle();
    }

    /// Types a new first row into the open table of settings, and confirms it.
    SettingTable& enterRow(const QMap<int, QString>& cells) const
    {
        auto& dialog = m_window->get<SettingTable>();
        auto* table = dialog.findChild<QTableWidget*>();
        QTest::mouseClick(dialog.findChild<QPushButton*>("addRow"), Qt::LeftButton);
        for (const auto& [place, text] : cells.asKeyValueRange()) {
            table->setCurrentCell(0, place);
            if (!table->indexWidget(table->currentIndex()))
                QTest::keyClick(table, Qt::Key_F2);
            QTest::keyClicks(table->indexWidget(table->currentIndex()), text);
        }
        table->setCurrentCell(1, 0);
        QTest::mouseClick(dialog.findChild<QDialogButtonBox*>()->button(QDialogButtonBox::Ok), Qt::LeftButton);
        return dialog;
    }

    std::unique_ptr<Sandbox> m_sandbox;
    std::unique_ptr<Window> m_window;

private slots:
    void init() { m_sandbox = std::make_unique<Sandbox>(); }
    void cleanup() { m_window.reset(); }

    void overviewAndStepsDivideTheDevicesTime()
    {
        open("overview");
        // 540 µs of work in two steps of 1 ms.
        QCOMPARE(m_window->label("deviceBusy"), "27.0 %");
        VERIFY_CONTAINS(m_window->get<Strip>().text(), "Work 270");
        m_window->session().jump({"steps"});
        settle();
        m_window->click("device_time");
        QCOMPARE(column("stepTable", "Idle"), "730 µs | 730 µs");
        VERIFY_CONTAINS(m_window->label("stepSentence"), "computes for 27.0 %");
        clickBar("stepChart", 1);
        QCOMPARE(m_window->session().scope().steps, (StepRange{2, 2}));
    }

    void severalDevicesAreBusyOnAverage()
    {
        // Together they are never idle, but each works for 20 of its 40 µs.
        const QByteArray mangled = "_ZN2ck6reduceEPf";
        open("overview", traceOf({slice("kernel", mangled, 10, 10, {}, 0), slice("kernel", mangled, 40, 10, {}, 0),
                                  slice("kernel", mangled, 20, 10, {}, 1), slice("kernel", mangled, 50, 10, {}, 1)}));
        QCOMPARE(m_window->label("deviceBusy"), "50.0 %");
        QCOMPARE(m_window->get<Strip>().text(), "Compute 50.0 %, Idle 50.0 %");
        QCOMPARE(m_window->get<ChartWidget>("rankingChart").data().bars.at(0).label, "reduce");
        clickBar("rankingChart", 0);
        QCOMPARE(m_window->get<TableView>("kernelTable").selectedRows().size(), 1U);
    }

    void withoutTimesTheOverviewLeadsToWhatThereIs()
    {
        open("overview", traceOf({R"({"ph": "C", "name": "queue", "pid": 1, "ts": 5, "args": {"depth": 2}})"}));
        QVERIFY(!m_window->visible<QLabel>("stepTime"));
        m_window->click("open_counters");
        QCOMPARE(m_window->main().workspace()->currentType().id, "counters");
    }

    void aDeviceWithoutANameShowsItsMemory()
    {
        open("overview", threeSteps(R"("deviceProperties": [{"name": "", "totalGlobalMem": 1073741824}])"));
        VERIFY_CONTAINS(m_window->textsIn("overview"), "1.0 GiB");
        QVERIFY(!m_window->textsIn("overview").contains(", 1.0 GiB"));
    }

    void narrowBinsHaveLabelsOfTheirOwn()
    {
        const ChartData chart = histogramChart({1'000'000, 1'000'799});
        QStringList labels;
        for (const ChartData::Bar& bar : chart.bars)
            labels << bar.label;
        QCOMPARE(labels.join(" | "), "1.000 0 ms | 1.000 2 ms | 1.000 4 ms | 1.000 6 ms");
    }

    void viewsWithNothingToShowAreNotListed()
    {
        open("overview", traceOf({slice("cpu_op", "read/write", 10, 10)}));
        QVERIFY(!m_window->session().offers(tables::modules));
        open("overview", traceOf({slice("gpu_user_annotation", "range", 10, 10)}));
        QVERIFY(!m_window->session().offers(tables::flame));
    }

    void aClassNarrowsTheKernelsAndARowOpensTheTimeline()
    {
        open("kernels");
        QCOMPARE(column("kernelTable", "Device time"), "500 µs | 40.0 µs");
        clickBar("classChart", 1);
        QCOMPARE(column("kernelTable", "Kernel"), "elementwise");
        Window::clickCell(m_window->get<TableView>("kernelTable"), 0, true);
        settle();
        QVERIFY(m_window->visible<TimelineView>());
    }

    void kernelClassesAreEditedAndChecked()
    {
        open("kernels");
        m_window->click("editClasses");
        SettingTable& refused = enterRow({{0, "mine"}, {1, "("}});
        QVERIFY(refused.isVisible());
        VERIFY_CONTAINS(m_window->label("problem"), "mine");
        QTest::keyClick(&refused, Qt::Key_Escape);
        settle();
        m_window->click("editClasses");
        enterRow({{0, "mine"}, {1, "^elem"}});
        settle();
        QCOMPARE(column("kernelTable", "Class"), "gemm | mine");
        QCOMPARE(m_sandbox->services().config.stored({}).keys(), QStringList{"kernel_classes.mine"});
    }

    void aModuleOpensToItsPartsAndOperators()
    {
        open("modules");
        QCOMPARE(column("moduleTable", "Device backward"), "300 µs | 300 µs | 0");
        QCOMPARE(m_window->label("partsTitle"), "Device time inside Net_0");
        clickBar("partsChart", 1);
        const auto& operators = m_window->get<ChartWidget>("moduleOperators").data().bars;
        QCOMPARE(operators.size(), 1U);
        QCOMPARE(operators[0].label, "aten::relu");
        m_window->click("annotation");
        QCOMPARE(column("moduleTable", "Name"), "encoder | (no annotation)");
    }

    void withoutModulesTheAnnotationsLead()
    {
        open("modules", smallModel().replace("nn.Module: ", ""));
        QCOMPARE(column("moduleTable", "Name"), "encoder | (no annotation)");
        m_window->click("module");
        QVERIFY(!m_window->visible<TableView>("moduleTable"));
    }

    void theRooflineFollowsPointsAndPeaks()
    {
        open("roofline", smallModel().replace("NVIDIA A100-SXM4-40GB", "Acme"));
        auto& chart = m_window->get<RooflineChart>();
        QVERIFY(chart.data().roofs.empty());
        QTest::mouseClick(&chart, Qt::LeftButton, {}, chart.centreOf(chart.data().points[2]).toPoint());
        QCOMPARE(m_window->get<TableView>("rooflineTable").currentRow(), 2U);
        QTest::keyClick(&chart, Qt::Key_Left);
        QCOMPARE(m_window->get<TableView>("rooflineTable").currentRow(), 1U);

        m_window->click("editPeaks");
        enterRow({{0, "Acme"}, {4, "160"}, {9, "100000"}});
        settle();
        QCOMPARE(column("rooflineTable", "Of the roof").section(" | ", 0, 1), "50.0 % | 75.0 %");
        QTest::keyClicks(&m_window->get<QComboBox>("deviceModel"), "T4");
        settle();
        VERIFY_CONTAINS(m_window->label("rooflineSentence"), "peak rates of the T4");
    }

    void memoryListsWhatIsLiveAtAnyMoment()
    {
        open("memory");
        QCOMPARE(column("blockTable", "Name"), "aten::linear | aten::relu | (before the capture)");
        VERIFY_CONTAINS(m_window->label("growthSentence"), "grows by 1,000 bytes");
        auto& curve = m_window->get<CurveWidget>("allocationCurve");
        QTest::keyClick(&curve, Qt::Key_Right);
        settle();
        QCOMPARE(column("blockTable", "Name"), "aten::relu | (before the capture)");
        m_window->click("toAllocationPeak");
        m_window->click("module");
        QCOMPARE(column("blockTable", "Name"), "Net_0/Linear_0 | Net_0/ReLU_0 | (before the capture)");
    }
};

static const Suite<ModelViewsTest> modelViewsSuite;

} // namespace oplens::test

#include "modelviewstest.moc"
