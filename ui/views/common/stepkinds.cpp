#include "ui/views/common/stepkinds.h"

#include "core/analysis/tables/columns.h"

namespace oplens {

StepKinds::StepKinds(const Table* kinds, const QString& wanted)
{
    for (const TableRow& kind : kinds ? kinds->rows() : std::vector<TableRow>())
        offered << kind.text(columns::stepKind);
    chosen = offered.contains(wanted) && !wanted.isEmpty() ? wanted
           : offered.contains("decode")                    ? "decode"
                                                           : offered.value(offered.size() - 1);
    row = std::max<qsizetype>(offered.indexOf(chosen), 0);
}

void StepKinds::showIn(Segments& choice) const
{
    choice.setVisible(offered.size() > 1);
    if (chosen.isEmpty())
        return;
    choice.offerOnly(offered);
    choice.setCurrent(chosen);
}

Segments* makeStepKindChoice()
{
    auto* choice =
        new Segments({{"decode", Tr::tr("Decode")}, {"mixed", Tr::tr("Mixed")}, {"prefill", Tr::tr("Prefill")}});
    choice->setObjectName("stepKind");
    choice->setAccessibleName(Tr::tr("Kind of step"));
    choice->markAsSections();
    return choice;
}

} // namespace oplens
