#include "core/sql/examples.h"

#include "core/base/tr.h"

namespace oplens::sql {
namespace {

struct Recipe {
    const char* title;
    const char* analysers; ///< It needs all of these.
    const char* text;
};

constexpr std::array recipes{
    Recipe{Tr::noop("Kernels by total time"), "slices kernels",
           "SELECT short_name(name) AS kernel, sum(duration_ns) AS total_ns,\n"
           "       count(*) AS calls, max(duration_ns) AS max_ns,\n"
           "       slice -- Beside max(), it is that of the slowest call.\n"
           "FROM slices\n"
           "WHERE kind IN ('kernel', 'collective', 'device_operator', 'copy')\n"
           "GROUP BY kernel ORDER BY total_ns DESC LIMIT 100"},
    Recipe{Tr::noop("Names by self time"), "slices",
           "SELECT name, sum(self_ns) AS self_ns, count(*) AS calls\n"
           "FROM slices\n"
           "GROUP BY name ORDER BY 2 DESC LIMIT 100"},
    Recipe{Tr::noop("The slowest single calls"), "slices",
           "SELECT name, duration_ns, step, start_ns, track, slice\n"
           "FROM slices\n"
           "WHERE kind IN ('operator', 'device_operator', 'kernel')\n"
           "ORDER BY duration_ns DESC LIMIT 100"},
    Recipe{Tr::noop("The kernels of each operator"), "slices kernels",
           "SELECT op.name, short_name(work.name) AS kernel,\n"
           "       sum(work.duration_ns) AS total_ns, count(*) AS calls\n"
           "FROM slices AS work\n"
           "JOIN slices AS op ON op.rank = work.rank AND op.slice = work.operator\n"
           "GROUP BY 1, 2 ORDER BY total_ns DESC"},
    Recipe{Tr::noop("Kernels that waited longest after their launch"), "slices kernels",
           "SELECT short_name(work.name) AS kernel, work.start_ns - api.end_ns AS wait_ns,\n"
           "       work.step, work.slice\n"
           "FROM slices AS work\n"
           "JOIN slices AS api ON api.rank = work.rank AND api.slice = work.launch\n"
           "ORDER BY wait_ns DESC LIMIT 100"},
    Recipe{Tr::noop("The longest gaps on a stream"), "slices kernels",
           "SELECT short_name(name) AS next_kernel, start_ns - lag(end_ns)\n"
           "       OVER (PARTITION BY rank, track_id ORDER BY start_ns) AS gap_ns, track, slice\n"
           "FROM slices\n"
           "WHERE kind IN ('kernel', 'collective', 'device_operator', 'copy')\n"
           "ORDER BY gap_ns DESC LIMIT 100"},
    Recipe{Tr::noop("Operators by class"), "operators",
           "SELECT name, self_ns, device_ns, count\n"
           "FROM operators_by_class\n"
           "ORDER BY self_ns DESC"},
    Recipe{Tr::noop("The time of each step"), "step_trace",
           "SELECT step, pace_ns, duration_ns, start_ns\n"
           "FROM step_trace\n"
           "ORDER BY step"},
    Recipe{Tr::noop("What was recorded"), "", "SELECT * FROM summary"},
};

} // namespace

std::vector<Example> examplesFor(const QStringList& available)
{
    std::vector<Example> examples;
    for (const Recipe& recipe : recipes) {
        const QStringList needed = QString(recipe.analysers).split(' ', Qt::SkipEmptyParts);
        if (std::ranges::all_of(needed, [&](const QString& name) { return available.contains(name); }))
            examples.push_back({Tr::tr(recipe.title), recipe.text});
    }
    return examples;
}

} // namespace oplens::sql
