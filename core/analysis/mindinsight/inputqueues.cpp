#include "core/analysis/analysers/builtin.h"
#include "core/analysis/mindinsight/tables.h"
#include "core/analysis/tables/mindinsight/input.h"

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

Table batchTable(const std::vector<InputBatch>& batches)
{
    Table table(tables::inputBatches);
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

    Table table(tables::inputQueues);
    const auto status = [](bool isSlow, std::string_view cause) { return isSlow ? cause : "normal"; };
    if (onDevice > 0)
        table.addRow({std::string_view("get_next"),
                      onDevice,
                      deviceEmpty,
                      {},
                      mean(&InputBatch::deviceWait),
                      {},
                      {},
                      status(deviceEmpty > 0 && !isPipelineSlow, isHostUnknown ? "unknown" : "data_transmission"),
                      percentOf(deviceEmpty, onDevice)});
    if (onHost > 0 || mean(&InputBatch::total))
        table.addRow({std::string_view("device_queue"), onHost, hostEmpty, hostFull, mean(&InputBatch::total),
                      mean(&InputBatch::get), mean(&InputBatch::push), status(isPipelineSlow, "data_process"),
                      percentOf(hostEmpty, onHost)});
    return table;
}

class InputQueues final : public Analyser {
public:
    Status check(const Rank& rank, const Settings& /*settings*/) const override
    {
        return checkHasFile(rank.attachments[reports::deviceFetches].exists()
                                || rank.attachments[reports::hostQueue].exists(),
                            rank, "device_queue_profiling_%1.txt", "data_process=True");
    }

    Result<Table> run(const Context& context, const Query& query) const override
    {
        OPLENS_TRY(checkNoTimeRange(context.scope));
        OPLENS_LET(fetches, context.rank.attachments[reports::deviceFetches].get(context.task));
        OPLENS_LET(host, context.rank.attachments[reports::hostQueue].get(context.task));
        const auto batches =
            batchesOf(fetches ? *fetches : std::vector<DeviceFetch>(), host ? *host : HostQueue(), context.scope);
        if (batches.empty())
            return missingData(Tr::tr("No batch of the input pipeline was recorded in these steps."));
        return query.asks(tables::inputBatches)
                 ? batchTable(batches)
                 : queueSummaryTable(batches, host && host->samples.empty(), context.settings);
    }
};

} // namespace

void addInputQueues(AnalyserFactory& factory)
{
    factory
        .add({{tables::inputQueues, tables::inputBatches},
              Tr::tr("MindSpore: the queues that feed the device, by batch")})
        .add<InputQueues>();
}

} // namespace oplens
