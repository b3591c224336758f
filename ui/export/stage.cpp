#include "ui/export/stage.h"

#include <QEventLoop>

namespace oplens {

Stage::Stage(Services& services, ProfilePtr profile, RankFacts facts, const Scope& scope, QJsonObject states)
    : m_states(std::move(states))
    , m_session(services, std::move(profile), std::move(facts))
{
    m_session.setScope(scope);
}

void Stage::open(const ViewType& type)
{
    m_view.reset(type.create(m_session));
    if (m_states.contains(type.id))
        m_view->restore(m_states.value(type.id).toObject());
    else if (const auto& time = m_session.scope().time)
        m_view->reveal({.view = type.id, .time = time});
    m_view->setAttribute(Qt::WA_DontShowOnScreen);
    m_view->setAttribute(Qt::WA_QuitOnClose, false);
    m_view->resize(1200, 800);
    m_view->show();
}

void Stage::whenSettled(const std::function<void()>& callback)
{
    QObject::connect(m_view.get(), &View::settled, &m_session, callback,
                     static_cast<Qt::ConnectionType>(Qt::QueuedConnection | Qt::SingleShotConnection));
    m_session.jobs()->post([] {}); // A view that has nothing to do settles too.
}

void Stage::settle()
{
    QEventLoop loop;
    whenSettled([&loop] { loop.quit(); });
    loop.exec();
}

} // namespace oplens
