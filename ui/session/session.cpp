#include "ui/session/session.h"

#include "core/analysis/time/timedsteps.h"
#include "core/export/tracewriter.h"
#include "ui/session/liveupdater.h"

namespace oplens {

Result<RankFacts> RankFacts::gather(const Services& services, const Profile& profile, int rank, Task& task)
{
    const Settings settings = services.settingsOf(profile.run());
    OPLENS_LET(loaded, profile.rank(rank, task));
    OPLENS_LET(available, services.analysers.available(profile, settings, task, rank));
    RankFacts facts{rank,
                    loaded->framework,
                    available,
                    loaded->digest ? 0 : loaded->trace->sliceCount(), // Its slices only stand in for the steps.
                    loaded->span().value_or(Interval()).begin,
                    {},
                    profile.run().warnings};
    facts.leftOutOfTrace = oplens::leftOutOfTrace(*loaded);
    facts.warnings.add(loaded->warnings);
    const auto account = TimeAccount::of(*loaded, settings);
    facts.warnings.add(account->warnings());
    facts.steps = rangeOfAllSteps(*loaded, settings, *account);
    facts.profilingOverhead = loaded->attachments[oplens::profilingOverhead];
    return facts;
}

Session::Session(Services& services, ProfilePtr profile, RankFacts facts, QObject* parent)
    : QObject(parent)
    , m_services(services)
    , m_profile(std::move(profile))
    , m_facts(std::move(facts))
    , m_history{Visit{{{m_profile->rankIds().front()}, {}, {}, {}}}}
{
    connect(&services.config, &ConfigManager::changed, this,
            [this, steps = Steps::definition(settings())](const QString& location) mutable {
                if (!location.isEmpty() && location != m_profile->run().location)
                    return;
                if (const QStringList now = Steps::definition(settings()); std::exchange(steps, now) != now)
                    setSteps({}); // The numbers mean other steps now.
                gatherFacts();
            });
}

void Session::setProfile(ProfilePtr profile, RankFacts facts)
{
    m_profile = std::move(profile);
    m_facts = std::move(facts);
    if (live())
        live()->keepOrigin(m_facts);
    m_gathering.cancel();
    for (Visit& earlier : m_history) {
        if (!std::ranges::binary_search(m_profile->rankIds(), earlier.scope.ranks.front()))
            earlier.scope.ranks = {m_profile->rankIds().front()};
    }
    if (m_facts.rank != rank())
        gatherFacts();
    emit changed();
}

LiveUpdater* Session::live() const
{
    return findChild<LiveUpdater*>();
}

void Session::setScope(const Scope& scope)
{
    if (scope != this->scope())
        add({scope, m_history[m_position].view});
}

void Session::jump(const Destination& destination, const std::optional<Scope>& scope)
{
    add({scope.value_or(this->scope()), destination.view, destination});
}

void Session::add(Visit visit)
{
    m_history.resize(m_position + 1);
    m_history.push_back(std::move(visit));
    moveTo(m_position + 1, m_history[m_position]);
}

void Session::setRank(int rank)
{
    setScope({{rank}, scope().steps, scope().time, scope().search});
}

void Session::setSteps(std::optional<StepRange> steps)
{
    setScope({scope().ranks, steps, steps ? std::nullopt : scope().time, scope().search});
}

void Session::setTime(std::optional<Interval> time)
{
    setScope({scope().ranks, time ? std::nullopt : scope().steps, time, scope().search});
}

void Session::setSearch(const Search& search)
{
    constexpr int pauseMs = 2000; // Letters typed in one go are one step of the history.
    if (search == scope().search)
        return;
    if (m_sinceTyping.isValid() && m_sinceTyping.elapsed() < pauseMs) {
        m_history[m_position].scope.search = search;
        emit changed();
    } else {
        setScope({scope().ranks, scope().steps, scope().time, search});
    }
    m_sinceTyping.start();
}

void Session::goBack()
{
    if (canGoBack())
        moveTo(m_position - 1, m_history[m_position]);
}

void Session::goForward()
{
    if (canGoForward())
        moveTo(m_position + 1, m_history[m_position]);
}

void Session::moveTo(std::size_t position, const Visit& left)
{
    const Visit& next = m_history[position];
    // A view keeps its selection, so going back repeats a jump only if a later one has led to the same view.
    const bool repeats = next.destination && next.destination->view == next.view
                      && (position > m_position || (left.destination && left.destination->view == next.view));
    m_underWay = repeats ? next.destination : std::nullopt;
    const QString returnView = repeats || next.view == left.view ? QString() : next.view;
    const bool isOtherScope = next.scope != left.scope;
    const bool isOtherRank = next.scope.ranks != left.scope.ranks;
    m_position = position;
    m_sinceTyping.invalidate();
    if (isOtherRank)
        gatherFacts();
    if (isOtherScope)
        emit changed();
    emit movedInHistory();
    if (!returnView.isEmpty())
        emit returnedTo(returnView);
    arrive();
}

void Session::arrive()
{
    if (m_underWay && (m_facts.rank == rank() || !m_gathering.isRunning()))
        emit arrived(*std::exchange(m_underWay, std::nullopt));
}

void Session::gatherFacts()
{
    m_gathering.start([&services = m_services, profile = m_profile,
                       id = rank()](Task& task) { return RankFacts::gather(services, *profile, id, task); },
                      [this](Result<RankFacts> facts) {
                          if (facts) // Otherwise the views get the same error, and show it.
                              m_facts = std::move(*facts);
                          if (live())
                              live()->keepOrigin(m_facts);
                          emit changed();
                          arrive();
                      });
}

} // namespace oplens
