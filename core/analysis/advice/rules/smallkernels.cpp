#include "core/analysis/advice/kernelbook.h"
#include "core/analysis/advice/phrases.h"
#include "core/analysis/advice/rules.h"
#include "core/analysis/tables/operators.h"
#include "core/analysis/tables/steps.h"
#include "core/analysis/time/steptable.h"

namespace oplens::advice {

void smallKernels(Inquiry& inquiry)
{
    constexpr std::int64_t fewestInStep = 100;
    const auto& of = tables::kernels;
    const KernelChoice unfused(inquiry, [&](const TableRow& row) {
        return row[of.kernelClass].text() == "elementwise" && inquiry.means(Term::EagerKernel, row[of.name]);
    });
    std::int64_t count = 0;
    for (const TableRow& row : unfused.rows)
        count += row.integer(of.count);
    count /= std::max<std::int64_t>(
        std::ranges::count_if(inquiry.rows(tables::stepTrace), std::not_fn(steptable::isOnlyTimed)), 1);
    const Loss& loss = unfused.loss;
    const double limit = inquiry.threshold("elementwise_percent");
    if (loss.percent() <= limit || count < fewestInStep)
        return;
    inquiry.report(
        {.rule = "unfused_elementwise",
         .title = Tr::tr("Element-wise kernels are not fused"),
         .message = Tr::tr("Separate element-wise kernels take %1.").arg(amountOf(loss)),
         .evidence =
             Tr::tr("A step runs about %1 of them, and each reads and writes whole tensors.").arg(formatCount(count)),
         .remedy = Tr::tr("Compile the model, such as with torch.compile(), so that neighbouring operators are fused "
                          "into one kernel."),
         .destination = {.view = "kernels", .search = loss.example.name},
         .values = figuresOf(loss, limit),
         .gain = unfused.gain(inquiry, 0.5)});
}

} // namespace oplens::advice
