#include "core/analysis/tables/events.h"
#include "core/analysis/tables/operators.h"
#include "tests/support/gestures.h"
#include "ui/export/exportlist.h"
#include "ui/export/picturedialog.h"
#include "ui/export/svg.h"
#include "ui/kit/charts/chartwidget.h"
#include "ui/views/common/cards.h"
#include "ui/views/timeline/timelinewidget.h"

#include <QApplication>
#include <QBuffer>
#include <QCheckBox>
#include <QClipboard>
#include <QFileDialog>
#include <QJsonDocument>
#include <QLineEdit>
#include <QMenu>
#include <QMimeData>
#include <QPainter>
#include <QSpinBox>
#include <QSvgRenderer>

namespace oplens::test {
namespace {

class DotChart final : public Canvas {
public:
    void paintPicture(QPainter& painter, QSize size) const override
    {
        painter.drawText(QRect({}, size), Qt::AlignCenter, "a dot");
    }
};

/// A view with sections and a chart of its own, and not a line about export.
class SectionedView final : public View {
public:
    explicit SectionedView(Session& session)
        : View(session)
        , m_table(new TableView(session.services().config, "Late rows"))
    {
        auto* sections = new Segments({{"first", "First"}, {"second", "Second"}});
        sections->markAsSections();
        Sentence* above = makeParagraph("Above both sections.");
        Sentence* sentence = makeSentence("dots");
        sentence->setText("One dot.", "Click it.");
        const Block dots = titledCard(makeHeading("Dots"), sentence, new DotChart);
        declare({Block(above).introducedBy(above), makeLabel("A caption"), sections, dots, m_table,
                 titledCard(makeHeading("About the selection"), nullptr, new DotChart).aside()});
        m_table->hide();
        connect(sections, &Segments::chosen, this, [this, dots] {
            dots->hide();
            m_table->show();
            invalidate();
        });
    }

protected:
    void refresh() override
    {
        if (m_table->isHidden())
            return;
        // One answer leads to the next question, as in most views.
        session().ask(m_job, session().request(tables::summary), [this](const Result<Answer>&) {
            session().ask(m_job, session().request(tables::kernels), [this](const Result<Answer>& answer) {
                m_table->setContent({answer->table, answer->selection.rows}, {"late", {columns::name}});
            });
        });
    }

private:
    TableView* m_table;
    Job m_job;
};

} // namespace

class ExportWindowTest : public QObject {
    Q_OBJECT

    static void pick(const QString& start)
    {
        auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
        QVERIFY(menu);
        const auto actions = menu->actions();
        const auto action = std::ranges::find_if(
            actions, [&](const QAction* one) { return one->text().remove('&').startsWith(start); });
        QVERIFY2(action != actions.end(), qPrintable(start));
        clickInMenu(*menu, *action);
    }

    static void pickFromExportButton(Window& window, const QString& start)
    {
        QTimer::singleShot(0, [&start] { pick(start); }); // The button waits for its menu.
        window.click("export");
    }

    static void openContextMenu(QAbstractScrollArea& widget,
                                QContextMenuEvent::Reason reason = QContextMenuEvent::Mouse)
    {
        const QPoint at = widget.viewport()->rect().center();
        QContextMenuEvent event(reason, at, widget.viewport()->mapToGlobal(at));
        QApplication::sendEvent(reason == QContextMenuEvent::Mouse ? widget.viewport() : &widget, &event);
    }

    static void typeFileName(Window& window, const QString& path)
    {
        auto* name = window.get<QFileDialog>().findChild<QLineEdit*>("fileNameEdit");
        name->setText(path);
        QTest::keyClick(name, Qt::Key_Return);
    }

