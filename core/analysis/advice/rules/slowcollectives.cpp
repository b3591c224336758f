#include "core/analysis/advice/phrases.h"
#include "core/analysis/advice/rules.h"
#include "core/analysis/cluster/collectivekinds.h"
#include "core/analysis/tables/cluster.h"

#include <QRegularExpression>

namespace oplens::advice {
namespace {

struct LinkRate {
    double bytesPerSecond = 0; ///< The bus bandwidth that large messages reach on it.
    Phrase name;
};

/// A trace does not record its links, so this is the slowest that such a job is likely to have.
LinkRate likelyLinkOf(const Inquiry& inquiry)
{
    constexpr int mostInMachine = 8;
    if (const double given = inquiry.threshold("link_gb_per_s"); given > 0)
        return {given * 1e9, Tr::tr("the link in the settings")};
    static const QRegularExpression linked(R"(\bG?[ABHV][1-8]00\b(?!.*(PCI|NVL)))");
    const Rank& rank = *inquiry.rank();
    if (rank.worldSize > 0 && rank.worldSize <= mostInMachine && rank.hardware.contains(linked))
        return {rank.hardware.contains("V100") ? 120e9 : 220e9, "NVLink"};
    return {12e9, Tr::tr("PCIe or a 100 Gb/s network")};
}

} // namespace

void slowCollectives(Inquiry& inquiry)
{
    constexpr qint64 largeMessage = 8 << 20; // Smaller ones are limited by latency.
    const auto& of = tables::collectives;
    if (!inquiry.trace().hasDeviceWork() || !inquiry.has(Term::CollectiveOperator))
        return;
    // The quickest call has waited least for other ranks.
    double best = 0;
    Loss loss = inquiry.steps().typical({Cause::Communication});
    Fix fix(1);
    Nanos large = 0;
    Nanos all = 0;
    for (const TableRow& row : inquiry.rows(of)) {
        const auto slice = static_cast<SliceId>(row.integer(of.slice));
        all += row.integer(of.duration);
        if (row.integer(of.bytes) < largeMessage || row.integer(of.groupSize) < 2 || row.integer(of.duration) <= 0
            || !row.has(of.slice) || !isDeviceWork(inquiry.trace().label(slice).kind))
            continue;
        const double rate =
            cluster::trafficFactor(collectiveKindOf(row.text(of.name)), row.integer(of.groupSize)).value_or(0)
            * row.real(of.bytes) * 1e9 / row.real(of.duration);
        if (rate > best)
            loss.example = {row[of.step].integer(), row.text(of.name), inquiry.trace().interval(slice)};
        best = std::max(best, rate);
        large += row.integer(of.duration);
        fix[0].slices.push_back(slice);
    }
    const LinkRate link = likelyLinkOf(inquiry);
    if (best == 0 || 4 * best > link.bytesPerSecond)
        return;
    loss.time = static_cast<Nanos>(static_cast<double>(loss.time) * percentOf(large, all).value_or(0) / 100);
    fix[0].factor = best / link.bytesPerSecond;
    inquiry.report(
        {.rule = "slow_collectives",
         .title = Tr::tr("Collectives are far below their link's bandwidth"),
         .message = Tr::tr("The quickest large %1 reaches a bus bandwidth of %2B/s.")
                        .arg(loss.example.name, formatMetric(best)),
         .evidence =
             Tr::tr("About %1B/s is usual for %2. The trace does not record the link; advice.link_gb_per_s sets it.")
                 .arg(formatMetric(link.bytesPerSecond), link.name),
         .remedy = Tr::tr("Run with NCCL_DEBUG=INFO to see whether it falls back to sockets or shared memory, and test "
                          "the link with nccl-tests."),
         .destination = placeOf(loss),
         .values = {{"bus_bandwidth", best}, {"link_bandwidth", link.bytesPerSecond}},
         .gain = gainOfPart(loss, std::move(fix))});
}

} // namespace oplens::advice
