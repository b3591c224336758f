// Measures the real window. Usage: oplens_window_bench start | (overview | open | search | frames | select) TRACE.
// Prints JSON.

#include "core/base/log.h"
#include "core/base/statistics.h"
#include "core/base/translations.h"
#include "ui/kit/charts/chartwidget.h"
#include "ui/shell/application.h"
#include "ui/shell/mainwindow.h"
#include "ui/shell/workspace.h"
#include "ui/views/timeline/timelinewidget.h"
#include "ui/views/views.h"

#include <QAbstractButton>
#include <QAction>
#include <QApplication>
#include <QJsonDocument>
#include <QTimer>

#include <random>

namespace oplens {
namespace {

double asSeconds(Nanos time)
{
    return static_cast<double>(time) / 1e9;
}

/// Runs the event loop until no answer is outstanding and all is painted. Returns the longest time that the GUI thread
/// was held.
Nanos runUntilIdle()
{
    Nanos longest = 0;
    for (int quietTurns = 0; quietTurns < 3; quietTurns = Job::allDone() ? quietTurns + 1 : 0) {
        QElapsedTimer turn;
        turn.start();
        QCoreApplication::processEvents();
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        longest = std::max<Nanos>(longest, turn.nsecsElapsed());
        if (!Job::allDone())
            QThread::usleep(500);
    }
    return longest;
}

Nanos show(MainWindow& window, const QString& view)
{
    QTimer::singleShot(0, &window, [&] { window.workspace()->focusView(view); });
    return runUntilIdle();
}

bool hasOverview(const MainWindow& window)
{
    const auto* chart = window.findChild<ChartWidget*>("rankingChart");
    return chart && !chart->data().bars.empty();
}

QJsonObject measureOverview(MainWindow& window, const QString& path)
{
    window.show();
    runUntilIdle();
    QElapsedTimer timer;
    timer.start();
    QTimer::singleShot(0, &window, [&] { window.open(path); });
    const Nanos longestHold = runUntilIdle();
    QJsonObject figures{{"open", asSeconds(timer.nsecsElapsed())}, {"hold", asSeconds(longestHold)}};
    if (!hasOverview(window))
        qFatal("The profile did not open");
    return figures;
}

/// And then shows each view.
QJsonObject measureOpening(MainWindow& window, const QString& path)
{
    QJsonObject figures = measureOverview(window, path);
    Nanos longestHold = std::llround(figures["hold"].toDouble() * 1e9);
    ViewRegistry views;
    registerViews(views);
    for (const ViewType& view : views.types()) {
        const Nanos hold = show(window, view.id);
        longestHold = std::max(longestHold, hold);
        figures["hold_in_" + view.id] = asSeconds(hold);
    }
    figures["hold_in_any_view"] = asSeconds(longestHold);
    return figures;
}

/// Searches in each view, once it is open.
QJsonObject measureSearching(MainWindow& window, const QString& path)
{
    measureOverview(window, path);
    QJsonObject figures;
    ViewRegistry views;
    registerViews(views);
    Session& session = window.workspace()->session();
    for (const ViewType& view : views.types()) {
        if (!view.hasDataIn(session))
            continue;
        show(window, view.id);
        QElapsedTimer timer;
        timer.start();
        session.setSearch({"mm"});
        runUntilIdle();
        figures[view.id] = asSeconds(timer.nsecsElapsed());
        session.setSearch({});
        runUntilIdle();
    }
    return figures;
}

TimelineWidget& openTimeline(MainWindow& window, const QString& path)
{
    window.open(path);
    window.show();
    runUntilIdle();
    show(window, "timeline");
    return *window.findChild<TimelineWidget*>();
}

/// Fits and paints frames at random places, for each halving of the zoom from the whole run down to a microsecond.
QJsonObject timeFrames(const TimelineWidget& canvas)
{
    constexpr int framesPerZoom = 40;
    Scene scene = canvas.scene();
    const Interval whole = scene.span();
    QImage image(1920, 1080, QImage::Format_RGB32);
    TimelineFrame frame = canvas.frame();
    frame.size = image.size();
    frame.viewport.width = image.width() - frame.viewport.left;

    TimelinePainter timeline;
    std::mt19937_64 random(1);
    std::vector<Nanos> all;
    Nanos slowestZoom = 0;
    for (Nanos length = whole.length(); length >= 1000; length /= 2) {
        std::vector<Nanos> times;
        for (int count = 0; count < framesPerZoom; ++count) {
            const Nanos begin =
                whole.begin + static_cast<Nanos>(random() % static_cast<std::uint64_t>(whole.length() - length + 1));
            frame.viewport.window = {begin, begin + length};
            QElapsedTimer timer;
            timer.start();
            scene.fit(frame.viewport);
            QPainter painter(&image);
            timeline.paint(painter, scene, frame);
            times.push_back(all.emplace_back(timer.nsecsElapsed()));
        }
        slowestZoom = std::max(slowestZoom, *median(times));
    }
    return {{"slowest_zoom", asSeconds(slowestZoom)},
            {"median", asSeconds(*median(all))},
            {"p99", asSeconds(*percentile(all, 99))}};
}

QJsonObject measureFrames(MainWindow& window, const QString& path)
{
    return timeFrames(openTimeline(window, path));
}

/// Selects a million slices on all tracks, totals them in each way, selects a kernel, and shows the critical path.
QJsonObject measureSelecting(MainWindow& window, const QString& path)
{
    constexpr double wantedSlices = 1e6;
    TimelineWidget& canvas = openTimeline(window, path);
    const Scene& scene = canvas.scene();
    QJsonObject figures;
    Nanos longestHold = 0;
    const auto time = [&](const QString& name, const std::function<void()>& act) {
        QElapsedTimer timer;
        timer.start();
        QTimer::singleShot(0, &window, act);
        longestHold = std::max(longestHold, runUntilIdle());
        figures[name] = asSeconds(timer.nsecsElapsed());
    };
    const RankScene& content = scene.contentOf(scene.lead);
    const double share = std::min(wantedSlices / static_cast<double>(content.trace().sliceCount()), 1.0);
    const Interval span = scene.span();
    const Area area =
        scene.areaOver({span.begin, span.begin + std::llround(share * static_cast<double>(span.length()))},
                       canvas.areas().rowsBetween(nullptr, &scene.rows().back()));
    time("area", [&] { canvas.selectArea(area); });
    for (const QString grouping : {"class", "module"})
        time("area_by_" + grouping,
             [&] { canvas.window()->findChild<QWidget*>("areaPage")->findChild<QAbstractButton*>(grouping)->click(); });
    time("critical_path", [&] { canvas.findChild<QAction*>("criticalPath")->trigger(); });
    figures["p99_with_area_and_path"] = timeFrames(canvas)["p99"];
    time("kernel", [&] { canvas.reveal({scene.lead, content.strip[0]->bars().back().item}); });
    figures["hold"] = asSeconds(longestHold);
    return figures;
}

} // namespace
} // namespace oplens

int main(int argc, char** argv)
{
    using namespace oplens;
    const QString mode = argc > 1 ? argv[1] : "";
    if (argc != (mode == "start" ? 2 : 3))
        return 2;
    startLogging(false);
    int ownArguments = 1;
    const auto application = createApplication(ownArguments, argv);
    installTranslations();
    Services services;
    MainWindow window(services);
    if (mode == "start") {
        window.open(demoPlace);
        window.show();
        runUntilIdle();
        std::_Exit(hasOverview(window) ? 0 : 1);
    }
    const auto measure = mode == "overview" ? measureOverview
                       : mode == "open"     ? measureOpening
                       : mode == "search"   ? measureSearching
                       : mode == "select"   ? measureSelecting
                                            : measureFrames;
    std::puts(QJsonDocument(measure(window, argv[2])).toJson().constData());
    std::fflush(stdout);
    std::_Exit(0);
}
