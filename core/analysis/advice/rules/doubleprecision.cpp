#include "core/analysis/advice/phrases.h"
#include "core/analysis/advice/rules.h"
#include "core/analysis/advice/worktable.h"
#include "core/analysis/tables/operators.h"
#include "core/model/datatypes.h"

namespace oplens::advice {

void doublePrecision(Inquiry& inquiry)
{
    const WorkTable operators = WorkTable::ofOperators(inquiry);
    const Loss loss = operators.lossOf(operators.where([](const TableRow& row) {
        const QString first = row.text(tables::operators.dataTypes).section(',', 0, 0);
        return dataTypeOf(first.toStdString()).name == "float64";
    }));
    const double limit = inquiry.threshold("precision_percent");
    if (loss.percent() <= limit)
        return;
    const Remedies remedies{
        .general = Tr::tr("Convert the inputs and the model to float32, unless the result needs more digits."),
        .pyTorch = Tr::tr(
            "Call float() on the inputs and on the model. Arrays from NumPy are float64 unless told otherwise.")};
    inquiry.report(
        {.rule = "double_precision",
         .title = Tr::tr("The model computes in float64"),
         .message = Tr::tr("Operators on float64 tensors take %1.").arg(amountOf(loss)),
         .evidence = Tr::tr("The costliest is %1. Double precision moves twice the bytes, at half the rate or less.")
                         .arg(loss.example.name),
         .remedy = remedies.in(inquiry.framework()),
         .destination = placeOf(loss),
         .values = figuresOf(loss, limit),
         .gain = gainOfPart(loss, 0.5, Tr::tr("Half of their time."))});
}

} // namespace oplens::advice
