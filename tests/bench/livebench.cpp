// Measures live data. Usage: oplens_live_bench decode | window. Prints JSON.

#include "core/base/statistics.h"
#include "core/base/translations.h"
#include "core/import/formats/armnn/decoder.h"
#include "core/live/jobs/armnndialogue.h"
#include "core/live/jobs/attachment.h"
#include "core/platform/linux/attach/peer.h"
#include "core/platform/linux/posix/socket.h"
#include "tests/support/armnnstream.h"
#include "ui/shell/application.h"
#include "ui/shell/live/liverequest.h"
#include "ui/shell/mainwindow.h"
#include "ui/shell/workspace.h"

#include <QApplication>
#include <QFile>
#include <QJsonDocument>

namespace oplens {
namespace {

using namespace std::chrono_literals;

constexpr int layerCount = 22;

test::ArmNnStream::Network loadChain(test::ArmNnStream& stream)
{
    QByteArrayList names;
    for (int layer = 0; layer < layerCount; ++layer)
        names << "layer" + QByteArray::number(layer);
    return stream.load(names);
}

std::int64_t residentBytes()
{
    QFile status("/proc/self/statm");
    return status.open(QIODevice::ReadOnly) ? status.readAll().split(' ')[1].toLongLong() * 4096 : 0;
}

/// Frames and decodes on one thread, into a history of the usual size.
QJsonObject measureDecoding()
{
    constexpr quint64 inferences = 50'000;
    test::ArmNnStream stream;
    const auto network = loadChain(stream);
    for (quint64 step = 1; step <= inferences; ++step)
        stream.infer(network, step * 100'000);
    const std::string bytes = stream.bytes().toStdString();

    Task task;
    QElapsedTimer timer;
    timer.start();
    PacketFramer framer("bench", 4096);
    const auto decoder = armnn::makeDecoder({"bench", Settings().integer("live.history_events")});
    for (std::size_t at = 0; at < bytes.size(); at += 1 << 16) {
        framer.append(std::string_view(bytes).substr(at, 1 << 16));
        while (const auto packet = framer.next().value())
            decoder->add(*packet, task).value();
    }
    const Rank rank = decoder->snapshot(true).at(0);
    if (rank.droppedSteps + rank.trace->sliceCount() / (layerCount + 1) != inferences || !rank.warnings.all().empty())
        qFatal("Inferences are missing");
    return {{"messages_per_second",
             static_cast<double>(stream.messageCount) * 1e9 / static_cast<double>(timer.nsecsElapsed())}};
}

/// The real window, attached to a job that sends an inference each millisecond.
class WatchedJob {
public:
    WatchedJob(Services& services, MainWindow& window)
        : m_window(window)
    {
        auto [ours, theirs] = posix::socketPair();
        std::vector<live::PeerPtr> peers;
        peers.push_back(std::make_shared<live::Peer>(live::Peer{std::move(theirs)}));
        auto attachment = std::make_shared<live::Attachment>(
            services.connections, live::AttachOptions{Settings().integer("live.history_events")}, "bench", false);
        if (!attachment->addJob(std::move(peers), "bench", live::makeArmNnDialogue({})))
            qFatal("Cannot attach");
        window.watch({"bench", [attachment](Task&) { return attachment; }});
        window.show();
        m_clock.start();
        m_sender = std::jthread(std::bind_front(&WatchedJob::send, this), std::move(ours));
    }

    /// Runs the window until this step is shown. Returns how long the oldest new step of each update took to be
    /// painted.
    std::vector<Nanos> showUpTo(std::int64_t step)
    {
        std::vector<Nanos> delays;
        m_resident.clear();
        for (int quietTurns = 0; m_shown < step; std::this_thread::sleep_for(200us)) {
            QCoreApplication::processEvents();
            QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
            quietTurns = Job::allDone() ? quietTurns + 1 : 0;
            const auto steps = m_window.workspace() ? m_window.workspace()->session().facts().steps : std::nullopt;
            if (quietTurns >= 2 && steps && steps->last > m_shown) {
                m_resident.push_back(residentBytes());
                const std::scoped_lock lock(m_mutex);
                delays.push_back(m_clock.nsecsElapsed()
                                 - m_sentAt[static_cast<std::size_t>(std::exchange(m_shown, steps->last))]);
            }
        }
        return delays;
    }

    /// During the last showUpTo(). It swings with each update.
    qint64 medianResidentBytes() const { return median(m_resident).value_or(0); }

private:
    void send(const std::stop_token& stop, const Descriptor& socket)
    {
        test::ArmNnStream stream;
        const auto network = loadChain(stream);
        for (auto due = std::chrono::steady_clock::now(); !stop.stop_requested();
             std::this_thread::sleep_until(due += 1ms)) {
            const auto now = static_cast<quint64>(m_clock.nsecsElapsed());
            stream.sample(stream.infer(network, now), {{0, 1}});
            const std::string bytes = std::exchange(stream.packets, {}).join().toStdString();
            std::unique_lock lock(m_mutex);
            m_sentAt.push_back(m_clock.nsecsElapsed());
            lock.unlock();
            while (!posix::sendWhole(socket, bytes) && !stop.stop_requested())
                std::this_thread::yield();
        }
    }

    MainWindow& m_window;
    QElapsedTimer m_clock;
    std::int64_t m_shown = 0;
    std::vector<std::int64_t> m_resident;
    std::mutex m_mutex;
    std::vector<Nanos> m_sentAt;
    std::jthread m_sender;
};

QJsonObject measureWindow(Services& services, MainWindow& window)
{
    const std::int64_t stepsInHistory = Settings().integer("live.history_events") / (layerCount + 2);
    WatchedJob job(services, window);
    job.showUpTo(stepsInHistory);
    QJsonObject figures;
    std::int64_t step = stepsInHistory;
    // The second round is the one that counts for memory, when every view has been built.
    for (const char* round : {"full", "later"}) {
        for (const char* view : {"live", "overview", "operators", "steps", "timeline"}) {
            window.workspace()->focusView(view);
            job.showUpTo(step += 500);
            const std::vector<Nanos> delays = job.showUpTo(step += 3500);
            const double longest = static_cast<double>(std::ranges::max(delays)) / 1e9;
            for (const char* key : {"delay", view})
                figures[key] = std::max(figures[key].toDouble(), longest);
            figures[QString("median_") + view] = static_cast<double>(median(delays).value_or(0)) / 1e9;
        }
        figures[round] = job.medianResidentBytes();
    }
    return figures;
}

} // namespace
} // namespace oplens

int main(int argc, char** argv)
{
    using namespace oplens;
    const QString mode = argc == 2 ? argv[1] : "";
    if (mode != "decode" && mode != "window")
        return 2;
    int ownArguments = 1;
    const auto application = createApplication(ownArguments, argv);
    installTranslations();
    Services services;
    MainWindow window(services);
    std::puts(
        QJsonDocument(mode == "decode" ? measureDecoding() : measureWindow(services, window)).toJson().constData());
    std::fflush(stdout);
    std::_Exit(0);
}
