#include "core/analysis/advice/server.h"

namespace oplens::advice {

Server::Server(Inquiry& inquiry)
    : m_inquiry(inquiry)
{
    if (!inquiry.traits().serves || inquiry.traits().isDigest)
        return;
    m_served = serving::ServedSteps::of(*inquiry.rank(), inquiry.settings());
    const auto& steady = inquiry.steps().byNumber();
    auto next = steady.begin(); // Numbers nearly always rise, which spares a search for each step.
    for (const serving::ServedStep& step : m_served->all()) {
        if (next == steady.end() || next->first != step.step->number)
            next = steady.find(step.step->number);
        if (next != steady.end()) {
            m_steps.push_back(&step);
            ++next;
        }
    }
}

Server::Steps Server::stepsOf(SliceRole kind) const
{
    Steps steps;
    std::ranges::copy_if(m_steps, std::back_inserter(steps), [kind](const auto* of) { return of->step->kind == kind; });
    return steps;
}

Loss Server::lossOf(Nanos sum) const
{
    Loss loss = m_inquiry.steps().noLoss();
    loss.time = sum / std::max<std::int64_t>(m_inquiry.steps().stepCount(), 1);
    return loss;
}

Alteration Server::onHost(std::vector<Interval> times, double factor) const
{
    return {.factor = factor,
            .times = {{m_inquiry.trace().track(m_steps.front()->step->modelCall), std::move(times)}},
            .reach = {.deviceWork = false}};
}

bool isIdleTimeExplained(Inquiry& inquiry)
{
    StepBook& steps = inquiry.steps();
    return inquiry.traits().serves
        && 3 * steps.explained() > 2 * steps.mean({Cause::Launch, Cause::Host, Cause::Sync}).time;
}

} // namespace oplens::advice
