#pragma once

#include "ui/session/view.h"

namespace oplens {

/// A view that shows the same whatever is searched for, so that typing there need not refresh it.
class ViewWithoutSearch : public View {
public:
    explicit ViewWithoutSearch(Session& session)
        : View(session)
    {
        disconnect(&session, &Session::changed, this, nullptr);
        connect(&session, &Session::changed, this, [this, &session, known = session.scope()]() mutable {
            const bool isOtherSearch = std::exchange(known.search, session.scope().search) != session.scope().search;
            if (std::exchange(known, session.scope()) != session.scope() || !isOtherSearch)
                invalidate();
        });
    }
};

} // namespace oplens
