#include "core/import/formats/rpd/rpdformat.h"

#include "core/base/escaping.h"
#include "core/base/text.h"
#include "core/import/formats/database/databaseformat.h"
#include "core/import/formats/database/gpurank.h"

namespace oplens::rpd {
namespace {

using namespace database;

/// Device work names no process. It has that of its launch, or else the first that launched on its GPU.
struct Owners {
    static Result<Owners> read(const Database& file, Task& task)
    {
        Owners owners;
        OPLENS_TRY(file.scan("rocpd_api", {"id", "pid"}, task,
                             [&](const Row& row) { owners.pidsOfCalls[row.integer(0)] = row.integer(1); }));
        OPLENS_TRY(file.scan("rocpd_api_ops", {"op_id", "api_id"}, task, [&](const Row& row) {
            if (owners.pidsOfCalls.contains(row.integer(1)))
                (*owners.launches)[row.integer(0)] = row.integer(1);
        }));
        OPLENS_TRY(file.scan("rocpd_op", {"id", "gpuId"}, task, [&](const Row& row) {
            if (const std::int64_t launch = owners.launchOf(row.integer(0)); launch != 0) {
                owners.pidsOfGpus.try_emplace(row.integer(1), owners.pidsOfCalls[launch]);
                owners.firstGpus.try_emplace(owners.pidsOfCalls[launch], row.integer(1));
            }
        }));
        if (owners.firstGpus.empty())
            owners.firstGpus[owners.pidsOfCalls.empty() ? 0 : std::ranges::min_element(owners.pidsOfCalls)->second] = 0;
        return owners;
    }

    /// 0 if it has none.
    std::int64_t launchOf(std::int64_t work) const { return launches->contains(work) ? launches->at(work) : 0; }

    std::int64_t pidOf(std::int64_t work, std::int64_t gpu) const
    {
        const std::int64_t launch = launchOf(work);
        return launch != 0              ? pidsOfCalls.at(launch)
             : pidsOfGpus.contains(gpu) ? pidsOfGpus.at(gpu)
                                        : firstGpus.begin()->first;
    }

