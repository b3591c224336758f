#include "core/analysis/advice/phrases.h"
#include "core/analysis/advice/rules.h"
#include "core/analysis/advice/worktable.h"
#include "core/analysis/tables/operators.h"

namespace oplens::advice {

void unfusedAttention(Inquiry& inquiry)
{
    const auto& of = tables::operators;
    const WorkTable operators = WorkTable::ofOperators(inquiry);
    const auto named = [&](Term term) {
        return operators.where([&](const TableRow& row) { return inquiry.means(term, row[of.name]); });
    };
    const auto callsOf = [&](const Rows& rows) { return rows.empty() ? 0 : rows.front().integer(of.count); };
    Rows parts = named(Term::Softmax);
    const Rows products = named(Term::BatchedProduct);
    // Each softmax lies between two products. On a CPU, fused attention gains little.
    if (parts.empty() || !parts.front().flag(of.device) || callsOf(parts) < 4 || callsOf(products) < 2 * callsOf(parts))
        return;
    const Loss softmax = operators.lossOf(parts);
    parts.insert(parts.end(), products.begin(), products.end());
    const Loss loss = operators.lossOf(parts);
    const double limit = inquiry.threshold("kernel_percent");
    if (loss.percent() <= limit || 10 * softmax.time < loss.time)
        return;
    inquiry.report({.rule = "unfused_attention",
                    .title = Tr::tr("Attention is not fused"),
                    .message = Tr::tr("Attention as separate products and a softmax takes %1.").arg(amountOf(loss)),
                    .evidence = Tr::tr("%1 and %2 pass the whole matrix of scores through the device's memory.")
                                    .arg(products.front().text(of.name), softmax.example.name),
                    .remedy = Tr::tr("Call scaled_dot_product_attention() on half-precision inputs, with is_causal in "
                                     "place of a mask where that fits."),
                    .destination = placeOf(loss),
                    .values = figuresOf(loss, limit),
                    .gain = gainOfPart(loss, 0.5, Tr::tr("Half of their time."))});
}

} // namespace oplens::advice
