#include "ui/views/timeline/timelineview.h"

#include "core/analysis/time/steps.h"
#include "core/base/units.h"
#include "ui/session/savedview.h"
#include "ui/views/timeline/timelineactions.h"
#include "ui/views/timeline/timelinewidget.h"

#include <QAction>
#include <QJsonArray>
#include <QScrollBar>

namespace oplens {
namespace {

QJsonArray sortedKeys(const QSet<QString>& keys)
{
    QStringList list = keys.values();
    list.sort();
    return QJsonArray::fromStringList(list);
}

QSet<QString> keysOf(const QJsonValue& json)
{
    const QStringList list = json.toVariant().toStringList();
    return {list.begin(), list.end()};
}

using Entries = std::map<int, Scene::Entry>;

std::shared_ptr<const Matches> matchesIn(const Scene::Entry& entry, const Search& search)
{
    return entry.content && !search.text.isEmpty() ? std::make_shared<const Matches>(entry.content->trace(), search)
                                                   : nullptr;
}

Result<Entries> loadEntries(const ProfilePtr& profile, const Settings& settings, const Search& search,
                            const std::vector<int>& ranks, Task& task)
{
    std::vector<Scene::Entry> entries(ranks.size());
    const Status status = profile->forEachRank(ranks, task, [&](std::size_t index, const RankPtr& rank) -> Status {
        OPLENS_LET(content, RankScene::build(rank, settings));
        entries[index].content = content;
        entries[index].matches = matchesIn(entries[index], search);
        return {};
    });
    Entries loaded;
    for (std::size_t index = 0; index < ranks.size(); ++index) {
        loaded[ranks[index]] = entries[index];
        if (!entries[index].content)
            loaded[ranks[index]].problem = status.error().message;
    }
    return loaded;
}

} // namespace

TimelineView::TimelineView(Session& session)
    : View(session)
    , m_canvas(new TimelineWidget)
    , m_status(named("timelineStatus", new ElidedLabel(TextStyle::Muted)))
{
    auto* panel = new SlicePanel;
    auto* actions = new TimelineActions(session, *m_canvas, *panel);
    QToolButton* all = makeToolButton(tr("All actions") + " ▾", "");
    all->setMenu(actions->menu());
    all->setPopupMode(QToolButton::InstantPopup);
    const Block canvas = inCard(inColumn({m_canvas}), 4).introducedBy(m_status);
    declare({inRow({{m_status, 1},
                    makeToolButton(actions->action("wholeRun")),
                    makeToolButton(actions->action("findTrack")),
                    makeToolButton(actions->action("keys")),
                    all},
                   2),
             {inSplitter(Qt::Horizontal, {{canvas, 31}, {panel, 9}}), 1}});
    setFocusProxy(m_canvas);

    listRanks();
    connect(m_canvas, &TimelineWidget::arrangementChanged, this, &TimelineView::loadRanks);
    connect(actions, &TimelineActions::matchRequested, this, &TimelineView::stepThroughMatches);
    connect(actions, &TimelineActions::marksChanged, this, &View::edited);
}

void TimelineView::listRanks()
{
    constexpr std::size_t ranksShownAtFirst = 4;
    if (std::exchange(m_shownProfile, session().profile()) == session().profile())
        return;
    const std::vector<int>& ranks = m_shownProfile->rankIds();
    m_outdatedRanks = {ranks.begin(), ranks.end()};
    m_canvas->edit([&](Scene& scene) {
        std::erase_if(scene.ranks, [this](const auto& entry) { return !m_outdatedRanks.contains(entry.first); });
        for (const int rank : ranks) {
            if (scene.ranks.try_emplace(rank).second && ranks.size() > ranksShownAtFirst)
                scene.arrangement.folded << Scene::keyOfRank(rank);
        }
    });
}

void TimelineView::refresh()
{
    listRanks();
    const Settings settings = session().settings();
    const bool hasOtherSteps =
        std::exchange(m_stepDefinition, Steps::definition(settings)) != Steps::definition(settings);
    const bool hasOtherRank = std::exchange(m_shownRank, session().rank()) != session().rank();
    if (hasOtherSteps)
        m_loadJob.cancel();
    m_canvas->edit([&](Scene& scene) {
        scene.sharesClock = scene.ranks.size() == 1 || settings.text("parallel_strategy") == "distribution";
        if (hasOtherRank)
            scene.arrangement.folded.remove(Scene::keyOfRank(session().rank()));
        for (auto& [rank, entry] : scene.ranks)
            entry = hasOtherSteps ? Scene::Entry() : entry;
        // A live rank may have dropped its oldest slices before this view first showed it.
        const RankFacts& facts = session().facts();
        if (session().live() && facts.slices > 0 && scene.ranks.contains(facts.rank))
            scene.ranks[facts.rank].firstBegin = facts.origin;
    });
    loadRanks();
}

bool TimelineView::isLoaded() const
{
    const auto entry = m_canvas->scene().ranks.find(session().rank());
    return entry != m_canvas->scene().ranks.end() && entry->second.content;
}

void TimelineView::loadRanks()
{
    listRanks();
    std::vector<int> wanted;
    for (const auto& [rank, entry] : m_canvas->scene().ranks) {
        const bool isDue = m_outdatedRanks.contains(rank) || (!entry.content && entry.problem.isEmpty());
        if (isDue
            && (rank == session().rank() || !m_canvas->scene().arrangement.folded.contains(Scene::keyOfRank(rank))))
            wanted.push_back(rank);
    }
    if (!isLoaded() && std::ranges::count(wanted, session().rank()) > 0) // It comes first, so that the user can begin.
        wanted = {session().rank()};
    if (!wanted.empty() && !m_loadJob.isRunning()) {
        for (const int rank : wanted)
            m_outdatedRanks.erase(rank);
        m_loadJob.start(std::bind_front(loadEntries, m_shownProfile, session().settings(), m_search, wanted),
                        [this, searched = m_search](const Result<Entries>& loaded) {
                            if (!loaded)
                                return m_status->setText(loaded.error().message);
                            m_canvas->takeRanks(*loaded);
                            if (searched != m_search || m_searchJob.isRunning())
                                search();
                            loadRanks();
                        });
    }
    if (m_search != session().scope().search)
        search();
    catchUp();
}

void TimelineView::search()
{
    using Found = std::map<int, std::shared_ptr<const Matches>>;
    m_search = session().scope().search;
    m_searchJob.start(
        [ranks = m_canvas->scene().ranks, wanted = m_search](Task& task) -> Result<Found> {
            Found found;
            for (const auto& [rank, entry] : ranks) {
                OPLENS_TRY(task.check());
                found[rank] = matchesIn(entry, wanted);
            }
            return found;
        },
        [this](const Result<Found>& found) {
            m_canvas->edit([&](Scene& scene) {
                for (auto& [rank, entry] : scene.ranks)
                    entry.matches = found && entry.content && found->contains(rank) ? found->at(rank) : nullptr;
            });
            catchUp();
        });
}

void TimelineView::catchUp()
{
    listRanks();
    if (!isLoaded()) {
        const QString& problem = m_canvas->scene().ranks.at(session().rank()).problem;
        return m_status->setText(problem.isEmpty() ? tr("Preparing the timeline…") : problem);
    }
    showScope();
    showMatchCount({});
    if (m_restoredTime)
        m_canvas->setVisibleTime(*m_restoredTime);
    if (!m_loadJob.isRunning()) // Until then, later ranks may widen the axis.
        m_restoredTime.reset();
    // A slice's id holds only in the snapshot that it came from.
    const bool isBehind = session().live() && m_loadJob.isRunning();
    if (const auto destination = isBehind ? std::nullopt : std::exchange(m_destination, std::nullopt)) {
        m_restoredTime.reset();
        const Scene& scene = m_canvas->scene();
        if (destination->slice && scene.contentOf(session().rank()).trace().contains(*destination->slice)) {
            m_canvas->reveal({session().rank(), *destination->slice});
        } else if (destination->time) {
            m_canvas->setVisibleTime(withMargin(scene.onAxis(session().rank(), *destination->time)));
            m_scrollsToRank = true;
        }
    }
    if (m_scrollsToRank)
        scrollToRank();
    if (m_pendingMatch != 0 && !m_searchJob.isRunning())
        stepThroughMatches(std::exchange(m_pendingMatch, 0));
}

void TimelineView::scrollToRank()
{
    const std::vector<Row>& rows = m_canvas->scene().rows();
    const auto heading = std::ranges::find(rows, Scene::keyOfRank(session().rank()), &Row::key);
    if (heading != rows.end())
        m_canvas->verticalScrollBar()->setValue(heading->top);
    m_scrollsToRank = m_loadJob.isRunning(); // The ranks above it grow as they load.
}

void TimelineView::showScope()
{
    const Scope& scope = session().scope();
    const RankScene& content = m_canvas->scene().contentOf(session().rank());
    std::optional<Interval> time = scope.time;
    for (const Bar& step : content.steps.bars()) {
        if (scope.steps && scope.steps->contains(content.stepNumbers[step.item]))
            extend(time, {step.start, step.end});
    }
    if (time)
        time = m_canvas->scene().onAxis(session().rank(), *time);
    m_canvas->setScope(time);
    if (std::exchange(m_shownSteps, scope.steps) != scope.steps && scope.steps && time)
        m_canvas->setVisibleTime(withMargin(*time));
}

void TimelineView::showMatchCount(std::optional<std::size_t> position)
{
    std::size_t count = 0;
    for (const auto& [rank, entry] : m_canvas->scene().ranks)
        count += entry.matches ? entry.matches->slices.size() : 0;
    const QString all = formatCount(static_cast<std::int64_t>(count));
    if (m_search.text.isEmpty())
        m_status->setText(tr("Each bar is one call, and lies under the call that made it."));
    else if (m_searchJob.isRunning())
        m_status->setText(tr("Searching…"));
    else if (position)
        m_status->setText(tr("Match %1 of %2").arg(formatCount(static_cast<std::int64_t>(*position + 1)), all));
    else if (count == 0)
        m_status->setText(tr("No slice matches the search."));
    else
        m_status->setText(tr("Matching slices: %1.").arg(all), tr("Enter goes to the next, and Shift+Enter back."));
}

void TimelineView::stepThroughMatches(int direction)
{
    if (m_search != session().scope().search || m_searchJob.isRunning() || !isLoaded()) {
        m_pendingMatch = direction;
        return;
    }
    // Matches of all ranks are in one order: by time on the axis, then by rank, then by id.
    using Order = std::tuple<Nanos, int, SliceId>;
    const Scene& scene = m_canvas->scene();
    const auto orderOf = [&scene](int rank, SliceId slice) {
        return Order(scene.timeOf({rank, slice}).begin, rank, slice);
    };
    const auto& pick = m_canvas->frame().pick;
    const Order from = pick && !pick->isInstant
                         ? orderOf(pick->rank, pick->item)
                         : Order(direction > 0 ? m_canvas->visibleTime().begin : m_canvas->visibleTime().end, -1, 0);

    std::vector<Order> onward;
    std::vector<Order> wrapped;
    for (const auto& [id, entry] : scene.ranks) {
        if (!entry.matches || entry.matches->slices.empty())
            continue;
        const auto& slices = entry.matches->slices;
        const auto [before, after] = std::ranges::equal_range(slices, from, {}, std::bind_front(orderOf, id));
        if (direction > 0 ? after != slices.end() : before != slices.begin())
            onward.push_back(orderOf(id, direction > 0 ? *after : before[-1]));
        wrapped.push_back(orderOf(id, direction > 0 ? slices.front() : slices.back()));
    }
    const std::vector<Order>& candidates = onward.empty() ? wrapped : onward;
    if (candidates.empty())
        return;
    const Order next = direction > 0 ? std::ranges::min(candidates) : std::ranges::max(candidates);
    std::size_t position = 0;
    for (const auto& [id, entry] : scene.ranks) {
        if (entry.matches)
            position += static_cast<std::size_t>(
                std::ranges::lower_bound(entry.matches->slices, next, {}, std::bind_front(orderOf, id))
                - entry.matches->slices.begin());
    }
    m_canvas->reveal({std::get<1>(next), std::get<2>(next)});
    showMatchCount(position);
}

void TimelineView::reveal(const Destination& destination)
{
    m_destination = destination;
    m_canvas->setFocus();
    invalidate();
}

QJsonObject TimelineView::state() const
{
    const Scene& scene = m_canvas->scene();
    QJsonArray marks;
    for (const Mark& mark : scene.marks)
        marks << QJsonObject{{"time", toJson(mark.time)}, {"note", mark.note}};
    const bool isZoomed = isLoaded() && m_canvas->visibleTime() != scene.wholeRun();
    return {{"zoom", toJson(m_restoredTime || !isZoomed ? m_restoredTime : m_canvas->visibleTime())},
            {"pinned", QJsonArray::fromStringList(scene.arrangement.pinned)},
            {"hidden", sortedKeys(scene.arrangement.hidden)},
            {"folded", sortedKeys(scene.arrangement.folded)},
            {"marks", marks}};
}

void TimelineView::restore(const QJsonObject& state)
{
    m_canvas->edit([&](Scene& scene) {
        scene.arrangement = {state.contains("folded") ? keysOf(state["folded"]) : scene.arrangement.folded,
                             keysOf(state["hidden"]), state["pinned"].toVariant().toStringList()};
        // A colleague's marks join one's own.
        for (const auto& entry : state["marks"].toArray()) {
            const QString note = entry.toObject().value("note").toString();
            const auto time = intervalFromJson(entry.toObject().value("time"));
            if (time && std::ranges::none_of(scene.marks, [&](const Mark& mark) {
                    return mark.time == time && mark.note == note;
                }))
                scene.marks.push_back({*time, note});
        }
    });
    m_restoredTime = intervalFromJson(state["zoom"]);
    invalidate();
}

} // namespace oplens
