#include "core/analysis/tables/mindinsight/timelines.h"
#include "core/analysis/analysers/builtin.h"
#include "core/analysis/engine/slicescope.h"
#include "core/analysis/mindinsight/tables.h"
#include "core/base/text.h"

#include <set>

namespace oplens {
namespace {

/// By start. The trace need not be the rank's own, so a step holds what starts in it.
Result<std::vector<SliceId>> eventsInScope(const Context& context, const Query& query, const Trace& trace)
{
    OPLENS_LET(scope, SliceScope::of(context, query));
    std::vector<SliceId> slices;
    trace.forEachSlice([&](SliceId slice) {
        const Nanos start = trace.start(slice);
        if (context.scope.steps) {
            const auto step = scope.steps().indexAt(start, trace.track(slice));
            if (!step || !context.scope.steps->contains(scope.steps().all()[*step].number))
                return;
        }
        if ((!context.scope.time || context.scope.time->contains(start)) && scope.holdsName(trace.name(slice)))
            slices.push_back(slice);
    });
    sortByStart(trace, slices);
    return slices;
}

/// For each slice on MindSpore's thread of scopes, how many such slices hold it, itself included.
std::map<SliceId, std::size_t> scopeDepthsIn(const Trace& trace)
{
    static const QRegularExpression scopeThread(R"(\b100001\b|Name Scope)");
    std::vector<bool> holdsScopes;
    for (const Track& track : trace.catalogue().tracks)
        holdsScopes.push_back(track.name.contains(scopeThread));
    std::vector<SliceId> scopes;
    trace.forEachSlice([&](SliceId slice) {
        if (holdsScopes[trace.track(slice)])
            scopes.push_back(slice);
    });
    sortByStart(trace, scopes);

    std::map<SliceId, std::size_t> depths;
    std::map<TrackId, std::vector<Nanos>> openEnds;
    for (const SliceId slice : scopes) {
        std::vector<Nanos>& ends = openEnds[trace.track(slice)];
        // The times passed through doubles, so the middle tells better than the ends do.
        while (!ends.empty() && ends.back() <= trace.start(slice) + trace.duration(slice) / 2)
            ends.pop_back();
        ends.push_back(trace.end(slice));
        depths[slice] = ends.size();
    }
    return depths;
}

TimelineSummary summaryOfEvents(const Trace& trace)
{
    std::set<TrackId> streams;
    std::set<StringId> names;
    TimelineSummary summary{0, 0, 0, 0, 0};
    trace.forEachSlice([&](SliceId slice) {
        if (!isOperator(trace.label(slice).kind))
            return;
        streams.insert(trace.track(slice));
        names.insert(trace.label(slice).name);
        *summary.totalTime += static_cast<double>(trace.duration(slice)) / 1e3;
        ++*summary.calls;
    });
    summary.streams = std::ssize(streams);
    summary.operators = std::ssize(names);
    for (const auto& [slice, depth] : scopeDepthsIn(trace))
        summary.scopeDepth = std::max(summary.scopeDepth, static_cast<std::int64_t>(depth));
    return summary;
}

class DisplayTimeline final : public Analyser {
public:
    Status check(const Rank& rank, const Settings& /*settings*/) const override
    {
        return rank.attachments[reports::timelineSummary].exists() ? Status() : checkHasEvents(rank);
    }

    Result<Table> run(const Context& context, const Query& query) const override
    {
        return query.asks(tables::timelineSummary) ? summaryTable(context) : eventTable(context, query);
    }

private:
    static Status checkHasEvents(const Rank& rank)
    {
        return checkHasFile(rank.attachments[reports::displayTimeline].exists(), rank, "*_timeline_display_%1.json",
                            "op_time=True");
    }

