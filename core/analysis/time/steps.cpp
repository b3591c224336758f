#include "core/analysis/time/steps.h"

#include "core/analysis/engine/analyser.h"
#include "core/analysis/time/cycles.h"
#include "core/analysis/time/inference/stepinference.h"
#include "core/base/sentences.h"
#include "core/base/text.h"
#include "core/base/units.h"
#include "core/model/modelcalls.h"

#include <QRegularExpression>

namespace oplens {
namespace {

std::optional<SliceKind> kindOfSteps(const Trace& trace)
{
    for (const SliceKind kind : {SliceKind::Step, SliceKind::Inference, SliceKind::ServingStep}) {
        if (trace.has(kind))
            return kind;
    }
    return std::nullopt;
}

/// For each label, whether its slices are steps. Empty if none is.
std::vector<bool> stepLabels(const Trace& trace, const QString& pattern)
{
    const auto& labels = trace.catalogue().labels;
    const auto marked = [&](auto isStep) {
        std::vector<bool> marks(labels.size());
        std::transform(labels.begin(), labels.end(), marks.begin(), isStep);
        return std::find(marks.begin(), marks.end(), true) == marks.end() ? std::vector<bool>() : marks;
    };
    if (pattern.isEmpty())
        return marked([kind = kindOfSteps(trace)](const Label& label) { return label.kind == kind; });
    // A host range is repeated on the device, and must not become two steps.
    const QRegularExpression expression(pattern);
    const auto matches = [&](const Label& label) {
        return expression.match(toQString(trace.text(label.name))).hasMatch();
    };
    const auto onHost =
        marked([&](const Label& label) { return label.kind != SliceKind::DeviceRange && matches(label); });
    return onHost.empty() ? marked(matches) : onHost;
}

/// It ends the name, or else it is the slice's value.
std::optional<std::int64_t> recordedNumber(const Trace& trace, SliceId step)
{
    const auto inName = parseInteger(afterLast(trace.name(step), '#'));
    return inName ? inName : parseInteger(trace.text(trace.catalogue().signatures[trace.signature(step)].values));
}

/// By start.
std::vector<SliceId> slicesLabelled(const Trace& trace, const std::vector<bool>& isWanted)
{
    std::vector<SliceId> slices;
    if (!isWanted.empty()) {
        trace.forEachSlice([&](SliceId slice) {
            if (isWanted[trace.labelId(slice)])
                slices.push_back(slice);
        });
    }
    sortByStart(trace, slices);
    return slices;
}

std::uint32_t processOfSlice(const Trace& trace, SliceId slice)
{
    return trace.catalogue().tracks[trace.track(slice)].process;
}

/// For each process, whether it has device work and no calls of a host.
std::vector<bool> deviceProcesses(const Trace& trace)
{
    std::vector<bool> works(trace.catalogue().processes.size());
    std::vector<bool> calls(works.size());
    trace.forEachSlice([&](SliceId slice) {
        if (const SliceKind kind = trace.label(slice).kind; isDeviceWork(kind))
            works[processOfSlice(trace, slice)] = true;
        else if (kind == SliceKind::Operator || kind == SliceKind::ApiCall)
            calls[processOfSlice(trace, slice)] = true;
    });
    for (std::size_t process = 0; process < works.size(); ++process)
        works[process] = works[process] && !calls[process];
    return works;
}

QString sentenceOn(const StepCandidate& chosen, const Rank& rank)
{
    if (chosen.source == "whole")
        return sentencesOf({Tr::tr("No steps are marked, so the whole recording is taken as one."),
                            describeMissing(Missing::StepMarks, rank)});
    const Interval hull{chosen.marks.front().begin, chosen.marks.back().end};
    std::int64_t calls = 0;
    std::int64_t outside = 0;
    rank.trace->forEachSlice([&](SliceId slice) {
        if (rank.trace->label(slice).kind == SliceKind::Operator) {
            ++calls;
            outside += hull.contains(rank.trace->start(slice)) ? 0 : 1;
        }
    });
    return sentencesOf(
        {Tr::tr("No steps are marked, so they are inferred from %1.").arg(chosen.description()),
         10 * outside > calls
             ? Tr::tr("%1 of the operators lie before or after them.").arg(formatPercent(*percentOf(outside, calls)))
             : QString()});
}

} // namespace

Steps::Steps(const Rank& rank, const Settings& settings)
    : m_trace(rank.trace.get())
{
    const QString pattern = settings.text("step_pattern");
    if (pattern.isEmpty() && rank.aggregates.steps) {
        m_origin.evidence = "table";
        for (const StepRecord& record : rank.aggregates.steps->steps)
            m_steps.push_back({record.number, record.time, SliceRole::None, &record});
        std::ranges::stable_sort(m_steps, {}, [](const Step& step) { return step.time.begin; });
        return;
    }
    if (pattern.isEmpty() && areUnmarked(rank)) {
        infer(rank, settings);
    } else {
        const std::vector<SliceId> slices = slicesLabelled(*m_trace, stepLabels(*m_trace, pattern));
        const auto areAll = [&](SliceKind kind) {
            return std::ranges::all_of(slices, [&](SliceId slice) { return m_trace->label(slice).kind == kind; });
        };
        m_areInferences = !slices.empty() && areAll(SliceKind::Inference);
        if (m_areInferences)
            takeInferences(rank, slices);
        else if (pattern.isEmpty() && !slices.empty() && m_trace->hasDeviceWork())
            takeMarksOfHostAndDevice(rank, slices);
        else
            takeMarks(rank, slices);
        if (!pattern.isEmpty())
            m_origin = {StepOrigin::Pattern, pattern,
                        Tr::tr("The steps are the ranges that match \"%1\".").arg(pattern)};
        else
            m_origin.evidence = m_areInferences ? "inferences" : areAll(SliceKind::ServingStep) ? "serving" : "marks";
    }
    takeModelCalls(*m_trace);
}

void Steps::takeInferences(const Rank& rank, const std::vector<SliceId>& slices)
{
    for (const SliceId slice : slices) {
        m_ownMarks[m_trace->track(slice)].push_back({m_trace->interval(slice), m_steps.size()});
        m_steps.push_back(
            {rank.droppedSteps + std::ssize(m_steps) + 1, m_trace->interval(slice), SliceRole::None, nullptr, slice});
    }
}

/// The outermost marks of each process count. Those of several processes are one step if they have one number, or have
/// none and overlap.
void Steps::takeMarks(const Rank& rank, const std::vector<SliceId>& slices)
{
    m_steps.clear();
    m_ownMarks.clear();
    std::map<std::int64_t, std::size_t> byNumber;
    for (const SliceId slice : slices) {
        const Interval time = m_trace->interval(slice);
        std::vector<Mark>& own = m_ownMarks[processOfSlice(*m_trace, slice)];
        if (!own.empty() && time.end <= own.back().time.end && time.begin < own.back().time.end)
            continue;
        const auto number =
            m_trace->label(slice).kind == SliceKind::Step ? recordedNumber(*m_trace, slice) : std::nullopt;
        std::optional<std::size_t> shared;
        if (const auto known = number ? byNumber.find(*number) : byNumber.end(); known != byNumber.end())
            shared = known->second;
        else if (!number && !m_steps.empty() && time.begin < m_steps.back().time.end)
            shared = m_steps.size() - 1;
        const auto& cycles = m_trace->derived<Cycles>();
        if (shared && (own.empty() || own.back().step < *shared)
            && cycles.indexAt(time.begin) == cycles.indexAt(m_steps[*shared].time.begin)) {
            m_steps[*shared].time.end = std::max(m_steps[*shared].time.end, time.end);
            own.push_back({time, *shared});
            continue;
        }
        own.push_back({time, m_steps.size()});
        if (number)
            byNumber[*number] = m_steps.size();
        m_steps.push_back(
            {number.value_or(rank.droppedSteps + std::ssize(m_steps) + 1), time,
             m_trace->label(slice).kind == SliceKind::Step ? m_trace->label(slice).role : SliceRole::None});
    }
    if (m_ownMarks.size() < 2)
        m_ownMarks.clear();
}

/// Launches tie a device's work to the host's marks. Without them, only the device's own marks tell when it was done.
void Steps::takeMarksOfHostAndDevice(const Rank& rank, const std::vector<SliceId>& slices)
{
    const auto isOfOneProcess = [&](SliceId slice) {
        return processOfSlice(*m_trace, slice) == processOfSlice(*m_trace, slices.front());
    };
    if (m_trace->has(SliceKind::ApiCall) && std::ranges::all_of(slices, isOfOneProcess))
        return takeMarks(rank, slices);
    const std::vector<bool> isDevice = deviceProcesses(*m_trace);
    std::vector<SliceId> ofHost;
    std::vector<SliceId> ofDevice;
    for (const SliceId slice : slices)
        (isDevice[processOfSlice(*m_trace, slice)] ? ofDevice : ofHost).push_back(slice);
    if (ofDevice.empty() || (!ofHost.empty() && m_trace->has(SliceKind::ApiCall)))
        return takeMarks(rank, ofHost);

    takeMarks(rank, ofDevice);
    const std::vector<Step> onDevice = m_steps;
    takeMarks(rank, ofHost);
    if (m_steps.size() != onDevice.size())
        takeMarks(rank, ofDevice);
    for (std::size_t index = 0; index < m_steps.size(); ++index)
        m_steps[index].deviceEnd = onDevice[index].time.end;
}

/// A step has the kind and the counts of the serving engine's ranges in it.
void Steps::takeModelCalls(const Trace& trace)
{
    if (!trace.has(SliceKind::ServingStep))
        return;
    for (const ModelCalls::Call& call : trace.derived<ModelCalls>().all()) {
        const auto index = indexAt(trace.start(call.slice), trace.track(call.slice));
        if (!index)
            continue;
        Step& step = m_steps[*index];
        const ServingCall& facts = *call.facts;
        if (facts.kind != SliceRole::None)
            step.kind = isServing(step.kind) && step.kind != facts.kind ? SliceRole::Mixed : facts.kind;
        const bool isFirst = step.modelCall == noSlice;
        step.modelCall = isFirst ? call.slice : step.modelCall;
        step.requests = std::max(step.requests, facts.requests); // A draft and its check are of the same requests.
        step.tokens = isFirst                     ? facts.tokens
                    : step.tokens && facts.tokens ? std::optional(*step.tokens + *facts.tokens)
                                                  : std::nullopt;
    }
}

void Steps::infer(const Rank& rank, const Settings& settings)
{
    const QString wanted = settings.text("step_source");
    if (wanted == "none")
        return;
    const auto candidates = stepCandidates(rank);
    const auto chosen =
        wanted == "auto" ? candidates->begin() : std::ranges::find(*candidates, wanted, &StepCandidate::source);
    if (chosen == candidates->end())
        return;
    for (const Interval& mark : chosen->marks)
        m_steps.push_back({rank.droppedSteps + std::ssize(m_steps) + 1, mark});
    m_origin = {StepOrigin::Inferred, chosen->evidence(), sentenceOn(*chosen, rank)};
}

/// Stored totals may cover more of a run than its single calls do, so those cannot stand for its steps.
bool Steps::areUnmarked(const Rank& rank)
{
    return rank.aggregates.steps.isAbsent() && !kindOfSteps(*rank.trace) && !rank.aggregates.listsOperators()
        && !rank.digest && rank.attachments[stepLog].steps.empty();
}

Status Steps::check(const Rank& rank, const Settings& settings)
{
    if (const QString pattern = settings.text("step_pattern"); !pattern.isEmpty()) {
        if (Steps(rank, settings).all().empty())
            return missingData(Tr::tr("No slice's name matches the step_pattern \"%1\".").arg(pattern));
        return {};
    }
    if (rank.aggregates.steps.isAbsent() && kindOfSteps(*rank.trace))
        return {};
    if (areUnmarked(rank) && !Steps(rank, settings).all().empty())
        return {};
    if (const QString source = settings.text("step_source"); areUnmarked(rank) && source != "auto")
        return missingData(
            Tr::tr("The run setting step_source is \"%1\", which finds no steps in this trace.").arg(source));
    if (!rank.attachments[stepLog].steps.empty())
        return missingData(Tr::tr("The steps of this job were timed, but none has been profiled."));
    return checkRecorded(rank.aggregates.steps, describeMissing(Missing::Steps, rank));
}

QStringList Steps::definition(const Settings& settings)
{
    QStringList values;
    for (const char* key : settingKeys)
        values << settings.text(key);
    return values;
}

std::optional<StepRange> Steps::range() const
{
    if (m_steps.empty())
        return std::nullopt;
    const auto [lowest, highest] = std::ranges::minmax(m_steps, {}, &Step::number);
    return StepRange{lowest.number, highest.number};
}

std::optional<std::size_t> Steps::indexAt(Nanos time, TrackId track) const
{
    const auto holding = [time](const auto& marks) {
        const auto after = std::ranges::upper_bound(marks, time, {}, [](const auto& mark) { return mark.time.begin; });
        return after != marks.begin() && after[-1].time.contains(time) ? &after[-1] : nullptr;
    };
    const auto own = m_ownMarks.empty()
                       ? m_ownMarks.end()
                       : m_ownMarks.find(m_areInferences ? track : m_trace->catalogue().tracks[track].process);
    if (own != m_ownMarks.end()) {
        const Mark* mark = holding(own->second);
        return mark ? std::optional(mark->step) : std::nullopt;
    }
    const Step* step = m_areInferences ? nullptr : holding(m_steps);
    return step ? std::optional<std::size_t>(step - m_steps.data()) : std::nullopt;
}

std::optional<std::size_t> Steps::indexServedAt(Nanos time, TrackId track) const
{
    const auto own = indexAt(time, track);
    if (own || m_origin.evidence != u"serving" || m_steps.empty() || time < m_steps.front().time.begin)
        return own;
    return std::ranges::upper_bound(m_steps, time, {}, [](const Step& step) { return step.time.begin; })
         - m_steps.begin() - 1;
}

} // namespace oplens
