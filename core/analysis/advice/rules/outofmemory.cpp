#include "core/analysis/advice/phrases.h"
#include "core/analysis/advice/rules.h"
#include "core/analysis/tables/memory.h"

namespace oplens::advice {
namespace {

constexpr const auto& failed = tables::failedAllocations;

Phrase remedyForFailure(bool isFragmented, Framework framework)
{
    if (isFragmented)
        return Remedies{.general = Tr::tr("Use fewer different sizes, so that free blocks can be used again."),
                        .pyTorch = Tr::tr("Set PYTORCH_CUDA_ALLOC_CONF=expandable_segments:True, or use fewer "
                                          "different sizes.")}
            .in(framework);
    return Tr::tr("Use less memory: a smaller batch, activation checkpointing or a narrower data type. The Memory view "
                  "shows what is live.");
}

/// `failure` is the device's last, since a job goes on after those that it catches.
void reportFailure(Inquiry& inquiry, const TableRow& failure, int count)
{
    const QString device = failure.text(failed.device);
    const QString name = failure.text(failed.name);
    const qint64 requested = failure.integer(failed.requestedBytes);
    const bool hasTotals = failure.has(failed.allocatedBytes) && failure.has(failed.reservedBytes);
    inquiry.report(
        {.rule = "out_of_memory",
         .title = Tr::tr("Out of memory"),
         .message = Tr::tr("A request for %1 on %2 failed.").arg(formatBytes(requested), device),
         .evidence = sentencesOf({name.isEmpty() ? Phrase() : Tr::tr("%1 made it.").arg(name),
                                  hasTotals ? Tr::tr("At that moment %1 was allocated, and the allocator held %2.")
                                                  .arg(formatBytes(failure.integer(failed.allocatedBytes)),
                                                       formatBytes(failure.integer(failed.reservedBytes)))
                                            : Phrase(),
                                  Tr::tr("Failed requests on this device: %1.").arg(count)}),
         .remedy = remedyForFailure(failure.text(failed.verdict) == "fragmentation", inquiry.framework()),
         .destination = {"memory"},
         .values = {{"device", device},
                    {"requested_bytes", requested},
                    {"verdict", failure.text(failed.verdict)},
                    {"operator", name},
                    {"count", count}},
         .whyNoGain = Tr::tr("A fix saves no time in a step, but keeps the job from running out of memory."),
         .subject = device});
}

} // namespace

void outOfMemory(Inquiry& inquiry)
{
    std::map<QString, Rows> byDevice;
    for (const TableRow& failure : inquiry.rows(failed))
        byDevice[failure.text(failed.device)].push_back(failure);
    for (const auto& [device, failures] : byDevice)
        reportFailure(inquiry, failures.back(), static_cast<int>(failures.size()));
}

} // namespace oplens::advice
