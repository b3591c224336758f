#include "core/analysis/advice/phrases.h"
#include "core/analysis/advice/rules.h"
#include "core/analysis/advice/worktable.h"
#include "core/analysis/tables/operators.h"
#include "core/analysis/tables/steps.h"

namespace oplens::advice {

void anomalyDetection(Inquiry& inquiry)
{
    constexpr std::int64_t fewestChecks = 4;
    const auto& of = tables::operators;
    const auto isCheck = [&](const TableRow& row) { return inquiry.means(Term::GradientCheck, row[of.name]); };
    const auto inPhase = [&inquiry](const char* phase) {
        return WorkTable::ofOperators(inquiry, {.within = {{"phase", Filter::In, {phase}}}});
    };
    if (inquiry.traits().isDigest || WorkTable::ofOperators(inquiry).where(isCheck).empty())
        return;
    const Rows checks = inPhase("backward").where(isCheck);
    std::int64_t count = 0;
    double time = 0;
    for (const TableRow& check : checks) {
        count = std::max<std::int64_t>(count, check.integer(of.count));
        time += check.real(of.total);
    }
    const std::int64_t steps = std::max<std::int64_t>(std::ssize(inquiry.rows(tables::stepTrace)), 1);
    std::int64_t nodes = 0;
    for (const TableRow& row : inquiry.rows(of))
        nodes += inquiry.means(Term::BackwardNode, row[of.name]) ? row.integer(of.count) : 0;
    // A few gradients make such tests of their own.
    if (count < fewestChecks * steps || 2 * count < nodes)
        return;

    // A view does next to nothing, so its time is that of saving the stack.
    double ofViews = 0;
    double weighted = 0;
    for (const WorkTable forward = inPhase("forward"); const TableRow& row : forward.rows()) {
        if (row[of.opClass].text() == className(OpClass::View) && row.integer(of.count) > 0) {
            ofViews += row.real(of.self);
            weighted += row.real(of.self) * row.real(of.self) / row.real(of.count);
        }
    }
    time += ofViews > 0 ? weighted / ofViews * static_cast<double>(nodes) : 0;
    const Nanos step = inquiry.steps().meanPeriod().value_or(0);
    const Loss loss{.time = std::min(static_cast<Nanos>(time) / steps, step / 10 * 9), .whole = step};
    inquiry.report(
        {.rule = "anomaly_detection",
         .title = Tr::tr("Anomaly detection is on"),
         .message = Tr::tr("Autograd checks every gradient for NaN, which takes about %1.").arg(amountOf(loss)),
         .evidence =
             Tr::tr("The backward pass calls %1 %2 times in a step, and each forward operator saves its Python stack.")
                 .arg(checks.front().text(of.name), formatCount(count / steps)),
         .remedy = Tr::tr("Remove set_detect_anomaly(True) or detect_anomaly(), which are for debugging."),
         .destination = {.view = "operators", .search = checks.front().text(of.name)},
         .values = figuresOf(loss, 0),
         .gain = gainOf(loss, Claim::OwnPart,
                        Tr::tr("The checks, and for each node what saving a stack adds to a view."))});
}

} // namespace oplens::advice
