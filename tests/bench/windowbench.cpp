// Measures the real window. Usage: oplens_window_bench start | open TRACE | frames TRACE. Prints JSON.

#include "core/base/log.h"
#include "core/base/statistics.h"
#include "core/base/translations.h"
#include "ui/kit/charts/chartwidget.h"
#include "ui/shell/application.h"
#include "ui/shell/mainwindow.h"
#include "ui/shell/workspace.h"
#include "ui/views/timeline/timelinewidget.h"
#include "ui/views/views.h"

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

QJsonObject measureOpening(MainWindow& window, const QString& path)
{
    window.show();
    runUntilIdle();
    QElapsedTimer timer;
    timer.start();
    QTimer::singleShot(0, &window, [&] { window.open(path); });
    Nanos longestHold = runUntilIdle();
    QJsonObject figures{{"open", asSeconds(timer.nsecsElapsed())}, {"hold", asSeconds(longestHold)}};
    if (!hasOverview(window))
        qFatal("The profile did not open");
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

/// Paints frames at random places, for each halving of the zoom from the whole run down to a microsecond.
QJsonObject measureFrames(MainWindow& window, const QString& path)
{
    constexpr int framesPerZoom = 40;
    window.open(path);
    window.show();
    runUntilIdle();
    show(window, "timeline");
    const auto& canvas = *window.findChild<TimelineWidget*>();
    const Interval whole = canvas.scene().span();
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
            QPainter painter(&image);
            timeline.paint(painter, canvas.scene(), frame);
            times.push_back(all.emplace_back(timer.nsecsElapsed()));
        }
        slowestZoom = std::max(slowestZoom, *median(times));
    }
    return {{"slowest_zoom", asSeconds(slowestZoom)},
            {"median", asSeconds(*median(all))},
            {"p99", asSeconds(*percentile(all, 99))}};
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
    std::puts(QJsonDocument((mode == "open" ? measureOpening : measureFrames)(window, argv[2])).toJson().constData());
    std::fflush(stdout);
    std::_Exit(0);
}
