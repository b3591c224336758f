#include "core/timeline/devicetracks.h"

#include "core/analysis/analysers/area/provenance.h"
#include "core/analysis/time/gapcauses.h"
#include "core/base/sort.h"

namespace oplens {
namespace {

using WorkList = std::vector<const Launches::Work*>;

std::optional<CounterSeries> queueOf(const Trace& trace, const WorkList& byStart)
{
    std::vector<Nanos> launches;
    std::vector<Nanos> starts;
    for (const Launches::Work* work : byStart) {
        if (work->launch != noSlice) {
            starts.push_back(trace.start(work->slice));
            launches.push_back(std::min(trace.end(work->launch), starts.back()));
        }
    }
    if (starts.empty())
        return std::nullopt;
    sortNearlySorted(launches, std::less());
    std::vector<CounterSample> depths{{launches.front(), 0}};
    for (std::size_t launched = 0, started = 0; started < starts.size();) {
        const Nanos now = launched < launches.size() ? std::min(launches[launched], starts[started]) : starts[started];
        while (launched < launches.size() && launches[launched] == now)
            ++launched;
        while (started < starts.size() && starts[started] == now)
            ++started;
        if (const auto depth = static_cast<double>(launched - started); depth != depths.back().value)
            depths.push_back({now, depth});
    }
    return CounterSeries(std::move(depths));
}

/// Joins neighbouring work of one node into a bar. A bar's label is twice its node, and one more in the backward pass.
class Projector {
public:
    Projector(const Context& context, const TimeAccount& account, Projection::Aspect aspect)
        : m_trace(context.trace())
        , m_account(account)
        , m_aspect(aspect)
        , m_provenance(context)
        , m_places(m_trace, std::array{"phase", "annotation", "module"}[aspect])
    {
    }

    void add(const Launches::Work& work)
    {
        constexpr std::size_t deepest = 32;
        const auto [node, phase] = m_provenance.placeOf(m_places, work);
        const bool isBackward = phase == Phase::Backward && m_aspect != Projection::Phases;
        if (node == 0 && isBackward) // Gradients are summed between any two modules, and belong to none.
            return;
        m_path.clear();
        if (m_aspect != Projection::Phases || phase != Phase::Other) {
            for (PathTree::Node at = node; at != 0; at = m_places.tree().parent(at))
                m_path.push_back(2 * at + (isBackward ? 1 : 0));
        }
        std::ranges::reverse(m_path);
        m_path.resize(std::min(m_path.size(), deepest));
        if (beginsAnew(work))
            m_open.clear();

        m_lanes.resize(std::max(m_lanes.size(), m_path.size()));
        const Interval time = m_trace.interval(work.slice);
        for (std::size_t depth = 0; depth < m_path.size(); ++depth) {
            std::vector<Bar>& lane = m_lanes[depth];
            const bool goesOn = depth < m_open.size() && m_open[depth] == m_path[depth];
            if (!lane.empty())
                lane.back().end = goesOn ? std::max(lane.back().end, time.end) : std::min(lane.back().end, time.begin);
            if (!goesOn)
                lane.push_back({time.begin, time.end, work.slice, m_path[depth]});
        }
        m_open.swap(m_path);
    }

    /// Without lanes if it tells nothing.
    Projection finish()
    {
        Projection projection{m_aspect};
        const auto isLikeFirst = [this](const Bar& bar) { return bar.label == m_lanes[0][0].label; };
        if (m_lanes.empty() || (m_aspect == Projection::Phases && std::ranges::all_of(m_lanes[0], isLikeFirst)))
            return projection;
        for (std::vector<Bar>& lane : m_lanes)
            projection.lanes.emplace_back(std::move(lane));
        const std::string backward = " · " + Tr::tr("backward").toStdString();
        for (PathTree::Node node = 0; node < m_places.tree().size(); ++node) {
            for (const std::string& ending : {std::string(), backward}) {
                projection.names.push_back(std::string(m_places.tree().name(node)) + ending);
                projection.paths.push_back(m_places.label(node) + ending);
            }
        }
        return projection;
    }

private:
    /// With another step, or after a pause of a fifth of a step, over which a bar would claim what is not its own.
    bool beginsAnew(const Launches::Work& work)
    {
        const auto step = m_account.marks().indexAt(work.issued, m_trace.track(work.slice));
        return std::exchange(m_step, step) != step
            || (step && !m_open.empty()
                && m_trace.start(work.slice) - m_lanes[0].back().end > m_account.steps()[*step].period().length() / 5);
    }

    const Trace& m_trace;
    const TimeAccount& m_account;
    Projection::Aspect m_aspect;
    Provenance m_provenance;
    Places m_places;
    std::vector<std::vector<Bar>> m_lanes;
    std::vector<LabelId> m_open; ///< The labels of the bars that the last work is in.
    std::vector<LabelId> m_path;
    std::optional<std::size_t> m_step;
};

Lane gapsOf(const Context& context, const TimeAccount& account, const DeviceLoad& load)
{
    const TimeAccount::Causes& causes = account.causes(context);
    std::vector<Bar> bars;
    for (const Interval& window : account.windowsOf(load, {})) {
        for (const DeviceGap& gap : load.gapsWithin(window))
            bars.push_back({gap.time.begin, gap.time.end, gap.after,
                            static_cast<LabelId>(GapCauses(account, causes, gap.time).main())});
    }
    return Lane(std::move(bars));
}

} // namespace

DeviceTracks::DeviceTracks(const Context& context, const TimeAccount& account, const TimeAccount::Device& ofDevice,
                           std::span<const Activity> activities)
    : device(&ofDevice)
    , busy(ofDevice.load)
    , gaps(gapsOf(context, account, ofDevice.load))
{
    const Trace& trace = context.trace();
    const auto activityOf = [&](const Launches::Work* work) { return activities[trace.labelId(work->slice)]; };
    WorkList all;
    std::map<TrackId, std::array<Nanos, 3>> times;
    for (const Launches::Work& work : trace.derived<Launches>().work()) {
        const TrackId track = trace.track(work.slice);
        if (!device->process || trace.catalogue().tracks[track].process == device->process)
            times[track][static_cast<std::size_t>(activityOf(all.emplace_back(&work)))] += trace.duration(work.slice);
    }
    for (const auto& [track, byActivity] : times)
        streams[track] = static_cast<Activity>(std::ranges::max_element(byActivity) - byActivity.begin());
    sortNearlySorted(all, [&trace](const Launches::Work* a, const Launches::Work* b) {
        return trace.start(a->slice) < trace.start(b->slice);
    });
    queue = queueOf(trace, all);

    // Collectives and copies on streams of their own run beside the model, and would cut its bars into pieces.
    std::erase_if(all, [&](const Launches::Work* work) {
        return activityOf(work) != Activity::Compute && streams[trace.track(work->slice)] != Activity::Compute;
    });
    for (const auto aspect : {Projection::Phases, Projection::Annotations, Projection::Modules}) {
        if (context.task.isCancelled())
            return;
        Projector projector(context, account, aspect);
        for (const Launches::Work* work : all)
            projector.add(*work);
        if (Projection projection = projector.finish(); !projection.lanes.empty())
            projections.push_back(std::move(projection));
    }
}

} // namespace oplens
