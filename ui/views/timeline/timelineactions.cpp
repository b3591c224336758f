#include "ui/views/timeline/timelineactions.h"

#include "core/analysis/replay/target.h"
#include "core/analysis/tables/replay.h"
#include "ui/views/timeline/slicewords.h"
#include "ui/views/timeline/timelinedialogs.h"
#include "ui/views/timeline/timelinelayers.h"

#include <QApplication>
#include <QClipboard>
#include <QMenu>
#include <QShortcut>

namespace oplens {

TimelineActions::TimelineActions(Session& session, TimelineWidget& canvas, SelectionPanel& panel,
                                 TimelineLayers& layers)
    : QObject(&canvas)
    , m_session(session)
    , m_canvas(canvas)
    , m_panel(panel)
    , m_layers(layers)
    , m_menu(new QMenu(&canvas))
{
    addViewingActions();
    addTrackActions();
    addSelectingActions();
    addMarkingActions();
    m_group = m_menu;
    addLayerActions();
    add("keys", tr("Keys"), {Qt::Key_Question}, [this] { showKeyHelp(&m_canvas, m_canvas.actions()); });
    reachFromAnywhere();
    panel.offer({action("whatIf"), action("showInTable"), action("copy"), action("deselect")},
                {action("useAsScope"), action("note"), action("copy"), action("deselect")});

    connect(&canvas, &TimelineWidget::selectionChanged, this, [this] {
        m_navigator.cancel();
        const auto& pick = m_canvas.frame().pick;
        const bool isOwnSlice = pick && !pick->isInstant && pick->rank != Scene::baseline;
        action("showInTable")->setEnabled(isOwnSlice);
        action("whatIf")->setEnabled(isOwnSlice && m_session.offers(tables::whatIf));
    });
    connect(&canvas, &TimelineWidget::menuRequested, this, &TimelineActions::showMenuAt);
    connect(&canvas, &TimelineWidget::markActivated, this, &TimelineActions::editMark);
    connect(&canvas, &TimelineWidget::stepClicked, this, [this](int rank, qint64 step) {
        m_session.setScope({{rank}, StepRange{step, step}, {}, m_session.scope().search});
    });
    connect(&panel, &SelectionPanel::followed, this, &TimelineActions::follow);
}

QAction* TimelineActions::add(const QString& name, const QString& text, const QList<QKeySequence>& keys,
                              const std::function<void()>& act)
{
    auto* added = new QAction(text, this);
    added->setObjectName(name);
    added->setShortcuts(keys);
    added->setShortcutContext(Qt::WidgetShortcut);
    added->setShortcutVisibleInContextMenu(true);
    added->setToolTip(text + " (" + keys.front().toString(QKeySequence::NativeText) + ')');
    connect(added, &QAction::triggered, this, act);
    m_canvas.addAction(added);
    m_group->addAction(added);
    return added;
}

/// Letters and signs work wherever the focus is, while the timeline is shown. A text field keeps them for itself.
void TimelineActions::reachFromAnywhere()
{
    QList<QShortcut*> shortcuts;
    for (QAction* own : m_canvas.actions()) {
        QList<QKeySequence> keys = own->shortcuts();
        keys.removeIf([](const QKeySequence& key) {
            return key[0].key() <= Qt::Key_Space || key[0].key() > Qt::Key_AsciiTilde
                || (key[0].keyboardModifiers() & Qt::ControlModifier);
        });
        shortcuts << new QShortcut(QKeySequence(), &m_canvas, own, [this, own] {
            m_canvas.setFocus();
            own->trigger();
        });
        shortcuts.back()->setKeys(keys);
    }
    shortcuts << new QShortcut(Qt::Key_Escape, &m_panel, action("deselect"), &QAction::trigger,
                               Qt::WidgetWithChildrenShortcut);
    connect(qApp, &QApplication::focusChanged, this, [this, shortcuts](QWidget*, const QWidget* now) {
        for (QShortcut* shortcut : shortcuts)
            shortcut->setEnabled(now != &m_canvas);
    });
}

void TimelineActions::addViewingActions()
{
    constexpr double zoomStep = 1.5;
    constexpr double panStep = 0.12;
    m_group = m_menu->addMenu(tr("Zoom and pan"));
    add("zoomIn", tr("Zoom in"), {Qt::Key_W, Qt::Key_Plus, Qt::Key_Equal}, [this] { m_canvas.zoomBy(1 / zoomStep); });
    add("zoomOut", tr("Zoom out"), {Qt::Key_S, Qt::Key_Minus}, [this] { m_canvas.zoomBy(zoomStep); });
    add("panLeft", tr("Pan left"), {Qt::Key_A, Qt::Key_Left}, [this] { m_canvas.panBy(-panStep); });
    add("panRight", tr("Pan right"), {Qt::Key_D, Qt::Key_Right}, [this] { m_canvas.panBy(panStep); });
    add("wholeRun", tr("Whole run"), {Qt::Key_0, Qt::Key_Home},
        [this] { m_canvas.setVisibleTime(m_canvas.scene().wholeRun()); });
    add("typicalStep", tr("Typical step"), {Qt::Key_T}, [this] { m_navigator.showTypicalStep(); });
    add("previousStep", tr("Previous step"), {Qt::SHIFT | Qt::Key_Left}, [this] { m_navigator.showNextStep(-1); });
    add("nextStep", tr("Next step"), {Qt::SHIFT | Qt::Key_Right}, [this] { m_navigator.showNextStep(1); });
    add("undoZoom", tr("Undo the zoom"), {Qt::Key_Backspace}, [this] { m_canvas.undoZoom(); });
    add("focus", tr("Centre, then fit the selection"), {Qt::Key_F}, [this] { m_navigator.focusSelection(); });
}

void TimelineActions::addTrackActions()
{
    const auto onTrack = [this](void (TimelineActions::*act)(const QString&)) {
        return [this, act] {
            if (const Row* row = m_canvas.currentRow(); row && row->kind == Row::Track)
                (this->*act)(QString(row->key));
        };
    };
    m_group = m_menu->addMenu(tr("Tracks"));
    add("rowAbove", tr("Track above"), {Qt::Key_Up}, [this] { m_navigator.moveRow(-1, false); });
    add("rowBelow", tr("Track below"), {Qt::Key_Down}, [this] { m_navigator.moveRow(1, false); });
    add("fold", tr("Fold or unfold the track"), {Qt::Key_Space}, [this] {
        if (const Row* row = m_canvas.currentRow())
            m_canvas.toggleFold(*row);
    });
    add("pin", tr("Pin the track"), {Qt::Key_P}, onTrack(&TimelineActions::togglePin));
    add("hide", tr("Hide the track"), {Qt::Key_H}, onTrack(&TimelineActions::hide));
    add("showAll", tr("Show hidden tracks"), {Qt::SHIFT | Qt::Key_H}, [this] {
        m_canvas.edit([](Scene& scene) {
            // Those that the user hid come first, and the profiler's bookkeeping only if there are none.
            for (const Row& row : scene.allTracks()) {
                if (row.isHidden && scene.arrangement.hidden.isEmpty())
                    scene.arrangement.shown << row.key;
            }
            scene.arrangement.hidden.clear();
        });
    });
    add("findTrack", tr("Find a track"), {Qt::CTRL | Qt::Key_P}, [this] {
        showTrackFinder(&m_canvas, m_canvas.scene(), [this](const QString& key) {
            const auto& all = m_canvas.scene().allTracks();
            if (const auto row = std::ranges::find(all, key, &Row::key); row != all.end())
                m_canvas.revealTrack(row->rank, row->item);
        });
    });
}

void TimelineActions::addSelectingActions()
{
    m_group = m_menu->addMenu(tr("Select"));
    add("previous", tr("Previous slice"), {Qt::Key_Comma}, [this] { m_navigator.selectNeighbour(-1); });
    add("next", tr("Next slice"), {Qt::Key_Period}, [this] { m_navigator.selectNeighbour(1); });
    add("previousCall", tr("Previous call"), {Qt::SHIFT | Qt::Key_N}, [this] { m_navigator.selectSameName(-1); });
    add("nextCall", tr("Next call"), {Qt::Key_N}, [this] { m_navigator.selectSameName(1); });
    add("parent", tr("Select the parent"), {Qt::Key_U}, [this] {
        if (const SliceFacts* facts = m_panel.facts(); facts && facts->parent != noSlice)
            m_canvas.reveal({m_canvas.frame().pick->rank, facts->parent});
    });
    add("child", tr("Select the first child"), {Qt::SHIFT | Qt::Key_U}, [this] { m_navigator.selectFirstChild(); });
    add("flowBack", tr("Follow a flow back"), {Qt::Key_BracketLeft}, [this] { followFirst(&SliceFacts::incoming); });
    add("flowOn", tr("Follow a flow on"), {Qt::Key_BracketRight}, [this] { followFirst(&SliceFacts::outgoing); });
    add("nextMatch", tr("Next match"), {Qt::Key_Return, Qt::Key_Enter}, [this] { emit matchRequested(1); });
    add("previousMatch", tr("Previous match"), {Qt::SHIFT | Qt::Key_Return, Qt::SHIFT | Qt::Key_Enter},
        [this] { emit matchRequested(-1); });
    add("longestGap", tr("Longest idle gap in view"), {Qt::Key_I}, [this] { m_navigator.selectLongestGap(); });
    add("allInView", tr("The area in view"), {Qt::CTRL | Qt::Key_A}, [this] { m_navigator.selectAllInView(); });
    add("widenUp", tr("Widen the area upwards"), {Qt::SHIFT | Qt::Key_Up}, [this] { m_navigator.moveRow(-1, true); });
    add("widenDown", tr("Widen the area downwards"), {Qt::SHIFT | Qt::Key_Down},
        [this] { m_navigator.moveRow(1, true); });
    add("deselect", tr("Select nothing"), {Qt::Key_Escape}, [this] { m_canvas.select({}); })->setIcon(icon("close"));

    m_group = m_menu->addMenu(tr("With the selection"));
    add("showInTable", tr("Show in Operators"), {Qt::Key_O}, [this] {
        leaveFor(SliceWords(m_canvas.scene(), *m_canvas.frame().pick, nullptr, nullptr).row());
    })->setEnabled(false);
    QAction* whatIf = add("whatIf", tr("What if this were faster?"), {Qt::Key_X}, [this] {
        const QString name = SliceWords(m_canvas.scene(), *m_canvas.frame().pick, nullptr, nullptr).row().name;
        leaveFor({.view = "what_if", .name = replay::NamedChange{{replay::Target::Named, name}, 0.5}.text()});
    });
    whatIf->setIconText(tr("What if"));
    whatIf->setEnabled(false);
    add("useAsScope", tr("Narrow every view to this"), {Qt::Key_R}, [this] {
        useAsScope();
    })->setIconText(tr("Use as scope"));
    add("copy", tr("Copy the selection's facts"), {Qt::CTRL | Qt::Key_C}, [this] {
        if (m_panel.isVisible())
            QApplication::clipboard()->setText(m_panel.asText());
    })->setIconText(tr("Copy"));
}

void TimelineActions::addLayerActions()
{
    QAction* path =
        add("criticalPath", tr("Critical path"), {Qt::Key_C}, [this] { m_layers.showPath(!m_layers.showsPath()); });
    path->setCheckable(true);
    QAction* align = add("alignBaseline", tr("Align the baseline at this step"), {Qt::Key_B}, [this] {
        const Interval time = m_canvas.selectedTime().value_or(m_canvas.visibleTime());
        m_layers.alignBaselineAt(time.begin + time.length() / 2);
    });
    QAction* remove =
        add("removeBaseline", tr("Remove the baseline"), {Qt::SHIFT | Qt::Key_B}, [this] { m_layers.setBaseline({}); });
    const auto follow = [=, this] {
        path->setChecked(m_layers.showsPath());
        path->setEnabled(m_layers.showsPath() || m_session.offers(tables::criticalPath));
        for (QAction* action : {align, remove})
            action->setEnabled(!m_layers.baseline().isEmpty());
    };
    connect(&m_layers, &TimelineLayers::changed, this, follow);
    connect(&m_session, &Session::changed, this, follow);
    follow();
}

void TimelineActions::addMarkingActions()
{
    m_group = m_menu->addMenu(tr("Marks"));
    add("mark", tr("Mark"), {Qt::Key_M}, [this] { addMark(false); });
    add("note", tr("Mark with a note"), {Qt::SHIFT | Qt::Key_M}, [this] { addMark(true); })->setIconText(tr("Note…"));
    add("nextMark", tr("Go to the next mark"), {Qt::Key_G}, [this] { visitNextMark(); });
    add("removeMark", tr("Remove the selected mark"), {Qt::Key_Delete}, [this] {
        changeMarks([time = m_canvas.selectedTime()](auto& marks) {
            std::erase_if(marks, [&](const Mark& mark) { return mark.time == time; });
        });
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
    } else if (const Row* row = m_canvas.areas().rowAt(position); row && row->kind == Row::Track) {
        menu->addAction(row->isPinned ? tr("Unpin this track") : tr("Pin this track"), this,
                        [this, key = row->key] { togglePin(key); });
        menu->addAction(tr("Hide this track"), this, [this, key = row->key] { hide(key); });
    } else if (row && row->kind == Row::Rank && row->rank != m_session.rank()) {
        menu->addAction(tr("Narrow every view to this rank"), this,
                        [this, rank = row->rank] { m_session.setRank(rank); });
    }
    if (std::ranges::any_of(m_canvas.scene().allTracks(), &Row::isHidden))
        menu->addAction(action("showAll"));
    menu->addSeparator();
    if (m_canvas.selectedTime())
        menu->addActions({action("focus"), action("useAsScope")});
    menu->addActions({action("note"), action("wholeRun"), action("findTrack"), action("keys")});
    addExportActions(*menu, m_canvas);
    menu->popup(m_canvas.viewport()->mapToGlobal(position));
    menu->setFocus(); // Or the timeline's letter keys would go on acting behind it.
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
        scene.arrangement.setHidden(key, true);
    });
}

