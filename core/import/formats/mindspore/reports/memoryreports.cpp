#include "core/import/formats/mindspore/reports/reports.h"
#include "core/import/formats/mindspore/sizecolumn.h"
#include "core/import/formats/timecolumn.h"
#include "core/import/json/jsonreader.h"

namespace oplens::mindspore {
namespace {

using MemoryGraphs = std::vector<MemoryGraph>;

Result<MemorySummary> readMemorySummary(const QString& path, Task& task)
{
    JsonReader json(path, task);
    const Json root = json.root();
    return json.checked(MemorySummary{root["capacity"].optionalReal(), root["allocations"].optionalInteger(),
                                      root["deallocations"].optionalInteger(), root["peak_mem"].real(),
                                      root["static_mem"].optionalReal()});
}

/// The file lists a tensor again at every node where it is live. This keeps one entry for each such stretch.
void addLiveTensors(const Json& breakdowns, MemoryGraph& graph)
{
    std::map<std::pair<std::int64_t, std::string>, std::size_t> latest;
    std::size_t node = 0;
    for (const Json& live : breakdowns.items()) {
        for (const Json& tensor : live.items()) {
            const std::pair key(tensor["tensor_id"].optionalInteger().value_or(0), tensor["tensor_name"].text());
            if (const auto known = latest.find(key);
                known != latest.end() && graph.tensors[known->second].lastNode + 1 == node) {
                graph.tensors[known->second].lastNode = node;
                continue;
            }
            latest[key] = graph.tensors.size();
            graph.tensors.push_back({key.first, key.second, tensor["size"].real(), node, node, tensor["type"].text(),
                                     tensor["shape"].text(), tensor["format"].text(), tensor["data_type"].text(),
                                     tensor["life_long"].text(), tensor["life_start"].optionalInteger(),
                                     tensor["life_end"].optionalInteger()});
        }
        ++node;
    }
    std::ranges::stable_sort(graph.tensors, {}, &MemoryGraph::Tensor::id);
}

Result<MemoryGraphs> readMemoryDetails(const QString& path, Task& task)
{
    JsonReader json(path, task);
    MemoryGraphs graphs;
    for (const auto& [key, entry] : json.root().needed().members()) {
        MemoryGraph& graph = graphs.emplace_back();
        graph.id = entry["graph_id"].optionalInteger().value_or(parseInteger(key).value_or(0));
        graph.fixed = entry["static_mem"].optionalReal();
        graph.forwardStart = entry["fp_start"].optionalInteger();
        graph.backwardEnd = entry["bp_end"].optionalInteger();
        const std::vector<double> lines = entry["lines"].reals();
        double inUse = graph.fixed.value_or(0);
        for (const Json& node : entry["nodes"].needed().items()) {
            const auto change = node["allocated"].optionalReal();
            inUse = graph.nodes.size() < lines.size() ? lines[graph.nodes.size()] : inUse + change.value_or(0);
            graph.nodes.push_back({node["name"].text(), node["fullname"].text(), node["allocations"].optionalInteger(),
                                   node["size"].optionalReal(), change, inUse});
        }
        addLiveTensors(entry["breakdowns"], graph);
        OPLENS_TRY(task.check());
    }
    return json.checked(std::move(graphs));
}

struct Allocation {
    std::string name;
    double size = 0;
    std::optional<Nanos> made; ///< Empty if that was before the recording.
    std::optional<Nanos> released;
    std::optional<double> poolTotal;
};

using Pools = std::map<std::string, std::vector<Allocation>>;

/// By pool, in order of time. The graph engine has a pool of its own.
Pools poolsOf(std::vector<Allocation> allocations)
{
    std::ranges::stable_sort(allocations, {}, &Allocation::made);
    Pools pools;
    for (Allocation& allocation : allocations) {
        auto& pool = pools[allocation.name.starts_with("cann::") ? "graph engine" : "framework"];
        pool.push_back(std::move(allocation));
    }
    return pools;
}

/// From `operator_memory.csv`.
Result<Pools> readAllocations(const QString& path, Task& task)
{
    const QStringList needed{"name", "size", "allocation_time", "release_time", "allocation_total_allocated"};
    CsvReader csv(path, needed, task);
    const auto name = csv.find(needed[0]);
    const auto size = csv.find(needed[1]);
    const TimeColumn made(csv, needed[2], fromMicroseconds);
    const TimeColumn released(csv, needed[3], fromMicroseconds);
    const auto total = csv.find(needed[4]);
    const double sizeUnit = sizeUnitOf(csv, size, bytesInKibibyte) / bytesInGibibyte;
    const double totalUnit = sizeUnitOf(csv, total, bytesInMebibyte) / bytesInGibibyte;
    std::vector<Allocation> allocations;
    while (csv.next()) {
        const auto inPool = csv.optionalReal(total);
        allocations.push_back({std::string(csv.text(name)), csv.real(size).value_or(0) * sizeUnit, made.timestamp(),
                               released.timestamp(), inPool ? std::optional(*inPool * totalUnit) : std::nullopt});
    }
    OPLENS_TRY(csv.status());
    return poolsOf(std::move(allocations));
}

Result<Pools> readStoredAllocations(const database::Strings& strings, const database::Database& file, Task& task)
{
    std::vector<Allocation> allocations;
    const auto add = [&](const database::Row& row) {
        const auto time = [&row](int column) {
            return row.isNull(column) ? std::nullopt : std::optional(row.integer(column));
        };
        allocations.push_back({std::string(row.isNull(0) ? "" : strings[row.integer(0)]), row.real(1) / bytesInGibibyte,
                               time(2), time(3),
                               row.isNull(4) ? std::nullopt : std::optional(row.real(4) / bytesInGibibyte)});
    };
    OPLENS_TRY(file.scan("OP_MEMORY",
                         {"name", "size", "allocationTime|allocation_time", "releaseTime|release_time",
                          "allocationTotalAllocated|allocation_total_allocated"},
                         task, add));
    return poolsOf(std::move(allocations));
}

/// Each allocation is a node.
MemoryGraphs inOrderOfAllocation(const Pools& pools)
{
    MemoryGraphs graphs;
    for (const auto& [pool, allocations] : pools) {
        MemoryGraph graph;
        graph.id = std::ssize(graphs);
        graph.pool = pool;
        std::vector<Nanos> times;
        for (const Allocation& allocation : allocations) {
            if (!allocation.made || !allocation.poolTotal)
                continue;
            times.push_back(*allocation.made);
            const auto change =
                graph.nodes.empty() ? std::nullopt : std::optional(*allocation.poolTotal - graph.nodes.back().inUse);
            graph.nodes.push_back(
                {allocation.name, allocation.name, 1, allocation.size, change, *allocation.poolTotal});
        }
        const auto nodesBefore = [&times](Nanos time) -> std::size_t {
            return std::ranges::lower_bound(times, time) - times.begin();
        };
        for (const Allocation& allocation : allocations) {
            const std::size_t first = allocation.made ? nodesBefore(*allocation.made) : 0;
            const std::size_t end = allocation.released ? nodesBefore(*allocation.released) : times.size();
            if (first < end)
                graph.tensors.push_back({std::ssize(graph.tensors), allocation.name, allocation.size, first, end - 1});
        }
        graphs.push_back(std::move(graph));
    }
    return graphs;
}

MemorySummary summaryOfPools(const Pools& pools)
{
    MemorySummary summary{{}, 0, 0, {}, {}};
    for (const auto& [pool, allocations] : pools) {
        for (const Allocation& allocation : allocations) {
            *summary.allocations += allocation.made ? 1 : 0;
            *summary.deallocations += allocation.released ? 1 : 0;
            summary.peak = std::max(summary.peak, allocation.poolTotal);
        }
    }
    return summary;
}

} // namespace

void findMemoryReports(const RankFiles& files, Attachments& attachments)
{
    defer(attachments[reports::memory], files.path("memory_usage_summary.json"), readMemorySummary);
    defer(attachments[reports::memory], files.path("operator_memory.csv"),
          [](const QString& path, Task& task) { return readAllocations(path, task).map(summaryOfPools); });
    defer(attachments[reports::memoryGraphs], files.path("memory_usage_details.json"), readMemoryDetails);
    defer(attachments[reports::memoryGraphs], files.path("operator_memory.csv"),
          [](const QString& path, Task& task) { return readAllocations(path, task).map(inOrderOfAllocation); });
}

void findStoredAllocations(const database::DatabasePtr& file, const std::shared_ptr<const database::Strings>& strings,
                           Attachments& attachments)
{
    const auto reader = [&strings](auto fromPools) {
        return [strings, fromPools](const database::Database& tables, Task& task) {
            return readStoredAllocations(*strings, tables, task).map(fromPools);
        };
    };
    defer(attachments[reports::memory], file, "OP_MEMORY", reader(summaryOfPools));
    defer(attachments[reports::memoryGraphs], file, "OP_MEMORY", reader(inOrderOfAllocation));
}

} // namespace oplens::mindspore
