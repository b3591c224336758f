#pragma once

#include "core/export/excerpt.h"

namespace oplens::sql {

/// A rank that a query is reading, and which of its events the scope holds.
class OpenRank {
public:
    /// All but `rank` must outlive it.
    OpenRank(RankPtr rank, const Scope& scope, const Settings& settings, const OpParserFactory& parsers, Task& task)
        : m_rank(std::move(rank))
        , m_context{*m_rank, scope, settings, parsers, task, m_warnings}
        , m_trackPaths(m_rank->trace->trackPaths())
    {
    }
    Q_DISABLE_COPY_MOVE(OpenRank)

    /// Comes before all else. Fails if the scope names steps that the rank does not have.
    Status applyScope()
    {
        OPLENS_LET(scope, SliceScope::of(m_context, m_query));
        m_excerpt.emplace(m_context, m_scope.emplace(std::move(scope)));
        return {};
    }

    const Context& context() const { return m_context; }
    const Trace& trace() const { return m_context.trace(); }
    const RankExcerpt& excerpt() const { return *m_excerpt; }
    const std::vector<std::string>& trackPaths() const { return m_trackPaths; }

private:
    RankPtr m_rank;
    Warnings m_warnings;
    Query m_query;
    Context m_context;
    std::vector<std::string> m_trackPaths;
    std::optional<SliceScope> m_scope;
    std::optional<RankExcerpt> m_excerpt;
};

using OpenRankPtr = std::shared_ptr<const OpenRank>;

} // namespace oplens::sql
