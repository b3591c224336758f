#pragma once

#include "ui/session/session.h"

namespace oplens {

/// Asks several analysers from one worker. It is made on the GUI thread, and owns all that it uses.
class Asker {
public:
    /// In the session's scope.
    explicit Asker(const Session& session)
        : m_analysers(&session.services().analysers)
        , m_profile(session.profile())
        , m_scope(session.scope())
        , m_settings(session.settings())
    {
    }

    Asker in(const Scope& scope) const
    {
        Asker other = *this;
        other.m_scope = scope;
        return other;
    }
    /// Keeps only the ranks and the steps.
    Asker bySteps() const { return in({m_scope.ranks, m_scope.steps, {}, {}}); }
    /// Keeps only the ranks.
    Asker wholeRun() const { return in({m_scope.ranks, {}, {}, {}}); }
    Asker allRanks() const { return in({m_profile->rankIds(), m_scope.steps, m_scope.time, m_scope.search}); }

    const Scope& scope() const { return m_scope; }
    const Settings& settings() const { return m_settings; }

    /// All rows, whatever the query's filters and order.
    Result<TablePtr> table(const TableName& declared, Task& task, Query query = {}) const
    {
        query.limit = 0;
        return m_analysers->run(*m_profile, Request::of(declared, query, m_scope, m_settings), task)
            .map(&Answer::table);
    }

    /// Gives `done` the same table on the GUI thread.
    template <typename Done>
    void ask(Job& job, const TableName& declared, Done done, const Query& query = {}) const
    {
        job.start([*this, declared, query](Task& task) { return table(declared, task, query); }, done);
    }

private:
    const AnalyserFactory* m_analysers;
    ProfilePtr m_profile;
    Scope m_scope;
    Settings m_settings;
};

} // namespace oplens
