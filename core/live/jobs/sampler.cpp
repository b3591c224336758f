#include "core/live/jobs/sampler.h"

#include "core/base/statistics.h"

#include <cmath>

namespace oplens::live {
namespace {

using Seconds = Sampler::Seconds;

// Shares of the job's time.
constexpr double samplingBudget = 0.015;
constexpr double regularShare = 0.005; // The rest is for triggers.

constexpr Seconds budgetAdvance{0.1}; // So that a trigger need not wait for a cheap sample to be paid off.
constexpr Seconds shortestInterval{30};
constexpr Seconds longestSample{5};
constexpr Seconds commandLead{0.6}; // For the news of a step to arrive, and for a command to reach all ranks.

} // namespace

void Sampler::noteLog(std::uint32_t pid, const agent::LogPiece& piece)
{
    if (!piece.steps.empty()) {
        m_latestSteps[pid] = piece.steps.back().number;
        std::vector<Nanos> durations;
        for (const LoggedStep& step : std::span(piece.steps).last(std::min<std::size_t>(piece.steps.size(), 32))) {
            if (!step.isProfiled && step.number > 1 && !std::ranges::count(m_slowSteps, step.number))
                durations.push_back(step.duration());
        }
        if (const auto pace = median(std::move(durations)))
            m_pace = std::chrono::nanoseconds(*pace);
    }
    constexpr double leastGrowth = 64 << 20;
    for (const auto& reading : piece.readings) {
        const auto& [name, isBytes] = piece.names[reading.name];
        if (!isBytes)
            continue;
        double& level = m_memoryLevels.try_emplace({pid, name}, reading.value).first->second;
        const bool hasGrown = reading.value > level + std::max(level / 10, leastGrowth);
        const bool isSettling = !m_nextRegular || m_startedAt; // The profiler takes memory too.
        m_hasMemoryGrown |= hasGrown && !isSettling;
        level = hasGrown || isSettling ? reading.value : level;
    }
}

void Sampler::noteSlowStep(std::int64_t number)
{
    if (!m_slowSteps.empty() && number <= m_slowSteps.back())
        return;
    m_slowSteps.push_back(number);
    if (m_slowSteps.size() > 3)
        m_slowSteps.erase(m_slowSteps.begin());
    m_hasSlowStep = true;
}

void Sampler::noteCost(Seconds cost)
{
    m_cost = std::max(m_cost.value_or(cost), cost);
}

void Sampler::noteEnd(Seconds now)
{
    if (!m_startedAt)
        return;
    // A job that takes no steps, or has an older agent, cannot measure it.
    const Seconds cost = m_cost.value_or(std::min(now - *m_startedAt, longestSample) / 4);
    m_paidAt = std::max(m_paidAt, now) + cost / samplingBudget;
    m_nextRegular = std::max(m_paidAt, now + std::max(shortestInterval, cost / regularShare));
    m_startedAt.reset();
    m_cost.reset();
}

std::optional<Sampler::Sample> Sampler::next(Seconds now)
{
    if (m_startedAt)
        return std::nullopt;
    const auto steps = m_pace > Seconds(0) ? std::min<std::int64_t>(stepsIn(longestSample), m_steps) : m_steps;
    const auto sampleFor = [&](const char* trigger) {
        const bool mustAlign = m_latestSteps.size() > 1 && m_pace > Seconds(0);
        return Sample{trigger, static_cast<int>(steps), mustAlign ? latestStep() + 1 + stepsIn(commandLead) : 0};
    };
    const bool isAffordable = now + budgetAdvance / samplingBudget >= m_paidAt;
    std::optional<Sample> sample;
    if (std::exchange(m_isRequested, false))
        sample = sampleFor("request");
    else if (!m_nextRegular)
        sample = sampleFor("attach");
    else if (isAffordable && std::exchange(m_hasMemoryGrown, false))
        sample = sampleFor("memory");
    else if (isAffordable && m_hasSlowStep)
        sample = aroundSlowStep(sampleFor("slow_step"));
    else if (now >= *m_nextRegular)
        sample = sampleFor("interval");
    if (sample) {
        m_startedAt = now;
        m_hasSlowStep = false;
    }
    return sample;
}

/// A step cannot be profiled once it is over. Where slow ones recur evenly, the sample waits for the next.
std::optional<Sampler::Sample> Sampler::aroundSlowStep(Sample sample) const
{
    const std::int64_t period = m_slowSteps.size() == 3 ? m_slowSteps[2] - m_slowSteps[1] : 0;
    if (period == 0 || m_slowSteps[1] - m_slowSteps[0] != period || m_pace <= Seconds(0))
        return sample;
    const std::int64_t earliest = std::max(sample.firstStep, latestStep() + 1) + 1;
    const std::int64_t periods = std::max<std::int64_t>((earliest - m_slowSteps[2] + period - 1) / period, 1);
    const std::int64_t expected = m_slowSteps[2] + periods * period;
    if (expected - earliest > 2 * stepsIn(commandLead))
        return std::nullopt;
    sample.firstStep = expected - (sample.steps > 1 ? 1 : 0);
    return sample;
}

/// At least one.
std::int64_t Sampler::stepsIn(Seconds time) const
{
    return std::llround(std::ceil(time / m_pace));
}

/// Of the rank that is furthest behind.
std::int64_t Sampler::latestStep() const
{
    const auto slowest = std::ranges::min_element(m_latestSteps, {}, [](const auto& rank) { return rank.second; });
    return slowest == m_latestSteps.end() ? 0 : slowest->second;
}

} // namespace oplens::live
