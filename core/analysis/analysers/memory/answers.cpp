#include "core/analysis/analysers/memory/answers.h"

#include "core/analysis/analysers/memory/snapshotscope.h"
#include "core/analysis/engine/analyserfactory.h"
#include "core/analysis/tables/memory.h"
#include "core/base/sentences.h"
#include "core/base/units.h"

#include <ranges>
#include <set>

namespace oplens {
namespace {

constexpr const auto& ofFailure = tables::failedAllocations;
constexpr const auto& ofHolder = tables::memoryBlocks;

/// What PyTorch's allocator asks of the driver when no gap serves a request.
std::int64_t segmentFor(std::int64_t request, bool isExpandable)
{
    constexpr std::int64_t mib = 1 << 20;
    const std::int64_t grain = request > mib && (isExpandable || request < 10 * mib) ? 20 * mib : 2 * mib;
    return std::max<std::int64_t>((request + grain - 1) / grain, 1) * grain;
}

Phrase namesOfRanks(const std::vector<int>& ranks)
{
    constexpr std::size_t mostNamed = 8;
    QStringList names;
    for (const int rank : ranks | std::views::take(mostNamed))
        names << QString::number(rank);
    if (ranks.size() > mostNamed)
        names << "…";
    return (ranks.size() == 1 ? Tr::tr("rank %1") : Tr::tr("ranks %1")).arg(names.join(", "));
}

class MemoryAnswers {
public:
    MemoryAnswers(const Analyser& memory, const Context& context, const Query& query)
        : m_memory(memory)
        , m_context(context)
        , m_snapshot(context.rank.attachments[snapshot::recorded].get())
    {
        std::ranges::copy_if(query.within, std::back_inserter(m_within), [](const Filter& filter) {
            return filter.column != columns::entry.name && filter.column != columns::moment.name;
        });
    }

    Result<Table> table() &&
    {
        OPLENS_LET(peaks, ask(tables::memoryPeaks, "operator", {}));
        const auto failures = ask(ofFailure, "operator", {});
        if (!failures && failures.error().code != ErrorCode::MissingData)
            return fail(failures.error());
        std::vector<TableRow> rows = failures ? failures->rows() : std::vector<TableRow>();
        for (const TableRow& failure : rows)
            ++m_failureCounts[failure.text(ofFailure.device)];
        // A job goes on after the failures that it catches, so the last one counts most.
        std::ranges::stable_sort(rows, {}, [](const TableRow& row) { return row.integer(ofFailure.time); });
        std::set<std::pair<QString, QString>> seen;
        for (const TableRow& failure : std::views::reverse(rows)) {
            if (seen.emplace(failure.text(ofFailure.device), failure.text(ofFailure.verdict)).second)
                addFailure(failure);
        }
        rows = peaks.rows();
        std::ranges::stable_sort(rows, std::greater(),
                                 [](const TableRow& row) { return row.integer(tables::memoryPeaks.peakBytes); });
        for (const TableRow& peak : rows)
            addPeak(peak);
        OPLENS_TRY(m_context.task.check());
        return std::move(m_table);
    }

private:
    /// The verdict `fragmentation` is all that the other two leave, so it has three of these.
    enum class Cause { Exhaustion, Pools, Limit, NoSegment, Fragments };

    /// What is live at one moment.
    struct Holders {
        Phrase sentence = {};
        std::string category = {}; ///< The largest, in a snapshot.
        double percent = 0;
    };

    Result<Table> ask(const TableName& declared, const QString& grouping, std::vector<Filter> within) const
    {
        within.insert(within.end(), m_within.begin(), m_within.end());
        const Scope scope{m_context.scope.ranks, m_context.scope.steps, m_context.scope.time};
        return m_memory.run(
            {m_context.rank, scope, m_context.settings, m_context.parsers, m_context.task, m_context.warnings},
            {grouping, declared.table, within});
    }

    Holders holdersWithin(const std::vector<Filter>& within) const
    {
        Holders holders;
        if (const auto categories = ask(ofHolder, "category", within); categories && categories->rowCount() > 0) {
            holders.category = (*categories)[0][ofHolder.name].text();
            holders.percent = (*categories)[0].real(ofHolder.percent);
        }
        const auto blocks = ask(ofHolder, "operator", within);
        for (const TableRow& row : blocks ? blocks->rows() : std::vector<TableRow>()) {
            const bool isSnapshots = row.has(ofHolder.allocation);
            if (!row.has(isSnapshots ? ofHolder.name : ofHolder.slice))
                continue;
            holders.sentence = (isSnapshots ? Tr::tr("Of all source lines, %1 holds the most memory: %2.")
                                            : Tr::tr("Of all operators, %1 holds the most memory: %2."))
                                   .arg(row.text(ofHolder.name), formatBytes(row.integer(ofHolder.bytes)));
            break;
        }
        return holders;
    }

