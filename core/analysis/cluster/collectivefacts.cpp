#include "core/analysis/cluster/collectivefacts.h"

#include "core/analysis/cluster/collectives.h"
#include "core/model/deferred.h"
#include "core/model/hierarchy.h"
#include "core/model/launches.h"

namespace oplens::cluster {
namespace {

void takeRecord(CollectiveRecord record, CollectiveKind kind, CollectiveFacts& facts)
{
    if (kind != CollectiveKind::Unknown)
        facts.kind = kind;
    if (record.inputBytes)
        facts.bytes = record.inputBytes;
    else if (!facts.bytes && facts.kind != CollectiveKind::ReduceScatter)
        facts.bytes = record.smallerBytes;
    if (record.groupSize > 0)
        facts.groupSize = record.groupSize;
    if (facts.identity.empty())
        facts.identity = std::move(record.identity);
    if (!record.group.empty())
        facts.group = std::move(record.group);
}

class FactFinder {
public:
    explicit FactFinder(const Trace& trace)
        : m_trace(trace)
    {
    }

    Result<std::vector<CollectiveFacts>> find(Task& task)
    {
        std::vector<char> isWanted;
        for (const Label& label : m_trace.catalogue().labels)
            isWanted.push_back(isCollective(m_trace, label) ? 1 : 0);
        std::vector<Source> own;
        m_trace.forEachSlice([&](SliceId slice) {
            if (isWanted[m_trace.labelId(slice)] != 0) {
                own.emplace_back(slice, m_facts.size());
                m_facts.push_back(factsInNames(slice));
            }
        });
        OPLENS_LET(withoutGroup, readArguments(own, task));

        // Older versions describe the collective only on the host.
        std::vector<Source> hosts;
        for (const std::size_t place : withoutGroup) {
            if (const SliceId host = around(m_facts[place].slice, Term::CollectiveCall); host != noSlice)
                hosts.emplace_back(host, place);
        }
        std::ranges::sort(hosts);
        OPLENS_TRY(readArguments(hosts, task));
        std::ranges::stable_sort(m_facts, {}, [this](const auto& facts) { return m_trace.start(facts.slice); });
        return std::move(m_facts);
    }

private:
    using Source = std::pair<SliceId, std::size_t>; ///< A slice, and the place of the facts that it adds to.

    CollectiveRecord recordOf(const RecordedEvent& event) const { return m_trace.vocabulary().collectiveOf(event); }

    CollectiveKind kindInName(SliceId slice)
    {
        const auto [known, isNew] = m_kinds.try_emplace(m_trace.labelId(slice));
        return isNew ? known->second = collectiveKindOf(m_trace, m_trace.label(slice)) : known->second;
    }

    CollectiveKind kindSpelt(const QString& spelling)
    {
        const auto [known, isNew] = m_spellings.try_emplace(spelling);
        return isNew ? known->second = collectiveKindOf(spelling) : known->second;
    }

    /// The innermost host slice around the launch of `work` that is named so.
    SliceId around(SliceId work, Term term) const
    {
        if (!isDeviceWork(m_trace.label(work).kind))
            return noSlice;
        SliceId slice = m_trace.derived<Launches>().of(work).site;
        while (slice != noSlice && !m_trace.isNamed(slice, term))
            slice = m_trace.derived<Hierarchy>().parent(slice);
        return slice;
    }

    CollectiveFacts factsInNames(SliceId slice)
    {
        CollectiveFacts facts{slice, kindInName(slice)};
        const bool isOnHost = !isDeviceWork(m_trace.label(slice).kind);
        if (const SliceId annotation = isOnHost ? slice : around(slice, Term::CollectiveRange); annotation != noSlice) {
            if (kindInName(annotation) != CollectiveKind::Unknown)
                facts.kind = kindInName(annotation);
            else if (facts.kind == CollectiveKind::SendRecv) // A batch of messages.
                facts.kind = CollectiveKind::Send;
            const auto [size, isNew] = m_sizes.try_emplace(m_trace.signature(annotation));
            if (const Signature& inputs = m_trace.catalogue().signatures[size->first]; isNew)
                size->second = recordOf({{}, m_trace.text(inputs.shapes), m_trace.text(inputs.dataTypes)}).inputBytes;
            facts.bytes = size->second;
        }
        CollectiveRecord named = recordOf({m_trace.name(slice)});
        facts.group = isOnHost ? std::string(CollectiveRecord::hostGroup) : std::move(named.group);
        facts.identity = std::move(named.identity);
        return facts;
    }

    /// Returns the places of those whose arguments name no group.
    Result<std::vector<std::size_t>> readArguments(const std::vector<Source>& sources, Task& task)
    {
        constexpr std::size_t batchSize = 20'000; // Their arguments take about 50 MB.
        std::vector<std::size_t> withoutGroup;
        for (std::size_t first = 0; first < sources.size(); first += batchSize) {
            std::vector<SliceId> slices;
            for (std::size_t index = first; index < std::min(sources.size(), first + batchSize); ++index)
                slices.push_back(sources[index].first);
            OPLENS_LET(arguments, m_trace.arguments(slices, task));
            for (std::size_t index = 0; index < slices.size(); ++index) {
                const std::size_t place = sources[first + index].second;
                CollectiveRecord record = recordOf({.arguments = arguments[index]});
                if (record.group.empty())
                    withoutGroup.push_back(place);
                const CollectiveKind kind = kindSpelt(record.kind);
                takeRecord(std::move(record), kind, m_facts[place]);
            }
        }
        return withoutGroup;
    }

    const Trace& m_trace;
    std::vector<CollectiveFacts> m_facts;
    std::map<LabelId, CollectiveKind> m_kinds;
    std::map<QString, CollectiveKind> m_spellings;
    std::map<SignatureId, std::optional<std::int64_t>> m_sizes;
};

struct KeptFacts {
    explicit KeptFacts(const Trace& trace)
        : facts([&trace](Task& task) { return FactFinder(trace).find(task); })
    {
    }
    Deferred<std::vector<CollectiveFacts>> facts;
};

} // namespace

Result<const std::vector<CollectiveFacts>*> collectiveFactsOf(const Trace& trace, Task& task)
{
    return trace.derived<KeptFacts>().facts.get(task);
}

} // namespace oplens::cluster
