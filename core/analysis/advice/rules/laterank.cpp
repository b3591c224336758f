#include "core/analysis/advice/rules.h"
#include "core/analysis/tables/mindinsight/cluster.h"

namespace oplens::advice {

void lateRank(Inquiry& inquiry)
{
    const auto worst = highestOf(inquiry.rowsOfEveryRank(tables::rankSteps), tables::rankSteps.iterationInterval);
    if (!worst || worst->percent <= inquiry.threshold("imbalance_percent"))
        return;
    const auto rank = static_cast<int>(worst->row.integer(tables::rankSteps.rankId));
    inquiry.report(
        {.rule = "step_interval",
         .title = Tr::tr("One rank starts its steps late"),
         .message = Tr::tr("Rank %1 waits %2 longer between steps than the average rank.")
                        .arg(rank)
                        .arg(formatPercent(worst->percent)),
         .evidence =
             Tr::tr("Its gap between steps is %1, and the mean of all ranks is %2.")
                 .arg(formatDuration(fromMilliseconds(worst->value)), formatDuration(fromMilliseconds(worst->mean))),
         .remedy = Tr::tr("Look at this rank's input pipeline, its share of the data and the load on its host."),
         .destination = {"cluster", rank},
         .values = {{"rank_id", rank}, {"val", worst->value}, {"percent", worst->percent}},
         .gain = Gain{fromMilliseconds(worst->value - worst->mean), Claim::LateStart,
                      Tr::tr("The gain is this rank's gap minus the mean gap, since the others wait for it.")}});
}

} // namespace oplens::advice
