#include "ui/views/timeline/timelineactions.h"

#include "core/analysis/tables/events.h"
#include "core/analysis/tables/operators.h"
#include "ui/views/timeline/timelinedialogs.h"
#include "ui/views/timeline/timelinewidget.h"

#include <QMenu>

namespace oplens {

TimelineActions::TimelineActions(Session& session, TimelineWidget& canvas, SlicePanel& panel)
    : QObject(&canvas)
    , m_session(session)
    , m_canvas(canvas)
    , m_panel(panel)
    , m_menu(new QMenu(&canvas))
{
    addViewingActions();
    m_menu->addSeparator();
    addSelectingActions();
    m_menu->addSeparator();
    addMarkingActions();
    add("keys", tr("Keys"), {Qt::Key_Question}, [this] { showKeyHelp(&m_canvas, m_menu->actions()); });

    connect(&canvas, &TimelineWidget::selectionChanged, this, &TimelineActions::showSelection);
    connect(&canvas, &TimelineWidget::menuRequested, this, &TimelineActions::showMenuAt);
    connect(&canvas, &TimelineWidget::markActivated, this, &TimelineActions::editMark);
    connect(&canvas, &TimelineWidget::stepClicked, this, [this](int rank, qint64 step) {
        m_session.setScope({{rank}, StepRange{step, step}, {}, m_session.scope().search});
    });
    connect(&panel, &SlicePanel::linkFollowed, this, [this](const Pick& pick) {
        m_canvas.reveal(pick);
        m_canvas.setFocus();
    });
}

void TimelineActions::add(const QString& name, const QString& text, const QList<QKeySequence>& keys,
                          const std::function<void()>& act)
{
    auto* added = new QAction(text, this);
    added->setObjectName(name);
    added->setShortcuts(keys);
    added->setShortcutContext(Qt::WidgetShortcut);
    added->setShortcutVisibleInContextMenu(true);
    connect(added, &QAction::triggered, this, act);
    m_canvas.addAction(added);
    m_menu->addAction(added);
}

void TimelineActions::addViewingActions()
{
    constexpr double zoomStep = 1.5;
    constexpr double panStep = 0.12;
    add("zoomIn", tr("Zoom in"), {Qt::Key_W, Qt::Key_Plus, Qt::Key_Equal}, [this] { m_canvas.zoomBy(1 / zoomStep); });
    add("zoomOut", tr("Zoom out"), {Qt::Key_S, Qt::Key_Minus}, [this] { m_canvas.zoomBy(zoomStep); });
    add("panLeft", tr("Pan left"), {Qt::Key_A, Qt::Key_Left}, [this] { m_canvas.panBy(-panStep); });
    add("panRight", tr("Pan right"), {Qt::Key_D, Qt::Key_Right}, [this] { m_canvas.panBy(panStep); });
    add("wholeRun", tr("Whole run"), {Qt::Key_0, Qt::Key_Home},
        [this] { m_canvas.setVisibleTime(m_canvas.scene().wholeRun()); });
    add("undoZoom", tr("Undo the zoom"), {Qt::Key_Backspace}, [this] { m_canvas.undoZoom(); });
    add("focus", tr("Centre, then fit the selection"), {Qt::Key_F}, [this] { focusSelection(); });
    add("findTrack", tr("Find a track"), {Qt::CTRL | Qt::Key_P}, [this] {
        showTrackFinder(&m_canvas, m_canvas.scene(), [this](int rank, std::size_t band) {
            m_canvas.revealBand(rank, band);
            if (const auto& content = m_canvas.scene().contentOf(rank).index->bands()[band]; !content.lanes.empty()) {
                const auto inView = content.lanes[0].touching(m_canvas.scene().inRank(rank, m_canvas.visibleTime()));
                m_canvas.select(Pick{rank, (inView.empty() ? content.lanes[0].bars() : inView).front().item,
                                     content.kind == TimelineIndex::Band::Instants});
            }
        });
    });
    const auto onPickedRow = [this](void (TimelineActions::*act)(const QString&)) {
        return [this, act] {
            if (const auto key = pickedRowKey())
                (this->*act)(*key);
        };
    };
    add("pin", tr("Pin the selection's track"), {Qt::Key_P}, onPickedRow(&TimelineActions::togglePin));
    add("hide", tr("Hide the selection's track"), {Qt::Key_H}, onPickedRow(&TimelineActions::hide));
    add("showAll", tr("Show hidden tracks"), {Qt::SHIFT | Qt::Key_H},
        [this] { m_canvas.edit([](Scene& scene) { scene.arrangement.hidden.clear(); }); });
}

void TimelineActions::addSelectingActions()
{
    add("previous", tr("Previous slice"), {Qt::Key_Comma}, [this] { selectNeighbour(-1); });
    add("next", tr("Next slice"), {Qt::Key_Period}, [this] { selectNeighbour(1); });
    add("previousCall", tr("Previous call"), {Qt::SHIFT | Qt::Key_N}, [this] { selectSameName(-1); });
    add("nextCall", tr("Next call"), {Qt::Key_N}, [this] { selectSameName(1); });
    add("parent", tr("Select the parent"), {Qt::Key_U}, [this] { follow(&PickFacts::parents); });
    add("flowBack", tr("Follow a flow back"), {Qt::Key_BracketLeft}, [this] { follow(&PickFacts::incoming); });
    add("flowOn", tr("Follow a flow on"), {Qt::Key_BracketRight}, [this] { follow(&PickFacts::outgoing); });
    add("nextMatch", tr("Next match"), {Qt::Key_Return, Qt::Key_Enter}, [this] { emit matchRequested(1); });
    add("previousMatch", tr("Previous match"), {Qt::SHIFT | Qt::Key_Return, Qt::SHIFT | Qt::Key_Enter},
        [this] { emit matchRequested(-1); });
    add("showInTable", tr("Show in Operators"), {Qt::Key_O}, [this] { showInTable(); });
    add("useAsScope", tr("Narrow every view to this"), {Qt::Key_R}, [this] { useAsScope(); });
    add("deselect", tr("Select nothing"), {Qt::Key_Escape}, [this] { m_canvas.select({}); });
}

void TimelineActions::addMarkingActions()
{
    add("mark", tr("Mark"), {Qt::Key_M}, [this] { addMark(false); });
    add("note", tr("Mark with a note"), {Qt::SHIFT | Qt::Key_M}, [this] { addMark(true); });
    add("nextMark", tr("Go to the next mark"), {Qt::Key_G}, [this] { visitNextMark(); });
    add("removeMark", tr("Remove the selected mark"), {Qt::Key_Delete}, [this] {
        changeMarks([time = m_canvas.selectedTime()](auto& marks) {
            std::erase_if(marks, [&](const Mark& mark) { return mark.time == time; });
        });
    });
}

std::optional<Pick> TimelineActions::pickedSlice() const
{
    const auto& pick = m_canvas.frame().pick;
    return pick && !pick->isInstant ? pick : std::nullopt;
}

std::optional<QString> TimelineActions::pickedRowKey() const
{
    const auto& pick = m_canvas.frame().pick;
    const Row* row = pick ? m_canvas.scene().rowOf(pick->rank, m_canvas.scene().placeOf(*pick).band) : nullptr;
    return row ? std::optional(row->key) : std::nullopt;
}

void TimelineActions::showSelection()
{
    static constexpr std::size_t mostArrows = 64;
    m_facts.reset();
    m_factsJob.cancel();
    m_seekJob.cancel();
    const TimelineFrame& frame = m_canvas.frame();
    if (frame.measured)
        return m_panel.showRange(m_canvas.scene(), *frame.measured, {action("useAsScope"), action("note")});
    if (!frame.pick)
        return m_panel.showNothing();
    m_panel.showPick(m_canvas.scene(), *frame.pick, pickedSlice() ? QList{action("showInTable")} : QList<QAction*>());
    m_factsJob.start([content = m_canvas.scene().ranks.at(frame.pick->rank).content,
                      pick = *frame.pick](Task&) { return Result<PickFacts>(PickFacts(*content, pick)); },
                     [this](Result<PickFacts> facts) {
                         if (!facts)
                             return;
                         m_facts = std::move(*facts);
                         m_panel.showFacts(m_canvas.scene(), *m_facts);
                         std::vector<std::pair<SliceId, SliceId>> arrows;
                         for (const SliceId source : m_facts->incoming)
                             arrows.emplace_back(source, m_facts->pick.item);
                         for (const SliceId target : m_facts->outgoing)
                             arrows.emplace_back(m_facts->pick.item, target);
                         arrows.resize(std::min(arrows.size(), mostArrows));
                         m_canvas.setArrows(std::move(arrows));
                     });
}

void TimelineActions::showMenuAt(QPoint position)
{
    auto* menu = new QMenu(&m_canvas);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    if (const auto mark = m_canvas.markAt(position)) {
        menu->addAction(tr("Edit the note…"), this, [this, mark] { editMark(*mark); });
        menu->addAction(tr("Remove the mark"), this, [this, mark] {
            changeMarks([&](auto& marks) { marks.erase(marks.begin() + static_cast<std::ptrdiff_t>(*mark)); });
        });
    } else if (const Row* row = m_canvas.areas().rowAt(position); row && row->kind == Row::Band) {
        menu->addAction(row->isPinned ? tr("Unpin this track") : tr("Pin this track"), this,
                        [this, key = row->key] { togglePin(key); });
        menu->addAction(tr("Hide this track"), this, [this, key = row->key] { hide(key); });
    }
    if (!m_canvas.scene().arrangement.hidden.isEmpty())
        menu->addAction(action("showAll"));
    menu->addSeparator();
    if (m_canvas.selectedTime())
        menu->addActions({action("focus"), action("useAsScope")});
    menu->addActions({action("note"), action("wholeRun"), action("findTrack"), action("keys")});
    addExportActions(*menu, m_canvas);
    menu->popup(m_canvas.viewport()->mapToGlobal(position));
}

void TimelineActions::togglePin(const QString& key)
{
    m_canvas.edit([&key](Scene& scene) {
        if (!scene.arrangement.pinned.removeOne(key))
            scene.arrangement.pinned << key;
    });
}

void TimelineActions::hide(const QString& key)
{
    m_canvas.edit([&key](Scene& scene) {
        scene.arrangement.pinned.removeOne(key);
        scene.arrangement.hidden << key;
    });
}

void TimelineActions::focusSelection()
{
    const auto time = m_canvas.selectedTime();
    if (!time)
        return;
    const Interval window = m_canvas.visibleTime();
    const Nanos begin = time->begin + time->length() / 2 - window.length() / 2;
    const Interval centred = keptInside({begin, begin + window.length()}, m_canvas.scene().bounds());
    m_canvas.setVisibleTime(centred == window ? withMargin(*time) : centred);
}

void TimelineActions::selectNeighbour(int direction)
{
    const Scene& scene = m_canvas.scene();
    const auto& pick = m_canvas.frame().pick;
    if (!pick)
        return;
    const auto [band, lane, bar] = scene.placeOf(*pick);
    const auto bars = scene.contentOf(pick->rank).index->bands()[band].lanes[lane].bars();
    if (const std::size_t next = bar + static_cast<std::size_t>(direction); next < bars.size())
        m_canvas.reveal({pick->rank, bars[next].item, pick->isInstant});
}

void TimelineActions::selectSameName(int direction)
{
    const auto pick = pickedSlice();
    if (!pick)
        return;
    m_seekJob.start(
        [content = m_canvas.scene().ranks.at(pick->rank).content, from = pick->item, direction](Task&) {
            const Trace& trace = content->trace();
            const auto orderOf = [&](SliceId slice) {
                return std::pair(direction * trace.start(slice), direction * std::int64_t(slice));
            };
            std::optional<SliceId> nearest;
            trace.forEachSlice([&](SliceId slice) {
                if (trace.labelId(slice) == trace.labelId(from) && orderOf(slice) > orderOf(from)
                    && (!nearest || orderOf(slice) < orderOf(*nearest)))
                    nearest = slice;
            });
            return Result<SliceId>(nearest.value_or(from));
        },
        [this, rank = pick->rank](const Result<SliceId>& slice) {
            if (slice)
                m_canvas.reveal({rank, *slice});
        });
}

void TimelineActions::follow(std::vector<SliceId> PickFacts::*links)
{
    if (m_facts && !((*m_facts).*links).empty())
        m_canvas.reveal({m_facts->pick.rank, ((*m_facts).*links).front()});
}

void TimelineActions::showInTable()
{
    const auto pick = pickedSlice();
    if (!pick)
        return;
    const Trace& trace = m_canvas.scene().contentOf(pick->rank).trace();
    const SliceKind kind = trace.label(pick->item).kind;
    const QString name = toQString(trace.name(pick->item));
    // The row must not be missing because the scope leaves this slice out.
    Scope scope = m_session.scope();
    scope.ranks = {pick->rank};
    if (const auto& shown = m_canvas.frame().scope; shown && !shown->contains(m_canvas.scene().timeOf(*pick).begin))
        scope = {scope.ranks, {}, {}, scope.search};
    if (!name.contains(scope.search.expression()))
        scope.search = {};
    m_session.setScope(scope);
    m_session.jump({.view = "operators",
                    .analyser = isOperator(kind)   ? tables::operators.analyser
                              : isDeviceWork(kind) ? tables::kernels.analyser
                                                   : tables::sliceTotals.analyser,
                    .name = name});
}

void TimelineActions::useAsScope()
{
    if (const auto time = m_canvas.selectedTime(); time && time->length() > 0) {
        m_session.setTime(m_canvas.scene().inRank(m_session.rank(), *time));
        m_canvas.setMeasured({});
        m_canvas.setFocus();
    }
}

void TimelineActions::changeMarks(const std::function<void(std::vector<Mark>&)>& change)
{
    m_canvas.edit([&change](Scene& scene) {
        change(scene.marks);
        std::ranges::stable_sort(scene.marks, {}, [](const Mark& mark) { return mark.time.begin; });
    });
    emit marksChanged();
}

void TimelineActions::addMark(bool asksForNote)
{
    const Interval time = m_canvas.selectedTime().value_or(Interval{m_canvas.pointerTime(), m_canvas.pointerTime()});
    const auto& marks = m_canvas.scene().marks;
    if (const auto same = std::ranges::find(marks, time, &Mark::time); same != marks.end())
        return editMark(static_cast<std::size_t>(same - marks.begin()));
    const auto add = [this, time](const QString& note) {
        changeMarks([&](auto& all) { all.push_back({time, note}); });
    };
    const QString name = tr("Mark %1").arg(marks.size() + 1);
    if (asksForNote)
        askForNote(&m_canvas, name, add);
    else
        add(name);
}

void TimelineActions::editMark(std::size_t index)
{
    askForNote(&m_canvas, m_canvas.scene().marks[index].note,
               [this, index](const QString& note) { changeMarks([&](auto& marks) { marks.at(index).note = note; }); });
}

void TimelineActions::visitNextMark()
{
    const auto& marks = m_canvas.scene().marks;
    if (marks.empty())
        return;
    const Interval time = marks[m_nextMark++ % marks.size()].time;
    m_canvas.setMeasured(time);
    const Nanos half = m_canvas.visibleTime().length() / 2;
    m_canvas.setVisibleTime(time.length() > 0 ? withMargin(time, 2) : Interval{time.begin - half, time.begin + half});
}

} // namespace oplens