    static Result<Table> summaryTable(const Context& context)
    {
        OPLENS_TRY(checkWholeRun(context.scope));
        OPLENS_LET(stored, context.rank.attachments[reports::timelineSummary].get(context.task));
        TimelineSummary summary = stored ? *stored : TimelineSummary();
        if (!stored) {
            OPLENS_LET(trace, context.rank.attachments[reports::displayTimeline].get(context.task));
            summary = summaryOfEvents(**trace);
        }
        Table table(tables::timelineSummary);
        table.addRow({summary.totalTime, summary.streams, summary.operators, summary.calls, summary.scopeDepth});
        if (!stored)
            table.setNote(
                Tr::tr("The summary file is missing, so these are counted from the events, in microseconds."));
        return table;
    }

    static Result<Table> eventTable(const Context& context, const Query& query)
    {
        OPLENS_TRY(checkHasEvents(context.rank));
        OPLENS_LET(held, context.rank.attachments[reports::displayTimeline].get(context.task));
        const Trace& trace = **held;
        OPLENS_LET(slices, eventsInScope(context, query, trace));
        Table table(tables::timelineEvents);
        OPLENS_TRY(table.reserve(slices.size()));
        const auto depths = scopeDepthsIn(trace);
        for (const SliceId slice : slices) {
            const Track& track = trace.catalogue().tracks[trace.track(slice)];
            table.addRow({trace.name(slice), trace.catalogue().processes[track.process].name.toStdString(),
                          track.name.toStdString(), trace.start(slice), trace.duration(slice),
                          depths.contains(slice) ? depths.at(slice) : 0});
        }
        return table;
    }
};

/// The lanes of msprof's timeline, under the names that MindInsight gives them.
class MsprofLanes {
public:
    MsprofLanes(const Context& context, const Query& query, const Trace& trace)
        : m_context(context)
        , m_query(query)
        , m_trace(trace)
    {
        static const QRegularExpression known(
            R"(Step Trace|Overlap Analysis|CANN|Ascend Hardware|HCCL|(?<=\()Communication(?=\)))");
        static const QRegularExpression modelThread(R"(Model ID:\s*(\d+))");
        const Catalogue& catalogue = trace.catalogue();
        const bool hasOwnSteps = std::ranges::any_of(
            catalogue.processes, [](const Process& process) { return process.name.contains("Step Trace"); });
        for (const Track& track : catalogue.tracks) {
            Lane lane{known.match(catalogue.processes[track.process].name).captured(), track.name.toStdString(),
                      modelThread.match(track.name).captured(1).toStdString()};
            if (lane.process == "Ascend Hardware" && !track.name.startsWith("Stream")) // It repeats some of the steps.
                lane.process = lane.model.empty() || hasOwnSteps ? "" : "Step Trace";
            m_lanes.push_back(std::move(lane));
        }
    }

    Table options() const
    {
        std::set<std::int64_t> models;
        for (const Lane& lane : m_lanes) {
            if (const auto model = parseInteger(lane.model))
                models.insert(*model);
        }
        Table table(tables::msprofOptions);
        table.addRow({m_context.rank.id(), jsonList(models)});
        return table;
    }

    Result<Table> events(bool wantsDetail) const
    {
        OPLENS_LET(slices, wantedSlices());
        Table table(tables::msprofEvents);
        OPLENS_TRY(table.reserve(slices.size()));
        for (const SliceId slice : slices) {
            const Lane& lane = m_lanes[m_trace.track(slice)];
            const bool isHost = lane.process.isEmpty() && m_trace.label(slice).kind == SliceKind::Operator;
            if (lane.process == "Step Trace" || lane.process == "Overlap Analysis"
                || (wantsDetail && (isHost || !lane.process.isEmpty())))
                table.addRow({m_trace.name(slice), titled(isHost ? "Host" : lane.process), lane.thread,
                              m_trace.start(slice), m_trace.duration(slice)});
        }
        return table;
    }

