#include "core/analysis/advice/phrases.h"
#include "core/analysis/advice/rules.h"

#include <set>

namespace oplens::advice {

void denseEmbedding(Inquiry& inquiry)
{
    CallBook& calls = inquiry.calls();
    const CallGroups gradients = calls.named(Term::TableGradient);
    if (gradients.empty())
        return;
    // The tables of which a step looks up only a small part.
    std::set<std::vector<std::int64_t>> tables;
    for (const CallGroup* lookup : calls.where([](const CallGroup& group) {
             return group.phase == Phase::Forward && group.facts.opClass == OpClass::Embedding;
         })) {
        const auto inputs = lookup->inputs();
        if (inputs.size() >= 2 && inputs[0].size() == 2
            && 4 * elementsOf(inputs[1]) < static_cast<double>(inputs[0][0]))
            tables.insert(inputs[0]);
    }
    const auto touchesTable = [&tables](const CallGroup& group) {
        return !tables.empty()
            && std::ranges::any_of(group.inputs(), [&](const auto& sizes) { return tables.contains(sizes); });
    };
    // A table that is also the output layer has a dense gradient anyway.
    if (!calls.where([&](const CallGroup& group) { return group.multiplies() && touchesTable(group); }).empty())
        return;
    const CallGroups dense = calls.where([&](const CallGroup& group) {
        return calls.means(Term::TableGradient, group)
            || (group.phase != Phase::Forward && group.phase != Phase::Other && touchesTable(group));
    });
    const Loss loss = calls.lossOf(dense, calls.timeWithin(dense));
    const double limit = inquiry.threshold("operator_percent");
    if (loss.percent() <= limit / 3 * 2)
        return;
    markAsNamed(dense);
    markAsNamed(calls.where([](const CallGroup& group) {
        return group.phase == Phase::Backward && group.facts.opClass == OpClass::Embedding;
    }));
    const Phrase size = tables.empty() ? Phrase()
                                       : Tr::tr("A step looks up only a few of the table's %1 rows, but the gradient "
                                                "and the optimizer's update cover all of them.")
                                             .arg(formatCount(tables.rbegin()->front()));
    inquiry.report(
        {.rule = "dense_embedding",
         .title = Tr::tr("An embedding has dense gradients, not sparse ones"),
         .message =
             Tr::tr("%1 and other work on the whole table take %2.").arg(toQString(gradients[0]->name), amountOf(loss)),
         .evidence = sentencesOf({size, costliestAre(CallBook::namesOf(dense))}),
         .remedy = Tr::tr("Give the embedding sparse=True, and update it with SparseAdam, Adagrad or SGD."),
         .destination = placeOf(loss),
         .values = figuresOf(loss, limit / 3 * 2),
         .gain = gainOfPart(loss, fixOf(dense, 0.05))});
}

} // namespace oplens::advice
