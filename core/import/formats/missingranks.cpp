#include "core/import/formats/missingranks.h"

namespace oplens {

void warnOfMissingRanks(Run& run)
{
    constexpr qsizetype mostListed = 8;
    if (!run.ranks.front().id)
        return;
    QStringList gaps;
    std::int64_t count = 0;
    // Without a world size, these may be the ranks of one machine, which need not start at 0.
    std::int64_t expected = run.worldSize > 1 ? 0 : *run.ranks.front().id;
    const auto reach = [&](std::int64_t rank) {
        if (rank > expected) {
            gaps << (rank == expected + 1 ? QString::number(expected) : QString("%1-%2").arg(expected).arg(rank - 1));
            count += rank - expected;
        }
        expected = rank + 1;
    };
    for (const RankSource& rank : run.ranks)
        reach(rank.id.value_or(0));
    reach(run.worldSize);
    if (gaps.size() > mostListed)
        gaps = gaps.first(mostListed) << "…";
    if (count > 0)
        run.warnings.add(WarningKind::MissingRanks, Tr::tr("%1, without rank %2").arg(run.location, gaps.join(", ")),
                         count);
}

} // namespace oplens
