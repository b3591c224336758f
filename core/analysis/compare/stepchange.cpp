#include "core/analysis/compare/stepchange.h"

#include "core/analysis/engine/analyser.h"
#include "core/base/statistics.h"

#include <cmath>
#include <numeric>

namespace oplens::compare {
namespace {

using Times = std::vector<Nanos>;

double averageOf(const Times& times)
{
    return std::accumulate(times.begin(), times.end(), 0.0) / static_cast<double>(times.size());
}

/// The standard deviation of what is chance in a series of steps.
struct Chance {
    double usual = 0; ///< Of most steps, whatever the others do.
    double overall = 0;
};

Chance chanceAtLag(const Times& times, std::size_t lag)
{
    constexpr double medianDifference = 0.954; // Of two draws from a standard normal distribution.
    constexpr std::size_t enoughPairs = 10'000;
    Times differences(std::min(times.size() - lag, enoughPairs));
    double squares = 0;
    for (std::size_t index = 0; index < differences.size(); ++index) {
        differences[index] = std::abs(times[index + lag] - times[index]);
        squares += std::pow(static_cast<double>(differences[index]), 2);
    }
    const double overall = std::sqrt(squares / static_cast<double>(2 * differences.size()));
    return {static_cast<double>(*median(std::move(differences))) / medianDifference, overall};
}

/// A drift, or a pattern that repeats, is the job's own and no chance. So steps are set against their neighbours, or
/// against those a period away if these are far more alike.
Chance chanceIn(const Times& times)
{
    constexpr std::size_t longestPeriod = 128;
    constexpr std::size_t fewestPairs = 6;
    if (times.size() < 2)
        return {};
    const Chance ofNeighbours = chanceAtLag(times, 1);
    if (times.size() <= fewestPairs) // The median of so few differences is often far too small.
        return {ofNeighbours.overall, ofNeighbours.overall};
    Chance least = ofNeighbours;
    for (std::size_t lag = 2; lag <= longestPeriod && lag + std::max(lag, fewestPairs) <= times.size(); ++lag) {
        const Chance periodic = chanceAtLag(times, lag);
        if (3 * periodic.usual < ofNeighbours.usual)
            least.usual = std::min(least.usual, periodic.usual);
        if (3 * periodic.overall < ofNeighbours.overall)
            least.overall = std::min(least.overall, periodic.overall);
    }
    return least;
}

/// One run's steps, also with a lone spike cut down to the slowest of the other steps.
struct Series {
    explicit Series(const std::vector<TimedStep>& steps)
    {
        for (const TimedStep& step : steps)
            times.push_back(step.time);
        middle = *median(times);
        calm = times;
        cutSpike();
        figures = {middle, std::llround(averageOf(calm)), std::ssize(steps)};
        for (std::size_t index = 0; index < steps.size(); ++index) {
            if (steps[index].isOutlier && calm[index] == times[index])
                ++figures.stalls;
            else if (steps[index].isOutlier && (!figures.spike || times[index] > figures.spike->time))
                figures.spike = steps[index];
        }
        chance = chanceIn(ordinary());
    }

    /// It is far above all else, and may spill over into its neighbours.
    void cutSpike()
    {
        constexpr Nanos farAbove = 3;
        constexpr std::ptrdiff_t longest = 3;
        const Nanos bound = middle + heightOf(times) / farAbove;
        const auto isHigh = [bound](Nanos time) { return time > bound; };
        const auto first = std::ranges::find_if(calm, isHigh);
        const auto end = std::find_if_not(first, calm.end(), isHigh);
        if (calm.size() < 3 || end - first > std::clamp<std::ptrdiff_t>(std::ssize(calm) / 5, 1, longest)
            || std::any_of(end, calm.end(), isHigh))
            return;
        std::fill(first, end, middle);
        std::fill(first, end, std::ranges::max(calm));
    }

    /// Takes the spike for one of the job's own stalls if the other run has several of about its size.
    void keepSpikeIfUsual(const Series& other)
    {
        if (!figures.spike || other.figures.stalls < 2 || heightOf(times) / 2 > other.heightOf(other.calm))
            return;
        figures.mean = std::llround(averageOf(times));
        figures.spike.reset();
        ++figures.stalls;
        calm = times;
    }

    /// The slowest step is part of the usual variation unless it is an outlier too.
    const Times& ordinary() const { return figures.spike ? calm : times; }
    Nanos heightOf(const Times& values) const { return std::ranges::max(values) - middle; }
    double count() const { return static_cast<double>(times.size()); }