void TimelineActions::follow(const Link& link)
{
    if (const auto* destination = std::get_if<Destination>(&link))
        return leaveFor(*destination);
    if (const auto* pick = std::get_if<Pick>(&link); pick && m_canvas.scene().isLoaded(pick->rank))
        m_canvas.reveal(*pick);
    else if (const auto* area = std::get_if<Area>(&link))
        m_canvas.revealArea(*area);
    m_canvas.setFocus();
}

void TimelineActions::followFirst(std::vector<SliceId> SliceFacts::*links)
{
    if (const SliceFacts* facts = m_panel.facts(); facts && !(facts->*links).empty())
        m_canvas.reveal({m_canvas.frame().pick->rank, (facts->*links).front()});
}

void TimelineActions::leaveFor(const Destination& destination)
{
    const auto pick = m_canvas.frame().pick;
    if (!pick)
        return;
    // The row must not be missing because the scope leaves this slice out.
    Scope scope = m_session.scope();
    scope.ranks = {pick->rank};
    if (const auto& shown = m_canvas.frame().scope; shown && !shown->contains(m_canvas.scene().timeOf(*pick).begin))
        scope = {scope.ranks, {}, {}, scope.search};
    if (!destination.name.contains(scope.search.expression()))
        scope.search = {};
    m_session.jump(destination, scope);
}

void TimelineActions::useAsScope()
{
    if (const auto time = m_canvas.selectedTime(); time && time->length() > 0) {
        m_session.setTime(m_canvas.scene().inRank(m_session.rank(), *time));
        m_canvas.select({});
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
    m_canvas.selectArea(m_canvas.scene().usualArea(time, m_canvas.scene().lead));
    const Nanos half = m_canvas.visibleTime().length() / 2;
    m_canvas.setVisibleTime(time.length() > 0 ? withMargin(time, 2) : Interval{time.begin - half, time.begin + half});
}

} // namespace oplens