    /// Runs of kernels whose names start with the same scopes, in one lane for each depth.
    Result<Table> scopes() const
    {
        OPLENS_LET(slices, wantedSlices());
        Table table(tables::msprofEvents);
        std::vector<std::pair<std::string_view, Interval>> open;
        const auto closeFrom = [&](std::size_t depth) {
            for (; open.size() > depth; open.pop_back()) {
                table.addRow({open.back().first, titled("Scope Layer"), "layer" + std::to_string(open.size() - 1),
                              open.back().second.begin, open.back().second.length()});
            }
        };
        for (const SliceId slice : slices) {
            std::vector<std::string_view> path = split(m_trace.name(slice), '/');
            path.pop_back();
            if (!isDeviceWork(m_trace.label(slice).kind) || path.empty())
                continue;
            std::size_t shared = 0;
            while (shared < open.size() && shared < path.size() && open[shared].first == path[shared])
                ++shared;
            closeFrom(shared);
            while (open.size() < path.size())
                open.emplace_back(path[open.size()], m_trace.interval(slice));
            for (auto& [name, time] : open)
                time.end = std::max(time.end, m_trace.end(slice));
        }
        closeFrom(0);
        return table;
    }

private:
    struct Lane {
        QString process; ///< Empty for a lane that MindInsight leaves out.
        std::string thread;
        std::string model;
    };

    std::string titled(const QString& process) const
    {
        return QString("%1 Rank%2").arg(process).arg(m_context.rank.id()).toStdString();
    }

    /// An event that names no model belongs to all of them.
    Result<std::vector<SliceId>> wantedSlices() const
    {
        OPLENS_LET(slices, eventsInScope(m_context, m_query, m_trace));
        if (m_query.within.empty())
            return std::move(slices);
        std::vector<SliceId> wanted;
        for (const SliceId slice : slices) {
            OPLENS_TRY(m_context.task.check());
            const Lane& lane = m_lanes[m_trace.track(slice)];
            std::string model = lane.model;
            if (model.empty() && (lane.process == "Ascend Hardware" || lane.process == "CANN")) {
                OPLENS_LET(arguments, m_trace.arguments(slice));
                if (const auto found = std::ranges::find(arguments, "Model Id", &Argument::name);
                    found != arguments.end())
                    model = found->value.toStdString();
            }
            if (model.empty() || m_query.isWithin(u"model", model))
                wanted.push_back(slice);
        }
        return wanted;
    }

    const Context& m_context;
    const Query& m_query;
    const Trace& m_trace;
    std::vector<Lane> m_lanes; ///< By track.
};

class MsprofTimeline final : public Analyser {
public:
    Status check(const Rank& rank, const Settings& /*settings*/) const override
    {
        if (rank.attachments[reports::msprofTimeline].exists())
            return {};
        return missingData(
            Tr::tr("This profile has neither msprof_*.json nor trace_view.json. MindSpore writes them on "
                   "Ascend with Profiler(op_time=True), and msprof with --export=on."));
    }

    Result<Table> run(const Context& context, const Query& query) const override
    {
        OPLENS_LET(trace, context.rank.attachments[reports::msprofTimeline].get(context.task));
        const MsprofLanes lanes(context, query, **trace);
        if (query.asks(tables::msprofOptions))
            return lanes.options();
        return query.asks(tables::msprofScopes) ? lanes.scopes() : lanes.events(query.asks(tables::msprofDetail));
    }
};

} // namespace

void addTimelines(AnalyserFactory& factory)
{
    factory
        .add({{tables::timelineSummary, tables::timelineEvents},
              Tr::tr("MindSpore: its timeline file's summary and events")})
        .add<DisplayTimeline>();
    factory
        .add({.declared = {tables::msprofEvents, tables::msprofDetail, tables::msprofScopes, tables::msprofOptions},
              .description = Tr::tr("Ascend: the events of msprof's timeline"),
              .callProperties = {"model"}})
        .add<MsprofTimeline>();
}

} // namespace oplens