    Phrase leakOn(const Filter& device) const
    {
        const auto leaks = m_snapshot ? ask(tables::memoryLeaks, "operator", {device}) : missingData({});
        if (!leaks || leaks->rowCount() == 0 || !isNotableLeak((*leaks)[0], m_context.settings))
            return {};
        return Tr::tr("%1 leaks %2 a step.")
            .arg((*leaks)[0].text(tables::memoryLeaks.name),
                 formatBytes((*leaks)[0].integer(tables::memoryLeaks.bytesPerStep)));
    }

    Phrase caveat() const
    {
        const bool isForeign = m_snapshot && m_snapshot->span && m_context.rank.span()
                            && !snapshot::overlapsTrace(*m_snapshot, m_context.rank);
        return isForeign ? Tr::tr("The snapshot was recorded at another time than the trace beside it.") : Phrase();
    }

    bool isExpandable() const
    {
        const auto expands = [](const snapshot::Device& device) {
            return std::ranges::any_of(device.segments, &snapshot::Segment::isExpandable);
        };
        return m_snapshot && std::ranges::any_of(m_snapshot->devices, expands);
    }

    static Cause causeOf(const TableRow& failure, std::int64_t segment)
    {
        if (const QString verdict = failure.text(ofFailure.verdict); verdict != "fragmentation")
            return verdict == "exhausted" ? Cause::Exhaustion : Cause::Pools;
        if (!failure.has(ofFailure.deviceFreeBytes))
            return Cause::Fragments;
        const std::int64_t left = failure.integer(ofFailure.deviceFreeBytes);
        if (left >= segment)
            return Cause::Limit;
        const std::int64_t unused = failure.integer(ofFailure.freeBytes) - failure.integer(ofFailure.privateFreeBytes);
        const bool couldGapsServe = unused >= failure.integer(ofFailure.requestedBytes) || unused + left >= segment;
        return couldGapsServe ? Cause::Fragments : Cause::NoSegment;
    }

    static Phrase messageFor(Cause cause)
    {
        switch (cause) {
        case Cause::Exhaustion:
            return Tr::tr("A request for %1 on %2 failed, because memory was exhausted.");
        case Cause::Pools:
            return Tr::tr("A request for %1 on %2 failed, because private pools held the unused memory.");
        case Cause::Limit:
            return Tr::tr("A request for %1 on %2 failed, although the device had room for it.");
        case Cause::NoSegment:
            return Tr::tr("A request for %1 on %2 failed, because the device was too full for a new segment.");
        case Cause::Fragments:
            break;
        }
        return Tr::tr("A request for %1 on %2 failed, because of fragmentation.");
    }

    Phrase remedyFor(Cause cause, const TableRow& failure, const Holders& holders) const
    {
        if (cause == Cause::Pools)
            return Tr::tr("Let CUDA graphs share one pool, as in torch.cuda.graph(g, pool=...), "
                          "or delete the graphs and pools that are no longer needed.");
        if (cause == Cause::Limit)
            return Tr::tr("The driver had enough free memory, so look for a limit such as "
                          "set_per_process_memory_fraction(), or another process on the device.");
        return cause == Cause::Fragments ? remedyForFragments(failure) : remedyForExhaustion(failure, holders);
    }

    static Phrase gapsAt(const TableRow& failure)
    {
        if (!failure.has(ofFailure.freeBytes))
            return Tr::tr("A trace does not record free gaps or the driver's free memory; a memory snapshot does.");
        if (!failure.has(ofFailure.largestFreeBytes))
            return {};
        const auto bytes = [&failure](const Field& field) { return formatBytes(failure.integer(field)); };
        return sentencesOf(
            {failure.integer(ofFailure.freeBytes) == 0 ? Tr::tr("The allocator had no unused memory.")
             : failure.integer(ofFailure.privateFreeBytes) > 0
                 ? Tr::tr("Of the %1 unused, private pools held %2, and the largest gap outside them was %3.")
                       .arg(bytes(ofFailure.freeBytes), bytes(ofFailure.privateFreeBytes),
                            bytes(ofFailure.largestFreeBytes))
                 : Tr::tr("Of the %1 unused, the largest gap was %2.")
                       .arg(bytes(ofFailure.freeBytes), bytes(ofFailure.largestFreeBytes)),
             failure.has(ofFailure.deviceFreeBytes)
                 ? Tr::tr("The driver had %1 left.").arg(bytes(ofFailure.deviceFreeBytes))
                 : Phrase()});
    }

