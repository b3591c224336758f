#include "core/analysis/compare/memorycomparison.h"

#include "core/analysis/analysers/memory/snapshotscope.h"
#include "core/analysis/tables/memory.h"
#include "core/base/names.h"
#include "core/base/units.h"
#include "core/model/snapshot.h"

namespace oplens::compare {
namespace {

const QStringList& memoryGroupings()
{
    static const QStringList names{"source", "function", "category", "operator", "module"};
    return names;
}

struct MemorySide {
    MemoryComparison::Peak peak;
    TablePtr live; ///< Null in a digest.
    bool isSnapshot = false;
    QString failure;
    Warnings warnings;

    static Result<MemorySide> of(const AnalyserFactory& analysers, const Side& side, const Query& query, Task& task)
    {
        Scope scope = side.scope;
        if (scope.ranks.empty())
            scope.ranks = side.profile->rankIds();
        const auto ask = [&](const TableName& declared, const Query& question) {
            Request request = Request::of(declared, question, scope, side.settings);
            request.namesRanks = true;
            return analysers.run(*side.profile, request, task);
        };
        const auto& of = tables::memoryPeaks;
        OPLENS_LET(peaks, ask(of, {.within = query.within}));
        // The highest peak may be that of a rank that could not be read, so a gate must not pass without it.
        if (std::ranges::count(peaks.warnings.all(), WarningKind::UnreadableFile, &Warning::kind) > 0) {
            OPLENS_TRY(side.profile->forEachRank(scope.ranks, task, [](std::size_t, const RankPtr& rank) {
                const auto unread = snapshot::whyUnread(*rank);
                return unread ? fail(*unread) : Status();
            }));
        }
        if (peaks.table->rowCount() == 0)
            return missingData(Tr::tr("Nothing was allocated or released in this scope."));
        const TableRow highest =
            std::ranges::max(peaks.table->rows(), {}, [&](const TableRow& row) { return row.integer(of.peakBytes); });
        const QString device = highest.text(of.device);
        const bool hasRanks = scope.ranks.size() > 1;
        MemorySide found;
        found.isSnapshot = peaks.table->find(of.peakEntry).has_value();
        found.peak = {highest.integer(of.peakBytes), highest[of.peakReservedBytes].integer(),
                      hasRanks ? Tr::tr("%1 of rank %2").arg(device, highest.shown(columns::rank)) : device,
                      found.isSnapshot && !highest.has(of.peakEntry) && !highest.has(of.peakAt)};
        found.warnings = peaks.warnings;

        OPLENS_LET(answers, ask(tables::memoryAnswers, {.within = query.within}));
        for (const TableRow& row : answers.table->rows()) {
            if (found.failure.isEmpty() && row.text(tables::memoryAnswers.verdict) != "peak")
                found.failure = row.shown(tables::memoryAnswers.message);
        }
        scope.ranks = {static_cast<int>(highest.integer(columns::rank))};
        Query ofDevice{.groupBy = query.groupBy, .within = query.within};
        ofDevice.within.push_back({of.device, Filter::In, {device}});
        const auto live = ask(tables::memoryBlocks, ofDevice);
        if (!live && (live.error().code != ErrorCode::MissingData || !query.groupBy.isEmpty()))
            return fail(live.error());
        found.live = live ? live->table : nullptr;
        return found;
    }

