// Opens a memory snapshot in the real window, and zooms and pans through its chart. Usage: oplens_snapshot_bench FILE.
// Prints JSON.

#include "core/base/log.h"
#include "core/base/statistics.h"
#include "ui/shell/application.h"
#include "ui/shell/mainwindow.h"
#include "ui/shell/workspace.h"
#include "ui/views/memory/historychart.h"

#include <QApplication>
#include <QJsonDocument>
#include <QLabel>
#include <QPainter>

#include <random>

namespace oplens {
namespace {

void waitForAnswers()
{
    for (int calm = 0; calm < 3; calm = Job::allDone() ? calm + 1 : 0) {
        QThread::usleep(500);
        QCoreApplication::processEvents();
    }
}

/// At random places, for each halving of the zoom from the whole history down to a few entries.
std::vector<Nanos> frameTimesOf(HistoryChart& chart)
{
    constexpr int framesPerZoom = 20;
    const snapshot::Index entries = chart.plot().columns.back().index;
    QImage image(1920, 540, QImage::Format_RGB32);
    std::mt19937 random(1);
    std::vector<Nanos> times;
    for (snapshot::Index length = entries; length > 8; length /= 2) {
        for (int frame = 0; frame < framesPerZoom; ++frame) {
            const snapshot::Index first = std::uniform_int_distribution(0, entries - length)(random);
            chart.showEntries(std::nullopt);
            chart.setSelected(frame); // Else a frame that shows all would reuse the last.
            QElapsedTimer timer;
            timer.start();
            chart.showEntries(snapshot::IndexRange{first, first + length});
            QPainter painter(&image);
            chart.paintPicture(painter, image.size());
            times.push_back(timer.nsecsElapsed());
        }
    }
    return times;
}

} // namespace
} // namespace oplens

int main(int argc, char** argv)
{
    using namespace oplens;
    if (argc != 2)
        return 2;
    startLogging(false);
    qputenv("QT_QPA_PLATFORM", "offscreen");
    int ownArguments = 1;
    const auto application = createApplication(ownArguments, argv);
    Services services;
    MainWindow window(services);
    window.show();
    waitForAnswers();
    QElapsedTimer timer;
    timer.start();
    window.open(argv[1]);
    waitForAnswers();
    const auto* answer = window.findChild<QLabel*>("overviewMemoryEvidence");
    auto* chart = window.findChild<HistoryChart*>();
    if (!answer || !chart->isVisible())
        qFatal("The snapshot did not open");
    QJsonObject figures{{"open", static_cast<double>(timer.nsecsElapsed()) / 1e9}, {"answer", answer->text()}};
    std::vector<Nanos> times = frameTimesOf(*chart);
    figures["median"] = static_cast<double>(*median(times)) / 1e9;
    figures["p99"] = static_cast<double>(*percentile(times, 99)) / 1e9;
    std::puts(QJsonDocument(figures).toJson().constData());
    std::fflush(stdout);
    std::_Exit(0);
}
