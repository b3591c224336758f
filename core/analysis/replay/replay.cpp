#include "core/analysis/replay/replay.h"

#include "core/analysis/engine/analyserfactory.h"
#include "core/analysis/engine/slicescope.h"
#include "core/analysis/replay/meetings.h"
#include "core/analysis/replay/rankgraph.h"
#include "core/analysis/replay/savings.h"
#include "core/analysis/time/remembered.h"
#include "core/base/names.h"
#include "core/base/sentences.h"

namespace oplens::replay {
namespace {

/// Calls `work(const Context&)`.
template <typename Work>
auto withContext(const JobContext& job, const Rank& rank, const Scope& scope, Warnings& warnings, Work work)
{
    const auto parsers = job.analysers.parsers(job.settings);
    return work(Context{rank, scope, job.settings, parsers->of(rank.framework), job.task, warnings});
}

/// By rising id. Those that lack the data stay out, unless the scope has them.
Result<std::vector<std::optional<RankGraph>>> graphsOfRanks(const JobContext& job, const Meetings& meetings)
{
    std::vector<int> wanted;
    wanted.reserve(meetings.byRank.size());
    for (const auto& [rank, attendances] : meetings.byRank)
        wanted.push_back(rank);
    std::vector<std::optional<RankGraph>> graphs(wanted.size());
    std::vector<Warnings> warnings(wanted.size());
    OPLENS_TRY(job.profile.forEachRank(wanted, job.task, [&](std::size_t place, const RankPtr& rank) -> Status {
        warnings[place] = rank->warnings;
        auto graph = withContext(job, *rank, {}, warnings[place], [&](const Context& context) {
            return RankGraph::of(context, meetings.byRank.at(rank->id()));
        });
        if (graph)
            graphs[place] = std::move(*graph);
        else if (graph.error().code != ErrorCode::MissingData || std::ranges::count(job.scope.ranks, rank->id()) > 0)
            return fail(graph.error());
        return {};
    }));
    for (const Warnings& ofRank : warnings)
        job.warnings.add(ofRank);
    return graphs;
}

QString assumptionsOf(const Graph& graph, const Meetings& meetings)
{
    const auto has = [&graph](PartKind kind) {
        return std::ranges::any_of(graph.ranks, [kind](const GraphRank& rank) {
            return std::ranges::count(rank.items, kind, &Item::kind) > 1; // One is nameless.
        });
    };
    QStringList sentences;
    if (has(PartKind::Communication) && meetings.count == 0)
        sentences << Tr::tr("Only one rank is open, so all of a collective's time counts as transfer, even where it "
                            "waits for another rank.");
    else if (meetings.count > 0 && std::ssize(graph.ranks) < meetings.worldSize)
        sentences
            << Tr::tr(
                   "Only %1 of the job's %2 ranks are here. Time spent waiting for a missing rank counts as transfer.")
                   .arg(graph.ranks.size())
                   .arg(meetings.worldSize);
    if (has(PartKind::Bubble))
        sentences << Tr::tr(
            "A receive whose sending rank is not open counts as a pipeline bubble, which no change shortens.");
    const auto lacksDetail = [](const GraphRank& rank) {
        return std::ranges::any_of(rank.steps, [](const GraphStep& step) { return !step.recorded.hasDetail; });
    };
    if (std::ranges::any_of(graph.ranks, lacksDetail))
        sentences << Tr::tr("Steps whose individual calls were not recorded get no prediction.");
    return sentencesOf(sentences);
}

} // namespace

Status Replay::check(const Rank& rank, const Settings& settings)
{
    return RankGraph::check(rank, settings);
}

Result<Replay> Replay::of(const JobContext& job)
{
    for (const int rank : job.scope.ranks) {
        OPLENS_LET(loaded, job.profile.rank(rank, job.task));
        if (const Status usable = check(*loaded, job.settings); !usable) {
            job.warnings.add(loaded->warnings);
            return fail(usable.error());
        }
        OPLENS_TRY(withContext(job, *loaded, job.scope, job.warnings,
                               [](const Context& context) { return SliceScope::of(context, {}); }));
    }
    Status built;
    const auto replay =
        job.profile.derived<Remembered<QMap<QString, QString>, Replay>>().get(job.settings.chosen(), [&] {
            Warnings warnings;
            auto made = build({job.analysers, job.profile, job.scope, job.settings, job.task, warnings});
            built = made ? Status() : fail(made.error());
            return made ? std::make_shared<const Replay>(std::move(*made)) : nullptr;
        });
    OPLENS_TRY(built);
    job.warnings.add(replay->m_warnings);
    return *replay;
}

Result<Replay> Replay::build(const JobContext& job)
{
    OPLENS_LET(meetings, Meetings::of(job));
    OPLENS_LET(ranks, graphsOfRanks(job, meetings));
    Graph graph;
    std::vector<Arrival> arrivals;
    for (std::optional<RankGraph>& rank : ranks) {
        if (!rank)
            continue;
        const auto shift = static_cast<LinkId>(graph.links.size());
        for (const auto& [meeting, wait, toMeeting, fromMeeting] : rank->arrivals)
            arrivals.push_back({meeting, wait, toMeeting + shift, fromMeeting + shift});
        graph.append(std::move(rank->graph));
    }
    addMeetings(graph, arrivals, meetings.count);
    OPLENS_TRY(job.task.check());
    graph.finish();

    Replay replay;
    replay.m_warnings = job.warnings;
    replay.m_assumptions = assumptionsOf(graph, meetings);
    replay.m_graph = std::make_shared<const Graph>(std::move(graph));
    return replay;
}

Result<Portion> Replay::portionOf(const JobContext& job, const Target& target) const
{
    constexpr std::size_t mostKept = 16;
    const std::scoped_lock lock(m_portions->mutex);
    auto& kept = m_portions->byTarget;
    if (const auto known = kept.find(target.text()); known != kept.end())
        return known->second;
    OPLENS_LET(portion, find(job, target));
    if (kept.size() == mostKept)
        kept.clear();
    return kept[target.text()] = std::move(portion);
}

Result<Portion> Replay::find(const JobContext& job, const Target& target) const
{
    const QStringList possible = possibleNames(target.kind, job.settings);
    if (!possible.isEmpty() && !possible.contains(target.name))
        return unknownName(Tr::tr("There is no %1 to change.").arg(target.text()), target.name, possible);
    Portion portion;
    QStringList names;
    std::vector<std::vector<float>> straggling(m_graph->ranks.size());
    if (target.kind == Target::Straggler) {
        const Portion waits = portionOf(PartKind::WaitForRank);
        if (!waits.isEmpty())
            straggling = sharesOfStraggling(*m_graph, predict({{&waits, 0}}));
    }
    for (auto shares = straggling.begin(); const GraphRank& linked : m_graph->ranks) {
        OPLENS_LET(rank, job.profile.rank(linked.id, job.task));
        Chooser chooser(*m_graph, linked, *rank->trace, portion);
        for (std::size_t place = 0; place < shares->size(); ++place)
            chooser.addStep(place, (*shares)[place]);
        ++shares;
        Warnings raisedBefore;
        OPLENS_LET(own, withContext(job, *rank, {}, raisedBefore,
                                    [&](const Context& context) { return chooser.addTarget(context, target); }));
        names = names.isEmpty() ? own : names;
        OPLENS_TRY(job.task.check());
    }
    if (!portion.isEmpty() || !possible.isEmpty() || target.kind == Target::Host || target.isSaving())
        return portion;
    const QString complaint = Tr::tr("Nothing in this profile matches %1.").arg(target.text());
    names.removeDuplicates();
    constexpr qsizetype mostNames = 12;
    QStringList alike = names.filter(target.name, Qt::CaseInsensitive).mid(0, mostNames);
    if (alike.isEmpty() && names.size() <= mostNames)
        alike = names;
    return alike.isEmpty() ? fail(ErrorCode::WrongCall, complaint) : unknownName(complaint, target.name, alike);
}

Portion Replay::portionOf(const Rank& rank, std::span<const SliceId> slices, Reach reach) const
{
    Portion portion;
    if (const auto linked = std::ranges::find(m_graph->ranks, rank.id(), &GraphRank::id);
        linked != m_graph->ranks.end())
        Chooser(*m_graph, *linked, *rank.trace, portion).addSlices(slices, reach);
    return portion;
}

Portion Replay::portionOf(const Rank& rank, ThreadTimes times, Reach reach) const
{
    Portion portion;
    if (const auto linked = std::ranges::find(m_graph->ranks, rank.id(), &GraphRank::id);
        linked != m_graph->ranks.end())
        Chooser(*m_graph, *linked, *rank.trace, portion).addTimes(std::move(times), {}, reach);
    return portion;
}

Portion Replay::portionOf(PartKind kind) const
{
    Portion portion;
    for (const Lane& lane : m_graph->lanes) {
        for (PartId part = lane.firstPart + 1; part < lane.endPart; ++part) {
            if (m_graph->parts[part].kind == kind)
                portion.add(part);
        }
    }
    return portion;
}

} // namespace oplens::replay