    static QByteArray saveAs(Window& window, const QString& path)
    {
        typeFileName(window, path);
        if (!QTest::qWaitFor([&] { return window.visible<ExportRow>() && !window.get<ExportRow>().isRunning(); },
                             60'000))
            qFatal("The export does not end");
        window.main().activateWindow();
        if (!QTest::qWaitForWindowActive(&window.main()))
            qFatal("The window does not become active again");
        return readFile(path);
    }

    static QString namesIn(const QByteArray& json)
    {
        QStringList names;
        for (const auto& row : QJsonDocument::fromJson(json).object().value("rows").toArray())
            names << row.toObject().value("name").toString();
        return names.join(' ');
    }

private slots:
    void aTableLeavesAsItIsShown()
    {
        Sandbox sandbox;
        Window window(sandbox, sandbox.write("t.json", threeSteps()));
        window.goTo("operators");
        window.search("aten::");
        auto& table = window.get<TableView>("operatorTable");
        Window::clickHeader(table, "Name");
        Window::clickHeader(table, "Name");
        pickFromExportButton(window, "Table");
        QCOMPARE(namesIn(saveAs(window, sandbox.path("all.json"))), "aten::relu aten::mm");
        QCOMPARE(window.label("exportStatus"), "Exported " + sandbox.path("all.json"));

        Window::clickCell(table, 1);
        openContextMenu(table);
        pick("Export Selected Rows");
        QCOMPARE(namesIn(saveAs(window, sandbox.path("one.json"))), "aten::mm");

        Window::press(Qt::Key_0, Qt::ControlModifier);
        window.click("kernels");
        Window::press(Qt::Key_E, Qt::ControlModifier | Qt::ShiftModifier);
        QCOMPARE(namesIn(saveAs(window, sandbox.path("kernels.json"))), "gemm");
        QCOMPARE(readJson(sandbox.path("kernels.json")).value("analyser"), "kernels");
    }

    void aChartLeavesLightFromADarkWindow()
    {
        Sandbox sandbox;
        QVERIFY(sandbox.services().config.set("theme", "dark"));
        Window window(sandbox, sandbox.write("t.json", threeSteps()));
        openContextMenu(window.get<ChartWidget>("rankingChart"));
        pick("Export Picture");
        window.get<QSpinBox>("width").setValue(700);
        window.click("savePicture");
        const QImage saved = QImage::fromData(saveAs(window, sandbox.path("chart.png")));
        QCOMPARE(saved.width(), 1400);
        QCOMPARE(saved.pixelColor(0, 0), Qt::white);
        QVERIFY(theme().surface.lightness() < 64);

        // Only the longest bar reaches that far.
        bool hasBar = false;
        for (int y = 0; y < saved.height(); ++y)
            hasBar = hasBar || saved.pixelColor(saved.width() * 3 / 4, y) == colorOf(Hue::Compute);
        QVERIFY(hasBar);
    }

    void theDialogCopiesAViewInTheChosenSize()
    {
        Sandbox sandbox;
        Window window(sandbox, sandbox.write("t.json", threeSteps()));
        Window::press(Qt::Key_E, Qt::ControlModifier);
        window.get<QCheckBox>("fitsContent").click();
        window.get<QSpinBox>("height").setValue(300);
        window.click("copyPicture");
        QCOMPARE(QApplication::clipboard()->image().size(), QSize(2400, 600));
        VERIFY_CONTAINS(QApplication::clipboard()->mimeData()->data("image/svg+xml"), ">t · Whole run<");
    }

    void theTimelineIsCopiedAsItIsZoomed()
    {
        Sandbox sandbox;
        Window window(sandbox, sandbox.write("t.json", threeSteps()));
        window.goTo("timeline");
        auto& canvas = window.get<TimelineWidget>();
        canvas.setVisibleTime({2'450'000, 2'590'000});
        openContextMenu(canvas, QContextMenuEvent::Keyboard);
        pick("Copy as Picture");
        QCOMPARE(QApplication::clipboard()->image().width(), 2400);
        const QByteArray svg = QApplication::clipboard()->mimeData()->data("image/svg+xml");
        VERIFY_CONTAINS(svg, ">aten::relu<");
        QVERIFY(!svg.contains("aten::mm"));
    }

    void theScopeLeavesAsATraceAndAReport()
    {
        Sandbox sandbox;
        Window window(sandbox, sandbox.write("t.json", threeSteps()));
        window.session().setSteps(StepRange{3, 3});
        pickFromExportButton(window, "Scope as Trace");
        saveAs(window, sandbox.path("cut.json.gz"));
        QCOMPARE(sandbox.rows(sandbox.path("cut.json.gz"), "kernels", "name,total_ns"), "gemm 180000");

        pickFromExportButton(window, "Report");
        window.click("acceptSections");
        typeFileName(window, sandbox.path("report"));
        window.main().activateWindow();
        QTRY_VERIFY(window.main().isActiveWindow());
        Window::press(Qt::Key_W, Qt::ControlModifier); // The export outlasts its tab.
        QVERIFY(!window.main().workspace());
        QTRY_VERIFY_WITH_TIMEOUT(window.get<ExportRow>().hasSucceeded(), 60'000);
        const QByteArray html = readFile(sandbox.path("report.html"));
        VERIFY_CONTAINS(html, "Step 3 · Made on");
        VERIFY_CONTAINS(html, "<h2>Operators · Kernels</h2>");
    }

    void cancellingAndFailingLeaveNoFile()
    {
        Sandbox sandbox;
        const QString profile = sandbox.write("t.json", threeSteps());
        Window window(sandbox, profile);
        pickFromExportButton(window, "Report");
        window.click("acceptSections");
        typeFileName(window, sandbox.path("r.pdf"));
        window.main().findChild<QToolButton*>("cancelExport")->click();
        QTRY_VERIFY(!window.main().findChild<ExportRow*>());
        settle();

        pickFromExportButton(window, "Scope as Trace");
        window.get<QFileDialog>().setOption(QFileDialog::DontConfirmOverwrite);
        QCOMPARE(saveAs(window, profile), threeSteps());
        VERIFY_CONTAINS(window.label("exportStatus"), "is part of the profile");
        QCOMPARE(QDir(sandbox.path()).entryList(QDir::Files | QDir::Hidden), QStringList{"t.json"});
    }

    void aNewViewNeedsNoExportCode()
    {
        Sandbox sandbox;
        Task task;
        const ProfilePtr profile = *sandbox.open(sandbox.write("t.json", threeSteps()));
        ViewRegistry views;
        views.add<SectionedView>("parted", "Parted", {tables::kernels});
        std::optional<Report> report;
        const ReportBuilder builder(std::make_unique<Stage>(sandbox.services(), profile,
                                                            *RankFacts::gather(sandbox.services(), *profile, 0, task),
                                                            ofRank(0)),
                                    views, {}, [&](Report built) { report = std::move(built); });
        QTRY_VERIFY(report);
        QBuffer file;
        file.open(QIODevice::WriteOnly);
        QVERIFY(report->write(sandbox.services().analysers, file, task));
        const QByteArray& html = file.data();
        VERIFY_CONTAINS(html, QRegularExpression("(?s)<h2>Parted · First.*Dots.*One dot.<.*>a dot</text>.*"
                                                 "<h2>Parted · Second.*Late rows.*gemm"));
        QCOMPARE(html.count("Above both sections."), 1);
        for (const char* leftOut : {"Click it.", "A caption", "About the selection"})
            QVERIFY2(!html.contains(leftOut), leftOut);
    }

    void aDrawingLooksLikeWhatWasPainted()
    {
        constexpr QSize size(60, 40);
        const auto paint = [](QPainter& painter) {
            QLinearGradient shades(0, 0, 20, 0);
            shades.setStops({{0, Qt::red}, {1, Qt::blue}});
            painter.fillRect(0, 0, 20, 10, shades);
            painter.translate(20, 10);
            painter.setClipRect(0, 0, 20, 20);
            painter.setOpacity(0.5);
            painter.fillRect(-5, -5, 15, 50, Qt::green);
        };
        const auto imageOf = [size](const std::function<void(QPainter&)>& draw) {
            QImage image(size, QImage::Format_RGB32);
            image.fill(Qt::white);
            QPainter painter(&image);
            draw(painter);
            return image;
        };
        const Drawing drawing = Drawing::record(size, paint);
        const QImage direct = imageOf(paint);
        for (const QImage& copy :
             {imageOf([&](QPainter& painter) { drawing.paint(painter); }),
              imageOf([&](QPainter& painter) { QSvgRenderer(svgOf(drawing, "t").toUtf8()).render(&painter); })}) {
            for (int place = 0; place < size.width() * size.height(); ++place) {
                const QPoint at(place % size.width(), place / size.width());
                QVERIFY(std::abs(qGray(copy.pixel(at)) - qGray(direct.pixel(at))) <= 2);
            }
        }
    }
};

static const Suite<ExportWindowTest> exportWindowSuite;

} // namespace oplens::test

#include "exportwindowtest.moc"
