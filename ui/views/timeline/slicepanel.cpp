#include "ui/views/timeline/slicepanel.h"

#include "core/base/units.h"
#include "core/model/launches.h"
#include "core/timeline/flows.h"

#include "ui/kit/widgets/controls.h"
#include "ui/kit/widgets/exportable.h"
#include "ui/kit/widgets/labels.h"
#include "ui/kit/widgets/layouts.h"

#include <QAction>

namespace oplens {

PickFacts::PickFacts(const RankScene& content, const Pick& picked)
    : pick(picked)
{
    const Trace& trace = content.trace();
    if (pick.isInstant) {
        const auto [instant, segment] = content.index->instant(pick.item);
        arguments = segment->source->argumentsAt(instant->offset);
        return;
    }
    arguments = trace.arguments(pick.item);
    const auto& hierarchy = trace.derived<Hierarchy>();
    for (SliceId parent = hierarchy.parent(pick.item); parent != noSlice; parent = hierarchy.parent(parent))
        parents.push_back(parent);
    incoming = trace.derived<Flows>().incoming(pick.item);
    outgoing = trace.derived<Flows>().outgoing(pick.item);
    Nanos issued = trace.start(pick.item);
    for (const Launches::Work& work : trace.derived<Launches>().work()) {
        if (work.slice == pick.item) {
            issued = work.issued;
        } else if (work.owner == pick.item || work.launch == pick.item) {
            launchedTime += trace.duration(work.slice);
            if (work.launch != pick.item)
                outgoing.push_back(work.slice);
        }
    }
    if (const auto around = content.steps.touching({issued, issued}); !around.empty() && issued < around.back().end)
        step = content.stepNumbers[around.back().item];
}

SlicePanel::SlicePanel()
    : m_title(named("sliceName", new ElidedLabel(TextStyle::Heading)))
    , m_figures(new FactList)
    , m_buttons(makeColumn({}, 4))
    , m_sections(makeColumn({}, gutter))
{
    setLayout(makeColumn(
        {makeCard(makeColumn({makeScrollArea(makeColumn({m_title, m_figures, m_buttons, m_sections, {}}, gutter))}))}));
    showNothing();
}

void SlicePanel::start(const QString& title, const QList<QAction*>& actions)
{
    m_title->setText(title);
    clearLayout(m_buttons);
    clearLayout(m_sections);
    for (QAction* action : actions) {
        auto* button = new QPushButton(titleOfAction(*action));
        button->setObjectName(action->objectName());
        button->setToolTip(action->shortcut().toString(QKeySequence::NativeText));
        button->setFocusPolicy(Qt::TabFocus);
        connect(button, &QPushButton::clicked, action, &QAction::trigger);
        m_buttons->addWidget(button);
    }
}

void SlicePanel::showNothing()
{
    start(tr("Nothing selected"), {});
    m_figures->setFacts({{tr("Click"), tr("Select a slice")},
                         {tr("Drag"), tr("Measure a range")},
                         {tr("W, S"), tr("Zoom, or Ctrl+wheel")},
                         {tr("A, D"), tr("Pan, or Shift+drag")},
                         {"/", tr("Search")},
                         {"?", tr("All keys")}});
}

void SlicePanel::showRange(const Scene& scene, Interval time, const QList<QAction*>& actions)
{
    start(tr("Range"), actions);
    m_figures->setFacts({{tr("Duration"), formatTime(time.length())},
                         {tr("Start"), formatTime(time.begin - scene.origin())},
                         {tr("End"), formatTime(time.end - scene.origin())}});
}

void SlicePanel::showPick(const Scene& scene, const Pick& pick, const QList<QAction*>& actions)
{
    const RankScene& content = scene.contentOf(pick.rank);
    const Trace& trace = content.trace();
    const Instant* instant = pick.isInstant ? content.index->instant(pick.item).instant : nullptr;
    const Label& label = instant ? trace.catalogue().labels[instant->label] : trace.label(pick.item);
    start(toQString(trace.text(label.name)), actions);

    const Interval time = scene.timeOf(pick);
    FactList::Facts facts{{tr("Start"), formatTime(time.begin - scene.origin())}};
    if (!instant)
        facts += {{tr("Duration"), formatTime(time.length())},
                  {tr("Self time"), formatTime(trace.derived<Hierarchy>().self(pick.item))}};
    if (label.category != 0)
        facts.emplace_back(tr("Category"), toQString(trace.text(label.category)));
    facts.emplace_back(tr("Track"), trace.catalogue().tracks[instant ? instant->track : trace.track(pick.item)].name);
    if (scene.ranks.size() > 1)
        facts.emplace_back(tr("Rank"), QString::number(pick.rank));
    m_figures->setFacts(m_shownFigures = facts);
}

void SlicePanel::showFacts(const Scene& scene, const PickFacts& facts)
{
    constexpr std::size_t mostArguments = 100;
    if (facts.step)
        m_shownFigures.emplace_back(tr("Step"), QString::number(*facts.step));
    if (facts.launchedTime > 0)
        m_shownFigures.emplace_back(tr("Device time"), formatTime(facts.launchedTime));
    m_figures->setFacts(m_shownFigures);
    addLinks(tr("Comes from"), scene, facts.pick.rank, facts.incoming);
    addLinks(tr("Leads to"), scene, facts.pick.rank, facts.outgoing);
    if (!facts.arguments) {
        m_sections->addWidget(makeSection(
            tr("Arguments"), makeColumn({makeParagraph(facts.arguments.error().message, TextStyle::Problem)})));
    } else if (!facts.arguments->empty()) {
        QBoxLayout* list = makeColumn({}, 4);
        for (const auto& [name, value] :
             std::span(*facts.arguments).first(std::min(facts.arguments->size(), mostArguments))) {
            if (fontMetrics().horizontalAdvance(name + value.left(100)) < width() - 60)
                list->addLayout(makeRow({makeLabel(name, TextStyle::Muted), {}, selectable(makeLabel(value))}));
            else
                list->addLayout(makeColumn(
                    {new ElidedLabel(TextStyle::Muted, name), selectable(makeParagraph(value.left(4000)))}, 0));
        }
        QWidget* section = makeSection(tr("Arguments"), list);
        section->setObjectName("arguments");
        m_sections->addWidget(section);
    }
    addLinks(tr("Called by"), scene, facts.pick.rank, facts.parents);
}

void SlicePanel::addLinks(const QString& title, const Scene& scene, int rank, const std::vector<SliceId>& slices)
{
    constexpr std::size_t mostLinks = 12;
    if (slices.empty())
        return;
    const Trace& trace = scene.contentOf(rank).trace();
    QBoxLayout* links = makeColumn({}, 0);
    for (const SliceId slice : std::span(slices).first(std::min(slices.size(), mostLinks))) {
        const QString name = toQString(trace.name(slice));
        const QString duration = formatDuration(trace.duration(slice));
        QToolButton* link = makeToolButton(
            elidedName(fontMetrics(), name, width() - fontMetrics().horizontalAdvance(duration) - 70), "link");
        link->setToolTip(plainToolTip(name));
        link->setMinimumWidth(1);
        connect(link, &QToolButton::clicked, this, [this, rank, slice] { emit linkFollowed({rank, slice}); });
        links->addLayout(makeRow({link, {}, makeLabel(duration, TextStyle::Muted)}, 0));
    }
    if (slices.size() > mostLinks)
        links->addWidget(
            makeLabel(tr("and %n more", nullptr, static_cast<int>(slices.size() - mostLinks)), TextStyle::Muted));
    m_sections->addWidget(makeSection(title, links));
}

} // namespace oplens
