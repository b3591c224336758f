#include "core/analysis/analysers/hangs/grid.h"

#include "core/analysis/analysers/hangs/callcells.h"
#include "core/analysis/analysers/hangs/wording.h"
#include "core/analysis/tables/hangs.h"
#include "core/base/arithmetic.h"

namespace oplens::hangs {
namespace {

constexpr std::int64_t callsBefore = 15;
constexpr std::int64_t callsAfter = 8;

struct Cell {
    std::int64_t position = 0;
    std::string_view state;
    CallRef call = {};
};
using Cells = std::vector<Cell>;

/// The call that the grid is laid out around.
CallRef focusOf(const Inquest& inquest, const Query& query)
{
    const RecordedJob& job = inquest.job;
    std::vector<bool> isWanted;
    for (const JobGroup& group : job.groups())
        isWanted.push_back(query.isWithin(u"group", group.name)
                           && query.isWithin(u"id", std::to_string(isWanted.size())));
    for (const Standing& standing : inquest.standings()) {
        if (const CallRef call = inquest.diagnosis.callOf(standing.ranks[0]); call && isWanted[call.group])
            return call;
    }
    // Else the largest group, at its oldest open call or its newest one.
    const auto weightOf = [&job](const CallRef& call) {
        const std::int64_t lateness = call->isOpen() ? -call->created : call->created;
        return std::tuple(job.groups()[call.group].members.size(), call->isOpen(), !call.operation().isPointToPoint,
                          lateness);
    };
    CallRef focus;
    for (int rank = 0; rank < job.worldSize(); ++rank) {
        if (!job.recordOf(rank))
            continue;
        for (const FlightRecord::Call& own : job.recordOf(rank)->calls) {
            if (const CallRef call = job.refer(rank, own);
                isWanted[call.group] && (!focus || weightOf(focus) < weightOf(call)))
                focus = call;
        }
    }
    return focus;
}

Cells collectiveCells(const Inquest& inquest, int rank, const CallRef& focus)
{
    const RecordedJob& job = inquest.job;
    const Side* side = inquest.diagnosis.sideOf(rank);
    Cells cells;
    for (std::int64_t offset = -callsBefore; offset <= callsAfter; ++offset) {
        const std::int64_t sequence = saturatingSum(focus->sequence, offset);
        if (!job.groups()[focus.group].collectives.contains(sequence))
            continue;
        const CallRef call = job.collective(rank, focus.group, sequence);
        const bool differs = side && inquest.diagnosis.isCulprit(rank) && side->call.group == focus.group
                          && side->call->sequence == sequence;
        cells.push_back({sequence,
                         !job.recordOf(rank)                       ? "no_dump"
                         : differs                                 ? "differs"
                         : job.isPast(rank, focus.group, sequence) ? "ended"
                         : call                                    ? "open"
                                                                   : "not_called",
                         call});
    }
    return cells;
}

/// The two ends count their sends and receives differently, so each rank's are lined up at its oldest open one.
Cells transferCells(const RecordedJob& job, int rank, const CallRef& focus)
{
    if (!job.recordOf(rank))
        return {{0, "no_dump"}};
    std::vector<CallRef> calls;
    for (const FlightRecord::Call& own : job.recordOf(rank)->calls) {
        if (const CallRef call = job.refer(rank, own); call.group == focus.group && call.operation().route)
            calls.push_back(call);
    }
    const std::int64_t head =
        std::ranges::find_if(calls, [](const CallRef& call) { return call->isOpen(); }) - calls.begin();
    Cells cells;
    for (std::int64_t index = std::max<std::int64_t>(head - callsBefore, 0);
         index < std::min(head + callsAfter + 1, std::ssize(calls)); ++index) {
        const CallRef& call = calls[static_cast<std::size_t>(index)];
        cells.push_back({index - head, call->isOpen() ? "open" : "ended", call});
    }
    if (head == std::ssize(calls))
        cells.push_back({0, "not_called"});
    return cells;
}

} // namespace

Result<Table> gridOf(const Inquest& inquest, const Query& query)
{
    constexpr std::size_t mostSingleRanks = 16;
    const CallRef focus = focusOf(inquest, query);
    if (!focus)
        return fail(ErrorCode::MissingData, Tr::tr("The dumps hold no calls of such a group."));
    const RankList& members = inquest.job.groups()[focus.group].members;
    const bool isOfTransfers = focus.operation().isPointToPoint;

    using Key = std::tuple<int, bool, std::vector<std::tuple<std::int64_t, std::string_view>>>;
    std::map<Key, std::size_t> known;
    std::vector<std::pair<RankList, Cells>> lines;
    for (const int rank : members) {
        Cells cells = isOfTransfers ? transferCells(inquest.job, rank, focus) : collectiveCells(inquest, rank, focus);
        Key key(members.size() > mostSingleRanks ? 0 : rank, inquest.diagnosis.isCulprit(rank), {});
        for (const Cell& cell : cells)
            std::get<2>(key).emplace_back(cell.position, cell.state);
        const auto [line, isNew] = known.try_emplace(std::move(key), lines.size());
        (isNew ? lines.emplace_back(RankList(), std::move(cells)) : lines[line->second]).first.push_back(rank);
    }
    if (members.size() > mostSingleRanks)
        std::ranges::stable_partition(lines,
                                      [&](const auto& line) { return inquest.diagnosis.isCulprit(line.first[0]); });

    Table table(tables::hangGrid);
    for (const auto& [ranks, cells] : lines) {
        const std::string label = rangesOf(ranks).toStdString();
        for (const Cell& cell : cells) {
            addRowWith(
                table, {label, cell.position, cell.state}, inquest.job, cell.call,
                {inquest.diagnosis.isCulprit(ranks[0]), inquest.standingOf(ranks[0]), isOfTransfers, focus.group});
        }
    }
    return table;
}

} // namespace oplens::hangs
