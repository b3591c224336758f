#include "core/analysis/replay/criticalpath.h"

#include "core/analysis/analysers/kernels/kernelnames.h"
#include "core/analysis/replay/target.h"
#include "core/analysis/replay/typicalsteps.h"
#include "core/analysis/tables/replay.h"
#include "core/analysis/time/account.h"

#include <cmath>

namespace oplens::replay {
namespace {

Phrase titleOfKind(PartKind kind)
{
    constexpr std::array titles{Tr::noop("Operators on the host"),
                                Tr::noop("Runtime calls"),
                                Tr::noop("Other host code"),
                                Tr::noop("Waiting for input"),
                                Tr::noop("Synchronisation"),
                                Tr::noop("Kernels"),
                                Tr::noop("Copies"),
                                Tr::noop("Communication"),
                                Tr::noop("Pipeline bubble"),
                                Tr::noop("Launch latency"),
                                Tr::noop("Between kernels"),
                                Tr::noop("Unrecorded work")};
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
        return (item.kind == PartKind::Communication ? Target{Target::Class, "communication"} : Target())
            .text()
            .toStdString();
    return Target{Target::Named, toQString(item.name)}.text().toStdString();
}

std::string shortNameOf(const Item& item)
{
    const bool isKernel =
        item.kind == PartKind::Kernel || (item.kind == PartKind::Communication && item.name.ends_with(')'));
    return isKernel && !item.name.starts_with('(') ? shortKernelName(item.name) : item.name;
}

std::vector<std::size_t> placesIn(const Scope& scope, const std::vector<PacedStep>& steps)
{
    std::vector<std::size_t> places;
    for (std::size_t place = 0; place < steps.size(); ++place) {
        if (holds(scope, steps[place]))
            places.push_back(place);
    }
    return places;
}

/// Each keeps the item of its first limit, which is the largest.
std::vector<Limit> summedByKind(const std::vector<Limit>& limits)
{
    std::vector<Limit> kinds;
    for (const Limit& limit : limits) {
        auto kind = std::ranges::find(kinds, kindName(limit.item->kind),
                                      [](const Limit& sum) { return kindName(sum.item->kind); });
        if (kind == kinds.end())
            kind = kinds.insert(kind, {limit.item});
        kind->critical += limit.critical;
    }
    std::ranges::stable_sort(kinds, std::greater(), &Limit::critical);
    return kinds;
}

} // namespace

Table piecesOfPath(const Scope& scope, const Prediction& prediction)
{
    Table table(tables::criticalPath);
    for (const int rank : scope.ranks) {
        const std::vector<PacedStep> steps = prediction.recordedSteps(rank);
        for (const std::size_t place : placesIn(scope, steps)) {
            for (const Piece& piece : prediction.path(rank, place))
                table.addRow({piece.item->name, kindName(piece.item->kind), steps[place].number, piece.rank,
                              piece.time.begin, piece.time.length(), piece.slice == noSlice ? Value() : piece.slice,
                              rank});
        }
    }
    return table;
}

Table namesOnPath(const Scope& scope, const Prediction& prediction)
{
    Table table(tables::criticalNames);
    for (const int rank : scope.ranks) {
        for (const Limit& limit : prediction.limits(rank, placesIn(scope, prediction.recordedSteps(rank)),
                                                    scope.isWholeRun() ? Totals::Recording : Totals::Steps))
            table.addRow({limit.item->name, kindName(limit.item->kind), limit.critical, limit.total, limit.inGaps,
                          limit.rank, rank});
    }
    return table;
}

Result<Table> typicalPath(const JobContext& job, const Prediction& prediction, bool isByKind)
{
    Table table = isByKind ? Table(tables::criticalKinds) : Table(tables::typicalPath);
    for (const int rank : job.scope.ranks) {
        OPLENS_LET(typical, TypicalSteps::of(job, rank));
        std::vector<Limit> limits =
            prediction.limits(rank, typical.withDetail(prediction), isByKind ? Totals::None : Totals::Steps);
        Nanos length = 0;
        for (Limit& limit : limits)
            length += limit.critical += limit.inGaps;
        std::ranges::stable_sort(limits, std::greater(), &Limit::critical);
        const double scale =
            static_cast<double>(typical.periodIn(prediction).value_or(0)) / static_cast<double>(length);
        const auto inStep = [scale](Nanos time) { return std::llround(static_cast<double>(time) * scale); };
        for (const Limit& limit : isByKind ? summedByKind(limits) : limits) {
            const Item& item = *limit.item;
            const std::string shortName = shortNameOf(item);
            const std::string change = changeOf(item);
            std::vector<Value> row{item.name, kindName(item.kind),    table.worded(titleOfKind(item.kind)),
                                   shortName, inStep(limit.critical), percentOf(limit.critical, length),
                                   rank};
            if (!isByKind)
                row.insert(row.end(), {inStep(limit.total), limit.rank, textOrNull(change)});
            table.addRow(row);
        }
    }
    return table;
}

} // namespace oplens::replay
