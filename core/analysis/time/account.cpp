#include "core/analysis/time/account.h"

#include "core/analysis/time/cycles.h"
#include "core/analysis/time/devicecauses.h"
#include "core/analysis/time/oddsteps.h"
#include "core/analysis/time/remembered.h"
#include "core/analysis/time/unrecorded.h"
#include "core/base/units.h"
#include "core/model/digest.h"

namespace oplens {
namespace {

/// Ascend and MindSpore spread one device over several processes. Elsewhere a process with work is a device.
bool isOneDevice(const Rank& rank)
{
    return rank.traits().spreadsDevice || (rank.device != DeviceType::Gpu && rank.device != DeviceType::Tpu);
}

void appendWindow(std::vector<Interval>& windows, Interval window)
{
    if (!windows.empty() && window.begin <= windows.back().end)
        windows.back().end = std::max(windows.back().end, window.end);
    else
        windows.push_back(window);
}

} // namespace

std::shared_ptr<const TimeAccount> TimeAccount::of(const Rank& rank, const Settings& settings)
{
    using Key = std::pair<const Rank*, QMap<QString, QString>>;
    return rank.trace->derived<Remembered<Key, TimeAccount>>().get(
        {&rank, settings.chosen()}, [&] { return std::make_shared<const TimeAccount>(rank, settings); });
}

std::shared_ptr<const TimeAccount> TimeAccount::of(const Context& context)
{
    auto account = of(context.rank, context.settings);
    context.warnings.add(account->warnings());
    return account;
}

TimeAccount::TimeAccount(const Rank& rank, const Settings& settings)
    : m_rank(rank)
    , m_settings(settings)
    , m_marks(rank, settings)
    , m_steps(paceSteps(rank, m_marks, settings))
    , m_anyDevice(std::move(workIn({}, /*isDivided*/ false)[std::nullopt]))
{
    flagOddSteps(*rank.trace, settings, m_steps);
    if (rank.digest)
        m_warnings = rank.digest->warningsOf("summary");
    if (!rank.trace->hasDeviceWork())
        return;
    m_unrecorded = findUnrecordedWork(rank, anyDevice(), windowsOf(m_anyDevice, {}));
    if (const auto found = m_unrecorded.all(); !found.empty())
        m_warnings.add(
            WarningKind::IncompleteCapture,
            Tr::tr("%1 into the recording, for %2")
                .arg(formatDuration(found[0].time.begin - rank.span()->begin), formatDuration(found[0].time.length())),
            std::ssize(found));
}

TimeAccount::WorkByProcess TimeAccount::workIn(const Scope& scope, bool isDivided) const
{
    const Trace& trace = *m_rank.trace;
    // Only their activities are read, which outlive the classifier.
    const auto classes = isDivided ? KernelClassifier(m_settings).classifyLabels(trace) : std::vector<KernelClass>();
    WorkByProcess byProcess;
    const bool isOne = !isDivided || isOneDevice(m_rank);
    for (const Launches::Work& work : trace.derived<Launches>().work()) {
        const TrackId track = trace.track(work.slice);
        const auto index = scope.steps ? m_marks.indexAt(work.issued, track) : std::nullopt;
        if (!scope.steps || (index && holds(scope, m_steps[*index])))
            byProcess[isOne ? std::nullopt : std::optional(trace.catalogue().tracks[track].process)].add(
                isDivided ? classes[trace.labelId(work.slice)].activity : Activity::Compute, trace.interval(work.slice),
                work.slice);
    }
    // MindSpore's step table has collectives that its operator events lack.
    for (const PacedStep& step : m_steps) {
        if (!step.record || !step.hasDetail || byProcess.empty() || !holds(scope, step))
            continue;
        for (const StepRecord::Collective& collective : step.record->collectives)
            byProcess.begin()->second.add(Activity::Communication, collective.time);
    }
    return byProcess;
}

const std::vector<TimeAccount::Device>& TimeAccount::devices() const
{
    std::call_once(m_devicesFound, [this] {
        for (auto& [process, work] : workIn({}, /*isDivided*/ true))
            m_devices.push_back(
                {process ? m_rank.trace->catalogue().processes[*process].name : deviceName(m_rank.device), process,
                 DeviceLoad(std::move(work))});
    });
    return m_devices;
}

const PacedStep* TimeAccount::stepAt(Nanos time) const
{
    const auto step = std::ranges::upper_bound(m_steps, time, {}, &PacedStep::done);
    return step != m_steps.end() && step->withGap().contains(time) ? &*step : nullptr;
}

std::vector<Interval> TimeAccount::windowsOf(const DeviceLoad& load, const Scope& scope) const
{
    if (scope.time || std::ranges::none_of(m_steps, &PacedStep::hasDetail))
        return spansOf(load, scope);
    std::vector<Interval> windows;
    for (const PacedStep& step : m_steps) {
        if (step.hasDetail && holds(scope, step))
            appendWindow(windows, step.withGap());
    }
    return windows;
}

std::vector<Interval> TimeAccount::spansOf(const DeviceLoad& load, const Scope& scope) const
{
    const auto& cycles = m_rank.trace->derived<Cycles>();
    if (scope.time)
        return cycles.partsOf(*scope.time);
    std::map<std::size_t, std::optional<Interval>> byCycle;
    for (const Stretch& run : load.runs())
        extend(byCycle[cycles.indexAt(run.time.begin)], run.time);
    std::vector<Interval> windows;
    for (const auto& [cycle, span] : byCycle)
        appendWindow(windows, *span);
    return windows;
}

DeviceLoad TimeAccount::launchedOn(const Device& device, const Scope& scope) const
{
    return DeviceLoad(std::move(workIn(scope, /*isDivided*/ true)[device.process]));
}

const TimeAccount::Causes& TimeAccount::causes(const Context& context) const
{
    std::call_once(m_causesFound, [&] {
        SliceCauses meanings(context);
        Causes found{HostActivity(*m_rank.trace, meanings), {}};
        if (m_rank.trace->hasDeviceWork())
            found.ofDevices = explainDeviceTime(context, *this, meanings, found.host);
        m_causes.emplace(std::move(found));
    });
    return *m_causes;
}

std::vector<bool> TimeAccount::startingSteps(const Context& context) const
{
    // The second call often brings a dynamic shape or a gradient. Compiling that goes on after it is no start.
    constexpr std::size_t longestStart = 2;
    std::vector<bool> isStarting;
    std::vector<std::size_t> compiling;
    bool goesOn = true;
    for (const PacedStep& step : m_steps) {
        if (goesOn && step.hasDetail) {
            const auto stretches = causes(context).map().touching(step.period());
            goesOn = std::ranges::count(stretches, Cause::Compilation, &Stretch::cause) > 0;
            if (goesOn)
                compiling.push_back(isStarting.size());
        }
        isStarting.push_back(step.isWarmUp);
    }
    for (const std::size_t place : compiling)
        isStarting[place] = isStarting[place] || compiling.size() <= longestStart;
    return isStarting;
}

} // namespace oplens
