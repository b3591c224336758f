#include "core/timeline/slicefacts.h"

#include "core/analysis/analysers/area/provenance.h"
#include "core/analysis/tables/operators.h"
#include "core/base/statistics.h"
#include "core/model/replayedwork.h"
#include "core/timeline/flows.h"

namespace oplens {
namespace {

void appendStack(const Trace& trace, SliceId innermost, std::vector<SliceId>& stack)
{
    const auto& hierarchy = trace.derived<Hierarchy>();
    const auto climb = [&](SliceId from) {
        for (SliceId slice = from; slice != noSlice; slice = hierarchy.parent(slice))
            stack.push_back(slice);
    };
    climb(innermost);
    if (trace.label(innermost).kind != SliceKind::Frame)
        climb(hierarchy.innermostAt(trace.track(innermost), Layer::Frames, trace.start(innermost)));
}

/// The operator from which a flow leads to one of the backward calls in this stack.
SliceId forwardOf(const Trace& trace, const std::vector<SliceId>& stack)
{
    for (const SliceId slice : stack) {
        if (trace.label(slice).kind != SliceKind::Operator
            || trace.derived<Origins>().of(slice).phase != Phase::Backward)
            continue;
        for (const SliceId source : trace.derived<Flows>().incoming(slice)) {
            if (trace.label(source).kind == SliceKind::Operator)
                return source;
        }
    }
    return noSlice;
}

void findOrigin(const Trace& trace, Provenance& provenance, SliceFacts& facts)
{
    const Launches::Work* work = provenance.workOf(facts.slice);
    facts.launch = work ? work->launch : noSlice;
    if (!work || facts.launch != noSlice)
        appendStack(trace, work ? work->site : facts.slice, facts.stack);
    facts.forward = forwardOf(trace, facts.stack);
    if (facts.forward != noSlice)
        appendStack(trace, facts.forward, facts.stack);
    std::erase(facts.stack, facts.slice);

    facts.call = provenance.operatorOf(facts.slice);
    if (facts.call != noSlice) {
        const OperatorVariant& variant = provenance.calls().variantOf(facts.call);
        facts.shapes = toQString(variant.shape);
        facts.dataTypes = toQString(variant.dataTypes);
        facts.callWithFigures = provenance.calls().outermostWithFigures(facts.call);
    }
    const auto find = [&](const char* aspect, QString& text, SliceId& frame) {
        Places places(trace, aspect);
        const PathTree::Node node = provenance.nodeOf(places, facts.slice);
        const auto run = std::ranges::find_if(facts.stack, [&](SliceId at) { return places.nodeRunBy(at) == node; });
        text = node == 0 ? QString() : toQString(places.label(node));
        frame = run == facts.stack.end() ? noSlice : *run;
    };
    find("module", facts.module, facts.moduleFrame);
    find("source", facts.source, facts.sourceFrame);
}

void findLaunchedWork(const Trace& trace, SliceFacts& facts)
{
    const Layer layer = layerOf(trace.label(facts.slice).kind);
    if (layer != Layer::Host && layer != Layer::Frames)
        return;
    const Interval time = trace.interval(facts.slice);
    for (const Launches::Work& work : trace.derived<Launches>().work()) {
        const bool isInside = work.launch != noSlice && time.contains(work.issued)
                           && trace.track(work.launch) == trace.track(facts.slice)
                           && trace.end(work.launch) <= time.end;
        if (!isInside && work.owner != facts.slice && work.launch != facts.slice)
            continue;
        if (facts.firstWork == noSlice || trace.start(work.slice) < trace.start(facts.firstWork))
            facts.firstWork = work.slice;
        facts.launchedTime += trace.duration(work.slice);
        if (work.launch != facts.slice) // Or else it is a flow already.
            facts.outgoing.push_back(work.slice);
    }
}

SliceFacts::Runs runsLike(const Trace& trace, const Provenance& provenance, SliceId own)
{
    const auto inputsOf = [&](SliceId slice) {
        const SliceId call = provenance.operatorOf(slice);
        return call == noSlice ? 0 : trace.catalogue().signatures[trace.signature(call)].shapes;
    };
    const StringId inputs = inputsOf(own);
    SliceFacts::Runs runs{.fastest = own, .slowest = own, .shareInputs = inputs != 0};
    std::vector<Nanos> times;
    trace.forEachSlice([&](SliceId slice) {
        if (trace.labelId(slice) != trace.labelId(own) || inputsOf(slice) != inputs)
            return;
        const Nanos time = times.emplace_back(trace.duration(slice));
        runs.fastest = time < trace.duration(runs.fastest) ? slice : runs.fastest;
        runs.slowest = time > trace.duration(runs.slowest) ? slice : runs.slowest;
    });
    runs.count = std::ssize(times);
    runs.median = *median(std::move(times));
    runs.percentAboveMedian = percentOf(trace.duration(own) - runs.median, runs.median);
    return runs;
}

} // namespace

SliceFacts::SliceFacts(const RankTimeline& content, SliceId picked, Task& task)
    : slice(picked)
    , arguments(content.trace().arguments(picked))
    , parent(content.trace().derived<Hierarchy>().parent(picked))
    , incoming(content.trace().derived<Flows>().incoming(picked))
    , outgoing(content.trace().derived<Flows>().outgoing(picked))
{
    const Trace& trace = content.trace();
    findLaunchedWork(trace, *this);
    content.inContext({}, task, [&](const Context& context) {
        Provenance provenance(context);
        findOrigin(trace, provenance, *this);
        runs = runsLike(trace, provenance, slice);
        const Launches::Work* work = provenance.workOf(slice);
        const Steps& marks = content.account->marks();
        if (const auto place = marks.indexAt(work ? work->issued : trace.start(slice), trace.track(slice)))
            step = marks.all()[*place].number;
    });
}

SliceFigures::SliceFigures(const RankTimeline& content, const SliceFacts& facts, Task& task)
{
    // A range of time holds what starts in it, so one nanosecond leaves little but the slice.
    const auto rowOf = [&](const TableName& declared, SliceId slice) -> std::optional<Row> {
        const Nanos start = content.trace().start(slice);
        const auto table = content.source.table(declared, {{content.id}, {}, Interval{start, start + 1}}, task);
        for (std::size_t row = 0; table && row < (*table)->rowCount(); ++row) {
            if ((*table)->at(row, columns::slice).integer() == slice)
                return Row{*table, row};
        }
        return std::nullopt;
    };
    if (isDeviceWork(content.trace().label(facts.slice).kind))
        launch = rowOf(tables::kernelLaunches, facts.slice);
    if (facts.callWithFigures != noSlice)
        roofline = rowOf(tables::roofline, facts.callWithFigures);
}

SliceId drawnSlice(const Trace& trace, SliceId slice)
{
    const std::vector<SliceId> work = workOfReplayed(trace, std::vector(trace.isReplayed(slice) ? 1 : 0, slice));
    return work.empty() ? trace.recordedAs(slice) : work.front();
}

SliceId nextOfSameName(const Trace& trace, SliceId from, int direction)
{
    const auto orderOf = [&](SliceId slice) {
        return std::pair(direction * trace.start(slice), direction * std::int64_t(slice));
    };
    std::optional<SliceId> nearest;
    trace.forEachSlice([&](SliceId slice) {
        if (trace.labelId(slice) == trace.labelId(from) && orderOf(slice) > orderOf(from)
            && (!nearest || orderOf(slice) < orderOf(*nearest)))
            nearest = slice;
    });
    return nearest.value_or(from);
}

} // namespace oplens
