#include "ui/shell/workspace.h"

#include "ui/kit/widgets/layouts.h"
#include "ui/shell/live/livebar.h"
#include "ui/shell/scopebar.h"
#include "ui/shell/statusarea.h"
#include "ui/shell/viewlist.h"

#include <QStackedWidget>

namespace oplens {

Workspace::Workspace(Services& services, const ViewRegistry& registry, ProfilePtr profile, RankFacts facts,
                     Nanos loadTime, std::shared_ptr<live::Source> source)
    : m_session(services, std::move(profile), std::move(facts))
    , m_registry(registry)
    , m_list(new ViewList)
    , m_scopeBar(new ScopeBar(m_session))
    , m_hint(named("evidenceHint", makeParagraph({})))
    , m_stack(new QStackedWidget)
{
    QBoxLayout* column = makeColumn({m_scopeBar, m_hint, {m_stack, 1}});
    m_hint->setProperty("role", "note");
    m_hint->hide();
    if (source) {
        new LiveUpdater(m_session, std::move(source));
        column->insertWidget(0, new LiveBar(m_session));
    }
    column->addWidget(new StatusArea(m_session, loadTime));
    setLayout(makeRow({m_list, {column, 1}}, 8));
    layout()->setContentsMargins(8, 8, gutter, 6);

    connect(m_list, &ViewList::chosen, this, &Workspace::showView);
    connect(&m_session, &Session::changed, this, &Workspace::listViews);
    connect(&m_session, &Session::arrived, this, &Workspace::navigate);
    connect(&m_session, &Session::returnedTo, this, &Workspace::showView);
    connect(m_scopeBar, &ScopeBar::matchRequested, this,
            [this](int direction) { m_views[m_current]->stepThroughMatches(direction); });
    listViews();
}

Workspace::~Workspace()
{
    if (const Status status = rememberView(); !status)
        qWarning("%s", qUtf8Printable(status.error().message));
    qDeleteAll(findChildren<QWidget*>(Qt::FindDirectChildrenOnly)); // They use the session, which goes first otherwise.
}

void Workspace::listViews()
{
    QStringList suitable;
    for (const ViewType& type : m_registry.types()) {
        if (type.suits(m_session))
            suitable << type.id;
    }
    if (std::exchange(m_listed, suitable) == suitable)
        return;
    m_list->setViews(m_registry, suitable);
    emit viewsListed();
    if (!m_current.isEmpty() && !showView(m_current))
        showView(m_listed.value(0));
}

View& Workspace::viewOf(const ViewType& type)
{
    View*& view = m_views[type.id];
    if (!view) {
        view = type.create(m_session);
        view->setObjectName(type.id);
        if (m_states.contains(type.id))
            view->restore(m_states.value(type.id).toObject());
        connect(view, &View::edited, this, [this] {
            if (const Status status = rememberView(); !status)
                emit m_session.problemOccurred(tr("The marks were not saved. %1").arg(status.error().message));
        });
        m_stack->addWidget(view);
    }
    return *view;
}

View* Workspace::showView(const QString& id)
{
    if (!lists(id))
        return nullptr;
    if (m_current != id)
        m_hint->hide();
    m_current = id;
    m_session.noteShownView(id);
    View* view = &viewOf(*std::ranges::find(m_registry.types(), id, &ViewType::id));
    m_stack->setCurrentWidget(view);
    m_list->setCurrentView(id);
    return view;
}

void Workspace::focusView(const QString& id)
{
    if (View* view = showView(id))
        view->setFocus();
}

void Workspace::focusNeighbour(int direction)
{
    if (!m_listed.isEmpty())
        focusView(m_listed[(m_listed.indexOf(m_current) + direction + m_listed.size()) % m_listed.size()]);
}

void Workspace::navigate(const Destination& destination)
{
    const auto type = std::ranges::find(m_registry.types(), destination.view, &ViewType::id);
    if (View* view = showView(destination.view)) {
        view->reveal(destination);
        m_hint->setText(destination.hint);
        m_hint->setVisible(!destination.hint.isEmpty() && !view->showsHints());
    } else if (type != m_registry.types().end()) {
        m_session.noteShownView(m_current);
        emit m_session.problemOccurred(tr("Nothing was recorded here for the view %1.").arg(type->title));
    }
}

void Workspace::focusSearch()
{
    m_scopeBar->focusSearch();
}

QStringList Workspace::remarks() const
{
    QStringList lines;
    for (const View* view : m_views)
        lines << view->conclusion();
    return lines + describeMarks(savedView().states, m_session.facts().origin);
}

SavedView Workspace::savedView() const
{
    SavedView saved{m_session.profile()->run().location, m_current, m_session.scope(), m_states};
    for (const auto& [id, view] : m_views.asKeyValueRange()) {
        if (const QJsonObject state = view->state(); !state.isEmpty())
            saved.states[id] = state;
    }
    return saved;
}

void Workspace::resume(const SavedView& last)
{
    m_rememberedStates = last.states;
    restore(last);
}

void Workspace::restore(const SavedView& saved)
{
    Scope scope = saved.scope;
    if (scope.ranks.size() != 1 || !std::ranges::binary_search(m_session.profile()->rankIds(), scope.ranks[0]))
        scope.ranks = m_session.scope().ranks;
    m_session.setScope(scope);
    for (const ViewType& type : m_registry.types()) {
        if (m_states.contains(type.id)) // Only the view knows how to join two of its states.
            viewOf(type);
    }
    m_states = saved.states;
    for (const auto& [id, view] : m_views.asKeyValueRange())
        view->restore(m_states.value(id).toObject());
    if (!showView(saved.view))
        showView(m_listed.value(0));
}

Status Workspace::rememberView()
{
    if (m_session.live()) // Its scope and zoom will mean nothing next time.
        return {};
    const SavedView saved = savedView();
    OPLENS_TRY(saved.rememberAsLast(m_session.services().config, m_rememberedStates));
    m_rememberedStates = saved.states;
    return {};
}

} // namespace oplens
