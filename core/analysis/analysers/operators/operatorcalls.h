#pragma once

#include "core/analysis/analysers/operators/variantbook.h"
#include "core/analysis/engine/places.h"
#include "core/analysis/engine/slicescope.h"
#include "core/model/climb.h"
#include "core/model/hierarchy.h"
#include "core/model/launches.h"

#include <deque>
#include <unordered_set>

namespace oplens {

/// Reads operator slices and records the way a user thinks of them: as calls with a type and shapes, timed as the
/// framework's own summary would time them.
class OperatorCalls {
public:
    /// What Query::within may test.
    static inline const QStringList properties =
        QStringList{"name", "type", "shape", "class", "provider", "side"} + Places::aspects;

    struct Timing {
        Nanos total = 0;
        Nanos self = 0;
    };

    OperatorCalls(const Context& context, const Query& query, const SliceScope& scope);

    /// Whether a slice is an operator's call.
    bool isCall(SliceId slice) const
    {
        const Trace& trace = m_context.trace();
        const SliceKind kind = trace.label(slice).kind;
        return isOperator(kind)
            || (isDeviceWork(kind) && m_context.rank.traits().signsWork && trace.signature(slice) != 0);
    }
    /// The innermost call that launched the work, or is it.
    SliceId ownerOf(const Launches::Work& work) const { return isCall(work.slice) ? work.slice : work.owner; }

    /// Of a call.
    const OperatorVariant& variantOf(SliceId slice)
    {
        const OperatorVariant* known = m_variants[m_book->indexOf(slice)];
        return known ? *known : lookUp(slice);
    }
    /// Makes that quicker for one who will ask for most calls.
    void expectAllCalls() const;
    OperatorVariant variantOf(const OperatorRecord& record);
    /// For a type that a table lists without its operators.
    OperatorVariant variantOf(const TypeRecord& record, Site site);

    /// Whether the search and the query keep such calls, wherever they are.
    bool isWanted(const OperatorVariant& variant) const
    {
        return m_wantsAll || (variant.index == 0 ? passes(variant) : m_isWanted[variant.index]);
    }
    /// Whether they keep this call. Without a variant it is work that no operator launched.
    bool isWanted(const OperatorVariant* variant, SliceId slice)
    {
        return (variant ? isWanted(*variant) : m_wantsUnattributed)
            && (m_placeFilters.empty() || isInWantedPlace(variant, slice));
    }

    /// The slice that stands for the call: an overload that only calls its namesake is one call with it.
    SliceId callOf(SliceId slice) const;
    Timing timingOf(SliceId slice) const;
    /// The nearest operator around a slice.
    SliceId callerOf(SliceId slice) const;
    /// Of an operator and those around it, the one whose FLOPs and bytes count, since they include the others'.
    SliceId outermostWithFigures(SliceId slice);
    /// Whether a wanted operator around `call` is in `group`, which `groupOf(variant, slice)` gives by reference.
    template <typename Group, typename GroupOf>
    bool isCalledWithin(const Group& group, SliceId call, GroupOf groupOf)
    {
        const auto towardsGroup = [&](SliceId caller) {
            const OperatorVariant& variant = variantOf(caller);
            const bool isInGroup =
                isWanted(&variant, caller) && m_scope.holds(caller) && &groupOf(variant, caller) == &group;
            return isInGroup ? caller : callerOf(caller);
        };
        return m_toGroups[&group].from(callerOf(call), towardsGroup) != noSlice;
    }

    /// Whether it is certain beforehand that no call has a place.
    bool lacksPlaces(const Places& places, const QString& aspect) const;

    /// The stored row of the operator with this full or short name.
    const OperatorRecord* recordOf(std::string_view name);

private:
    struct PlaceFilter {
        QString aspect;
        Places places;
        std::unordered_map<PathTree::Node, bool> passes = {};
    };

    OperatorVariant describe(const OpCall& call, StringPool& texts) const;
    VariantBook::Describe describer() const;
    const OperatorVariant& lookUp(SliceId slice);
    bool isInWantedPlace(const OperatorVariant* variant, SliceId slice);
    static void takePlace(const OpFacts& facts, OperatorVariant& variant, StringPool& texts);
    bool passes(const OperatorVariant& variant) const;
    Side sideOfSlice(SliceId slice) const;
    Site siteOf(const OperatorRecord& record) const;

    const Context& m_context;
    const Query& m_query;
    const SliceScope& m_scope;
    const Hierarchy& m_hierarchy;
    std::shared_ptr<const VariantBook> m_book;
    mutable Climb m_toCall;
    mutable Climb m_toOperator;
    Climb m_toFigures;
    Climb m_toOutermost;
    std::unordered_map<const void*, Climb> m_toGroups;
    bool m_wantsAll;
    bool m_wantsUnattributed;
    bool m_needsPlaces; ///< Of stored records, which is costly for a large graph.
    std::vector<PlaceFilter> m_placeFilters;
    std::unordered_set<SliceId> m_unfinished;
    std::unordered_set<std::string_view> m_aiCpuKernels;
    StringPool m_texts;
    std::vector<const OperatorVariant*> m_variants; ///< Those that have been asked for, by their index.
    std::vector<bool> m_isWanted; ///< Likewise.
    std::deque<OperatorVariant> m_recordedVariants;
    std::map<std::tuple<StringId, StringId, std::string_view>, OperatorVariant> m_recordKinds;
    bool m_areRecordsIndexed = false;
    std::unordered_map<std::string_view, const OperatorRecord*> m_records;
};

} // namespace oplens
