#pragma once

#include "core/analysis/analysers/operators/operatorgroups.h"

namespace oplens {

/// Sums operators from their calls into groups. Where the profile stores totals for the whole run, those win: its calls
/// may cover only the first steps.
class OperatorSums {
public:
    OperatorSums(const Context& context, const Query& query, const SliceScope& scope, OperatorGroups& groups);

    bool hasDeviceTime() const { return m_trace.hasDeviceWork() || m_stored.listsDeviceWork(); }
    /// What a reader must know about the sums.
    QString note() const;

private:
    void addFigures(OperatorGroups::Group& group, const OperatorVariant& variant, std::int64_t calls) const;
    void addStoredOperators();
    void addCalls();
    void addDeviceTime(const OperatorVariant* owner, SliceId slice, Nanos time);
    void addLaunchedWork();
    void addStoredActivities();

    const Context& m_context;
    const Trace& m_trace;
    const Aggregates& m_stored;
    const SliceScope& m_scope;
    OperatorCalls m_calls;
    OperatorGroups& m_groups;
    bool m_usesStored;
    bool m_hasOnlyTypes = false;
    bool m_lacksCapture = false;
    bool m_lacksCounts = false;
};

} // namespace oplens
