#include "core/analysis/advice/rules.h"

namespace oplens::advice {

void msAdvisor(Inquiry& inquiry)
{
    for (const Row& row : inquiry.rows("msadvisor")) {
        inquiry.report({.rule = "msadvisor",
                        .title = Tr::tr("msadvisor: %1").arg(row.text(u"subject")),
                        .message = row.text(u"text"),
                        .evidence = Tr::tr("Ascend's msadvisor wrote this. Oplens has not checked it."),
                        .remedy = {},
                        .destination = {"operators"},
                        .isProblem = false,
                        .subject = row.text(u"subject") + '\n' + row.text(u"text")});
    }
}

} // namespace oplens::advice
