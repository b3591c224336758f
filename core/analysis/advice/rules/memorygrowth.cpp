#include "core/analysis/advice/phrases.h"
#include "core/analysis/advice/rules.h"
#include "core/analysis/analysers/memory/answers.h"
#include "core/analysis/tables/memory.h"
#include "core/base/sentences.h"
#include "core/model/snapshot.h"

namespace oplens::advice {
namespace {

/// A digest of one keeps its leaks.
bool hasSnapshot(const Inquiry& inquiry)
{
    return inquiry.rank()->attachments[snapshot::recorded] || inquiry.rank()->format == snapshot::formatName;
}

Phrase remedyForLeak(Framework framework)
{
    return Remedies{
        .general = Tr::tr("Find the list or cache that keeps each step's tensors."),
        .pyTorch = Tr::tr("Find the list or cache that keeps each step's tensors. A kept loss or output holds its "
                          "whole graph, so store loss.item() or detach() instead."),
        .mindSpore =
            Tr::tr("Find the list or cache that keeps each step's tensors, and store asnumpy() of them instead.")}
        .in(framework);
}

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
    const QString holder =
        hasSnapshot(inquiry) || inquiry.steps().kinds().empty() ? QString() : holderOfMemory(inquiry, device);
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
         .remedy = remedyForLeak(inquiry.framework()),
         .destination = {"memory"},
         .values = {{"device", device}, {"bytes_per_step", usual}, {"operator", holder}, {"threshold", limit}},
         .whyNoGain = Tr::tr("A fix saves no time in a step, but keeps the job from running out of memory."),
         .subject = device});
}

/// `leaks` are those of one device, the fastest first. A kept graph leaks at many lines, and has one fix.
void reportLeaks(Inquiry& inquiry, const Rows& leaks, std::size_t ordinal)
{
    constexpr std::size_t mostFindings = 5;
    const auto& of = tables::memoryLeaks;
    for (std::size_t place = 0; place < std::min(leaks.size(), mostFindings); ++place) {
        const TableRow& leak = leaks[place];
        const QString site = leak.text(of.name);
        const bool hasMore = place + 1 == mostFindings && leaks.size() > mostFindings;
        inquiry.report(
            {.rule = "memory_leak",
             .title = Tr::tr("Memory leak"),
             .message = Tr::tr("The memory that %1 holds on %2 grows by %3 a step.")
                            .arg(site, leak.text(of.device), formatBytes(leak.integer(of.bytesPerStep))),
             .evidence = sentencesOf(
                 {Tr::tr("It grows in each of %1 steps, by %2 in total, and ends at %3.")
                      .arg(QString::number(leak.integer(of.steps)), formatBytes(leak.integer(of.growthBytes)),
                           formatBytes(leak.integer(of.bytes))),
                  hasMore ? Tr::tr("Lines that grow more slowly: %1.").arg(leaks.size() - mostFindings) : Phrase()}),
             .remedy = remedyForLeak(inquiry.framework()),
             .destination = {.view = "memory", .search = site},
             .values = {{"device", leak.text(of.device)},
                        {"source", site},
                        {"bytes_per_step", leak.integer(of.bytesPerStep)},
                        {"growth_bytes", leak.integer(of.growthBytes)}},
             .whyNoGain = Tr::tr("A fix saves no time in a step, but keeps the job from running out of memory."),
             .isProblem = isNotableLeak(leak, inquiry.settings()),
             .subject = site + ' ' + QString::number(ordinal)}); // Each rank has a device of another number.
    }
}

} // namespace

void memoryGrowth(Inquiry& inquiry)
{
    std::map<QString, Rows> leaks;
    for (const TableRow& leak : hasSnapshot(inquiry) ? inquiry.rows(tables::memoryLeaks) : Rows())
        leaks[leak.text(columns::deviceName)].push_back(leak);
    for (std::size_t ordinal = 0; const auto& [device, ofDevice] : leaks)
        reportLeaks(inquiry, ofDevice, ordinal++);

    for (const TableRow& growth : inquiry.rows(tables::memoryGrowth)) {
        const Rows& named = leaks[growth.text(columns::deviceName)];
        if (growth.flag(tables::memoryGrowth.isLeak) && (named.empty() || !isNotableLeak(named[0], inquiry.settings())))
            reportGrowth(inquiry, growth);
    }
}

} // namespace oplens::advice
