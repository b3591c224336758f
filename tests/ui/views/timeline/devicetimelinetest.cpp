#include "tests/support/gestures.h"
#include "tests/support/smallmodel.h"
#include "tests/support/timelinedriver.h"

#include <QApplication>
#include <QClipboard>
#include <QLineEdit>
#include <QMenu>

namespace oplens::test {

/// The times in these tests are those that smallModel() describes. Its kernels run at 170-270, 370-390 and 670-820 µs
/// of each step.
class DeviceTimelineTest : public QObject, TimelineDriver {
    Q_OBJECT

    static inline const QString stream = "Stream 7 · compute";

    QString areaColumn(const QString& title) const
    {
        return Window::column(m_window->get<TableView>("areaTable"), title);
    }
    QString pickedName() const { return m_window->label("sliceName"); }

    /// A step of each length in µs, whose kernel waits for the data loader for all but 200 µs of it.
    static QByteArray stepsOf(const std::vector<int>& lengths, QByteArrayList events = {})
    {
        for (int step = 1, now = 1000; const int length : lengths) {
            const QByteArray link = "\"correlation\": " + QByteArray::number(step);
            events << slice("user_annotation", "ProfilerStep#" + QByteArray::number(step++), now, length)
                   << slice("user_annotation", "enumerate(DataLoader)#_SingleProcessDataLoaderIter.__next__", now,
                            length - 200)
                   << slice("cpu_op", "aten::mm", now + length - 200, 20)
                   << slice("cuda_runtime", "cudaLaunchKernel", now + length - 195, 5, link)
                   << slice("kernel", "gemm", now + length - 190, 190, link, 0, 7);
            now += length;
        }
        return traceOf(events);
    }

private slots:
    void init()
    {
        m_sandbox.emplace();
        open(m_sandbox->write("model.json", smallModel()));
        canvas().setVisibleTime({2'000'000, 3'000'000});
    }

    void cleanup() { m_window.reset(); }

    void itOpensOnTheDeviceAtATypicalStep()
    {
        QCOMPARE(rowTitles(),
                 "Steps | GPU 0 | Queue depth | Phases | Annotations | Modules | Stream 7 · compute | Process 1 | "
                 "Main · Thread 1 | Backward · Thread 2 | Python · Thread 1 | GPU 0 memory allocated | GPU 0 memory "
                 "reserved");
        QVERIFY(row("Python · Thread 1").isFolded && row("Python · Thread 1").lanes.size() == 1);
        QVERIFY(!m_window->visible<QWidget>("selectionPanel"));

        open(m_sandbox->write("steps.json", stepsOf({1100, 980, 1000, 1020, 900})));
        QCOMPARE(canvas().visibleTime(), (Interval{3'055'000, 4'105'000}));
        Window::press(Qt::Key_Right, Qt::ShiftModifier);
        QVERIFY(canvas().visibleTime().contains(4'080'000) && canvas().visibleTime().contains(5'100'000));
        Window::press(Qt::Key_T);
        QCOMPARE(canvas().visibleTime(), (Interval{3'055'000, 4'105'000}));
    }

    void aTrackIsAsTallAsWhatIsInView()
    {
        // The step, the range, linear, addmm and its launch.
        QCOMPARE(row("Main · Thread 1").lanes.size(), 5U);
        const int tall = row("Main · Thread 1").height;
        drag(at("Steps", 2'320'000), at("Steps", 2'500'000), Qt::MiddleButton);
        QCOMPARE(row("Main · Thread 1").height, tall - 2 * scene().laneHeight);
    }

    void bookkeepingIsHiddenAndThreadsHaveNames()
    {
        open(m_sandbox->write(
            "kineto.json",
            stepsOf(
                {1000, 1000},
                {slice("cuda_runtime", "cudaEventQuery", 1500, 5, {}, 1, -549452224),
                 R"({"ph": "X", "cat": "Trace", "name": "PyTorch Profiler", "pid": "Spans", "tid": "P", "ts": 900, "dur": 2200})",
                 R"({"ph": "i", "name": "Record Window End", "pid": "", "tid": "", "ts": 3100})"})));
        QVERIFY2(rowTitles().endsWith("Main · Thread 1 | Unnamed thread 1"), qPrintable(rowTitles()));
        Window::press(Qt::Key_H, Qt::ShiftModifier);
        VERIFY_CONTAINS(rowTitles(), "Spans | P | Global");
    }

