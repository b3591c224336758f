#pragma once

#include "core/analysis/analysers/operators/operatorcalls.h"
#include "core/analysis/engine/callsums.h"

namespace oplens {

/// The rows of the `operators` table while they are being summed.
class OperatorGroups {
public:
    /// Kept small, since a graph can have a million operators.
    struct Group {
        /// What all its variants have in common, and else 0: type, shape, data types, members, provider and name.
        std::array<StringId, 6> texts{};
        std::optional<OpClass> opClass;
        std::optional<Side> side;
        bool hasVariant = false;
        bool knowsCount = true;
        std::int64_t timedCalls = 0; ///< The calls in `total`: one for an operator whose count is unknown.
        Nanos total = 0;
        Nanos self = 0;
        Nanos device = 0;
        KnownSum flops;
        KnownSum bytes;
        std::unique_ptr<std::vector<Nanos>> durations;

        std::optional<std::int64_t> count() const { return knowsCount ? std::optional(timedCalls) : std::nullopt; }
        std::optional<Nanos> mean() const { return CallSums{timedCalls, total}.mean(); }
        /// Whether `durations` are those of all calls, and measure what `total` does.
        bool hasSpread() const;
        void addDuration(Nanos time);
        void addCalls(std::optional<std::int64_t> calls, Nanos time);
    };

    OperatorGroups(const Context& context, const QString& grouping);
    /// A group for each node of `places`, or for each phase of each.
    OperatorGroups(const Context& context, Places& places, bool splitsPhases);

    /// Whether a group holds operators of many types, which call each other.
    bool areMixed() const { return m_places != nullptr || m_key >= Key::Class; }

    /// `slice` is none for a stored total.
    Group& of(const OperatorVariant& variant, SliceId slice);
    void addDeviceTime(const OperatorVariant& owner, SliceId slice, Nanos time);
    /// Device work that no operator launched. Its launch may still have a place.
    void addUnattributed(SliceId launch, Nanos time);

    bool hasShapes() const;
    bool isEmpty() const { return m_groups.empty(); }
    /// Calls `visit(Places::Place, const Group&)`, where phases are split.
    template <typename Visitor>
    void forEachPlace(Visitor visit) const
    {
        for (std::size_t index = 0; index < m_known.size(); ++index) {
            if (m_known[index])
                visit({static_cast<PathTree::Node>(index / phaseCount), static_cast<Phase>(index % phaseCount)},
                      *m_known[index]);
        }
    }

    /// Fills the shares of a table that has all its rows.
    static void setShares(Table& table);
    /// Largest first: by device time if there is any, and then by self time. Where the query has a limit, the rows that
    /// it cannot keep may be blank.
    Result<Table> table(const Query& query, bool hasDeviceTime, const Task& task);

private:
    enum class Key : std::uint8_t { Name, Type, Class, Provider, Side };

    Group*& known(std::size_t index);
    Group& ofLabel(StringId label) { return label > m_groups.size() ? m_groups.emplace_back() : m_groups[label - 1]; }
    Group& labelled(std::string_view label) { return ofLabel(m_labels.intern(label.empty() ? "(unnamed)" : label)); }
    Group& ofVariant(const OperatorVariant& variant);
    Group& ofPlace(Places::Place place);
    Group& noting(const OperatorVariant& variant, Group& group);
    bool isNamedByLabel() const { return !m_places && m_key == Key::Name && !m_isByShape; }
    // In these, the place past the groups stands for the unattributed work.
    /// For the columns that a group has at hand.
    std::optional<std::vector<std::int64_t>> figuresIn(const QString& column, bool hasDeviceTime) const;
    std::vector<std::uint32_t> placesToFill(const Query& query, bool hasDeviceTime) const;

    std::string familiarNameOf(const Group& group, std::string_view label) const;
    void addRow(Table& table, std::size_t place, const CallSums& all, bool hasDeviceTime);

    Key m_key = Key::Name;
    bool m_isByShape = false;
    Places* m_places = nullptr;
    bool m_splitsPhases = false;
    StringPool m_labels; ///< A group's place is its label's id, less one.
    std::vector<StringId> m_labelsOfStoredNames; ///< Spares hashing the names again.
    StringPool m_texts;
    std::deque<Group> m_groups;
    std::vector<Group*> m_known; ///< By variant, or by place.
    std::map<const Group*, std::map<std::string, Nanos, std::less<>>> m_familiarNames; ///< With their device time.
    std::optional<Nanos> m_unattributed;
};

} // namespace oplens