    std::unordered_map<std::int64_t, std::int64_t> pidsOfCalls;
    std::shared_ptr<std::unordered_map<std::int64_t, std::int64_t>> launches =
        std::make_shared<std::unordered_map<std::int64_t, std::int64_t>>();
    std::map<std::int64_t, std::int64_t> pidsOfGpus;
    std::map<std::int64_t, std::int64_t> firstGpus; ///< Of each process that is a rank.
};

Status readCalls(const DatabasePtr& file, std::int64_t pid, const Strings& strings, GpuRank& rank, Task& task)
{
    OPLENS_LET(ownTexts, Strings::read(*file, "rocpd_ustring", "id", "string", task));
    const Strings& texts = file->has("rocpd_ustring") ? ownTexts : strings;
    std::unordered_map<std::int64_t, std::string> operatorSizes;
    OPLENS_TRY(file->scan("ext_autogradapi", {"api_ptr_id", "sizes"}, task,
                          [&](const Row& row) { operatorSizes[row.integer(0)] = row.text(1); }));
    return rank.read(
        "rocpd_api", {"id", "pid", "tid", "start", "end", "apiName_id", "args_id"}, nullptr, task, [&](const Row& row) {
            const std::string_view name = strings[row.integer(5)];
            const bool isRange = name == "UserMarker";
            if (row.integer(1) != pid
                || !(isRange || startsWithAny(name, {"hip", "cuda"}))) // The rest is the tracer's own.
                return;
            const GpuRank::Event event{row.integer(3), row.integer(4), rank.thread(row.integer(2)), row.id(),
                                       isRange ? 0 : row.integer(0)};
            const auto sizes = operatorSizes.find(row.integer(0));
            if (isRange)
                rank.addRange(texts[row.integer(6)], event,
                              sizes == operatorSizes.end() ? std::nullopt
                                                           : std::optional<std::string_view>(sizes->second));
            else
                rank.add(rank.label(SliceKind::ApiCall, row.integer(5), [name] { return name; }), event);
        });
}

/// Sizes and grids hang on the call, so the work of a graph has none.
std::vector<Argument> workArguments(const Database& file, std::int64_t launch, const Row& work)
{
    std::vector<Argument> arguments{{"device", toQString(work.text(1))}, {"stream", toQString(work.text(2))}};
    const Status found =
        file.lookUp("rocpd_copyapi", {"size"}, launch,
                    [&](const Row& copy) {
                        arguments.push_back({"bytes", toQString(copy.text(0))});
                    })
            .and_then([&] {
                return file.lookUp(
                    "rocpd_kernelapi",
                    {"gridX", "gridY", "gridZ", "workgroupX", "workgroupY", "workgroupZ", "groupSegmentSize"}, launch,
                    [&](const Row& kernel) {
                        const auto sizes = [&kernel](int x) {
                            return sizeList(kernel.integer(x), kernel.integer(x + 1), kernel.integer(x + 2));
                        };
                        // It is in blocks or in threads, as the call took it.
                        arguments.insert(arguments.end(), {{"grid as launched", sizes(0)},
                                                           {"block", sizes(3)},
                                                           {"shared memory", toQString(kernel.text(6))}});
                    });
            });
    return found ? arguments : std::vector<Argument>();
}

Status readWork(const DatabasePtr& file, std::int64_t pid, const Strings& strings, GpuRank& rank, Task& task)
{
    OPLENS_LET(owners, Owners::read(*file, task));
    const auto arguments = argumentsInRows(
        file, "rocpd_op", {"id", "gpuId", "queueId"}, [&held = *file, launches = owners.launches](const Row& row) {
            return workArguments(held, launches->contains(row.integer(0)) ? launches->at(row.integer(0)) : 0, row);
        });
    return rank.read(
        "rocpd_op", {"id", "gpuId", "queueId", "start", "end", "opType_id", "description_id"}, arguments, task,
        [&](const Row& row) {
            const std::string_view type = strings[row.integer(5)];
            const bool isCopy = startsWithAny(type, {"Copy", "Fill", "Memcpy", "Memset"});
            if (owners.pidOf(row.integer(0), row.integer(1)) != pid
                || !(isCopy || type == "KernelExecution" || type == "Task"))
                return;
            const auto nameOfCopy = [type] {
                return type.starts_with("Fill") ? "Memset (Device)"
                                                : toQString(type)
                                                      .replace("Copy", "Memcpy ")
                                                      .replace("Host", "H")
                                                      .replace("Device", "D")
                                                      .replace("To", "to")
                                                      .toStdString();
            };
            rank.add(isCopy ? rank.label(SliceKind::Copy, row.integer(5), nameOfCopy)
                            : rank.label(SliceKind::Kernel, row.integer(6), [&] { return strings[row.integer(6)]; }),
                     {row.integer(3), row.integer(4), rank.stream(row.integer(1), row.integer(2)), row.id(),
                      owners.launchOf(row.integer(0))});
        });
}

Result<Rank> loadProcess(std::int64_t pid, std::int64_t gpu, const DatabasePtr& file, const LoadOptions& options,
                         Task& task)
{
    GpuRank rank(file, "rpd", Tr::tr("Process %1").arg(QString::number(pid)), options);
    rank.rank().details = {{QT_TRANSLATE_NOOP("Tr", "Process"), QString::number(pid)},
                           {QT_TRANSLATE_NOOP("Tr", "Profiler"), QString("rocmProfileData")}};
    OPLENS_LET(strings, Strings::read(*file, "rocpd_string", "id", "string", task));
    OPLENS_TRY(readCalls(file, pid, strings, rank, task));
    OPLENS_TRY(readWork(file, pid, strings, rank, task));
    // The monitor numbers the devices in its own way, so its number is part of the name.
    OPLENS_TRY(
        rank.read("rocpd_monitor", {"monitorType", "deviceId", "start", "value"}, nullptr, task, [&](const Row& row) {
            rank.addSample(gpu, validUtf8(row.text(0)) + " (monitor device " + std::to_string(row.integer(1)) + ')',
                           row.integer(2), row.real(3));
        }));
    return rank.finish();
}

class RpdFormat final : public DatabaseFormat {
public:
    QString description() const override { return Tr::tr("the .rpd files of rocmProfileData"); }

private:
    QString nameOfKind() const override { return Tr::tr("rocmProfileData database"); }

    Result<std::vector<FoundProcess>> processesIn(const Database& file, Task& task) const override
    {
        if (!file.has("rocpd_op"))
            return fail(ErrorCode::MissingData, {});
        OPLENS_LET(owners, Owners::read(file, task));
        std::vector<FoundProcess> processes;
        processes.reserve(owners.firstGpus.size());
        for (const auto& [pid, gpu] : owners.firstGpus)
            processes.push_back({{}, {gpu, pid}, std::bind_front(loadProcess, pid, gpu)});
        return processes;
    }
};

} // namespace

std::unique_ptr<Format> makeFormat()
{
    return std::make_unique<RpdFormat>();
}

} // namespace oplens::rpd
