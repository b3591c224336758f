#include "ui/session/pagedview.h"

namespace oplens {
namespace {

Segments* choiceAmong(const std::vector<ViewType>& types)
{
    QList<std::pair<QString, QString>> idsAndTitles;
    for (const ViewType& type : types)
        idsAndTitles.emplace_back(type.id, type.title);
    return new Segments(idsAndTitles);
}

} // namespace

PagedView::PagedView(Session& session, const ViewRegistry& pages)
    : View(session)
    , m_types(pages.types())
    , m_choice(choiceAmong(m_types))
{
    m_choice->markAsSections();
    declare({inRow({m_choice, {}})});
    connect(m_choice, &Segments::chosen, this, &PagedView::showCurrentPage);
}

void PagedView::refresh()
{
    QStringList offered;
    for (const ViewType& type : m_types) {
        if (type.suits(session()))
            offered << type.id;
    }
    m_choice->offerOnly(offered);
    m_choice->setVisible(offered.size() > 1);
    showCurrentPage();
}

View* PagedView::currentPage()
{
    const QString id = m_choice->current();
    if (View* page = m_pages.value(id))
        return page;
    View* page = m_pages[id] = std::ranges::find(m_types, id, &ViewType::id)->create(session());
    if (m_restored.contains(id))
        page->restore(m_restored[id].toObject());
    declare({{page, 1}});
    connect(page, &View::edited, this, &View::edited);
    return page;
}

void PagedView::showCurrentPage()
{
    View* current = currentPage();
    for (View* page : std::as_const(m_pages)) {
        if (page != current)
            page->hide();
    }
    current->show();
    setFocusProxy(current);
}

void PagedView::reveal(const Destination& destination)
{
    const auto wanted = std::ranges::find_if(m_types, [&](const ViewType& type) {
        return type.id == destination.analyser || type.analysers.contains(destination.analyser);
    });
    m_choice->setCurrent((wanted == m_types.end() ? m_types.front() : *wanted).id);
    refresh();
    currentPage()->reveal(destination);
}

void PagedView::stepThroughMatches(int direction)
{
    currentPage()->stepThroughMatches(direction);
}

QJsonObject PagedView::state() const
{
    QJsonObject state{{"page", m_choice->current()}};
    for (const ViewType& type : m_types) {
        const View* page = m_pages.value(type.id);
        if (const QJsonObject ofPage = page ? page->state() : m_restored[type.id].toObject(); !ofPage.isEmpty())
            state[type.id] = ofPage;
    }
    return state;
}

void PagedView::restore(const QJsonObject& state)
{
    m_restored = state;
    m_choice->setCurrent(state["page"].toString());
    for (const auto& [id, page] : m_pages.asKeyValueRange())
        page->restore(state[id].toObject());
    invalidate();
}

} // namespace oplens
