#pragma once

#include "core/import/formats/database/database.h"
#include "core/import/formats/format.h"

namespace oplens::database {

/// One rank's process in a database.
struct FoundProcess {
    std::optional<int> rank;
    std::pair<std::int64_t, std::int64_t> deviceAndPid; ///< Orders processes whose ranks are unknown.
    std::function<Result<Rank>(const DatabasePtr&, const LoadOptions&, Task&)> load;
    int worldSize = 0;

    /// Takes a variable of the job's environment if it tells the rank or the world size. No other may be kept.
    void takeVariable(std::string_view name, std::string_view value);
};

/// The databases of one GPU profiler. A file may hold several ranks, and the files in a folder may be one job.
class DatabaseFormat : public Format {
public:
    Result<Run> findInFile(const QString& path) const override;
    Result<Found> findInFolder(const QString& folder, const QStringList& files, Task& task) const override;

protected:
    /// Fails with MissingData for another profiler's database.
    virtual Result<std::vector<FoundProcess>> processesIn(const Database& database, Task& task) const = 0;
    /// As in "Nsight Systems export".
    virtual QString nameOfKind() const = 0;

private:
    Result<Run> findRun(const QString& path, Task& task) const;
};

/// Whether it is the database of a profiler that Oplens knows of, and not one that Oplens has exported.
bool isProfilersDatabase(const QString& path);

/// Refuses the databases that no format before it has taken, and says whose they are.
std::unique_ptr<Format> makeOtherDatabases();

} // namespace oplens::database
