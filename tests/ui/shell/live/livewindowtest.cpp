#include "core/live/jobs/armnndialogue.h"
#include "core/live/jobs/attachment.h"
#include "core/platform/linux/attach/peer.h"
#include "core/platform/linux/posix/socket.h"
#include "tests/support/armnnstream.h"
#include "tests/support/processes.h"
#include "tests/support/window.h"
#include "ui/kit/charts/chartwidget.h"
#include "ui/kit/charts/curvewidget.h"
#include "ui/shell/live/liverequest.h"
#include "ui/views/timeline/timelinewidget.h"

#include <QAbstractButton>
#include <QApplication>
#include <QComboBox>
#include <QFileDialog>
#include <QLineEdit>
#include <QListWidget>
#include <QMenuBar>
#include <QPlainTextEdit>
#include <QScrollBar>
#include <QSlider>
#include <QToolTip>

namespace oplens::test {

class LiveWindowTest : public QObject {
    Q_OBJECT

    /// A job at the other end of a socket that the window is attached to.
    class MockJob {
    public:
        MockJob(Sandbox& sandbox, Window& window)
            : m_network(m_stream.load({"in", "conv", "relu", "out"}))
        {
            auto [ours, theirs] = posix::socketPair();
            m_socket = std::move(ours);
            std::vector<live::PeerPtr> peers;
            peers.push_back(std::make_shared<live::Peer>(live::Peer{std::move(theirs)}));
            auto attachment = std::make_shared<live::Attachment>(sandbox.services().connections,
                                                                 live::AttachOptions{1000}, "mock", false);
            QVERIFY(attachment->addJob(std::move(peers), "mock", live::makeArmNnDialogue({})));
            window.main().watch({"mock", [attachment](Task&) { return attachment; }});
            settle();
        }

        /// Step n starts at n * 2 µs.
        void infer(int count)
        {
            for (int done = 0; done < count; ++done)
                m_stream.sample(m_stream.infer(m_network, ++m_steps * 2000), {{0, 1}});
            QVERIFY(posix::sendWhole(m_socket, std::exchange(m_stream.packets, {}).join().toStdString()));
        }

    private:
        ArmNnStream m_stream;
        ArmNnStream::Network m_network;
        Descriptor m_socket;
        quint64 m_steps = 0;
    };

    static std::int64_t lastStep(Window& window)
    {
        settle();
        return window.main().workspace() ? window.session().facts().steps.value_or(StepRange()).last : 0;
    }

    static void clickButton(const Window& window, const QString& text)
    {
        for (QAbstractButton* button : window.main().findChildren<QAbstractButton*>()) {
            if (button->isVisible() && button->text().remove('&').startsWith(text))
                return QTest::mouseClick(button, Qt::LeftButton);
        }
        QFAIL(qPrintable("No button " + text));
    }

    static void chooseInLiveMenu(const Window& window, Qt::Key mnemonic)
    {
        QTest::keyClick(window.main().menuBar(), Qt::Key_L, Qt::AltModifier);
        QTRY_VERIFY(QApplication::activePopupWidget());
        QTest::keyClick(QApplication::activePopupWidget(), mnemonic);
    }

