#include "core/analysis/advice/phrases.h"
#include "core/analysis/advice/rules.h"
#include "core/analysis/tables/mindinsight/cluster.h"

namespace oplens::advice {

void stepInterval(Inquiry& inquiry)
{
    const double limit = inquiry.threshold("step_interval_us") / 1000;
    const auto interval = meanOf(inquiry.rows(tables::rankSteps), tables::rankSteps.iterationInterval);
    if (!interval || *interval <= limit)
        return;
    const QString gap = formatDuration(fromMilliseconds(*interval));
    const Remedies remedies{
        .general = Tr::tr("Speed up the input pipeline, and keep checkpoints and logging out of most steps."),
        .mindSpore =
            Tr::tr("Train with dataset_sink_mode=True, speed up the input pipeline, and keep slow callbacks such "
                   "as checkpoints and logging out of most steps.")};
    inquiry.report(
        {.rule = "step_trace-iter_interval",
         .title = Tr::tr("Long gap between steps"),
         .message = Tr::tr("The device waits %1 between steps, most likely for data.").arg(gap),
         .evidence =
             Tr::tr("The gap from the end of one step to the next forward pass is %1 on average. Up to %2 is normal.")
                 .arg(gap, formatDuration(fromMilliseconds(limit))),
         .remedy = remedies.in(inquiry.framework()),
         .destination = {"steps"},
         .values = {{"val", *interval}, {"threshold", limit}},
         .gain = Gain{fromMilliseconds(*interval - limit), Claim::Input,
                      Tr::tr("The gain is the mean gap minus a normal gap.")}});
}

} // namespace oplens::advice
