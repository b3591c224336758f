#pragma once

#include "ui/export/viewrequest.h"

#include <QJsonObject>

namespace oplens {

/// Shows views where nobody sees them, in a session of its own, so that they can be exported without the window or
/// while the user goes on working.
class Stage {
public:
    /// `states` are those of a SavedView.
    Stage(Services& services, ProfilePtr profile, RankFacts facts, const Scope& scope, QJsonObject states = {});

    Session& session() { return m_session; }
    const QJsonObject& states() const { return m_states; }
    ViewContent content() const { return m_view->content(); }
    QString conclusion() const { return m_view->conclusion(); }

    /// Replaces the view.
    void open(const ViewType& type);
    /// Calls back from the event loop once the view has all its answers.
    void whenSettled(const std::function<void()>& callback);
    /// The same by running the event loop. Not for the window.
    void settle();

private:
    QJsonObject m_states;
    Session m_session;
    std::unique_ptr<View> m_view;
};

} // namespace oplens
