#include "core/analysis/compare/batches.h"

namespace oplens::compare {
namespace {

/// How many steps have each number of tokens. Warm-up and cut-off steps count only if there are no others.
std::map<std::int64_t, std::int64_t> stepsByTokens(const MeasuredSide& run, const StepKind& kind)
{
    std::array<std::map<std::int64_t, std::int64_t>, 2> counts;
    for (const MeasuredSide::StepTime& step : run.steps()) {
        if (step.kind == kind && step.tokens > 0)
            ++counts[step.isWarmUp || step.isPartial ? 1 : 0][*step.tokens];
    }
    return counts[counts[0].empty() ? 1 : 0];
}

} // namespace

bool tellsTokens(const MeasuredSide& run, const StepKind& kind)
{
    return std::ranges::any_of(run.steps(), [&](const auto& step) { return step.kind == kind && step.tokens > 0; });
}

std::vector<Batch> commonBatches(const MeasuredSide& base, const MeasuredSide& changed, const StepKind& kind)
{
    constexpr std::size_t mostSizes = 3; // Each is another chance to take noise for a change.
    const auto before = stepsByTokens(base, kind);
    const auto after = stepsByTokens(changed, kind);
    const auto stepsInBoth = [&](const Batch& batch) {
        return std::min(before.at(batch.least), after.at(batch.least));
    };
    std::vector<Batch> batches;
    for (const auto& [tokens, count] : before) {
        if (after.contains(tokens))
            batches.push_back({tokens, tokens});
    }
    std::ranges::sort(batches, std::greater(), [&](const Batch& of) { return std::pair(stepsInBoth(of), of.least); });
    batches.resize(std::min(batches.size(), mostSizes));
    if (!batches.empty() || kind.kind == "decode")
        return batches;

    // A token of a much smaller prefill costs more.
    const Batch range{std::max(before.begin()->first, after.begin()->first) * 3 / 4,
                      std::min(before.rbegin()->first, after.rbegin()->first) * 4 / 3 + 1};
    const auto hasSome = [&range](const auto& counts) {
        const auto first = counts.lower_bound(range.least);
        return first != counts.end() && first->first <= range.most;
    };
    return hasSome(before) && hasSome(after) ? std::vector{range} : batches;
}

} // namespace oplens::compare