    Times times;
    Times calm;
    Nanos middle = 0;
    Chance chance;
    StepFigures figures;
};

/// How far most of the distribution has moved. The median alone can jump between two groups of steps.
double shiftBetween(Times base, Times changed)
{
    Times shifts;
    for (int percent = 10; percent < 100; percent += 10)
        shifts.push_back(*percentile(changed, percent) - *percentile(base, percent));
    return static_cast<double>(*median(shifts));
}

bool isMedianRepresentative(const Series& base, const Series& changed, double shift)
{
    const auto delta = static_cast<double>(changed.middle - base.middle);
    return std::min(base.count(), changed.count()) < 4
        || std::abs(delta - shift) <= std::max(std::abs(delta), std::abs(shift)) / 2;
}

bool isMedianBeyondChance(const Series& lower, const Series& higher, double borrowedSpread)
{
    const double fewest = std::min(lower.count(), higher.count());
    const Nanos top = std::ranges::max(lower.ordinary());
    const Nanos bottom = std::ranges::min(higher.times);
    if (bottom / 2 > top || (bottom > top && fewest >= 3))
        return true;
    const auto variance = [&](const Series& run, const Series& other) {
        constexpr double errorOfMedian = 1.2533;
        const double own = run.count() > 1 ? run.chance.usual : other.chance.usual;
        const double borrowed = fewest < 3 ? borrowedSpread * static_cast<double>(run.middle) : 0;
        return std::pow(std::max(own, borrowed) * (run.count() > 2 ? errorOfMedian : 1), 2) / run.count();
    };
    // Less strict than for operators, since there is only this one test, and a gate must not be blind.
    const double margin = 2.3 + 3 / std::max(lower.count() + higher.count() - 2, 2.0);
    return static_cast<double>(higher.middle - lower.middle)
         > margin * std::sqrt(variance(lower, higher) + variance(higher, lower));
}

/// By how much the other run's mean could be higher if it were the same job as `lower`. The stalls of the other run are
/// what is being judged, so they do not count as chance.
double chanceOfMean(const Series& lower, const Series& higher)
{
    const double freedom = std::max(lower.count() - 1, 2.0);
    const double margin = 2.6 + 5 / freedom + 12 / (freedom * freedom);
    const double deviation = std::max(lower.chance.overall, higher.chance.usual);
    // Even a regular stall may fall into one recording once more than into the other.
    const double oneStall =
        1.25 * static_cast<double>(lower.heightOf(lower.calm)) / std::min(lower.count(), higher.count());
    return margin * deviation * std::sqrt(1 / lower.count() + 1 / higher.count()) + oneStall;
}

/// Whether stalls far above anything in the other run make up most of `growth`. They are no chance, even where the
/// other steps vary so much that the means alone could not tell.
bool hasNewStalls(const Series& lower, const Series& higher, double growth)
{
    const Nanos usualHeight = lower.heightOf(lower.calm);
    int stalls = 0;
    double added = 0;
    for (const Nanos time : higher.calm) {
        if (const Nanos height = time - higher.middle; height / 2 > usualHeight) {
            ++stalls;
            added += static_cast<double>(height) / higher.count();
        }
    }
    return stalls >= 2 && higher.figures.stalls >= 2 && lower.count() >= 4 && 2 * added > growth;
}

} // namespace

StepChange StepChange::of(const std::vector<TimedStep>& base, const std::vector<TimedStep>& changed,
                          double leastPercent, double borrowedSpread)
{
    StepChange change;
    if (base.empty() || changed.empty()) {
        change.base = base.empty() ? StepFigures() : Series(base).figures;
        change.changed = changed.empty() ? StepFigures() : Series(changed).figures;
        return change;
    }
    Series before(base);
    Series after(changed);
    before.keepSpikeIfUsual(after);
    after.keepSpikeIfUsual(before);
    change.base = before.figures;
    change.changed = after.figures;
    const double size = static_cast<double>(std::max<Nanos>(before.middle, 1));
    change.spread = before.chance.usual / size;

    const auto ordered = [&](double delta) { return delta > 0 ? std::tie(before, after) : std::tie(after, before); };
    const auto isLarge = [&](double delta) { return delta != 0 && 100 * std::abs(delta) >= leastPercent * size; };
    const double shift = shiftBetween(before.calm, after.calm);
    const bool isRepresentative = isMedianRepresentative(before, after, shift);
    if (const auto delta = static_cast<double>(*change.delta()); isLarge(delta) && isRepresentative) {
        if (const auto [lower, higher] = ordered(delta); isMedianBeyondChance(lower, higher, borrowedSpread))
            change.ofMedian = delta > 0 ? Verdict::Slower : Verdict::Faster;
    }
    const auto delta = static_cast<double>(*change.changed.mean - *change.base.mean);
    if (const auto [lower, higher] = ordered(delta); isLarge(delta) && higher.count() >= 4) {
        const double beyondMedian = !isRepresentative ? std::abs(delta) : delta > 0 ? delta - shift : shift - delta;
        const double unexplained = std::min(std::abs(delta), beyondMedian);
        if ((unexplained > chanceOfMean(lower, higher) && isLarge(unexplained))
            || hasNewStalls(lower, higher, std::abs(delta)))
            change.ofMean = delta > 0 ? Verdict::Slower : Verdict::Faster;
    }
    return change;
}

std::optional<Nanos> StepChange::delta() const
{
    return base.median && changed.median ? std::optional(*changed.median - *base.median) : std::nullopt;
}

std::optional<double> StepChange::percent() const
{
    return percentOf(delta(), base.median.value_or(0));
}

std::optional<double> StepChange::meanPercent() const
{
    return base.mean && changed.mean ? percentOf(*changed.mean - *base.mean, *base.mean) : std::nullopt;
}

Verdict StepChange::verdict() const
{
    return ofMedian == Verdict::Slower || ofMean == Verdict::Noise ? ofMedian : ofMean;
}

bool StepChange::isDecidedByMean() const
{
    return ofMean != Verdict::Noise && ofMean == verdict()
        && (ofMedian != ofMean || std::abs(meanPercent().value_or(0)) > std::abs(percent().value_or(0)));
}

double StepChange::realPercent() const
{
    return verdict() == Verdict::Noise ? 0 : (isDecidedByMean() ? meanPercent() : percent()).value_or(0);
}

} // namespace oplens::compare