    static Phrase remedyForExhaustion(const TableRow& failure, const Holders& holders)
    {
        if (failure.has(ofFailure.deviceFreeBytes)
            && failure.integer(ofFailure.requestedBytes)
                   > failure.integer(ofFailure.reservedBytes) + failure.integer(ofFailure.deviceFreeBytes))
            return Tr::tr("The request alone is more than this process can get, so freeing memory will not help. Check "
                          "the tensor's shape, or compute it in pieces.");
        if (QStringList{"parameters", "optimizer_state", "gradients"}.contains(toQString(holders.category)))
            return Tr::tr("Most memory holds the model and its optimizer, so a smaller batch gains little. Shard them "
                          "with FSDP or ZeRO, or use lower precision.");
        return Tr::tr("Use less memory: a smaller batch, activation checkpointing or lower precision. The Memory view "
                      "shows what is live.");
    }

    Phrase remedyForFragments(const TableRow& failure) const
    {
        if (failure.integer(ofFailure.largestFreeBytes) >= failure.integer(ofFailure.requestedBytes))
            return Tr::tr("A free gap was large enough, but a request can only use gaps of its own stream, and within "
                          "max_split_size_mb. Allocate on fewer streams, or remove that setting.");
        const Phrase fewerSizes = Tr::tr("Use fewer different sizes, so that free blocks can be used again.");
        if (isExpandable())
            return sentencesOf({Tr::tr("Expandable segments are on already."), fewerSizes});
        return FrameworkTexts{.general = fewerSizes,
                              .pyTorch =
                                  Tr::tr("Set %1=expandable_segments:True, or use fewer different sizes.")
                                      .arg(m_snapshot ? m_snapshot->settingsVariable : "PYTORCH_CUDA_ALLOC_CONF")}
            .in(m_context.rank.framework);
    }

    void addFailure(const TableRow& failure)
    {
        const QString device = failure.text(ofFailure.device);
        const QString name = failure.text(ofFailure.name);
        const Filter ofDevice{ofFailure.device, Filter::In, {device}};
        const Field& moment = failure.has(ofFailure.entry) ? ofFailure.entry : ofFailure.time;
        const Holders holders =
            holdersWithin({ofDevice, {moment, Filter::In, {QString::number(failure.integer(moment))}}});
        const std::int64_t requested = failure.integer(ofFailure.requestedBytes);
        const std::int64_t segment = segmentFor(requested, isExpandable());
        const Cause cause = causeOf(failure, segment);
        const bool isFull = cause == Cause::Exhaustion || cause == Cause::NoSegment;
        const bool isSegmentsFault =
            cause == Cause::NoSegment
            || (cause == Cause::Fragments && failure.integer(ofFailure.deviceFreeBytes) >= requested);
        const int count = m_failureCounts[device];
        const Phrase evidence =
            sentencesOf({name.isEmpty() ? Phrase() : Tr::tr("The request came from %1.").arg(name),
                         failure.has(ofFailure.allocatedBytes) && failure.has(ofFailure.reservedBytes)
                             ? Tr::tr("At that moment %1 was allocated, and the allocator held %2.")
                                   .arg(formatBytes(failure.integer(ofFailure.allocatedBytes)),
                                        formatBytes(failure.integer(ofFailure.reservedBytes)))
                             : Phrase(),
                         gapsAt(failure),
                         isSegmentsFault ? Tr::tr("For a request of that size, the allocator takes %1 from the driver.")
                                               .arg(formatBytes(segment))
                                         : Phrase(),
                         isFull ? holders.sentence : Phrase(), leakOn(ofDevice),
                         count > 1 ? Tr::tr("Failed requests on this device: %1.").arg(count) : Phrase(), caveat()});
        const Phrase remedy = remedyFor(cause, failure, holders);
        m_table.addRow({failure[ofFailure.device], failure[ofFailure.verdict],
                        m_table.worded(messageFor(cause).arg(formatBytes(requested), device)), m_table.worded(evidence),
                        m_table.worded(remedy), failure[ofFailure.requestedBytes], failure[ofFailure.name], count,
                        failure[ofFailure.time], failure[ofFailure.entry]});
    }

