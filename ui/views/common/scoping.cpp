#include "ui/views/common/scoping.h"

namespace oplens {

QString wholeRunNote(const Scope& scope)
{
    return scope.isWholeRun() ? QString() : Tr::tr("This covers the whole run, whichever part of it is selected.");
}

void navigateWithin(Session& session, const Scope& scope, const Destination& destination)
{
    session.setScope(scope);
    if (session.facts().rank == session.rank())
        return emit session.navigationRequested(destination);
    auto* waiting = new QObject(&session);
    QObject::connect(&session, &Session::changed, waiting, [&session, waiting, rank = session.rank(), destination] {
        if (session.rank() == rank && session.facts().rank != rank)
            return;
        session.disconnect(waiting);
        waiting->deleteLater();
        if (session.rank() == rank) // Or else the user has moved on.
            emit session.navigationRequested(destination);
    });
}

} // namespace oplens
