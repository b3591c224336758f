#include "core/analysers/support/steps.h"

#include "core/analysers/analyser.h"
#include "core/base/text.h"

#include <QRegularExpression>

namespace oplens {
namespace {

/// For each label, whether its slices are steps. Empty if none is.
std::vector<bool> stepLabels(const Trace& trace, const QString& pattern)
{
    const auto& labels = trace.catalogue().labels;
    const auto marked = [&](auto isStep) {
        std::vector<bool> marks(labels.size());
        std::transform(labels.begin(), labels.end(), marks.begin(), isStep);
        return std::find(marks.begin(), marks.end(), true) == marks.end() ? std::vector<bool>() : marks;
    };
    if (pattern.isEmpty()) {
        const SliceKind kind = trace.has(SliceKind::Step) ? SliceKind::Step : SliceKind::ServingStep;
        return marked([&](const Label& label) { return label.kind == kind && trace.has(kind); });
    }
    // A host range is repeated on the device, and must not become two steps.
    const QRegularExpression expression(pattern);
    const auto matches = [&](const Label& label) {
        return expression.match(toQString(trace.text(label.name))).hasMatch();
    };
    const auto onHost =
        marked([&](const Label& label) { return label.kind != SliceKind::DeviceRange && matches(label); });
    return onHost.empty() ? marked(matches) : onHost;
}

std::vector<Step> stepsOfSlices(const Trace& trace, const std::vector<bool>& isStep)
{
    std::vector<SliceId> slices;
    if (!isStep.empty()) {
        trace.forEachSlice([&](SliceId slice) {
            if (isStep[trace.labelId(slice)])
                slices.push_back(slice);
        });
    }
    std::ranges::stable_sort(slices, {},
                             [&](SliceId slice) { return std::pair(trace.start(slice), -trace.duration(slice)); });

    std::vector<Step> steps;
    for (const SliceId slice : slices) {
        if (!steps.empty() && trace.end(slice) <= steps.back().time.end && trace.start(slice) < steps.back().time.end)
            continue; // Inside the step before it.
        const Label& label = trace.label(slice);
        const auto ownNumber =
            label.kind == SliceKind::Step ? parseInteger(afterLast(trace.name(slice), '#')) : std::nullopt;
        steps.push_back({ownNumber.value_or(std::ssize(steps) + 1), trace.interval(slice),
                         label.kind == SliceKind::ServingStep ? label.role : SliceRole::None});
    }
    return steps;
}

} // namespace

Steps::Steps(const Rank& rank, const Settings& settings)
{
    const QString pattern = settings.text("step_pattern");
    if (!pattern.isEmpty() || !rank.aggregates.steps) {
        m_steps = stepsOfSlices(*rank.trace, stepLabels(*rank.trace, pattern));
        return;
    }
    for (const StepRecord& record : rank.aggregates.steps->steps)
        m_steps.push_back({record.number, record.time, SliceRole::None, &record});
    std::ranges::stable_sort(m_steps, {}, [](const Step& step) { return step.time.begin; });
}

Status Steps::check(const Rank& rank, const Settings& settings)
{
    if (const QString pattern = settings.text("step_pattern"); !pattern.isEmpty()) {
        if (Steps(rank, settings).all().empty())
            return missingData(Tr::tr("No slice's name matches the step_pattern \"%1\".").arg(pattern));
        return {};
    }
    if (rank.aggregates.steps.isAbsent()
        && (rank.trace->has(SliceKind::Step) || rank.trace->has(SliceKind::ServingStep)))
        return {};
    const QString howToRecord =
        rank.framework == Framework::MindSpore
            ? Tr::tr("MindSpore writes them to step_trace_raw_<rank>_detail_time.csv in graph mode, with "
                     "Profiler(op_time=True).")
            : Tr::tr("PyTorch records them when the profiler has a schedule and the loop calls profiler.step().");
    return checkRecorded(rank.aggregates.steps, Tr::tr("This profile marks no steps. %1 Any repeated range can serve "
                                                       "instead, through the run setting step_pattern.")
                                                    .arg(howToRecord));
}

std::optional<std::size_t> Steps::indexAt(Nanos time) const
{
    const auto after = std::ranges::upper_bound(m_steps, time, {}, [](const Step& step) { return step.time.begin; });
    if (after == m_steps.begin() || !after[-1].time.contains(time))
        return std::nullopt;
    return after - m_steps.begin() - 1;
}

std::optional<std::int64_t> Steps::numberAt(Nanos time) const
{
    const auto index = indexAt(time);
    return index ? std::optional(m_steps[*index].number) : std::nullopt;
}

} // namespace oplens
