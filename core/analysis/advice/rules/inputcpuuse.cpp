#include "core/analysis/advice/rules.h"
#include "core/analysis/tables/mindinsight/input.h"

namespace oplens::advice {

void inputCpuUse(Inquiry& inquiry)
{
    const double limit = inquiry.threshold("busy_cpu_percent");
    const auto idle =
        meanOf(inquiry.rows(tables::cpuUse, where(tables::cpuUse.metric, "idle_utilization")), tables::cpuUse.avgValue);
    if (!idle || 100 - *idle <= limit)
        return;
    inquiry.report(
        {.rule = "minddata_cpu_utilization",
         .title = Tr::tr("Host CPUs are saturated"),
         .message = Tr::tr("The host's CPUs are %1 % busy, so more input workers will not help.").arg(100 - *idle),
         .evidence =
             Tr::tr("The machine was idle %1 % of the time while batches were loaded. Up to %2 % busy is normal.")
                 .arg(*idle)
                 .arg(limit),
         .remedy = Tr::tr("Preprocess the data once and store it as MindRecord, move transforms to the device with "
                          "map(..., offload=True), or stop other work on this machine."),
         .destination = {"input"},
         .values = {{"val", 100 - *idle}, {"threshold", limit}}});
}

} // namespace oplens::advice
