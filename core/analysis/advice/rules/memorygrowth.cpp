#include "core/analysis/advice/phrases.h"
#include "core/analysis/advice/rules.h"
#include "core/analysis/tables/memory.h"
#include "core/base/arithmetic.h"
#include "core/base/statistics.h"

#include <numeric>

namespace oplens::advice {
namespace {

/// The operator with the most bytes that were allocated before the last step, and outlive it.
QString holderOfMemory(Inquiry& inquiry, const QString& device, const StepBook::Step& last)
{
    const Query live{
        .groupBy = "block",
        .within = {{"device", Filter::In, {device}}, {"time_ns", Filter::In, {QString::number(last.time.end - 1)}}}};
    std::map<QString, std::int64_t> bytes;
    for (const TableRow& block : inquiry.rows(tables::memoryBlocks, live)) {
        if (block.has(tables::memoryBlocks.allocatedAt)
            && block.integer(tables::memoryBlocks.allocatedAt) < last.time.begin)
            bytes[block.text(tables::memoryBlocks.name)] += block.integer(tables::memoryBlocks.bytes);
    }
    const auto largest = std::ranges::max_element(bytes, {}, &decltype(bytes)::value_type::second);
    return largest == bytes.end() ? Phrase() : largest->first;
}

void reportGrowth(Inquiry& inquiry, const QString& device, const std::vector<std::int64_t>& growths,
                  const StepBook::Step& last)
{
    constexpr std::ptrdiff_t fewestSteps = 3;
    const std::int64_t usual = median(growths).value_or(0);
    const std::int64_t total = std::accumulate(growths.begin(), growths.end(), std::int64_t(0), saturatingSum);
    const auto growing = std::ranges::count_if(growths, [](std::int64_t bytes) { return bytes > 0; });
    const double limit = inquiry.threshold("growth_kib");
    // What a later step releases, as when gradients are accumulated, is no leak.
    if (growing < fewestSteps || 4 * growing < 3 * std::ssize(growths) || total / std::ssize(growths) < usual / 4 * 3
        || static_cast<double>(usual) <= 1024 * limit)
        return;
    const QString holder = holderOfMemory(inquiry, device, last);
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
                  .arg(growing)
                  .arg(growths.size())
                  .arg(formatBytes(total)),
              holder.isEmpty() ? Phrase() : Tr::tr("Most of what is kept was allocated by %1.").arg(holder)}),
         .remedy = remedies.in(inquiry.framework()),
         .destination = {"memory"},
         .values = {{"device", device}, {"bytes_per_step", qint64(usual)}, {"operator", holder}, {"threshold", limit}},
         .whyNoGain = Tr::tr("A fix saves no time in a step, but keeps the job from running out of memory."),
         .subject = device});
}

} // namespace

void memoryGrowth(Inquiry& inquiry)
{
    std::map<std::int64_t, const StepBook::Step*> steady;
    for (const StepBook::Kind& kind : inquiry.steps().kinds()) {
        for (const StepBook::Step& step : kind.steps)
            steady[step.number] = &step;
    }
    std::map<QString, std::vector<std::int64_t>> growths;
    for (const auto& of = tables::memorySteps; const TableRow& step : inquiry.rows(of)) {
        if (steady.contains(step.integer(of.step)))
            growths[step.text(of.device)].push_back(step.integer(of.growthBytes));
    }
    for (const auto& [device, ofSteps] : growths)
        reportGrowth(inquiry, device, ofSteps, *steady.rbegin()->second);
}

} // namespace oplens::advice
