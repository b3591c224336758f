#include "ui/session/view.h"

#include <QPointer>

namespace oplens {

View::View(Session& session)
    : m_session(session)
{
    connect(&session, &Session::changed, this, &View::invalidate);
    connect(session.jobs().get(), &JobTally::settled, this, &View::settled);
}

void View::invalidate()
{
    // Queued, so that several changes in a row cost one refresh.
    m_isStale = true;
    m_session.jobs()->post([view = QPointer(this)] {
        if (view)
            view->refreshIfStale();
    });
}

void View::showEvent(QShowEvent* event)
{
    QWidget::showEvent(event);
    refreshIfStale();
}

void View::refreshIfStale()
{
    if (isVisible() && std::exchange(m_isStale, false))
        refresh();
}

QStringList ViewRegistry::analysersOf(const std::vector<TableName>& tables)
{
    QStringList names;
    for (const TableName& declared : tables)
        names << declared.analyser;
    return names;
}

} // namespace oplens