    void kernelsHaveTheColourOfTheirClass()
    {
        const auto corner = [this](Nanos time) { return at(stream, time) - QPoint(0, scene().laneHeight / 2 - 1); };
        QCOMPARE(colorAt(corner(2'200'000)), colorOf(Hue::Compute).rgb());
        QCOMPARE(colorAt(corner(2'380'000)), colorOf(Hue::Elementwise).rgb());
        QCOMPARE(m_window->get<QWidget>("timelineLegend").accessibleDescription(), "Kernels:\ngemm\nelementwise");
    }

    void theDeviceShowsItsLoadQueueAndModules()
    {
        VERIFY_CONTAINS(toolTipAt(at("GPU 0", 2'200'000)), "compute 100.0 %");
        QVERIFY(colorAt(at("GPU 0", 2'200'000)) != colorAt(at("GPU 0", 2'275'000)));
        VERIFY_CONTAINS(toolTipAt(at("Queue depth", 2'165'000)), "not yet started: 1");
        VERIFY_CONTAINS(toolTipAt(at("Queue depth", 2'200'000)), "not yet started: 0");
        VERIFY_CONTAINS(toolTipAt(at("Phases", 2'300'000)), "forward\nIts work spans 220 µs");
        VERIFY_CONTAINS(toolTipAt(at("Annotations", 2'200'000)), "encoder\nIts work spans 100 µs");
        VERIFY_CONTAINS(toolTipAt(at("Modules", 2'380'000, 1)), "Net_0/ReLU_0");
        VERIFY_CONTAINS(toolTipAt(at("Modules", 2'700'000, 1)), "Net_0/Linear_0 · backward");
        clickAt(at("Modules", 2'300'000));
        QCOMPARE(canvas().selectedTime(), (Interval{2'170'000, 2'390'000}));
        QCOMPARE(areaColumn("Total time"), "100 µs | 20.0 µs");
    }

    void aGapSaysItsCause()
    {
        open(m_sandbox->write("steps.json", stepsOf({1000, 1000, 1000})));
        VERIFY_CONTAINS(toolTipAt(at("GPU 0", 2'400'000)),
                        "Idle for 810 µs: Waiting for input\nThe host was in enumerate(DataLoader)");
        Window::press(Qt::Key_I);
        QCOMPARE(canvas().selectedTime(), (Interval{2'000'000, 2'810'000}));
        VERIFY_CONTAINS(facts(), "Device idle: 810 µs · 100.0 %\nMain cause: Waiting for input");
        QVERIFY(areaColumn("Name").startsWith("enumerate(DataLoader)"));
    }

    void anAreaIsTotalledSortedAndCopied()
    {
        drag(at("GPU 0", 2'100'000), at(stream, 2'900'000));
        QCOMPARE(areaColumn("Name"), "gemm | elementwise");
        QCOMPARE(areaColumn("Total time"), "250 µs | 20.0 µs");
        VERIFY_CONTAINS(facts(), "Device busy: 270 µs");
        QVERIFY(m_window->get<QWidget>("selectionPanel").height() < m_window->get<QWidget>("timeline").height() / 3);
        m_window->click("module");
        QCOMPARE(areaColumn("Name"), "Net_0/Linear_0 | Net_0/ReLU_0");
        Window::clickHeader(m_window->get<TableView>("areaTable"), "Self time");
        QCOMPARE(areaColumn("Self time"), "20.0 µs | 250 µs");

        QMenu* exports = m_window->get<QToolButton>("exportArea").menu();
        emit exports->aboutToShow();
        QVERIFY(std::ranges::count(exports->actions(), "Export &Table…", &QAction::text) == 1);
        canvas().setFocus();
        Window::press(Qt::Key_C, Qt::ControlModifier);
        VERIFY_CONTAINS(QApplication::clipboard()->text(), "Net_0/ReLU_0\t1\t20.0 µs");
        Window::clickCell(m_window->get<TableView>("areaTable"), 1, /*twice*/ true);
        QCOMPARE(canvas().selectedTime(), (Interval{2'670'000, 2'820'000}));
    }

    void theKeyboardReachesRowsAndAreas()
    {
        for (int press = 0; press < 6; ++press)
            Window::press(Qt::Key_Down);
        QCOMPARE(canvas().currentRow()->title, stream);
        Window::press(Qt::Key_Period);
        Window::press(Qt::Key_Period);
        QCOMPARE(pickedName(), "elementwise");
        Window::press(Qt::Key_A, Qt::ControlModifier);
        QCOMPARE(areaColumn("Name"), "gemm | elementwise");
        Window::press(Qt::Key_Down, Qt::ShiftModifier);
        Window::press(Qt::Key_Down, Qt::ShiftModifier);
        VERIFY_CONTAINS(areaColumn("Name"), "aten::addmm");
        QVERIFY(!areaColumn("Name").contains("AddmmBackward0"));
        Window::press(Qt::Key_Space);
        QVERIFY(row("Main · Thread 1").isFolded);
    }

