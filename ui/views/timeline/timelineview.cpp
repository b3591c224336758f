#include "ui/views/timeline/timelineview.h"

#include "core/base/units.h"
#include "ui/session/savedview.h"
#include "ui/views/compare/baselinemenu.h"
#include "ui/views/timeline/legend.h"
#include "ui/views/timeline/timelineactions.h"
#include "ui/views/timeline/timelinelayers.h"

#include <QAction>
#include <QJsonArray>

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

Result<Entries> loadEntries(const TimelineSource& source, const Search& search, const std::vector<int>& ranks,
                            Task& task)
{
    std::vector<Scene::Entry> entries(ranks.size());
    const Status status =
        source.profile->forEachRank(ranks, task, [&](std::size_t index, const RankPtr& rank) -> Status {
            OPLENS_LET(content, RankScene::build(source, ranks[index], rank, task));
            entries[index].content = content;
            entries[index].matches = matchesIn(entries[index], search);
            return {};
        });
    OPLENS_TRY(task.check());
    Entries loaded;
    for (std::size_t index = 0; index < ranks.size(); ++index) {
        loaded[ranks[index]] = entries[index];
        if (!entries[index].content && ranks.size() == 1) {
            loaded[ranks[index]].problem = status.error().message;
        } else if (!entries[index].content) { // The fault may be another's.
            OPLENS_LET(alone, loadEntries(source, search, {ranks[index]}, task));
            loaded[ranks[index]] = alone.at(ranks[index]);
        }
    }
    return loaded;
}

} // namespace

TimelineView::TimelineView(Session& session)
    : View(session)
    , m_canvas(new TimelineWidget)
    , m_status(named("timelineStatus", new ElidedLabel(TextStyle::Muted)))
    , m_hint(named("timelineHint", makeParagraph({})))
    , m_layers(new TimelineLayers(session, *m_canvas))
{
    auto* panel = new SelectionPanel(session.services().config, *m_canvas);
    auto* legend = new LegendStrip(m_canvas->scene());
    m_actions = new TimelineActions(session, *m_canvas, *panel, *m_layers);
    m_hint->setProperty("role", "note");
    m_hint->hide();
    const Block canvas = inCard(inColumn({{m_canvas, 1}, legend}, 0), 4).introducedBy(m_status);
    declare({makeToolBar(), m_hint, {inSplitter(Qt::Vertical, {{canvas, 7}, {Block(panel).aside(), 3}}), 1}}, 4);
    setFocusProxy(m_canvas);

    listRanks();
    connect(m_canvas, &TimelineWidget::arrangementChanged, this, &TimelineView::loadRanks);
    connect(m_canvas, &TimelineWidget::sceneChanged, legend, &LegendStrip::refresh);
    connect(m_layers, &TimelineLayers::changed, this, [this] {
        const Scene& scene = m_canvas->scene();
        if (!m_search.text.isEmpty() && scene.isLoaded(Scene::baseline) && !scene.ranks.at(Scene::baseline).matches)
            search();
        showStatus();
    });
    connect(m_actions->action("deselect"), &QAction::triggered, m_hint, &QWidget::hide);
    connect(m_actions, &TimelineActions::matchRequested, this, &TimelineView::stepThroughMatches);
    connect(m_actions, &TimelineActions::marksChanged, this, &View::edited);
}

Block TimelineView::makeToolBar()
{
    const auto makeMenuButton = [](const QString& text, QMenu* menu) {
        QToolButton* button = makeToolButton(text + " ▾", "");
        button->setAccessibleName(text);
        button->setMenu(menu);
        button->setPopupMode(QToolButton::InstantPopup);
        return button;
    };
    auto* baselines = new BaselineMenu([this] { return baselinesFor(session()); }, m_canvas);
    connect(baselines, &BaselineMenu::chosen, m_layers, &TimelineLayers::setBaseline);
    connect(baselines, &QMenu::aboutToShow, this, [this, baselines] {
        baselines->addSeparator();
        baselines->addActions({m_actions->action("alignBaseline"), m_actions->action("removeBaseline")});
    });
    return inRow({{m_status, 1},
                  makeToolButton(m_actions->action("typicalStep")),
                  makeToolButton(m_actions->action("wholeRun")),
                  makeToolButton(m_actions->action("criticalPath")),
                  named("timelineBaseline", makeMenuButton(tr("Baseline"), baselines)),
                  makeToolButton(m_actions->action("keys")),
                  makeMenuButton(tr("All actions"), m_actions->menu())},
                 2);
}

