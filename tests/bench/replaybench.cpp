// Times the loading of a trace, the building of its graph and one replay. Usage: oplens_replay_bench TRACE. Prints
// JSON.

#include "core/analysis/replay/replay.h"
#include "core/model/hierarchy.h"
#include "core/services/services.h"

#include <QCoreApplication>
#include <QElapsedTimer>
#include <QLoggingCategory>

int main(int argc, char** argv)
{
    using namespace oplens;
    const QCoreApplication application(argc, argv);
    if (argc != 2)
        return 2;
    QLoggingCategory::setFilterRules("*.debug=false\n*.info=false");
    Services services;
    Task task;
    Warnings warnings;
    const Settings settings = services.config.effective();
    QElapsedTimer timer;
    const auto lap = [&timer] {
        const double seconds = static_cast<double>(timer.nsecsElapsed()) / 1e9;
        timer.start();
        return seconds;
    };

    timer.start();
    const ProfilePtr profile =
        Profile::open(services.opener.findOne(argv[1], settings, task).value(), Opener::loadOptions(settings), task)
            .value();
    const Scope scope{{profile->rankIds().front()}, {}, {}, {}};
    profile->rank(scope.ranks.front(), task).value()->trace->derived<Hierarchy>();
    const double load = lap();

    const JobContext job{services.analysers, *profile, scope, settings, task, warnings};
    const auto graph = replay::Replay::of(job).value();
    const double build = lap();

    // Together these are nearly all parts of the graph.
    const auto host = graph.portionOf(job, {replay::Target::Host}).value();
    const auto kernels = graph.portionOf(replay::PartKind::Kernel);
    const double choose = lap();

    const auto steps = graph.predict({{&host, 0.5}, {&kernels, 0.8}}).steps(scope.ranks.front());
    const double predict = lap();

    const auto recorded = graph.predict().steps(scope.ranks.front());
    if (steps.back().done >= recorded.back().done)
        qFatal("The changes gained nothing.");
    std::printf("{\"load\": %f, \"build\": %f, \"choose\": %f, \"replay\": %f}\n", load, build, choose, predict);
    std::fflush(stdout);
    std::_Exit(0);
}
