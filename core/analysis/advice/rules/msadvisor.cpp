#include "core/analysis/advice/rules.h"
#include "core/analysis/tables/mindinsight/operators.h"

namespace oplens::advice {

void msAdvisor(Inquiry& inquiry)
{
    for (const TableRow& row : inquiry.rows(tables::msAdvisor)) {
        inquiry.report({.rule = "msadvisor",
                        .title = Tr::tr("msadvisor: %1").arg(row.text(tables::msAdvisor.subject)),
                        .message = row.text(tables::msAdvisor.text),
                        .evidence = Tr::tr("Ascend's msadvisor wrote this. Oplens has not checked it."),
                        .remedy = {},
                        .destination = {"operators"},
                        .isProblem = false,
                        .subject = row.text(tables::msAdvisor.subject) + '\n' + row.text(tables::msAdvisor.text)});
    }
}

} // namespace oplens::advice
