#include "core/analysis/advice/rules.h"
#include "core/analysis/tables/mindinsight/cluster.h"
#include "core/analysis/tables/mindinsight/input.h"

#include <cmath>

namespace oplens::advice {
namespace {

void remarkOnQueue(Inquiry& inquiry, const TableRow& queue)
{
    const bool isOnDevice = queue.text(tables::inputQueues.queue) == "get_next";
    const qint64 empty = queue.integer(tables::inputQueues.emptyBatchCount);
    const qint64 full = queue.integer(tables::inputQueues.fullBatchCount);
    const qint64 batches = queue.integer(tables::inputQueues.totalBatch);
    Finding remark{.rule = isOnDevice ? "minddata_get_next_queue" : "minddata_device_queue",
                   .title = isOnDevice ? Tr::tr("Queue on the device") : Tr::tr("Queue on the host"),
                   .message = isOnDevice
                                ? Tr::tr("The device's queue was empty for %1 of %2 batches.").arg(empty).arg(batches)
                                : Tr::tr("The host's queue was empty for %1 of %2 batches, and full for %3.")
                                      .arg(empty)
                                      .arg(batches)
                                      .arg(full),
                   .evidence = Tr::tr("The queue's size is recorded each time that a batch is taken from it."),
                   .remedy = {},
                   .destination = {"input"},
                   .values = {{"empty", empty}, {"batches", batches}},
                   .isProblem = false};
    if (!isOnDevice)
        remark.values["full"] = full;
    inquiry.report(remark);
}

/// A wait that the step's own work hides costs nothing, so the gap between steps bounds it.
std::optional<Gain> gainOfFullQueues(Inquiry& inquiry)
{
    const auto wait = meanOf(inquiry.rows(tables::inputQueues, where(tables::inputQueues.queue, "get_next")),
                             tables::inputQueues.avgCost);
    const auto interval = meanOf(inquiry.rows(tables::rankSteps), tables::rankSteps.iterationInterval);
    if (!wait)
        return std::nullopt;
    return Gain{fromMilliseconds(std::min(*wait, interval.value_or(*wait))), Claim::Input,
                Tr::tr("The gain is the device's mean wait for a batch, but no more than the gap between steps.")};
}

void reportStarvedQueue(Inquiry& inquiry, const TableRow& queue)
{
    const bool isPipelineSlow = queue.text(tables::inputQueues.status) == "data_process";
    const qint64 empty = queue.integer(tables::inputQueues.emptyBatchCount);
    const qint64 batches = queue.integer(tables::inputQueues.totalBatch);
    const qint64 rate = (100 * empty + batches - 1) / batches;
    const double limit = isPipelineSlow ? inquiry.threshold("empty_queue_percent") : 0;
    const bool isUnknown = queue.text(tables::inputQueues.status) == "unknown";
    inquiry.report(
        {.rule = "minddata_device_queue_rate",
         .title = isPipelineSlow ? Tr::tr("Input pipeline too slow")
                : isUnknown      ? Tr::tr("The device runs out of batches")
                                 : Tr::tr("Batches reach the device late"),
         .message = (isPipelineSlow ? Tr::tr("The input pipeline had no batch ready %1 % of the time.")
                                    : Tr::tr("The device had no batch ready %1 % of the time."))
                        .arg(rate),
         .evidence = isPipelineSlow ? Tr::tr("The host's queue was empty for %1 of %2 batches. Up to %3 % is normal.")
                                          .arg(empty)
                                          .arg(batches)
                                          .arg(limit)
                                    : Tr::tr("The device's queue was empty for %1 of %2 batches, but there is no sign "
                                             "that the pipeline itself is slow.")
                                          .arg(empty)
                                          .arg(batches),
         .remedy = isPipelineSlow
                     ? Tr::tr("Raise num_parallel_workers of the pipeline's slowest operator, cache decoded data, or "
                              "let mindspore.dataset.config.set_enable_autotune(True) tune it.")
                 : isUnknown
                     ? Tr::tr("The host's queue was not recorded, so the cause is unknown. Record again with "
                              "Profiler(data_process=True).")
                     : Tr::tr("Send less to the device: keep images as uint8 and convert them in the network, and drop "
                              "unused columns with project()."),
         .destination = {"input"},
         .values = {{"status", queue.text(tables::inputQueues.status)},
                    {"empty_rate", rate},
                    {"empty_warning_threshold", limit}},
         .gain = gainOfFullQueues(inquiry),
         .subject = queue.text(tables::inputQueues.status)});
}

} // namespace

void inputQueues(Inquiry& inquiry)
{
    for (const TableRow& queue : inquiry.rows(tables::inputQueues)) {
        remarkOnQueue(inquiry, queue);
        if (queue.text(tables::inputQueues.status) != "normal")
            reportStarvedQueue(inquiry, queue);
    }
}

} // namespace oplens::advice
