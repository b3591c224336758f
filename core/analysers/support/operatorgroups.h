#pragma once

#include "core/analysers/support/operatorcalls.h"

namespace oplens {

/// The rows of the `operators` table while they are being summed.
class OperatorGroups {
public:
    struct Group {
        OperatorVariant first;
        bool hasOneName = true;
        bool hasOneShape = true;
        std::optional<std::int64_t> count = 0;
        std::int64_t timedCalls = 0; ///< The calls in `total`: one for an operator whose count is unknown.
        Nanos total = 0;
        Nanos self = 0;
        Nanos device = 0;
        std::optional<std::int64_t> flops = 0;
        std::vector<Nanos> durations = {};

        void addCalls(const OperatorVariant& variant, std::optional<std::int64_t> calls, Nanos time);
    };

    OperatorGroups(QString grouping, const Notation& notation);

    Group& of(const OperatorVariant& variant);
    /// The same for a slice's variant, and quicker.
    Group& ofSlice(const OperatorVariant& variant);

    void addUnattributed(Nanos time) { m_unattributed = m_unattributed.value_or(0) + time; }
    bool hasShapes() const;
    bool isEmpty() const { return m_groups.empty(); }

    /// Largest first: by device time if there is any, and then by self time.
    Table table(bool hasDeviceTime);

private:
    std::size_t placeOf(const OperatorVariant& variant);

    QString m_grouping;
    const Notation& m_notation;
    StringPool m_labels; ///< A group's place is its label's id, less one.
    std::deque<Group> m_groups;
    std::vector<Group*> m_groupsOfVariants;
    std::optional<Nanos> m_unattributed;
};

} // namespace oplens
