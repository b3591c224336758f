#include "core/analysis/advice/phrases.h"
#include "core/analysis/advice/rules.h"
#include "core/analysis/tables/cluster.h"

namespace oplens::advice {
namespace {

constexpr const auto& ofRanks = tables::stragglers;

/// A wait that computing hides costs nothing, so the others must be exposed to that much more communication.
Loss delayOf(const Inquiry& inquiry, const TableRow& late)
{
    const auto own = inquiry.communication.find(static_cast<int>(late.integer(ofRanks.rank)));
    if (own == inquiry.communication.end())
        return {};
    Nanos exposed = 0;
    for (const auto& [rank, other] : inquiry.communication)
        exposed = std::max(exposed, other.loss.time - own->second.loss.time);
    const bool isPerStep = own->second.loss.isPerStep;
    return {.time = std::min<Nanos>(late.integer(isPerStep ? ofRanks.delayPerStep : ofRanks.waits.delay), exposed),
            .whole = own->second.loss.whole,
            .isPerStep = isPerStep,
            .isOfTypicalStep = own->second.loss.isOfTypicalStep,
            .isOfProfiledStep = own->second.loss.isOfProfiledStep};
}

Phrase activityOf(const TableRow& late)
{
    const QString doing = late.text(ofRanks.doing);
    if (doing.isEmpty())
        return {};
    return doing == "(untraced)" ? Tr::tr("Its extra time is outside any recorded operator.")
                                 : Tr::tr("Most of its extra time is in %1.").arg(doing.left(80));
}

} // namespace

void straggler(Inquiry& inquiry)
{
    const Rows ranks = inquiry.rows(tables::stragglers);
    if (ranks.empty())
        return;
    const TableRow& late = ranks.front();
    const double limit = inquiry.threshold("straggler_percent");
    const Loss loss = delayOf(inquiry, late);
    if (loss.percent() <= limit || !late.flag(ofRanks.isStraggler))
        return;
    const auto rank = static_cast<int>(late.integer(ofRanks.rank));
    const Remedies remedies{
        .general = Tr::tr("Give this rank the same work as the others, and check its machine for other load and for a "
                          "throttled device."),
        .pyTorch = Tr::tr("Move what only this rank does, such as logging or checkpoints, to a thread, and balance the "
                          "batches' sizes in the sampler. If its work is the same, check its machine for other load "
                          "and for a throttled device.")};
    QJsonObject figures = figuresOf(loss, limit);
    figures["rank_id"] = rank;
    figures["caused_percent"] = late.real(ofRanks.causedPercent);
    inquiry.report(
        {.rule = "straggler",
         .title = Tr::tr("Rank %1 is a straggler").arg(rank),
         .message =
             sentencesOf({Tr::tr("Rank %1 caused %2 of all waiting.").arg(rank).arg(late.shown(ofRanks.causedPercent)),
                          Tr::tr("That delays the other ranks by %1.").arg(amountOf(loss))}),
         .evidence = sentencesOf({Tr::tr("It is the last to join %1 of its %2 collectives.")
                                      .arg(late.integer(ofRanks.waits.lastCount))
                                      .arg(late.integer(ofRanks.waits.collectives)),
                                  activityOf(late)}),
         .remedy = inquiry.traits().serves
                     ? Tr::tr("Compare that rank's layers with those of another. If the same kernels are slower there, "
                              "check its device's clocks; if it launches later, give its process a core of its own.")
                     : remedies.in(inquiry.framework()),
         .destination = {"cluster", rank},
         .values = figures,
         .gain = gainOf(loss, Claim::Straggling,
                        Tr::tr("The estimate assumes that this rank becomes as fast as the others."),
                        {{.target = replay::Target{replay::Target::Straggler}}})});
}

} // namespace oplens::advice
