#include "core/analysis/advice/phrases.h"
#include "core/analysis/advice/rules.h"
#include "core/analysis/tables/cluster.h"
#include "core/model/hierarchy.h"

namespace oplens::advice {
namespace {

std::vector<Nanos> startsOfCalls(const Trace& trace, const CallGroups& groups)
{
    std::vector<Nanos> starts;
    for (const CallGroup* group : groups) {
        for (const SliceId slice : group->slices)
            starts.push_back(trace.start(slice));
    }
    std::ranges::sort(starts);
    return starts;
}

} // namespace

void exchangeInAccumulation(Inquiry& inquiry)
{
    CallBook& calls = inquiry.calls();
    const Trace& trace = inquiry.trace();
    const CallGroups buckets = calls.named(Term::GradientBucketing);
    if (buckets.empty())
        return;
    const auto layers = startsOfCalls(
        trace, calls.where([](const CallGroup& group) { return group.phase == Phase::Forward && group.multiplies(); }));
    const auto updates =
        startsOfCalls(trace, calls.where([](const CallGroup& group) { return group.phase == Phase::Optimizer; }));
    // An exchange is needless if another forward pass comes before the update that would use it.
    const auto isNeedless = [&](Nanos start) {
        const auto layer = std::ranges::lower_bound(layers, start);
        const auto update = std::ranges::lower_bound(updates, start);
        return layer != layers.end() && update != updates.end() && *layer < *update;
    };
    Fix fix = fixOf(calls.where([&](const CallGroup& group) {
        return calls.means(Term::GradientBucketing, group)
            || (group.phase == Phase::Backward && calls.means(Term::CollectiveOperator, group));
    }),
                    0);
    std::vector<SliceId>& slices = fix[0].slices;
    std::erase_if(slices, [&](SliceId slice) { return !isNeedless(trace.start(slice)); });
    const auto isCall = [&trace](SliceId slice) { return trace.isNamed(slice, Term::CollectiveOperator); };
    const auto needless = std::ranges::count_if(slices, isCall);
    if (needless == 0)
        return;

    const auto& of = tables::collectives;
    Loss loss = inquiry.steps().mean({Cause::Communication});
    std::int64_t all = 0;
    const auto& steady = inquiry.steps().byNumber();
    for (const TableRow& row : inquiry.rows(of, where(of.name, "all_reduce"))) {
        const auto slice = static_cast<SliceId>(row.integer(of.slice));
        all += steady.contains(row.integer(of.step)) ? 1 : 0;
        if (row.has(of.slice) && !isDeviceWork(trace.label(slice).kind) && isNeedless(trace.start(slice)))
            slices.push_back(slice);
    }
    // Each gradient goes into its bucket just after it is summed.
    replay::ThreadTimes bucketing;
    for (const CallGroup* sums : calls.named(Term::GradientSum)) {
        for (const SliceId sum : sums->slices) {
            if (const SliceId node = trace.derived<Hierarchy>().parent(sum);
                node != noSlice && trace.isNamed(node, Term::BackwardNode) && isNeedless(trace.start(sum)))
                bucketing[trace.track(sum)].push_back({trace.end(sum), std::max(trace.end(sum), trace.end(node))});
        }
    }
    fix.push_back({.times = std::move(bucketing)});
    all = std::max<std::int64_t>(all, needless);
    loss.time = loss.time / all * needless;
    Gain gain =
        gainOf(loss, Claim::Transfer, Tr::tr("The estimate assumes that gradients are exchanged once for each update."),
               std::move(fix));
    gain.leastPercent = inquiry.threshold("communication_percent") / 2;
    inquiry.report(
        {.rule = "exchange_in_accumulation",
         .title = Tr::tr("Gradients are exchanged while they accumulate"),
         .message =
             Tr::tr("%1 of %2 all_reduce calls belong to micro-batches that are not followed by an optimizer step.")
                 .arg(formatCount(needless), formatCount(all)),
         .evidence = sentencesOf(
             {Tr::tr("DDP exchanges them after each backward pass that is not under no_sync()."), exampleOf(loss)}),
         .remedy = Tr::tr("Run all micro-batches but the last under model.no_sync()."),
         .destination = placeOf(loss),
         .values = figuresOf(loss, gain.leastPercent),
         .gain = gain});
}

} // namespace oplens::advice