    static Result<MemorySide> named(const AnalyserFactory& analysers, const Side& side, const Query& query, Task& task)
    {
        return of(analysers, side, query, task).map_error([&side](Error error) {
            if (const QString& location = side.profile->run().location; !error.message.contains(location))
                error.message = Phrase("%1: %2").arg(location, error.message);
            return error;
        });
    }
};

Table changesOfMemory(const Table& base, const Table& changed)
{
    struct Change {
        std::string_view name;
        std::array<std::int64_t, 2> bytes = {};
        std::array<std::optional<std::int64_t>, 2> counts = {0, 0};
    };
    const auto& of = tables::memoryBlocks;
    std::map<std::string_view, Change> byName;
    for (const Table* table : {&base, &changed}) {
        for (const TableRow& row : table->rows()) {
            const std::string_view name = row[of.name].text();
            Change& change = byName.try_emplace(name, Change{name}).first->second;
            change.bytes[table == &base ? 0 : 1] = row.integer(of.bytes);
            change.counts[table == &base ? 0 : 1] = row[of.count].integer();
        }
    }
    std::vector<Change> changes;
    std::ranges::transform(byName, std::back_inserter(changes), [](const auto& entry) { return entry.second; });
    std::ranges::stable_sort(changes, std::greater(), [](const Change& change) {
        return std::pair(std::abs(change.bytes[1] - change.bytes[0]), change.bytes[1]);
    });
    Table table(tables::memoryChanges);
    for (const auto& [name, bytes, counts] : changes) {
        const auto [before, after] = bytes;
        const std::string_view verdict = before == after ? "same"
                                       : before == 0     ? "new"
                                       : after == 0      ? "gone"
                                       : after > before  ? "larger"
                                                         : "smaller";
        table.addRow({textOrNull(name), before, after, after - before, counts[0], counts[1], verdict});
    }
    return table;
}

} // namespace

bool MemoryComparison::understands(const Query& query)
{
    return (query.table.isEmpty() || query.asks(tables::memoryChanges))
        && (query.groupBy.isEmpty() || memoryGroupings().contains(query.groupBy))
        && std::ranges::all_of(query.within, [](const Filter& filter) { return filter.column == "device"; });
}

Result<bool> MemoryComparison::isWanted(const Side& base, const Side& changed, const Query& query, Task& task)
{
    for (const Side* side : {&base, &changed}) {
        const std::vector<int>& ranks = side->scope.ranks.empty() ? side->profile->rankIds() : side->scope.ranks;
        OPLENS_LET(rank, side->profile->rank(ranks.front(), task));
        if (rank->format == snapshot::formatName)
            return true;
    }
    return query.asks(tables::memoryChanges);
}

Result<MemoryComparison> MemoryComparison::of(const AnalyserFactory& analysers, const Side& base, const Side& changed,
                                              const Query& query, Task& task)
{
    if (!query.table.isEmpty() && !query.asks(tables::memoryChanges))
        return unknownName(Tr::tr("A comparison has no table \"%1\".").arg(query.table), query.table,
                           {tables::memoryChanges.table});
    if (!query.groupBy.isEmpty() && !memoryGroupings().contains(query.groupBy))
        return unknownName(Tr::tr("A comparison cannot be grouped by \"%1\".").arg(query.groupBy), query.groupBy,
                           memoryGroupings());
    OPLENS_LET(before, MemorySide::named(analysers, base, query, task));
    OPLENS_LET(after, MemorySide::named(analysers, changed, query, task));

    MemoryComparison result{before.peak, after.peak, nullptr, {}, before.warnings};
    result.warnings.add(after.warnings);
    const bool hasNames = before.live && after.live && before.isSnapshot == after.isSnapshot;
    result.changes = std::make_shared<const Table>(hasNames ? changesOfMemory(*before.live, *after.live)
                                                            : Table(tables::memoryChanges));
    if (!hasNames)
        result.notes << Tr::tr(
            "Only the peaks are compared. To compare what they consist of, open two snapshots or two traces.");
    if (!before.failure.isEmpty())
        result.notes << Tr::tr("In the baseline: %1").arg(before.failure);
    if (!after.failure.isEmpty())
        result.notes << Tr::tr("In the new run: %1").arg(after.failure);
    if (before.peak.isFinalState || after.peak.isFinalState)
        result.notes << Tr::tr("Where a snapshot has no history, this is its final state, and the peak may be higher.");
    if (before.peak.place != after.peak.place)
        result.notes
            << Tr::tr("The highest peak was on %1, and is now on %2.").arg(before.peak.place, after.peak.place);
    if (before.peak.reserved && after.peak.reserved && before.peak.reserved != after.peak.reserved)
        result.notes << Tr::tr("The allocator held up to %1 before, and up to %2 now.")
                            .arg(formatBytes(*before.peak.reserved), formatBytes(*after.peak.reserved));
    return result;
}

QString MemoryComparison::headline() const
{
    const std::int64_t delta = changed.bytes - base.bytes;
    if (delta == 0)
        return Tr::tr("The peak of memory stays at %1.").arg(formatBytes(base.bytes));
    const QString amount = formatBytes(std::abs(delta));
    return (delta > 0 ? Tr::tr("The peak of memory rises by %1, from %2 to %3.")
                      : Tr::tr("The peak of memory falls by %1, from %2 to %3."))
        .arg(percent() ? Tr::tr("%1 (%2)").arg(amount, formatPercent(std::abs(*percent()))) : amount,
             formatBytes(base.bytes), formatBytes(changed.bytes));
}

MemoryComparison::Gate MemoryComparison::gate(double limitPercent) const
{
    const bool isAbove = changed.bytes > base.bytes && (!percent() || *percent() > limitPercent);
    // A final state is only a lower bound of the peak, though two of them compare fairly.
    if (base.isFinalState != changed.isFinalState && base.isFinalState == isAbove)
        return Gate::Incomparable;
    return isAbove ? Gate::Failed : Gate::Passed;
}

QString MemoryComparison::gateSentence(double limitPercent) const
{
    const Gate outcome = gate(limitPercent);
    if (outcome == Gate::Incomparable)
        return Tr::tr("Only one of the snapshots has a history, so the peak of the other is not known.");
    return (outcome == Gate::Failed ? Tr::tr("That is above the limit of %1 %.")
                                    : Tr::tr("That is within the limit of %1 %."))
        .arg(limitPercent);
}

Result<Answer> MemoryComparison::answer(const Query& query) const
{
    OPLENS_LET(selection, selectRows(*changes, query));
    return Answer{changes, std::move(selection), warnings};
}

} // namespace oplens::compare
