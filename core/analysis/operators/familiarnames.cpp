#include "core/analysis/operators/familiarnames.h"

#include "core/analysis/operators/collectivekinds.h"
#include "core/model/hierarchy.h"
#include "core/model/launches.h"

namespace oplens {
namespace {

/// Names each call from the best evidence that it has: its own argument, or in older versions the backend's range
/// inside it, the framework's operator around it, or its kernel.
class CollectiveCallNames {
public:
    explicit CollectiveCallNames(const Trace& trace)
        : m_trace(trace)
    {
        std::vector<bool> isWanted;
        for (const Label& label : trace.catalogue().labels) {
            const std::string_view name = trace.text(label.name);
            isWanted.push_back(trace.vocabulary().is(Term::CollectiveCall, name)
                               || trace.vocabulary().is(Term::CollectiveRange, name));
        }
        const auto& hierarchy = trace.derived<Hierarchy>();
        std::vector<SliceId> calls;
        std::vector<SliceId> ranges;
        trace.forEachSliceAndReplay([&](SliceId slice) {
            if (isWanted[trace.labelId(slice)])
                (isCall(slice) ? calls : ranges).push_back(slice);
        });

        for (const SliceId call : calls)
            takeArgument(call);
        for (const SliceId range : ranges)
            takeFrom(hierarchy.parent(range), range);
        for (const SliceId call : calls) {
            if (const SliceId caller = hierarchy.parent(call);
                caller != noSlice && trace.isNamed(caller, Term::CollectiveType))
                takeFrom(call, caller);
        }
        for (const Launches::Work& work : trace.derived<Launches>().work()) {
            if (trace.label(work.slice).kind == SliceKind::Collective)
                takeFrom(work.owner, work.slice);
        }
    }

    std::string_view of(SliceId call) const
    {
        const auto found = m_names.find(call);
        return found == m_names.end() ? "collective" : found->second;
    }

private:
    bool isCall(SliceId slice) const { return slice != noSlice && m_trace.isNamed(slice, Term::CollectiveCall); }

    void takeArgument(SliceId call)
    {
        const StringId argument = m_trace.catalogue().signatures[m_trace.signature(call)].values;
        const std::string_view recorded = m_trace.text(argument);
        if (recorded.empty() || recorded.starts_with('['))
            return;
        const auto [known, isNew] = m_namesOfArguments.try_emplace(argument);
        if (isNew)
            known->second = nameOf(collectiveKindOf(toQString(recorded)));
        m_names[call] = known->second.empty() ? recorded : known->second;
    }

    void takeFrom(SliceId call, SliceId witness)
    {
        if (!isCall(call) || m_names.contains(call))
            return;
        const auto [known, isNew] = m_namesOfLabels.try_emplace(m_trace.labelId(witness));
        if (isNew)
            known->second = nameOf(collectiveKindOf(toQString(m_trace.name(witness))));
        if (!known->second.empty())
            m_names[call] = known->second;
    }

    const Trace& m_trace;
    std::unordered_map<SliceId, std::string_view> m_names;
    std::unordered_map<StringId, std::string_view> m_namesOfArguments;
    std::unordered_map<LabelId, std::string_view> m_namesOfLabels;
};

} // namespace

std::string_view familiarName(const Trace& trace, SliceId slice)
{
    return trace.isNamed(slice, Term::CollectiveCall) ? trace.derived<CollectiveCallNames>().of(slice)
                                                      : trace.name(slice);
}

} // namespace oplens
