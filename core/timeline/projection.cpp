#include "core/timeline/projection.h"

#include "core/analysis/analysers/area/provenance.h"

namespace oplens {
namespace {

/// Tells the threads that only run the backward pass from the one that waits for them meanwhile.
class LaunchingThreads {
public:
    LaunchingThreads(const Trace& trace, std::span<const Launches::Work* const> all)
        : m_trace(trace)
        , m_hierarchy(trace.derived<Hierarchy>())
        , m_origins(trace.derived<Origins>())
        , m_forwardLead(trace.catalogue().tracks.size())
    {
        for (const Launches::Work* work : all) {
            if (work->launch != noSlice)
                m_forwardLead[trace.track(work->launch)] +=
                    m_origins.of(work->launch).phase == Phase::Backward ? -1 : 1;
        }
        if (const auto most = std::ranges::max_element(m_forwardLead); *most > 0)
            m_main = static_cast<TrackId>(most - m_forwardLead.begin());
    }

    bool runsBackward(SliceId launch) const { return m_main && m_forwardLead[m_trace.track(launch)] < 0; }

    /// The innermost that is open at a launch: on its own thread, or else on the one that waits for it.
    PathTree::Node annotationAt(SliceId launch)
    {
        const auto towardsAnnotation = [this](SliceId at) {
            return isAnnotation(m_trace.label(at)) ? at : m_hierarchy.parent(at);
        };
        SliceId range = m_climb.from(launch, towardsAnnotation);
        if (range == noSlice && runsBackward(launch))
            range =
                m_climb.from(m_hierarchy.innermostAt(*m_main, Layer::Host, m_trace.start(launch)), towardsAnnotation);
        return range == noSlice ? 0 : m_origins.of(range).annotation;
    }

private:
    const Trace& m_trace;
    const Hierarchy& m_hierarchy;
    const Origins& m_origins;
    std::vector<std::int64_t> m_forwardLead; ///< By track: its other launches less those of the backward pass.
    std::optional<TrackId> m_main;
    Climb m_climb;
};

/// Joins neighbouring work of one node into a bar. A bar's label is twice its node, and one more in the backward pass.
class Projector {
public:
    Projector(const Context& context, const TimeAccount& account, Projection::Aspect aspect, LaunchingThreads threads)
        : m_trace(context.trace())
        , m_account(account)
        , m_aspect(aspect)
        , m_threads(std::move(threads))
        , m_provenance(context)
        , m_places(m_trace, std::array{"phase", "annotation", "module"}[aspect])
    {
    }

    void add(const Launches::Work& work)
    {
        const bool isPlaced = findPath(work);
        m_allTime += m_trace.duration(work.slice);
        if (!isPlaced)
            return;
        m_coveredTime += m_path.empty() ? 0 : m_trace.duration(work.slice);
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
        projection.coverage = percentOf(m_coveredTime, m_allTime).value_or(0) / 100;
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
    /// Returns false for work that neither begins a bar nor ends one.
    bool findPath(const Launches::Work& work)
    {
        constexpr std::size_t deepest = 32;
        auto [node, phase] = m_provenance.placeOf(m_places, work);
        const bool isBackward = phase == Phase::Backward && m_aspect == Projection::Modules;
        if (m_aspect == Projection::Annotations && work.launch != noSlice)
            node = m_threads.annotationAt(work.site);
        // What is in no other phase counts as forward, but not on a thread that runs no forward pass.
        const bool isAfterBackward =
            phase == Phase::Forward && work.launch != noSlice && m_threads.runsBackward(work.launch);
        if (m_aspect == Projection::Phases && (phase == Phase::Other || isAfterBackward))
            node = 0;
        m_path.clear();
        for (PathTree::Node at = node; at != 0; at = m_places.tree().parent(at))
            m_path.push_back(2 * at + (isBackward ? 1 : 0));
        std::ranges::reverse(m_path);
        if (m_path.size() > deepest)
            m_path.erase(m_path.begin() + deepest, m_path.end());
        return node != 0 || !isBackward; // Gradients are summed between any two modules, and belong to none.
    }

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
    LaunchingThreads m_threads;
    Provenance m_provenance;
    Places m_places;
    std::vector<std::vector<Bar>> m_lanes;
    std::vector<LabelId> m_open; ///< The labels of the bars that the last work is in.
    std::vector<LabelId> m_path;
    std::optional<std::size_t> m_step;
    Nanos m_coveredTime = 0;
    Nanos m_allTime = 0;
};

} // namespace

Projection Projection::of(Aspect aspect, const Context& context, const TimeAccount& account,
                          std::span<const Launches::Work* const> byStart)
{
    if (byStart.empty())
        return {aspect};
    Projector projector(context, account, aspect, LaunchingThreads(context.trace(), byStart));
    for (const Launches::Work* work : byStart)
        projector.add(*work);
    return projector.finish();
}

} // namespace oplens
