#include "core/import/sources/opener.h"

#include "core/base/system.h"
#include "core/import/formats/nsight/nsightformat.h"
#include "core/import/sources/archive.h"
#include "core/import/sources/nsysexport.h"
#include "core/import/sources/remote.h"

#include <QFileInfo>

namespace oplens {

Result<std::vector<Run>> Opener::find(const QString& place, const Settings& settings, Task& task) const
{
    const QString holder = place.section('#', 0, -2);
    if (holder.isEmpty() || QFileInfo::exists(place))
        return findAll(place, settings, task);

    OPLENS_LET(runs, findAll(holder, settings, task));
    std::erase_if(runs, [&](const Run& run) { return !run.location.endsWith(place.mid(holder.size())); });
    if (runs.empty())
        return fail(ErrorCode::BadInput, Tr::tr("%1 has no run named \"%2\".").arg(holder, place.section('#', -1)));
    return std::move(runs);
}

bool Opener::isRemote(const QString& place)
{
    return RemotePlace::parse(place) && !QFileInfo::exists(place) && !QFileInfo::exists(place.section('#', 0, -2));
}

Result<std::vector<Run>> Opener::findAll(const QString& place, const Settings& settings, Task& task) const
{
    if (isRemote(place))
        return findRemote(*RemotePlace::parse(place), m_finder, settings.integer("remote.cache_mib") << 20, task);
    if (isArchive(place))
        return findInArchive(place, m_finder, settings.integer("archive.unpacked_mib") << 20, task);
    if (nsight::isClosedReport(place))
        return findInNsysReport(place, m_finder, settings.integer("remote.cache_mib") << 20, task);
    return m_finder.find(place, task);
}

Result<Run> Opener::findOne(const QString& place, const Settings& settings, Task& task) const
{
    OPLENS_LET(runs, find(place, settings, task));
    // A folder of ranks is that job, whatever other runs lie in it or below it.
    const auto own = std::ranges::find(runs, QFileInfo(place).canonicalFilePath(), &Run::location);
    if (runs.size() == 1 || own != runs.end())
        return std::move(runs.size() == 1 ? runs[0] : *own);
    QString list;
    for (const Run& run : runs)
        list += "\n  " + run.location;
    return fail(ErrorCode::WrongCall,
                Tr::tr("%1 holds %n runs. Name one of them:", nullptr, static_cast<int>(runs.size())).arg(place)
                    + list);
}

LoadOptions Opener::loadOptions(const Settings& settings)
{
    constexpr std::int64_t mostThreads = 256;
    LoadOptions options;
    if (const std::int64_t threads = settings.integer("load.threads"); threads > 0)
        options.threads = static_cast<int>(std::min(threads, mostThreads));
    const std::int64_t chosenBudget = settings.integer("load.memory_mib") << 20;
    options.memoryBudget = chosenBudget > 0 ? chosenBudget : availableMemory() / 4 * 3;
    options.graphCapture = settings.text("graph_capture");
    return options;
}

Result<ProfilePtr> Opener::open(Run run, const Settings& settings, Task& task)
{
    return Profile::open(std::move(run), loadOptions(settings), task);
}

} // namespace oplens
