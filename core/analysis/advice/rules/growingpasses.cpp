#include "core/analysis/advice/phrases.h"
#include "core/analysis/advice/rules.h"

namespace oplens::advice {
namespace {

using Tensors = std::vector<std::vector<std::int64_t>>;

/// How much longer the first tensor is, along one dimension. 0 unless that is the only difference.
std::int64_t extensionOf(const Tensors& before, const Tensors& after)
{
    if (before.empty() || before.size() != after.size() || before[0].size() != after[0].size()
        || !std::equal(before.begin() + 1, before.end(), after.begin() + 1))
        return 0;
    const auto [shorter, longer] = std::ranges::mismatch(before[0], after[0]);
    return shorter != before[0].end() && std::equal(shorter + 1, before[0].end(), longer + 1) ? *longer - *shorter : 0;
}

/// Calls of one operator within a step, each on the input of the one before and a little more.
struct Series {
    CallGroups groups;
    Tensors last;
    std::int64_t extension = 0;
    double elements = 0; ///< Of all their first inputs.
};

std::vector<Series> growingSeries(Inquiry& inquiry)
{
    constexpr std::size_t fewestCalls = 6;
    constexpr std::size_t mostOpenSeries = 64; // Shapes that vary at random each begin one.
    CallGroups groups = inquiry.calls().where([&](const CallGroup& group) {
        return group.phase == Phase::Forward && !group.isNamed
            && inquiry.calls().perStep(std::ssize(group.outermost)) >= 1;
    });
    std::ranges::sort(groups, {}, [&](const CallGroup* group) { return inquiry.trace().start(group->outermost[0]); });
    std::map<std::string_view, std::vector<Series>> byName;
    for (CallGroup* group : groups) {
        Tensors inputs = group->inputs();
        if (inputs.empty())
            continue;
        std::vector<Series>& all = byName[group->name];
        auto series = std::find_if(all.end() - static_cast<std::ptrdiff_t>(std::min(all.size(), mostOpenSeries)),
                                   all.end(), [&](const Series& open) {
                                       const std::int64_t extension = extensionOf(open.last, inputs);
                                       return extension > 0 && (open.extension == 0 || extension == open.extension);
                                   });
        if (series == all.end())
            series = all.emplace(all.end());
        series->extension = extensionOf(series->last, inputs);
        series->groups.push_back(group);
        series->elements += elementsOf(inputs[0]);
        series->last = std::move(inputs);
    }
    std::vector<Series> growing;
    for (const auto& [name, all] : byName)
        std::ranges::copy_if(all, std::back_inserter(growing),
                             [](const Series& series) { return series.groups.size() >= fewestCalls; });
    return growing;
}

} // namespace

void growingPasses(Inquiry& inquiry)
{
    CallBook& calls = inquiry.calls();
    std::vector<Series> growing = growingSeries(inquiry);
    // The same weights on ever more positions. Without that, only a result that is copied again and again is waste.
    const bool recomputes =
        std::ranges::any_of(growing, [](const Series& series) { return series.groups[0]->multiplies(); });
    std::erase_if(
        growing, [&](const Series& series) { return !recomputes && series.groups[0]->facts.opClass != OpClass::Copy; });
    if (growing.empty())
        return;
    std::ranges::sort(growing, std::greater(), [](const Series& series) {
        return std::pair(series.groups[0]->multiplies(), series.groups.back()->total);
    });
    CallGroups all;
    for (const Series& series : growing)
        all.insert(all.end(), series.groups.rbegin(), series.groups.rend());
    const Loss loss = calls.lossOf(all, calls.timeWithin(all));
    const double limit = inquiry.threshold("operator_percent");
    if (loss.percent() <= limit)
        return;
    markAsNamed(all);
    const Series& largest = growing[0];
    // Each element is then handled once, as in the last call.
    const double factor = std::max(elementsOf(largest.last[0]) / largest.elements, 0.1);
    inquiry.report(
        {.rule = "growing_passes",
         .title = recomputes ? Tr::tr("Generation without a KV cache recomputes the whole sequence")
                             : Tr::tr("A growing result is copied again in each turn of a loop"),
         .message = Tr::tr("Calls of %1 on ever longer inputs take %2.").arg(CallBook::namesOf(all), amountOf(loss)),
         .evidence = sentencesOf({Tr::tr("Within a step, the input's length grows %1 times, each time by %2.")
                                      .arg(largest.groups.size() - 1)
                                      .arg(largest.extension),
                                  calledBy(calls.callerOf(all))}),
         .remedy =
             recomputes
                 ? Tr::tr("Cache the keys and values, such as with use_cache=True, and pass only the new position.")
                 : Tr::tr(
                     "Collect the pieces in a list and join them once, or write them into a tensor of the final size."),
         .destination = placeOf(loss),
         .values = figuresOf(loss, limit),
         .gain = gainOfPart(loss, fixOf(all, factor))});
}

} // namespace oplens::advice
