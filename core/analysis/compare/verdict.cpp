#include "core/analysis/compare/verdict.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace oplens::compare {
namespace {

struct Estimate {
    double centre = 0;
    double variance = 0; ///< Of the centre, not of one step.
    double freedom = 1;
};

Estimate meanOf(const std::vector<double>& values)
{
    const auto count = static_cast<double>(values.size());
    const double mean = std::accumulate(values.begin(), values.end(), 0.0) / count;
    const double freedom = std::max(count - 1, 1.0);
    double squares = 0;
    for (const double value : values)
        squares += (value - mean) * (value - mean);
    return {mean, squares / freedom / count, freedom};
}

double middleOf(std::vector<double>& values)
{
    std::ranges::sort(values);
    return std::midpoint(values[(values.size() - 1) / 2], values[values.size() / 2]);
}

Estimate medianOf(std::vector<double> values)
{
    // From the median absolute deviation to sigma, and from the error of a mean to that of a median.
    // The deviation of a few steps is itself unsure, and this is a second try, so there is a margin too.
    constexpr double errorPerDeviation = 1.4826 * 1.2533 * 2;
    const auto count = static_cast<double>(values.size());
    const double median = middleOf(values);
    for (double& value : values)
        value = std::abs(value - median);
    return {median, std::pow(errorPerDeviation * middleOf(values), 2) / count, (count - 1) / 2};
}

/// Welch's test at about 99 %, in the direction of `change`.
bool standsOut(const Estimate& base, const Estimate& changed, double change)
{
    const double variance = base.variance + changed.variance;
    const double difference = (changed.centre - base.centre) * (change < 0 ? -1 : 1);
    if (variance == 0)
        return difference > 0;
    const double freedom =
        variance * variance
        / (base.variance * base.variance / base.freedom + changed.variance * changed.variance / changed.freedom);
    const double quantile = 2.6 + 5 / freedom + 12 / (freedom * freedom); // Close to Student's from two degrees on.
    return difference > quantile * std::sqrt(variance);
}

} // namespace

std::string_view nameOf(Verdict verdict)
{
    constexpr std::array names{Tr::noop("noise"), Tr::noop("slower"), Tr::noop("faster"), Tr::noop("new"),
                               Tr::noop("gone")};
    return names.at(static_cast<std::size_t>(verdict));
}

Verdict judge(const std::vector<double>& base, const std::vector<double>& changed, double change, double least)
{
    constexpr std::size_t enoughForMedians = 5;
    const std::size_t fewest = std::min(base.size(), changed.size());
    if (fewest == 0 || change == 0 || std::abs(change) < (fewest == 1 ? 2 * least : least))
        return Verdict::Noise;
    // However much a few steps vary, it is no chance if each takes twice as long as any of the other run.
    const auto& [lower, higher] = change > 0 ? std::tie(base, changed) : std::tie(changed, base);
    bool isReal =
        std::ranges::min(higher) > 2 * std::ranges::max(lower) || standsOut(meanOf(base), meanOf(changed), change);
    if (!isReal && fewest >= enoughForMedians) { // One wild step must not hide a change in all the others.
        const Estimate before = medianOf(base);
        const Estimate after = medianOf(changed);
        isReal = std::abs(after.centre - before.centre) >= least && standsOut(before, after, change);
    }
    return !isReal ? Verdict::Noise : change > 0 ? Verdict::Slower : Verdict::Faster;
}

} // namespace oplens::compare