    /// Answers the file dialog that the next gesture opens.
    static void answerWithFile(const QString& path)
    {
        auto* timer = new QTimer(qApp);
        connect(timer, &QTimer::timeout, [timer, path] {
            if (auto* dialog = qobject_cast<QFileDialog*>(QApplication::activeModalWidget())) {
                timer->stop();
                timer->deleteLater();
                dialog->findChild<QLineEdit*>("fileNameEdit")->setText(path);
                static_cast<QDialog*>(dialog)->accept();
            }
        });
        timer->start(10);
    }

private slots:
    void viewsUpdateWithoutLosingZoomOrSelection()
    {
        Sandbox sandbox;
        Window window(sandbox);
        MockJob job(sandbox, window);
        QCOMPARE(window.label("liveState"), "Waiting");
        job.infer(100);
        QTRY_COMPARE(lastStep(window), 100);
        QCOMPARE(window.label("liveStepTime"), "1.05 µs");
        QCOMPARE(window.get<ChartWidget>("liveOperators").data().bars.at(0).label, "out");
        QCOMPARE(window.get<CurveWidget>().data().series.at(0).points.at(0).y, 500'000);

        window.main().workspace()->navigate({.view = "timeline", .time = Interval{190'000, 191'050}});
        settle();
        auto& timeline = window.get<TimelineWidget>();
        window.search("relu");
        Window::press(Qt::Key_Return);
        const Interval zoom = timeline.visibleTime();
        QCOMPARE(timeline.selectedTime(), Interval(190'330, 190'630));
        job.infer(100); // The oldest steps leave the history, which gives all slices new ids.
        QTRY_COMPARE(lastStep(window), 200);
        QVERIFY(window.session().facts().steps->first > 1);
        QTRY_COMPARE(timeline.scene().span().end, 401'050);
        QCOMPARE(timeline.visibleTime(), zoom);
        QCOMPARE(timeline.selectedTime(), Interval(190'330, 190'630));
        QCOMPARE(window.label("sliceName"), "relu");
        QCOMPARE(window.session().facts().origin, 2000); // Where the first step began.
        QCOMPARE(timeline.scene().origin(), 2000);

        window.session().setSearch({});
        window.main().workspace()->focusView("operators");
        settle();
        auto& table = window.get<TableView>("operatorTable");
        Window::clickCell(table, 2, /*twice*/ true);
        Window::clickCell(table, 3);
        const auto selectedCall = [&table] {
            return cellOf(*table.content().table, *table.currentRow(), u"start_ns").integer();
        };
        const auto call = selectedCall();
        table.verticalScrollBar()->setValue(50);
        job.infer(1);
        QTRY_COMPARE(lastStep(window), 201);
        QCOMPARE(selectedCall(), call);
        QCOMPARE(table.verticalScrollBar()->value(), 50);
    }

    void crowdedStepsArePaintedAndDescribed()
    {
        Sandbox sandbox;
        Window window(sandbox);
        MockJob job(sandbox, window);
        job.infer(100);
        QTRY_COMPARE(lastStep(window), 100);
        auto& chart = window.get<ChartWidget>("liveSteps");
        const QPoint inBar = chart.bandOf(70).center().toPoint();
        QCOMPARE(chart.viewport()->grab().toImage().pixelColor(inBar), colorOf(Hue::Forward));
        QHelpEvent hover(QEvent::ToolTip, inBar, chart.viewport()->mapToGlobal(inBar));
        QCoreApplication::sendEvent(chart.viewport(), &hover);
        VERIFY_CONTAINS(QToolTip::text(), "Step 71: 1.05 µs");
        VERIFY_CONTAINS(QToolTip::text(), "Forward: ");
        QToolTip::hideText();
    }

    void theLiveViewLeavesRoomForWarningsInALowWindow()
    {
        Sandbox sandbox;
        Window window(sandbox);
        MockJob job(sandbox, window);
        job.infer(5);
        QTRY_COMPARE(lastStep(window), 5);
        window.main().findChild<QWidget*>("warningsPanel")->show();
        settle();
        QVERIFY(window.main().minimumSizeHint().height() < 640);
    }

    void aTimelineThatOpensLateCountsFromTheFirstStep()
    {
        Sandbox sandbox;
        Window window(sandbox);
        MockJob job(sandbox, window);
        for (int steps = 100; steps <= 300; steps += 100) {
            job.infer(100);
            QTRY_COMPARE(lastStep(window), steps);
        }
        window.main().workspace()->focusView("timeline");
        settle();
        const Scene& scene = window.get<TimelineWidget>().scene();
        QVERIFY(scene.span().begin > 2000);
        QCOMPARE(scene.origin(), 2000);
    }

    void pauseHoldsTheViewsWhileARecordingKeepsEverything()
    {
        Sandbox sandbox;
        Window window(sandbox);
        MockJob job(sandbox, window);
        job.infer(5);
        QTRY_COMPARE(lastStep(window), 5);
        const QString path = sandbox.path("kept.bin");
        answerWithFile(path);
        clickButton(window, "Record");
        QTRY_VERIFY(window.label("liveText").contains("Recording to " + path));
        clickButton(window, "Pause");
        for (int steps = 100; steps <= 300; steps += 100) {
            job.infer(100);
            QTRY_COMPARE(sandbox.rows(path, "summary", "steps").toInt(), steps);
        }
        QTest::qWait(200);
        QCOMPARE(window.label("liveState"), "Paused");
        QCOMPARE(lastStep(window), 5);
        clickButton(window, "Resume");
        QTRY_COMPARE(lastStep(window), 305);
        QVERIFY(window.session().facts().slices < 1100);
        clickButton(window, "Detach");
        QTRY_COMPARE(window.label("liveState"), "Ended");
        QCOMPARE(lastStep(window), 305);
    }

    void theDemoReplaysAndSeeks()
    {
        Sandbox sandbox;
        Window window(sandbox);
        chooseInLiveMenu(window, Qt::Key_E);
        QTRY_VERIFY(lastStep(window) > 0);
        clickButton(window, "Pause");
        auto& position = window.get<QSlider>("replayPosition");
        QTest::keyClick(&position, Qt::Key_End);
        QTRY_COMPARE(lastStep(window), 61);
        QTest::mouseClick(&position, Qt::LeftButton, {}, position.rect().center());
        QTRY_VERIFY(lastStep(window) > 15 && lastStep(window) < 45);
        QTest::keyClick(&position, Qt::Key_Home);
        QTRY_COMPARE(lastStep(window), 0);
        QTest::keyClick(&window.get<QComboBox>("replaySpeed"), Qt::Key_End);
        clickButton(window, "Play");
        QTRY_COMPARE(lastStep(window), 61);
    }

    void aRecordingShowsItsCountersAndIsCutToTheScope()
    {
        Sandbox sandbox;
        Window window(sandbox, sandbox.write("whole.bin", tenInferences().bytes()));
        window.main().workspace()->focusView("counters");
        settle();
        auto& table = window.get<TableView>("counterTable");
        Window::clickCell(table, 2);
        auto& curve = window.get<CurveWidget>();
        QCOMPARE(curve.data().series.at(0).points.back().y, 5);
        QTest::keyClick(&curve, Qt::Key_Right);
        QTest::keyClick(&curve, Qt::Key_Right);
        QTest::keyClick(&curve, Qt::Key_Return);
        settle();
        QVERIFY(window.get<TimelineWidget>().visibleTime().contains(2'001'055));

        window.session().setSteps(StepRange{4, 5});
        answerWithFile(sandbox.path("part.bin"));
        chooseInLiveMenu(window, Qt::Key_V);
        QTRY_COMPARE(sandbox.rows(sandbox.path("part.bin"), "step_trace", "start_ns"), "4000000 | 5000000");
    }

    void theDialogFollowsAFolder()
    {
        Sandbox sandbox;
        Window window(sandbox);
        window.click("attach");
        clickButton(window, "Follow files");
        QTest::keyClicks(&window.get<QLineEdit>("followPath"), sandbox.path("job"));
        window.click("proceed");
        sandbox.write("job/rank3.json", threeSteps());
        QTRY_COMPARE(lastStep(window), 3);
        QCOMPARE(window.session().rank(), 3);
        sandbox.write("job/rank1.json", threeSteps());
        QTRY_VERIFY(window.visible<QComboBox>("rank"));
        QCOMPARE(window.get<QComboBox>("rank").currentText(), "Rank 3");
    }

    void theDialogServesArmNnAndClosingLeavesTheJobRunning()
    {
        NEED(QFile::exists(OPLENS_ARMNN_JOB), "Needs Arm NN's library.");
        Sandbox sandbox;
        auto window = std::make_unique<Window>(sandbox);
        window->click("attach");
        clickButton(*window, "Arm NN");
        QTest::keyClicks(&window->get<QLineEdit>("recordTo"), sandbox.path("absent/job.bin"));
        window->click("proceed");
        VERIFY_CONTAINS(window->label("attachProblem"), "cannot write");
        window->get<QLineEdit>("recordTo").selectAll();
        QTest::keyClicks(&window->get<QLineEdit>("recordTo"), sandbox.path("job.bin"));
        window->click("proceed");
        VERIFY_CONTAINS(window->label("liveText"), "Listening");
        Process job(OPLENS_ARMNN_JOB, {sandbox.path("stop")});
        QTRY_VERIFY_WITH_TIMEOUT(lastStep(*window) > 5, 60'000);
        window.reset();
        QTest::qWait(200);
        sandbox.write("stop", "");
        QCOMPARE(job.status(), 0);
        QVERIFY(sandbox.rows(sandbox.path("job.bin"), "summary", "steps").toInt() > 5);
    }

    void theDialogListsAndCapturesAPyTorchJob()
    {
        NEED(!torchPython().isEmpty(), "Needs TORCH_PYTHON to name a Python with PyTorch 2.");
        Sandbox sandbox;
        qputenv("OPLENS_SOCKET_DIR", sandbox.path("sockets").toUtf8());
        Window window(sandbox);
        window.click("attach");
        VERIFY_CONTAINS(window.label("jobsMessage"), "No PyTorch job");
        Process job(OPLENS_PROGRAM, {"run", "--", torchPython(), torchJob("train.py"), sandbox.path("stop")});
        QVERIFY(job.says("ready"));
        QTRY_VERIFY(window.visible<QListWidget>("jobs"));
        VERIFY_CONTAINS(window.get<QListWidget>("jobs").item(0)->text(), "pid " + job.pidText());
        QTest::keyClick(&window.get<QComboBox>("captureMode"), Qt::Key_End);
        window.click("proceed");
        QTRY_COMPARE_WITH_TIMEOUT(window.label("liveText"), "The capture is complete. The job carries on.", 60'000);
        QTRY_VERIFY(window.visible<ChartWidget>("liveSteps"));
        QTRY_COMPARE(window.get<ChartWidget>("liveSteps").data().bars.size(), 5);
        window.main().activateWindow();
        QTRY_VERIFY(window.main().isActiveWindow());
        Window::press(Qt::Key_F9);
        QTRY_VERIFY(window.get<QPlainTextEdit>("stacksText")
                        .toPlainText()
                        .contains(QRegularExpression(R"(train.py\(\d+\): main)")));
        sandbox.write("stop", "");
        QCOMPARE(job.status(), 0);
    }

    void watchingIsTheDefaultAndShowsThePast()
    {
        NEED(!torchPython().isEmpty(), "Needs TORCH_PYTHON to name a Python with PyTorch 2.");
        Sandbox sandbox;
        qputenv("OPLENS_SOCKET_DIR", sandbox.path("sockets").toUtf8());
        Process job(OPLENS_PROGRAM, {"run", "--", torchPython(), torchJob("stalling.py"), sandbox.path("stop")});
        QVERIFY(job.says("ready"));
        Window window(sandbox);
        window.click("attach");
        QTRY_VERIFY(window.visible<QListWidget>("jobs"));
        window.click("proceed");
        QTRY_VERIFY_WITH_TIMEOUT(window.visible<TableView>("slowSteps") && window.visible<QLabel>("liveOverhead"),
                                 60'000);
        // On a busy machine other steps are slow too.
        const auto rowOfStall = [&slow = window.get<TableView>("slowSteps")] {
            return static_cast<int>(Window::column(slow, "Function").split(" | ").indexOf("save_checkpoint"));
        };
        QTRY_VERIFY_WITH_TIMEOUT(rowOfStall() >= 0, 60'000);

        auto& measure = window.get<QComboBox>("trendMeasure");
        QTest::keyClick(&measure, Qt::Key_End);
        QTRY_COMPARE(window.get<CurveWidget>("trendCurve").data().series[0].title, "tokens");

        const std::int64_t events = window.session().facts().slices;
        window.main().activateWindow();
        QTRY_VERIFY(window.main().isActiveWindow());
        Window::press(Qt::Key_F4);
        QTRY_VERIFY_WITH_TIMEOUT(window.session().facts().slices > events, 20'000);
        Window::clickCell(window.get<TableView>("slowSteps"), rowOfStall(), true);
        QVERIFY(window.session().scope().steps && window.session().scope().steps->contains(60));
        sandbox.write("stop", "");
        QCOMPARE(job.status(), 0);
    }
};

static const Suite<LiveWindowTest> liveWindowSuite;

} // namespace oplens::test

#include "livewindowtest.moc"
