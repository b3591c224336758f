#pragma once

#include "core/analysis/engine/analyser.h"
#include "core/analysis/time/steps.h"
#include "core/model/launches.h"

namespace oplens {

/// Decides which slices a Scope holds. A host slice is in the step that holds its start, and device work in the step
/// that launched it.
class SliceScope {
public:
    /// Of the steps in scope. Some of a watched job have only their times.
    enum Needs : std::uint8_t { Events, Times };

    /// Fails if the scope names steps that the rank does not have.
    static Result<SliceScope> of(const Context& context, const Query& query, Needs needs = Events);

    /// By steps and time.
    bool holds(SliceId slice) const { return m_scope.isWholeRun() || holdsInPart(slice); }
    bool holds(const Step& step) const { return m_scope.holdsStep(step.number, step.time); }

    /// By the search text, and by what the query says about names.
    bool holdsName(std::string_view name) const;

    /// Calls `visit(SliceId)` for the slices of a wanted kind that pass both.
    template <typename IsWanted, typename Visitor>
    void forEach(IsWanted isWanted, Visitor visit) const
    {
        std::vector<char> passes;
        for (const Label& label : m_trace.catalogue().labels)
            passes.push_back(isWanted(label.kind) && holdsName(m_trace.text(label.name)));
        m_trace.forEachSlice([&](SliceId slice) {
            if (passes[m_trace.labelId(slice)] && holds(slice))
                visit(slice);
        });
    }

    /// The chosen range, or from the first chosen step's start to the last one's end. Empty for the whole run.
    std::optional<Interval> time() const;

    /// Found on first use.
    const Steps& steps() const;
    std::optional<std::int64_t> stepOf(SliceId slice) const { return stepBy(&Steps::indexAt, slice); }
    /// See Steps::indexServedAt().
    std::optional<std::int64_t> stepServedBy(SliceId slice) const { return stepBy(&Steps::indexServedAt, slice); }

private:
    SliceScope(const Context& context, const Query& query);
    bool holdsInPart(SliceId slice) const;
    std::optional<std::int64_t> stepBy(decltype(&Steps::indexAt) find, SliceId slice) const;

    const Context& m_context;
    const Query& m_query;
    const Trace& m_trace;
    const Scope& m_scope;
    QRegularExpression m_search;
    mutable std::optional<Steps> m_steps;
    mutable const Launches* m_launches = nullptr;
};

constexpr bool isAnyKind(SliceKind /*kind*/)
{
    return true;
}

/// For a profile whose tables sum the whole run: fails if the scope is narrower and has no calls to go by instead.
Status checkCallsInScope(const Context& context, const SliceScope& scope, bool (*isWanted)(SliceKind));

/// Says so if the stored totals cover only some of the steps, as they do when MindSpore stops recording operators
/// early.
QString coverageNote(const Context& context, const SliceScope& scope);

} // namespace oplens