    static Phrase shareOf(const Holders& holders)
    {
        const Phrase title = titleOfCategory(holders.category);
        if (holders.category.empty() || holders.category == "other")
            return {};
        return holders.category == "unknown"
                 ? Tr::tr("%1 of it has no stack, mostly because it was allocated before the recording began.")
                       .arg(formatPercent(holders.percent))
                 : Tr::tr("%1 of it is %2.")
                       .arg(formatPercent(holders.percent), Phrase(inSentence(title), inSentence(title.english())));
    }

    void addPeak(const TableRow& peak)
    {
        const auto& of = tables::memoryPeaks;
        const QString device = peak.text(of.device);
        const Filter ofDevice{of.device, Filter::In, {device}};
        const Holders holders = holdersWithin({ofDevice});
        const bool isFinalState = peak.table().find(of.peakEntry) && !peak.has(of.peakEntry);
        const Field& cause = peak.has(of.source) ? of.source : of.operatorName;
        const Phrase headline =
            isFinalState ? Tr::tr("At the end, %1 has %2 in use.") : Tr::tr("The peak on %1 is %2.");
        const Phrase evidence = sentencesOf(
            {holders.sentence,
             peak.has(cause) ? Tr::tr("The allocation that reached the peak came from %1.").arg(peak.text(cause))
                             : Phrase(),
             peak.has(of.peakReservedBytes)
                 ? (isFinalState ? Tr::tr("The allocator holds %1.") : Tr::tr("The allocator held up to %1."))
                       .arg(formatBytes(peak.integer(of.peakReservedBytes)))
                 : Phrase(),
             leakOn(ofDevice), caveat()});
        const Phrase remedy = isFinalState ? snapshot::whyNoHistory(m_context.rank) : Phrase();
        m_table.addRow(
            {peak[of.device], std::string_view("peak"),
             m_table.worded(sentencesOf({headline.arg(device, peak.shown(of.peakBytes)),
                                         isFinalState && holders.category == "unknown" ? Phrase() : shareOf(holders)})),
             m_table.worded(evidence), m_table.worded(remedy), peak[of.peakBytes], peak[cause], m_failureCounts[device],
             peak[of.peakAt], peak[of.peakEntry]});
    }

    const Analyser& m_memory;
    const Context& m_context;
    const snapshot::Snapshot* m_snapshot;
    std::vector<Filter> m_within;
    std::map<QString, int> m_failureCounts;
    Table m_table{tables::memoryAnswers};
};

} // namespace

Result<Table> memoryAnswersOf(const Analyser& memory, const Context& context, const Query& query)
{
    return MemoryAnswers(memory, context, query).table();
}

Result<OtherSnapshots> OtherSnapshots::of(const AnalyserFactory& analysers, const Profile& profile, int shown,
                                          const Settings& settings, Task& task)
{
    OtherSnapshots others;
    OPLENS_LET(own, profile.rank(shown, task));
    if (!own->attachments[snapshot::recorded])
        return others;
    for (const int id : profile.rankIds()) {
        if (id == shown)
            continue;
        const auto rank = profile.rank(id, task);
        OPLENS_TRY(task.check());
        if (!rank || snapshot::whyUnread(**rank)) {
            others.unread.push_back(id);
            continue;
        }
        const auto failures = analysers.run(profile, Request::of(ofFailure, {}, {{id}, {}, {}, {}}, settings), task);
        if (failures && failures->table->rowCount() > 0)
            others.failed.push_back(id);
    }
    return others;
}

Phrase OtherSnapshots::inWords() const
{
    return sentencesOf(
        {failed.empty() ? Phrase() : Tr::tr("Elsewhere in the job, memory ran out on %1.").arg(namesOfRanks(failed)),
         unread.empty() ? Phrase() : Tr::tr("Nothing could be read of %1.").arg(namesOfRanks(unread))});
}

bool isNotableLeak(const TableRow& leak, const Settings& settings)
{
    return leak.real(tables::memoryLeaks.bytesPerStep) > 1024 * settings.number("advice.growth_kib");
}

Phrase titleOfCategory(std::string_view name)
{
    const auto category = snapshot::categoryNamed(name);
    return category ? Tr::tr(columns::categoryBytes[static_cast<std::size_t>(*category)].title)
                    : Phrase(toQString(name));
}

} // namespace oplens
