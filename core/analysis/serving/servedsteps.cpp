#include "core/analysis/serving/servedsteps.h"

#include "core/analysis/time/cycles.h"
#include "core/analysis/time/remembered.h"
#include "core/model/modelcalls.h"
#include "core/model/replays.h"

#include <set>

namespace oplens::serving {

std::shared_ptr<const ServedSteps> ServedSteps::of(const Rank& rank, const Settings& settings)
{
    const auto account = TimeAccount::of(rank, settings);
    return rank.trace->derived<Remembered<const TimeAccount*, ServedSteps>>().get(
        account.get(), [&] { return std::make_shared<const ServedSteps>(*rank.trace, account); });
}

ServedSteps::ServedSteps(const Trace& trace, std::shared_ptr<const TimeAccount> account)
    : m_trace(trace)
    , m_account(std::move(account))
{
    if (!trace.has(SliceKind::ServingStep))
        return;
    const auto& calls = trace.derived<ModelCalls>();
    for (const PacedStep& step : m_account->steps()) {
        if (step.modelCall != noSlice && (isServing(step.kind) || step.requests > 0))
            m_steps.push_back({&step, calls.around(step.modelCall)->facts});
    }
    auto served = m_steps.begin();
    for (const ModelCalls::Call& call : calls.all()) {
        const auto place = m_account->marks().indexAt(trace.start(call.slice), trace.track(call.slice));
        const PacedStep* step = place ? &m_account->steps()[*place] : nullptr;
        served = step ? std::ranges::lower_bound(served, m_steps.end(), step, {}, &ServedStep::step) : served;
        m_ofModelCalls.push_back(served != m_steps.end() && served->step == step ? &*served : nullptr);
    }
    addWork();
    addPadding();
    addWaits();
    markSteady();
}

const ServedStep* ServedSteps::modelStepOf(const Launches::Work& work) const
{
    const auto& calls = m_trace.derived<ModelCalls>();
    const ModelCalls::Call* call = work.launch == noSlice ? nullptr : calls.around(work.launch);
    return call ? m_ofModelCalls[call - calls.all().data()] : nullptr;
}

void ServedSteps::addWork()
{
    std::vector<bool> isGraphLaunch;
    for (const Label& label : m_trace.catalogue().labels)
        isGraphLaunch.push_back(label.kind == SliceKind::ApiCall
                                && m_trace.vocabulary().is(Term::GraphLaunch, m_trace.text(label.name)));
    SliceColumn<std::uint8_t> isCounted(m_trace, 0);
    SliceId lastLaunch = noSlice;
    ServedStep* served = nullptr;
    for (const Launches::Work& work : m_trace.derived<Launches>().work()) {
        if (std::exchange(lastLaunch, work.launch) != work.launch) {
            const ServedStep* found = modelStepOf(work);
            served = found ? &m_steps[found - m_steps.data()] : nullptr;
        }
        // Copying the input is still part of what comes between two steps.
        if (!served
            || (m_trace.label(work.slice).kind == SliceKind::Copy && !isGraphLaunch[m_trace.labelId(work.launch)]))
            continue;
        extend(served->onDevice, m_trace.interval(work.slice));
        extend(served->launching, m_trace.interval(work.launch));
        if (isGraphLaunch[m_trace.labelId(work.launch)] && std::exchange(isCounted[work.launch], 1) == 0)
            ++served->graphLaunches;
    }
}

void ServedSteps::addPadding()
{
    for (ServedStep& served : m_steps)
        served.paddedTokens = served.call->paddedTokens;
    const Replays& replays = m_trace.replays();
    for (const Replays::Launch& launch : replays.launches) {
        if (const ServedStep* found = modelStepOf({.launch = launch.slice})) {
            auto& padded = m_steps[found - m_steps.data()].paddedTokens;
            padded = std::max(padded, replays.graphs[launch.graph].size);
        }
    }
    for (ServedStep& served : m_steps) {
        if (!served.step->tokens || served.paddedTokens < served.step->tokens)
            served.paddedTokens.reset();
    }
}

void ServedSteps::addWaits()
{
    const std::vector<bool> jumps = jumpsInNumbers(m_account->steps());
    const auto& cycles = m_trace.derived<Cycles>();
    const ServedStep* previous = nullptr;
    const ServedStep* lastDecode = nullptr;
    std::int64_t prefilled = 0; // The requests of the prefill steps since then.
    for (ServedStep& served : m_steps) {
        const PacedStep& step = *served.step;
        if (previous
            && (previous->step + 1 != &step || !step.isGapCounted || jumps[&step - m_account->steps().data()]
                || cycles.indexAt(previous->step->time.begin) != cycles.indexAt(step.time.begin)))
            previous = lastDecode = nullptr;
        if (previous && previous->onDevice && served.onDevice) {
            const Interval between{std::min(previous->onDevice->end, served.onDevice->begin), served.onDevice->begin};
            served.between = between.length();
            served.idleBetween = m_account->anyDevice().within(std::array{between}).idle;
        } else if (previous && !m_trace.hasDeviceWork()) {
            served.between = m_trace.start(step.modelCall) - m_trace.end(previous->step->modelCall);
        }

        const auto decodingIn = [](const ServedStep& of) {
            return of.call->decodeRequests.value_or(
                of.step->kind == SliceRole::Prefill ? 0 : of.step->requests.value_or(0));
        };
        if (const std::int64_t decoding = decodingIn(served); decoding == 0) {
            prefilled += step.requests.value_or(0);
        } else {
            const std::int64_t goingOn = !lastDecode ? 0
                                       : lastDecode == previous
                                           ? decoding
                                           : std::clamp<std::int64_t>(decoding - prefilled, 0, decodingIn(*lastDecode));
            if (goingOn > 0)
                served.ofDecoding = {goingOn, step.done - lastDecode->step->done};
            if (previous)
                served.ofNew = {decoding - goingOn, step.done - previous->step->done};
            lastDecode = &served;
            prefilled = 0;
        }
        previous = &served;
    }
}

void ServedSteps::markSteady()
{
    std::set<SliceRole> haveSteady;
    const auto isOrdinary = [](const PacedStep& step) { return !step.isWarmUp && !step.isPartial; };
    for (const ServedStep& served : m_steps) {
        if (isOrdinary(*served.step))
            haveSteady.insert(served.step->kind);
    }
    for (ServedStep& served : m_steps)
        served.isSteady = isOrdinary(*served.step) || !haveSteady.contains(served.step->kind);
}

TokenGaps::TokenGaps(std::span<const ServedStep* const> steps)
{
    for (const ServedStep* step : steps) {
        for (const auto& [requests, time] : {step->ofDecoding, step->ofNew}) {
            if (requests > 0)
                m_gaps.push_back({time, requests, step});
        }
    }
    std::ranges::stable_sort(m_gaps, {}, &Gap::time);
    for (std::size_t place = 1; place < m_gaps.size(); ++place)
        m_gaps[place].upTo += m_gaps[place - 1].upTo;
}

std::pair<Nanos, const ServedStep*> TokenGaps::percentile(int percent) const
{
    const Gap& gap = *std::ranges::lower_bound(m_gaps, (m_gaps.back().upTo * percent + 99) / 100, {}, &Gap::upTo);
    return {gap.time, gap.step};
}

std::optional<double> paddingPercent(std::span<const ServedStep* const> steps)
{
    std::int64_t real = 0;
    std::int64_t padded = 0;
    for (const ServedStep* step : steps) {
        real += step->paddedTokens ? *step->step->tokens : 0;
        padded += step->paddedTokens.value_or(0);
    }
    return percentOf(padded - real, padded);
}

} // namespace oplens::serving
