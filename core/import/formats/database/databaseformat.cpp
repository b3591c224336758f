#include "core/import/formats/database/databaseformat.h"

#include "core/base/decimal.h"
#include "core/import/formats/packedcopy.h"
#include "core/import/formats/traceevent/rankmarks.h"

#include <QFileInfo>
#include <QRegularExpression>

#include <set>

namespace oplens::database {
namespace {

QString nameWithoutSuffixes(const QString& path)
{
    static const QRegularExpression suffixes(R"((\.(sqlite3?|db|rpd))?(\.gz|\.zst)?$)",
                                             QRegularExpression::CaseInsensitiveOption);
    return QFileInfo(path).fileName().remove(suffixes);
}

void numberProcesses(std::vector<FoundProcess>& processes, const QString& path)
{
    std::set<std::optional<int>> ranks;
    for (const FoundProcess& process : processes)
        ranks.insert(process.rank);
    if (processes.size() == 1 && !processes[0].rank) {
        processes[0].rank = traceevent::rankNamedIn(nameWithoutSuffixes(path));
    } else if (ranks.size() < processes.size() || ranks.contains(std::nullopt)) {
        std::ranges::stable_sort(processes, {}, &FoundProcess::deviceAndPid);
        for (int rank = 0; FoundProcess & process : processes)
            process.rank = rank++;
    }
    std::ranges::sort(processes, {}, &FoundProcess::rank);
}

class OtherDatabases final : public Format {
public:
    QString description() const override { return {}; }

    Result<Run> findInFile(const QString& path) const override
    {
        if (!Database::isOne(path))
            return fail(ErrorCode::MissingData, {});
        Task task;
        OPLENS_LET(database, Database::open(path, task));
        for (const auto& [table, profiler] :
             {std::pair("StringTable", "nvprof"), std::pair("compute_kernel", "ROCm Compute Profiler")}) {
            if (database->has(table))
                return fail(ErrorCode::BadInput,
                            Tr::tr("%1 is a database of %2, which Oplens does not read. Record with "
                                   "Nsight Systems or rocprofv3.")
                                .arg(path, profiler));
        }
        return fail(ErrorCode::MissingData,
                    Tr::tr("%1 is an SQLite database, but not from a profiler that Oplens knows.").arg(path));
    }

    Result<Found> findInFolder(const QString& /*folder*/, const QStringList& /*files*/, Task& /*task*/) const override
    {
        return Found();
    }
};

} // namespace

void FoundProcess::takeVariable(std::string_view name, std::string_view value)
{
    constexpr std::int64_t mostRanks = 1'000'000;
    const auto number = parseInteger(value);
    if (!number || *number < 0 || *number > mostRanks)
        return;
    // Slurm numbers its tasks, and one of those may start many ranks.
    if (name == "RANK" || (!rank && (name == "OMPI_COMM_WORLD_RANK" || name == "SLURM_PROCID")))
        rank = static_cast<int>(*number);
    else if (name == "WORLD_SIZE")
        worldSize = static_cast<int>(*number);
}

Result<Run> DatabaseFormat::findInFile(const QString& path) const
{
    Task task;
    return findRun(path, task);
}

Result<Run> DatabaseFormat::findRun(const QString& path, Task& task) const
{
    if (!Database::isOne(path))
        return fail(ErrorCode::MissingData, {});
    OPLENS_LET(database, Database::open(path, task));
    OPLENS_LET(processes, processesIn(*database, task));
    if (processes.empty())
        return fail(ErrorCode::BadInput, Tr::tr("%1: the database holds no calls, ranges or device work.").arg(path));
    numberProcesses(processes, path);

    Run run{path, nameWithoutSuffixes(path), nameOfKind(), {}, {}, {}};
    for (FoundProcess& process : processes) {
        run.worldSize = std::max(run.worldSize, process.worldSize);
        // Holding the database spares unpacking it again.
        run.ranks.push_back({process.rank,
                             {path},
                             [process, held = database](const QStringList& files, const LoadOptions& options,
                                                        Task& loading) -> Result<Rank> {
                                 OPLENS_LET(own, Database::open(files[0], loading));
                                 OPLENS_LET(rank, process.load(own, options, loading));
                                 rank.recordedId = process.rank;
                                 rank.worldSize = process.worldSize;
                                 return std::move(rank);
                             }});
    }
    if (run.ranks.size() > 1)
        run.recordedSettings["parallel_strategy"] = "distribution";
    return run;
}

Result<Format::Found> DatabaseFormat::findInFolder(const QString& folder, const QStringList& files, Task& task) const
{
    Found found;
    Run job{folder, QFileInfo(folder).fileName(), nameOfKind(), {}, {{"parallel_strategy", "distribution"}}, {}};
    for (const QString& path : files) {
        OPLENS_TRY(task.check());
        if (isPackedCopy(path, files))
            continue;
        if (auto run = findRun(path, task)) {
            job.ranks.insert(job.ranks.end(), run->ranks.begin(), run->ranks.end());
            job.worldSize = std::max(job.worldSize, run->worldSize);
            found.runs.push_back(std::move(*run));
        } else if (run.error().code != ErrorCode::MissingData) {
            found.unreadable.push_back(run.error());
        }
    }
    std::ranges::sort(job.ranks, {}, &RankSource::id);
    if (found.runs.size() > 1 && job.ranks[0].id
        && std::ranges::adjacent_find(job.ranks, {}, &RankSource::id) == job.ranks.end())
        found.runs = {job};
    return found;
}

bool isProfilersDatabase(const QString& path)
{
    Task task;
    const auto database = Database::isOne(path) ? Database::open(path, task).value_or(nullptr) : nullptr;
    return database && std::ranges::any_of(database->tables(), [](const std::string& table) {
               return table == "StringIds" || table == "STRING_IDS" || table.starts_with("rocpd_")
                   || table == "StepTraceTime" || table == "CommAnalyzerTime" || table == "StringTable";
           });
}

std::unique_ptr<Format> makeOtherDatabases()
{
    return std::make_unique<OtherDatabases>();
}

} // namespace oplens::database
