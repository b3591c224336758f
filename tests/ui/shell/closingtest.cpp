#include "core/model/tracebuilder.h"
#include "tests/support/window.h"
#include "ui/export/exportlist.h"

#include <QApplication>
#include <QDeadlineTimer>
#include <QFileDialog>
#include <QLineEdit>
#include <QMessageBox>
#include <QProgressBar>
#include <QPushButton>
#include <QThread>

namespace oplens::test {
namespace {

struct EndlessLoads {
    std::atomic<int> begun = 0;
    std::atomic<int> cancelled = 0;
};

/// A file `*.endless` is two ranks. The rank that it names loads until it is cancelled.
class EndlessFormat final : public Format {
public:
    explicit EndlessFormat(std::shared_ptr<EndlessLoads> loads)
        : m_loads(std::move(loads))
    {
    }

    QString description() const override { return "endless files"; }
    Result<Found> findInFolder(const QString&, const QStringList&, Task&) const override { return Found(); }

    Result<Run> findInFile(const QString& path) const override
    {
        if (!path.endsWith(".endless"))
            return fail(ErrorCode::MissingData, {});
        Run run{path, "endless", description(), {}, {}, {}};
        for (const int id : {0, 1}) {
            const bool isEndless = QFileInfo(path).baseName().toInt() == id;
            run.ranks.push_back(
                {id, {path}, [loads = m_loads, isEndless](const QStringList&, const LoadOptions&, Task& task) {
                     return isEndless ? waitForCancelling(*loads, task) : oneOperator();
                 }});
        }
        return run;
    }

private:
    static Result<Rank> waitForCancelling(EndlessLoads& loads, const Task& task)
    {
        ++loads.begun;
        for (const QDeadlineTimer givingUp(60'000); !task.isCancelled() && !givingUp.hasExpired();)
            QThread::msleep(1);
        loads.cancelled += task.isCancelled() ? 1 : 0;
        OPLENS_TRY(task.check());
        return oneOperator();
    }

    static Result<Rank> oneOperator()
    {
        TraceBuilder builder;
        builder.addSlice({0, 10, builder.label("aten::mm", "cpu_op", {SliceKind::Operator}),
                          builder.track(builder.process("0", "Host"), "0", "Main")});
        Rank rank;
        rank.trace = builder.finish();
        return rank;
    }

    std::shared_ptr<EndlessLoads> m_loads;
};

} // namespace

class ClosingTest : public QObject {
    Q_OBJECT

    /// With rank 0 the profile never opens. With rank 1 it does, and a query of all ranks never ends.
    static std::shared_ptr<EndlessLoads> openEndless(Sandbox& sandbox, const Window& window, int endlessRank)
    {
        auto loads = std::make_shared<EndlessLoads>();
        sandbox.services().opener.finder().add(std::make_unique<EndlessFormat>(loads));
        window.main().open(sandbox.write(QString("%1.endless").arg(endlessRank), "endless"));
        if (!QTest::qWaitFor([&] { return loads->begun > 0; }, 60'000))
            qFatal("The load does not begin");
        return loads;
    }

    static void startReport(const Window& window, const QString& path)
    {
        QTest::keyClick(&window.main(), Qt::Key_R, Qt::ControlModifier | Qt::ShiftModifier);
        QTest::mouseClick(&window.get<QPushButton>("acceptSections"), Qt::LeftButton); // It would never settle.
        auto* name = window.get<QFileDialog>().findChild<QLineEdit*>("fileNameEdit");
        name->setText(path);
        QTest::keyClick(name, Qt::Key_Return);
        QTRY_VERIFY(window.visible<ExportRow>());
        window.main().activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(&window.main()));
    }

    static bool quit(const Window& window, QMessageBox::StandardButton answer)
    {
        QTimer::singleShot(0, &window.main(), [&window, answer] { window.get<QMessageBox>().button(answer)->click(); });
        return window.main().close();
    }

private slots:
    void closingCancelsTheWork_data()
    {
        QTest::addColumn<int>("endlessRank");
        QTest::addColumn<bool>("closesWindow");
        QTest::addRow("a tab during a load") << 0 << false;
        QTest::addRow("a tab during a query") << 1 << false;
        QTest::addRow("the window during a load") << 0 << true;
        QTest::addRow("the window during a query") << 1 << true;
    }

    void closingCancelsTheWork()
    {
        QFETCH(int, endlessRank);
        QFETCH(bool, closesWindow);
        Sandbox sandbox;
        std::optional<Window> window(std::in_place, sandbox, sandbox.write("t.json", threeSteps()));
        const auto loads = openEndless(sandbox, *window, endlessRank);
        QCOMPARE(window->main().workspace() != nullptr, endlessRank == 1);
        if (closesWindow) {
            window.reset();
        } else {
            Window::press(Qt::Key_W, Qt::ControlModifier);
            QCOMPARE(window->label("stepTime"), "1.00 ms");
        }
        QCOMPARE(loads->cancelled.load(), loads->begun.load());
    }

    void aLongQueryShowsInTheStatusLine()
    {
        Sandbox sandbox;
        const Window window(sandbox, sandbox.write("t.json", threeSteps()));
        QVERIFY(!window.visible<QProgressBar>());
        openEndless(sandbox, window, 1);
        QEventLoop loop; // Only a real loop ever waits for events.
        QTimer poll;
        poll.callOnTimeout([&] { window.visible<QProgressBar>("working") ? loop.quit() : void(); });
        poll.start(20);
        QTimer::singleShot(30'000, &loop, &QEventLoop::quit);
        loop.exec();
        QVERIFY(window.visible<QProgressBar>("working"));
    }

    void anExportOutlastsItsTab()
    {
        Sandbox sandbox;
        Window window(sandbox, sandbox.write("t.json", threeSteps()));
        startReport(window, sandbox.path("r.html"));
        Window::press(Qt::Key_W, Qt::ControlModifier);
        QVERIFY(!window.main().workspace());
        QTRY_VERIFY_WITH_TIMEOUT(!window.get<ExportRow>().isRunning(), 60'000);
        QVERIFY(readFile(sandbox.path("r.html")).contains("aten::mm"));
    }

    void quittingAsksAboutAnExportAndLeavesNoFile()
    {
        Sandbox sandbox;
        std::optional<Window> window(std::in_place, sandbox);
        const auto loads = openEndless(sandbox, *window, 1);
        startReport(*window, sandbox.path("r.html"));
        QVERIFY(!quit(*window, QMessageBox::No));
        QCOMPARE(loads->cancelled.load(), 0);

        QVERIFY(quit(*window, QMessageBox::Yes));
        QVERIFY(!window->main().findChild<ExportRow*>());
        window.reset();
        QCOMPARE(loads->cancelled.load(), loads->begun.load());
        QCOMPARE(QDir(sandbox.path()).entryList(QDir::Files | QDir::Hidden), QStringList{"1.endless"});
    }
};

static const Suite<ClosingTest> closingSuite;

} // namespace oplens::test

#include "closingtest.moc"