    void keysWorkWhereverTheFocusIs()
    {
        m_window->goTo("overview");
        openView(*m_window, "timeline");
        m_window->get<QWidget>("views").setFocus();
        Window::press(Qt::Key_W);
        const Interval zoomed = canvas().visibleTime();
        QVERIFY(zoomed.length() < 700'000);
        m_window->search("w");
        QCOMPARE(canvas().visibleTime(), zoomed);
    }

    void aKernelTellsItsOriginAndSpeed()
    {
        clickAt(at(stream, 2'200'000));
        // 2 * 1000 * 2000 * 3000 FLOPs in 100 µs, against the A100's 312 TFLOP/s.
        for (const char* fact :
             {"Operator: aten::addmm\n", "[1000, 2000], [2000, 3000]", "Types: ", "Module: Net_0/Linear_0\n",
              "Source: model.py(20): forward\n", "Launch delay: 10.0 µs\n", "Achieved: 120 TFLOP/s",
              "Of the roof: 38.5 % of 312 TFLOP/s", "Slowest: 100 µs, of 2 with these shapes"})
            VERIFY_CONTAINS(facts(), fact);
        QCOMPARE(canvas().frame().arrows.size(), 1U);
        for (const auto& [link, name] : {std::pair("Operator", "aten::addmm"),
                                         {"Launch delay", "cudaLaunchKernel"},
                                         {"Module", "nn.Module: Linear_0"},
                                         {"Source", "model.py(20): forward"}}) {
            m_window->click(link);
            QCOMPARE(pickedName(), name);
            Window::press(Qt::Key_Escape);
            canvas().setVisibleTime({2'000'000, 3'000'000});
            clickAt(at(stream, 2'200'000));
        }
        m_window->click("Of the roof");
        QCOMPARE(currentView(*m_window), "roofline");
    }

    void backwardWorkLiesUnderTheRangeThatWaitsForIt()
    {
        const QByteArray range = slice("user_annotation", "my_backward", 2550, 300) + ", ";
        QByteArray trace = smallModel();
        open(m_sandbox->write("ranges.json", trace.insert(trace.indexOf('[') + 1, range)));
        canvas().setVisibleTime({2'000'000, 3'000'000});
        VERIFY_CONTAINS(toolTipAt(at("Annotations", 2'700'000)), "my_backward\nIts work spans 150 µs");
    }

    void aKernelLeadsToWhatIf()
    {
        clickAt(at(stream, 2'200'000));
        Window::press(Qt::Key_X);
        QCOMPARE(currentView(*m_window), "what_if");
        QCOMPARE(m_window->main().workspace()->currentView().state().value("changes")[0].toString(), "name:gemm=0.5");
    }

    void aBackwardKernelLeadsToItsForwardCode()
    {
        clickAt(at(stream, 2'700'000));
        VERIFY_CONTAINS(facts(), "Gradient of: aten::addmm\nModule: Net_0/Linear_0\nSource: model.py(20): forward");
        m_window->click("stack");
        QVERIFY(facts().startsWith("10.0 µs: cudaLaunchKernel\n160 µs: aten::mm\n"));
        QVERIFY(facts().endsWith("900 µs: train.py(9): main\n"));
    }

    void aJumpSelectsItsEvidenceAndSaysWhatToLookAt()
    {
        m_window->goTo("overview");
        m_window->main().workspace()->navigate(
            {.view = "timeline", .time = Interval{1'390'000, 1'670'000}, .hint = "See <this> gap."});
        settle();
        QCOMPARE(canvas().selectedTime(), (Interval{1'390'000, 1'670'000}));
        QCOMPARE(m_window->label("timelineHint"), "See <this> gap.");
        VERIFY_CONTAINS(facts(), "Device idle: 280 µs");
        Window::press(Qt::Key_Escape);
        QVERIFY(!m_window->visible<QWidget>("timelineHint") && !m_window->visible<QWidget>("selectionPanel"));
    }
};

static const Suite<DeviceTimelineTest> deviceTimelineSuite;

} // namespace oplens::test

#include "devicetimelinetest.moc"
