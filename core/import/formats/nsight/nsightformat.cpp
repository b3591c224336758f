#include "core/import/formats/nsight/nsightformat.h"

#include "core/base/bytesource.h"
#include "core/import/formats/database/databaseformat.h"
#include "core/import/formats/nsight/schema.h"

#include <QRegularExpression>

namespace oplens::nsight {
namespace {

using Processes = std::map<std::int64_t, database::FoundProcess>;

/// Those with device work, or else the one with most on the host.
Result<Processes> processesAtWork(const Database& file, Task& task)
{
    std::map<std::int64_t, std::int64_t> firstDevices;
    for (const std::string_view table : {kernelTable, graphTable, copyTable, fillTable}) {
        OPLENS_TRY(file.scan(table, {"globalPid", "deviceId"}, task, [&](const Row& row) {
            if (const std::int64_t process = processOf(row.integer(0)); !firstDevices.contains(process))
                firstDevices[process] = row.integer(1);
        }));
    }
    for (const std::string_view table : {callTable, rangeTable, systemCallTable}) {
        std::map<std::int64_t, std::int64_t> counts;
        if (firstDevices.empty())
            OPLENS_TRY(
                file.scan(table, {"globalTid"}, task, [&](const Row& row) { ++counts[processOf(row.integer(0))]; }));
        if (!counts.empty())
            firstDevices[std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; })->first] =
                0;
    }
    Processes processes;
    for (const auto& [process, device] : firstDevices)
        processes[process] = {{}, {device, process}, std::bind_front(loadProcess, process)};
    return processes;
}

/// It is the launcher's, so it tells the rank only where that is the one process.
Status takeEnvironment(const Database& file, database::FoundProcess& process, Task& task)
{
    static const QRegularExpression variable(
        R"((?:^|[\s;,"\0])(RANK|OMPI_COMM_WORLD_RANK|SLURM_PROCID|WORLD_SIZE)="?(\d+))");
    for (const char* table : {"META_DATA_CAPTURE", "TARGET_INFO_SYSTEM_ENV"}) {
        OPLENS_TRY(file.scan(table, {"name", "value"}, task, [&](const Row& row) {
            if (!toQString(row.text(0)).contains("environment", Qt::CaseInsensitive))
                return process.takeVariable(row.text(0), row.text(1));
            for (const QRegularExpressionMatch& match : variable.globalMatch(toQString(row.text(1))))
                process.takeVariable(match.captured(1).toStdString(), match.captured(2).toStdString());
        }));
    }
    return {};
}

/// The later a source, the more it counts.
Status findRanks(const Database& file, Processes& processes, Task& task)
{
    if (processes.size() == 1)
        OPLENS_TRY(takeEnvironment(file, processes.begin()->second, task));
    const auto take = [&](std::int64_t globalTid, std::string_view rank) {
        if (const auto process = processes.find(processOf(globalTid)); process != processes.end())
            process->second.takeVariable("RANK", rank);
    };
    constexpr std::string_view rankThread = "MPI Rank ";
    std::multimap<std::int64_t, std::int64_t> threadsByName;
    OPLENS_TRY(file.scan("ThreadNames", {"nameId", "globalTid"}, task, [&](const Row& row) {
        if (processes.contains(processOf(row.integer(1))))
            threadsByName.emplace(row.integer(0), row.integer(1));
    }));
    OPLENS_TRY(file.scan("StringIds", {"id", "value"}, task, [&](const Row& row) {
        const auto thread = threadsByName.find(row.integer(0));
        if (thread != threadsByName.end() && row.text(1).starts_with(rankThread))
            take(thread->second, row.text(1).substr(rankThread.size()));
    }));
    return file.scan("MPI_RANKS", {"globalTid", "rank"}, task,
                     [&](const Row& row) { take(row.integer(0), row.text(1)); });
}

class NsightFormat final : public database::DatabaseFormat {
public:
    QString description() const override { return Tr::tr("the SQLite exports of Nsight Systems"); }

    Result<Run> findInFile(const QString& path) const override
    {
        return isClosedReport(path) ? fail(refusalOf(path)) : DatabaseFormat::findInFile(path);
    }

    Result<Found> findInFolder(const QString& folder, const QStringList& files, Task& task) const override
    {
        OPLENS_LET(found, DatabaseFormat::findInFolder(folder, files, task));
        for (const QString& path : files) {
            if (path.endsWith("rep") && !files.contains(path.section('.', 0, -2) + ".sqlite") && isClosedReport(path))
                found.unreadable.push_back(refusalOf(path));
        }
        return std::move(found);
    }

private:
    static Error refusalOf(const QString& report)
    {
        return {ErrorCode::BadInput,
                Tr::tr("%1 is in Nsight Systems's closed format. Run \"nsys export -t sqlite FILE\" on it, and "
                       "open the .sqlite file.")
                    .arg(report)};
    }

    QString nameOfKind() const override { return Tr::tr("Nsight Systems export"); }

    Result<std::vector<database::FoundProcess>> processesIn(const Database& file, Task& task) const override
    {
        if (!file.has("StringIds"))
            return fail(ErrorCode::MissingData, {});
        OPLENS_LET(processes, processesAtWork(file, task));
        OPLENS_TRY(findRanks(file, processes, task));
        std::vector<database::FoundProcess> found;
        found.reserve(processes.size());
        for (auto& [id, process] : processes)
            found.push_back(std::move(process));
        return found;
    }
};

} // namespace

std::unique_ptr<Format> makeFormat()
{
    return std::make_unique<NsightFormat>();
}

bool isClosedReport(const QString& path)
{
    constexpr std::string_view magic = "NVIDIA Tegra Profiler Report ";
    return readHead(path, magic.size()) == magic;
}

} // namespace oplens::nsight
