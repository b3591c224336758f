#include "core/analysis/replay/criticalpath.h"

#include "core/analysis/analysers/kernels/kernelnames.h"
#include "core/analysis/replay/target.h"
#include "core/analysis/tables/replay.h"
#include "core/analysis/time/account.h"

namespace oplens::replay {
namespace {

Phrase titleOfKind(PartKind kind)
{
    constexpr std::array titles{Tr::noop("Operators on the host"), Tr::noop("Runtime calls"), Tr::noop("Other host code"),
                                Tr::noop("Waiting for input"), Tr::noop("Synchronisation"), Tr::noop("Kernels"),
                                Tr::noop("Copies"), Tr::noop("Communication"), Tr::noop("Pipeline bubble"),
                                Tr::noop("Launch latency"), Tr::noop("Between kernels"), Tr::noop("Unrecorded work")};
    return isWait(kind) ? Tr::tr("Waiting") : Tr::tr(titles[static_cast<std::size_t>(kind)]);
}

/// Empty for what nothing changes.
std::string changeOf(const Item& item)
{
    if (item.kind == PartKind::Sync || item.kind == PartKind::Queued)
        return Target{Target::Cause, toQString(kindName(item.kind))}.text().toStdString();
    if (item.kind >= PartKind::Bubble)
        return {};
    if (item.name.starts_with('('))
        return (item.kind == PartKind::Communication ? Target{Target::Class, "communication"} : Target()).text().toStdString();
    return Target{Target::Named, toQString(item.name)}.text().toStdString();
}

std::string shortNameOf(const Item& item)
{
    const bool isKernel = item.kind == PartKind::Kernel || (item.kind == PartKind::Communication && item.name.ends_with(')'));
    return isKernel && !item.name.starts_with('(') ? shortKernelName(item.name) : item.name;
}

Nanos lengthOf(const std::vector<Limit>& limits)
{
    Nanos length = 0;
    for (const Limit& limit : limits)
        length += limit.critical + limit.inGaps;
    return length;
}

} // namespace

Table piecesOfPath(const Scope& scope, const Prediction& prediction)
{
    Table table(tables::criticalPath);
    for (const int rank : scope.ranks) {
        const std::vector<PacedStep> steps = prediction.recordedSteps(rank);
        for (std::size_t place = 0; place < steps.size(); ++place) {
            for (const Piece& piece : holds(scope, steps[place]) ? prediction.path(rank, place) : std::vector<Piece>())
                table.addRow({piece.item->name, kindName(piece.item->kind), steps[place].number, piece.rank,
                              piece.time.begin, piece.time.length(), piece.slice == noSlice ? Value() : piece.slice, rank});
        }
    }
    return table;
}

Table namesOnPath(const Scope& scope, const Prediction& prediction)
{
    Table table(tables::criticalNames);
    for (const int rank : scope.ranks) {
        const std::vector<Limit> limits = prediction.limits(rank, scope);
        for (const Nanos length = lengthOf(limits); const Limit& limit : limits)
            table.addRow({limit.item->name, kindName(limit.item->kind), limit.critical, limit.total, limit.inGaps, limit.rank,
                          rank, percentOf(limit.critical + limit.inGaps, length), textOrNull(changeOf(*limit.item)),
                          shortNameOf(*limit.item), table.worded(titleOfKind(limit.item->kind))});
    }
    return table;
}

Table kindsOnPath(const Scope& scope, const Prediction& prediction)
{
    Table table(tables::criticalKinds);
    for (const int rank : scope.ranks) {
        const std::vector<Limit> limits = prediction.limits(rank, scope);
        std::vector<Limit> kinds; // Each keeps the item of its first limit, which is the largest.
        for (const Limit& limit : limits) {
            auto kind = std::ranges::find(kinds, kindName(limit.item->kind), [](const Limit& sum) { return kindName(sum.item->kind); });
            if (kind == kinds.end())
                kind = kinds.insert(kind, {limit.item});
            kind->critical += limit.critical;
            kind->inGaps += limit.inGaps;
        }
        std::ranges::stable_sort(kinds, std::greater(), [](const Limit& sum) { return sum.critical + sum.inGaps; });
        for (const Limit& sum : kinds)
            table.addRow({kindName(sum.item->kind), table.worded(titleOfKind(sum.item->kind)), sum.critical, sum.inGaps,
                          percentOf(sum.critical + sum.inGaps, lengthOf(limits)), shortNameOf(*sum.item), rank});
    }
    return table;
}

} // namespace oplens::replay
