#include "core/analysis/analysers/builtin.h"
#include "core/analysis/engine/columns.h"
#include "core/analysis/mindinsight/tables.h"

namespace oplens {
namespace {

/// What is known of one batch. The files have no common key, so their nth entries go together.
struct InputBatch {
    std::int64_t step = 0;
    std::optional<std::int64_t> deviceQueue = {};
    std::optional<double> deviceWait = {};
    std::optional<std::int64_t> hostQueue = {};
    std::optional<std::int64_t> hostCapacity = {};
    std::optional<double> get = {};
    std::optional<double> push = {};
    std::optional<double> total = {};
};

std::vector<InputBatch> batchesOf(const std::vector<DeviceFetch>& fetches, const HostQueue& host, const Scope& scope)
{
    std::vector<InputBatch> batches;
    const std::size_t count = std::max(
        {fetches.size(), host.samples.size(), host.getTimes.size(), host.pushTimes.size(), host.totalTimes.size()});
    for (std::size_t index = 0; index < count; ++index) {
        const auto time = [index](const std::vector<Nanos>& times) {
            return index < times.size() ? inMilliseconds(times[index]) : std::nullopt;
        };
        InputBatch batch{.step = static_cast<std::int64_t>(index + 1),
                         .get = time(host.getTimes),
                         .push = time(host.pushTimes),
                         .total = time(host.totalTimes)};
        if (index < fetches.size()) {
            batch.deviceQueue = fetches[index].queueSize;
            batch.deviceWait = inMilliseconds(fetches[index].wait);
        }
        if (index < host.samples.size()) {
            batch.hostQueue = host.samples[index].size;
            batch.hostCapacity = host.samples[index].capacity;
        }
        if (holdsStepNumber(scope, batch.step))
            batches.push_back(batch);
    }
    return batches;
}

Column getCostColumn()
{
    return {"get_cost", Quantity::Milliseconds, Tr::tr("Get"), Tr::tr("The host waits for the pipeline's next batch.")};
}

Column pushCostColumn()
{
    return {"push_cost", Quantity::Milliseconds, Tr::tr("Push"), Tr::tr("The host sends the batch to the device.")};
}

Table batchTable(const std::vector<InputBatch>& batches)
{
    Table table({columns::step(),
                 {"get_next_queue", Quantity::Count, Tr::tr("Device queue"), Tr::tr("Batches ready on the device.")},
                 {"get_next_time", Quantity::Milliseconds, Tr::tr("Device wait"),
                  Tr::tr("How long the device took to get its batch.")},
                 {"device_queue", Quantity::Count, Tr::tr("Host queue"), Tr::tr("Batches ready to be sent.")},
                 {"device_queue_capacity", Quantity::Count, Tr::tr("Host queue's capacity")},
                 getCostColumn(),
                 pushCostColumn(),
                 {"total_cost", Quantity::Milliseconds, Tr::tr("Get and push")}});
    for (const InputBatch& b : batches)
        table.addRow({b.step, b.deviceQueue, b.deviceWait, b.hostQueue, b.hostCapacity, b.get, b.push, b.total});
    return table;
}

Table queueSummaryTable(const std::vector<InputBatch>& batches, bool isHostUnknown, const Settings& settings)
{
    const auto count = [&batches](auto holds) { return std::ranges::count_if(batches, holds); };
    const auto mean = [&batches](std::optional<double> InputBatch::*part) {
        Mean all;
        for (const InputBatch& batch : batches)
            all.add(batch.*part);
        return all.value();
    };
    const auto onDevice = count([](const InputBatch& b) { return b.deviceQueue.has_value(); });
    const auto deviceEmpty = count([](const InputBatch& b) { return b.deviceQueue == 0; });
    const auto onHost = count([](const InputBatch& b) { return b.hostQueue.has_value(); });
    const auto hostEmpty = count([](const InputBatch& b) { return b.hostQueue == 0; });
    const auto hostFull = count([](const InputBatch& b) { return b.hostQueue && b.hostQueue == b.hostCapacity; });
    // The device's queue runs dry behind a slow pipeline too, so it is to blame only if the host keeps up.
    const bool isPipelineSlow = percentOf(hostEmpty, onHost) > settings.number("advice.empty_queue_percent");

    Table table({{"queue", Quantity::Text, Tr::tr("Queue"),
                  Tr::tr("get_next is on the device, and device_queue feeds it from the host.")},
                 {"total_batch", Quantity::Count, Tr::tr("Batches")},
                 {"empty_batch_count", Quantity::Count, Tr::tr("Empty"), Tr::tr("Batches that found it empty.")},
                 {"full_batch_count", Quantity::Count, Tr::tr("Full"), Tr::tr("Batches that found it full.")},
                 {"avg_cost", Quantity::Milliseconds, Tr::tr("Mean time")},
                 getCostColumn(),
                 pushCostColumn(),
                 {"status", Quantity::Text, Tr::tr("Status"),
                  Tr::tr("normal, or what is too slow: data_process, data_transmission or unknown.")}});
    const auto status = [](bool isSlow, std::string_view cause) { return isSlow ? cause : "normal"; };
    if (onDevice > 0)
        table.addRow({std::string_view("get_next"),
                      onDevice,
                      deviceEmpty,
                      {},
                      mean(&InputBatch::deviceWait),
                      {},
                      {},
                      status(deviceEmpty > 0 && !isPipelineSlow, isHostUnknown ? "unknown" : "data_transmission")});
    if (onHost > 0 || mean(&InputBatch::total))
        table.addRow({std::string_view("device_queue"), onHost, hostEmpty, hostFull, mean(&InputBatch::total),
                      mean(&InputBatch::get), mean(&InputBatch::push), status(isPipelineSlow, "data_process")});
    return table;
}

class InputQueues final : public Analyser {
public:
    Status check(const Rank& rank, const Settings& /*settings*/) const override
    {
        return checkHasFile(rank.reports.deviceFetches.exists() || rank.reports.hostQueue.exists(), rank,
                            "device_queue_profiling_%1.txt", "data_process=True");
    }

    Result<Table> run(const Context& context, const Query& query) const override
    {
        OPLENS_TRY(checkNoTimeRange(context.scope));
        OPLENS_LET(fetches, context.rank.reports.deviceFetches.get(context.task));
        OPLENS_LET(host, context.rank.reports.hostQueue.get(context.task));
        const auto batches =
            batchesOf(fetches ? *fetches : std::vector<DeviceFetch>(), host ? *host : HostQueue(), context.scope);
        if (batches.empty())
            return missingData(Tr::tr("No batch of the input pipeline was recorded in these steps."));
        return query.table == "steps" ? batchTable(batches)
                                      : queueSummaryTable(batches, host && host->samples.empty(), context.settings);
    }
};

} // namespace

void addInputQueues(AnalyserFactory& factory)
{
    factory.add({"minddata", Tr::tr("MindSpore: the queues that feed the device, by batch"), {}, {"summary", "steps"}})
        .add<InputQueues>();
}

} // namespace oplens