void TimelineView::listRanks()
{
    if (std::exchange(m_shownProfile, session().profile()) == session().profile())
        return;
    const std::vector<int>& ranks = m_shownProfile->rankIds();
    m_outdatedRanks = {ranks.begin(), ranks.end()};
    m_canvas->edit([&](Scene& scene) {
        const auto isGone = [this](const auto& entry) {
            return entry.first != Scene::baseline && !m_outdatedRanks.contains(entry.first);
        };
        if (std::erase_if(scene.ranks, isGone) > 0)
            scene.path.reset();
        for (const int rank : ranks)
            scene.ranks.try_emplace(rank);
        scene.lead = session().rank();
    });
}

void TimelineView::refresh()
{
    listRanks();
    const Settings settings = session().settings();
    const bool hasOtherSettings = std::exchange(m_shownSettings, settings.chosen()) != settings.chosen();
    const auto earlierRank = std::exchange(m_shownRank, session().rank());
    if (hasOtherSettings) {
        m_loadJob.cancel();
        m_outdatedRanks = {m_shownProfile->rankIds().begin(), m_shownProfile->rankIds().end()};
    }
    m_canvas->edit([&](Scene& scene) {
        scene.sharesClock = !scene.hasManyRanks() || settings.text("parallel_strategy") == "distribution";
        scene.lead = session().rank();
        if (earlierRank != scene.lead)
            scene.arrangement.folded.remove(Scene::keyOfRank(scene.lead));
        if (hasOtherSettings)
            scene.pairedCalls.reset();
        // A live rank may have dropped its oldest slices before this view first showed it.
        const RankFacts& facts = session().facts();
        if (session().live() && facts.slices > 0 && scene.ranks.contains(facts.rank))
            scene.ranks[facts.rank].firstBegin = facts.origin;
    });
    loadRanks();
}

bool TimelineView::isLoaded() const
{
    return m_canvas->scene().isLoaded(session().rank());
}

/// Unasked, that is. Many ranks of a remote job would take long to fetch, and those of a live one to keep up with.
bool TimelineView::loadsAllRanks() const
{
    constexpr std::size_t fewRanks = 4;
    return m_shownProfile->rankIds().size() <= fewRanks
        || (!session().live() && !Opener::isRemote(m_shownProfile->run().location));
}

std::vector<int> TimelineView::dueRanks() const
{
    constexpr std::int64_t mostSlicesUnasked = 30'000'000;
    constexpr std::size_t mostAtOnce = 8;
    const Scene& scene = m_canvas->scene();
    if (!isLoaded()) // It comes first, so that the user can begin.
        return m_outdatedRanks.contains(session().rank()) ? std::vector{session().rank()} : std::vector<int>();
    const std::int64_t likelySlices = scene.contentOf(session().rank()).trace().sliceCount();
    std::int64_t slices = 0;
    for (const auto& [rank, entry] : scene.ranks)
        slices += entry.content ? entry.content->trace().sliceCount() : 0;
    std::vector<int> due;
    for (const int rank : m_outdatedRanks) {
        const bool hasRoom = scene.isLoaded(rank) || (slices += likelySlices) <= mostSlicesUnasked;
        if (rank == session().rank() || scene.isUnfolded(rank)
            || (loadsAllRanks() && hasRoom && due.size() < mostAtOnce))
            due.push_back(rank);
    }
    return due;
}

