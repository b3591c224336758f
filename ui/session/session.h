#pragma once

#include "core/services/services.h"
#include "ui/kit/widgets/job.h"

#include <QElapsedTimer>

namespace oplens {

class LiveUpdater;

/// Somewhere that a view leads to.
struct Destination {
    QString view;
    std::optional<SliceId> slice = {}; ///< Of the scope's rank.
    std::optional<Interval> time = {};
    QString analyser = {}; ///< With `name`: a row of the Operators view.
    QString name = {};
    QString hint = {}; ///< What to look at there.
};

/// What the window needs to know about the rank in scope, whichever view is shown.
struct RankFacts {
    int rank = 0;
    Framework framework = {};
    QStringList available;
    std::int64_t slices = 0;
    Nanos origin = 0;
    std::optional<StepRange> steps;

    Warnings warnings;
    QString leftOutOfTrace = {};
    std::optional<double> profilingOverhead = {};

    static Result<RankFacts> gather(const Services& services, const Profile& profile, int rank, Task& task);
};

/// One open profile, with the scope that all of its views share, and the history of scopes and jumps.
class Session : public QObject {
    Q_OBJECT

public:
    /// `facts` are those of the lowest rank.
    Session(Services& services, ProfilePtr profile, RankFacts facts, QObject* parent = nullptr);

    Services& services() const { return m_services; }
    const ProfilePtr& profile() const { return m_profile; }
    /// Takes a later snapshot of a live source. The scope stays, as far as its rank does.
    void setProfile(ProfilePtr profile, RankFacts facts);
    /// Null unless the profile is live.
    LiveUpdater* live() const;
    const RankFacts& facts() const { return m_facts; }
    bool offers(const TableName& declared) const { return m_facts.available.contains(declared.analyser); }
    Settings settings() const { return m_services.settingsOf(m_profile->run()); }
    /// Of the rank that is being loaded, if one is.
    const Job& loading() const { return m_gathering; }

    /// Of the session and its views.
    const std::shared_ptr<JobTally>& jobs() const { return m_jobs; }

    /// It always names exactly one rank.
    const Scope& scope() const { return m_history[m_position].scope; }
    int rank() const { return scope().ranks.front(); }
    void setScope(const Scope& scope);
    void setRank(int rank);
    void setSteps(std::optional<StepRange> steps);
    void setTime(std::optional<Interval> time);
    void setSearch(const Search& search);
    /// One step of the history. With another rank it arrives once that is loaded, since the rank decides the views.
    void jump(const Destination& destination, const std::optional<Scope>& scope = {});
    /// Back and Forward return to the view that was shown last.
    void noteShownView(const QString& id) { m_history[m_position].view = id; }
    /// The location of the run that this one was last compared with.
    const QString& baseline() const { return m_baseline; }
    void noteBaseline(const QString& location) { m_baseline = location; }
    bool canGoBack() const { return m_position > 0; }
    bool canGoForward() const { return m_position + 1 < m_history.size(); }
    void goBack();
    void goForward();

    /// A request in the current scope.
    Request request(const TableName& declared, const Query& query = {}) const
    {
        return Request::of(declared, query, scope(), settings());
    }

    /// Runs `request`, and then `prepare(Answer&)` on the worker too. `done` gets a Result of what that returns.
    template <typename Prepare, typename Done>
    void ask(Job& job, const Request& request, Prepare prepare, Done done) const
    {
        job.start(
            [&analysers = m_services.analysers, profile = m_profile, request, prepare](Task& task) {
                return analysers.run(*profile, request, task).map([&](Answer answer) { return prepare(answer); });
            },
            done);
    }

    template <typename Done>
    void ask(Job& job, const Request& request, Done done) const
    {
        ask(
            job, request, [](Answer& answer) { return std::move(answer); }, done);
    }

signals:
    /// The scope, the settings, the facts or the profile changed, so answers are out of date.
    void changed();
    void arrived(const oplens::Destination& destination);
    /// By Back or Forward. It is to be shown as it was left.
    void returnedTo(const QString& view);
    void movedInHistory();
    void runSettingsRequested();
    /// Something that the user asked for has failed.
    void problemOccurred(const QString& message);

private:
    struct Visit {
        Scope scope;
        QString view = {};
        std::optional<Destination> destination = {};
    };

    void add(Visit visit);
    void moveTo(std::size_t position, const Visit& left);
    void arrive();
    void gatherFacts();

    Services& m_services;
    ProfilePtr m_profile;
    RankFacts m_facts;
    QString m_baseline;
    std::vector<Visit> m_history;
    std::optional<Destination> m_underWay;
    std::size_t m_position = 0;
    QElapsedTimer m_sinceTyping;
    std::shared_ptr<JobTally> m_jobs = std::make_shared<JobTally>();
    Job m_gathering{m_jobs};
};

} // namespace oplens
