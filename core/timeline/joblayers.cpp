#include "core/timeline/joblayers.h"

#include "core/analysis/tables/replay.h"
#include "core/analysis/tables/timeline.h"

namespace oplens {

Result<std::shared_ptr<const PairedCalls>> PairedCalls::of(const TimelineSource& source, Task& task)
{
    OPLENS_LET(table, source.table(tables::arrivals, {}, task));
    return std::make_shared<const PairedCalls>(*table);
}

PairedCalls::PairedCalls(const Table& arrivals)
{
    constexpr auto& of = tables::arrivals;
    std::map<int, std::vector<Bar>> waits;
    for (const TableRow& row : arrivals.rows()) {
        const Nanos start = row.integer(of.start);
        m_bySlice.push_back(row.index());
        const Call& call = m_calls.emplace_back(Call{row.integer(of.collective),
                                                     static_cast<int>(row.integer(of.rank)),
                                                     static_cast<SliceId>(row[of.slice].integer().value_or(noSlice)),
                                                     {start, start + row.integer(of.duration)},
                                                     row.integer(of.wait),
                                                     row.flag(of.isLast)});
        waits[call.rank].push_back({start, start + call.wait, call.slice, 0});
        m_clockOffsets[call.rank] = row.integer(of.clockOffset);
    }
    std::ranges::sort(m_bySlice, {},
                      [this](std::uint32_t at) { return std::pair(m_calls[at].rank, m_calls[at].slice); });
    for (auto& [rank, bars] : waits)
        m_waits[rank] = Lane::ofOverlapping(std::move(bars));
}

std::span<const PairedCalls::Call> PairedCalls::partnersOf(int rank, SliceId slice) const
{
    const auto own = std::ranges::equal_range(m_bySlice, std::pair(rank, slice), {}, [this](std::uint32_t at) {
        return std::pair(m_calls[at].rank, m_calls[at].slice);
    });
    if (own.empty())
        return {};
    const auto all = std::ranges::equal_range(m_calls, m_calls[own.front()].collective, {}, &Call::collective);
    return all.size() > 1 ? std::span<const Call>(all) : std::span<const Call>();
}

Result<std::shared_ptr<const PathOverlay>>
PathOverlay::of(int rank, const std::map<int, std::shared_ptr<const RankTimeline>>& loaded, Task& task)
{
    constexpr auto& of = tables::criticalPath;
    OPLENS_LET(table, loaded.at(rank)->source.table(of, {{rank}}, task));
    PathOverlay path{rank, table};
    std::vector<Bar> bars;
    for (const TableRow& row : table->rows()) {
        OPLENS_TRY(task.check());
        Piece piece{static_cast<int>(row.integer(of.rank)),
                    static_cast<SliceId>(row[of.slice].integer().value_or(noSlice)), row[of.name].text(),
                    row[of.kind].text()};
        if (const auto own = loaded.find(piece.rank);
            own != loaded.end() && piece.slice != noSlice && own->second->trace().contains(piece.slice))
            piece.place = own->second->index->placeOfSlice(piece.slice);
        bars.push_back({row.integer(of.start), row.integer(of.start) + row.integer(of.duration), row.index(), 0});
        path.pieces.push_back(piece);
    }
    path.lane = Lane::ofOverlapping(std::move(bars));
    return std::make_shared<const PathOverlay>(std::move(path));
}

} // namespace oplens
