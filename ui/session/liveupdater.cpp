#include "ui/session/liveupdater.h"

#include "core/base/platform.h"

#include <QApplication>

namespace oplens {

LiveUpdater::LiveUpdater(Session& session, std::shared_ptr<live::Source> source)
    : QObject(&session)
    , m_session(session)
    , m_source(std::move(source))
    , m_status(m_source->status())
{
    connect(&session.services().config, &ConfigManager::changed, this,
            [this] { m_source->setHistory(m_session.settings().integer("live.history_events")); });
    connect(&m_ticker, &QTimer::timeout, this, &LiveUpdater::tick);
    m_ticker.start(80);
    connect(&m_poll, &QTimer::timeout, this, &LiveUpdater::updateOnceViewsRest);
    m_poll.setInterval(4);
    // The pool's threads take turns with the updates. With an arena each, all would keep room for a whole update.
    platform::shareMemoryAmongThreads();
    m_clock.start();
    RankFacts first = session.facts();
    keepOrigin(first);
}

void LiveUpdater::keepOrigin(RankFacts& facts)
{
    if (facts.slices == 0 && !facts.steps) // Nothing has arrived that gives one.
        return;
    Nanos& kept = m_origins.try_emplace(facts.rank, facts.origin).first->second;
    facts.origin = kept = std::min(kept, facts.origin);
}

void LiveUpdater::setPaused(bool isPaused)
{
    m_isPaused = isPaused;
    emit statusChanged();
}

double LiveUpdater::bytesPerSecond() const
{
    if (m_bytesAt.size() < 2 || m_bytesAt.back().first == m_bytesAt.front().first)
        return 0;
    const std::int64_t bytes = std::max<std::int64_t>(m_bytesAt.back().second - m_bytesAt.front().second, 0);
    return 1000 * static_cast<double>(bytes) / static_cast<double>(m_bytesAt.back().first - m_bytesAt.front().first);
}

void LiveUpdater::tick()
{
    constexpr qint64 rateWindowMs = 3000;
    m_status = m_source->status();
    if (m_failure)
        m_status.problems.push_back(*m_failure);
    m_bytesAt.emplace_back(m_clock.elapsed(), m_status.bytes);
    while (m_bytesAt.front().first < m_bytesAt.back().first - rateWindowMs)
        m_bytesAt.pop_front();
    emit statusChanged();
    if (!m_poll.isActive())
        m_poll.start();
}

void LiveUpdater::updateOnceViewsRest()
{
    // An update cancels what the views are still computing, so it waits for them, but not for ever for other tabs.
    constexpr qint64 patienceMs = 2000;
    const bool isUserAtWork = QApplication::mouseButtons() != Qt::NoButton || QApplication::activePopupWidget();
    // They paint their answers between two turns.
    const bool wereViewsDone = std::exchange(m_wereViewsDone, Job::allDone());
    const bool areViewsAtRest = (wereViewsDone && Job::allDone()) || m_clock.elapsed() - m_updatedAt > patienceMs;
    if (m_isPaused || isUserAtWork) {
        m_poll.stop();
    } else if (areViewsAtRest && !m_job.isRunning()) {
        m_poll.stop();
        m_wereViewsDone = false;
        update();
    }
}

void LiveUpdater::update()
{
    struct Update {
        ProfilePtr profile;
        RankFacts facts;
    };
    // Each update frees what the last one built, in pieces that the allocator would keep.
    constexpr int updatesPerTrim = 10;
    m_job.start(
        [source = m_source, &services = m_session.services(), rank = m_session.rank(),
         trims = m_updates % updatesPerTrim == 0](Task& task) -> Result<Update> {
            OPLENS_LET(profile, source->snapshot(task));
            if (!profile)
                return Update();
            if (trims)
                platform::releaseFreedMemory();
            const std::vector<int>& ranks = profile->rankIds();
            OPLENS_LET(facts, RankFacts::gather(services, *profile,
                                                std::ranges::count(ranks, rank) > 0 ? rank : ranks.front(), task));
            return Update{profile, std::move(facts)};
        },
        [this](Result<Update> update) {
            m_failure = update ? std::nullopt : std::optional(update.error());
            m_updatedAt = m_clock.elapsed();
            if (!update || !update->profile)
                return;
            ++m_updates;
            m_session.setProfile(update->profile, std::move(update->facts));
        });
}

} // namespace oplens