void TimelineView::loadRanks()
{
    listRanks();
    if (const std::vector<int> due = dueRanks(); !due.empty() && !m_loadJob.isRunning()) {
        m_canvas->edit([&](Scene& scene) {
            for (const int rank : due)
                scene.ranks[rank].isLoading = m_outdatedRanks.erase(rank) > 0;
        });
        const TimelineSource source{&session().services().analysers, m_shownProfile, session().settings()};
        m_loadJob.start(std::bind_front(loadEntries, source, m_search, due),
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
    m_search = session().scope().search;
    m_searchJob.start(
        [ranks = m_canvas->scene().ranks, wanted = m_search](Task& task) mutable -> Result<Entries> {
            for (auto& [rank, entry] : ranks) {
                OPLENS_TRY(task.check());
                entry.matches = matchesIn(entry, wanted);
            }
            return ranks;
        },
        [this](const Result<Entries>& found) {
            m_canvas->edit([&](Scene& scene) {
                for (auto& [rank, entry] : scene.ranks) {
                    const bool isSame = found && found->contains(rank) && found->at(rank).content == entry.content;
                    entry.matches = isSame ? found->at(rank).matches : nullptr;
                }
            });
            catchUp();
        });
}

void TimelineView::catchUp()
{
    listRanks();
    showStatus();
    if (!isLoaded())
        return;
    // A live run is followed whole, and so is one that is only exported.
    if (!std::exchange(m_hasOpened, true) && !session().live() && !window()->testAttribute(Qt::WA_DontShowOnScreen))
        m_actions->navigator().showTypicalStep();
    showScope();
    if (m_restoredTime)
        m_canvas->setVisibleTime(*m_restoredTime);
    if (!m_loadJob.isRunning()) { // Until then, later ranks may widen the axis.
        m_restoredTime.reset();
        m_layers->update(loadsAllRanks() || m_outdatedRanks.empty());
        showStatus();
    }
    // A slice's id holds only in the snapshot that it came from.
    const bool isBehind = session().live() && m_loadJob.isRunning();
    if (const auto destination = isBehind ? std::nullopt : std::exchange(m_destination, std::nullopt))
        goTo(*destination);
    if (m_pendingMatch != 0 && !m_searchJob.isRunning())
        stepThroughMatches(std::exchange(m_pendingMatch, 0));
}

void TimelineView::goTo(const Destination& destination)
{
    const Scene& scene = m_canvas->scene();
    const int rank = session().rank();
    m_hint->setText(destination.hint);
    m_hint->setVisible(!destination.hint.isEmpty());
    if (destination.slice && scene.contentOf(rank).trace().contains(*destination.slice)) {
        m_restoredTime.reset();
        m_canvas->reveal({rank, *destination.slice});
    } else if (destination.time) {
        m_restoredTime.reset();
        const Interval time = scene.onAxis(rank, *destination.time);
        // The scope stands out by itself.
        const bool isScope = destination.time == session().scope().time && destination.hint.isEmpty();
        m_canvas->setVisibleTime(withMargin(time, isScope ? 20 : 8));
        if (!isScope)
            m_canvas->revealArea(scene.withHostIfIdle(scene.usualArea(time, rank), rank));
    }
}

void TimelineView::showScope()
{
    const Scope& scope = session().scope();
    const RankScene& content = m_canvas->scene().contentOf(session().rank());
    std::optional<Interval> time = scope.time;
    for (const Bar& step : content.steps.bars()) {
        if (scope.steps && scope.steps->contains(content.numberOfStep(step.item)))
            extend(time, {step.start, step.end});
    }
    if (time)
        time = m_canvas->scene().onAxis(session().rank(), *time);
    m_canvas->setScope(time);
    if (std::exchange(m_shownSteps, scope.steps) != scope.steps && scope.steps && time)
        m_canvas->setVisibleTime(withMargin(*time));
}

void TimelineView::showStatus(std::optional<std::size_t> match)
{
    if (!isLoaded()) {
        const auto entry = m_canvas->scene().ranks.find(session().rank());
        const bool hasProblem = entry != m_canvas->scene().ranks.end() && !entry->second.problem.isEmpty();
        return m_status->setText(hasProblem ? entry->second.problem : tr("Preparing the timeline…"));
    }
    std::size_t count = 0;
    for (const auto& [rank, entry] : m_canvas->scene().ranks)
        count += entry.matches ? entry.matches->slices.size() : 0;
    const QString all = formatCount(static_cast<std::int64_t>(count));
    if (const QString statement = m_layers->statement(); m_search.text.isEmpty())
        m_status->setText(statement, statement.isEmpty() ? tr(
                                         "Click a slice to see where it came from, or drag over tracks to sum them up.")
                                                         : QString());
    else if (m_searchJob.isRunning())
        m_status->setText(tr("Searching…"));
    else if (match)
        m_status->setText(tr("Match %1 of %2").arg(formatCount(static_cast<std::int64_t>(*match + 1)), all));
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
    showStatus(m_actions->navigator().selectNextMatch(direction));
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
    const auto zoom = m_restoredTime || !m_hasOpened ? m_restoredTime : m_canvas->visibleTime();
    QJsonObject state{{"zoom", toJson(zoom)},
                      {"pinned", QJsonArray::fromStringList(scene.arrangement.pinned)},
                      {"hidden", sortedKeys(scene.arrangement.hidden)},
                      {"folded", sortedKeys(scene.arrangement.folded)},
                      {"marks", marks}};
    for (const auto& [name, keys] :
         {std::pair("unfolded", scene.arrangement.unfolded), {"shown", scene.arrangement.shown}}) {
        if (!keys.isEmpty())
            state[name] = sortedKeys(keys);
    }
    if (!marks.isEmpty() && m_hasOpened && scene.hasManyRanks()) // The ruler then starts with the earliest.
        state["origin"] = toJson(Interval{scene.origin(), scene.origin()});
    m_layers->addTo(state);
    return state;
}

void TimelineView::restore(const QJsonObject& state)
{
    m_canvas->edit([&](Scene& scene) {
        scene.arrangement = {keysOf(state["folded"]), keysOf(state["unfolded"]), keysOf(state["hidden"]),
                             keysOf(state["shown"]), state["pinned"].toVariant().toStringList()};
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
    m_layers->restore(state);
    m_restoredTime = intervalFromJson(state["zoom"]);
    invalidate();
}

} // namespace oplens
