#include "core/analysis/advice/phrases.h"
#include "core/analysis/advice/rules.h"
#include "core/analysis/tables/memory.h"

namespace oplens::advice {
namespace {

/// The operator with the most bytes that were allocated before the last step, and outlive it.
QString holderOfMemory(Inquiry& inquiry, const QString& device)
{
    const auto lastOf = [](const StepBook::Kind& kind) { return kind.steps.back().number; };
    const StepBook::Step& last = std::ranges::max_element(inquiry.steps().kinds(), {}, lastOf)->steps.back();
    const Query live{.groupBy = "block",
                     .within = {{columns::deviceName, Filter::In, {device}},
                                {tables::memoryCurve.time, Filter::In, {QString::number(last.time.end - 1)}}}};
    std::map<QString, std::int64_t> bytes;
    for (const TableRow& block : inquiry.rows(tables::memoryBlocks, live)) {
        if (block.has(tables::memoryBlocks.allocatedAt)
            && block.integer(tables::memoryBlocks.allocatedAt) < last.time.begin)
            bytes[block.text(tables::memoryBlocks.name)] += block.integer(tables::memoryBlocks.bytes);
    }
    const auto largest = std::ranges::max_element(bytes, {}, &decltype(bytes)::value_type::second);
    return largest == bytes.end() ? Phrase() : largest->first;
}

void reportGrowth(Inquiry& inquiry, const TableRow& growth)
{
    const auto& of = tables::memoryGrowth;
    const QString device = growth.text(of.device);
    const qint64 usual = growth.integer(of.bytesPerStep);
    const double limit = inquiry.threshold("growth_kib");
    const QString holder = holderOfMemory(inquiry, device);
    const Remedies remedies{
        .general = Tr::tr("Find the list or cache that keeps each step's tensors."),
        .pyTorch = Tr::tr("Find the list or cache that keeps each step's tensors. A kept loss or output holds its "
                          "whole graph, so store loss.item() or detach() instead."),
        .mindSpore =
            Tr::tr("Find the list or cache that keeps each step's tensors, and store asnumpy() of them instead.")};
    inquiry.report(
        {.rule = "memory_growth",
         .title = Tr::tr("Memory grows with each step"),
         .message = Tr::tr("Allocated memory on %1 grows by %2 a step.").arg(device, formatBytes(usual)),
         .evidence = sentencesOf(
             {Tr::tr("It grows in %1 of %2 steps, by %3 in all.")
                  .arg(growth.integer(of.growingSteps))
                  .arg(growth.integer(of.steps))
                  .arg(formatBytes(growth.integer(of.totalBytes))),
              holder.isEmpty() ? Phrase() : Tr::tr("Most of what is kept was allocated by %1.").arg(holder)}),
         .remedy = remedies.in(inquiry.framework()),
         .destination = {"memory"},
         .values = {{"device", device}, {"bytes_per_step", usual}, {"operator", holder}, {"threshold", limit}},
         .whyNoGain = Tr::tr("A fix saves no time in a step, but keeps the job from running out of memory."),
         .subject = device});
}

} // namespace

void memoryGrowth(Inquiry& inquiry)
{
    for (const TableRow& growth : inquiry.rows(tables::memoryGrowth)) {
        if (growth.flag(tables::memoryGrowth.isLeak))
            reportGrowth(inquiry, growth);
    }
}

} // namespace oplens::advice
