#include "core/analysis/advice/kernelbook.h"

#include "core/analysis/advice/phrases.h"
#include "core/analysis/analysers/kernels/kernelnames.h"
#include "core/analysis/tables/operators.h"

#include <cmath>
#include <unordered_set>

namespace oplens::advice {

KernelChoice::KernelChoice(Inquiry& inquiry, const std::function<bool(const TableRow&)>& isWanted)
    : loss(inquiry.steps().typical({Cause::Work, Cause::Conversion}))
{
    const auto& of = tables::kernels;
    Nanos all = 0;
    Nanos chosen = 0;
    for (const TableRow& row : inquiry.rows(of, where(of.activity, "compute"))) {
        all += row.integer(of.total);
        if (isWanted(row))
            chosen += rows.emplace_back(row).integer(of.total);
    }
    loss.time = std::llround(static_cast<double>(loss.time) * percentOf(chosen, all).value_or(0) / 100);
    loss.example = {.name = rows.empty() ? QString() : rows[0].text(of.name)};
}

Gain KernelChoice::gain(Inquiry& inquiry, double factor) const
{
    std::unordered_set<std::string_view> names;
    for (const TableRow& row : rows)
        names.insert(row[columns::name].text());
    const Trace& trace = inquiry.trace();
    std::vector<bool> isChosen;
    for (const Label& label : trace.catalogue().labels)
        isChosen.push_back(isDeviceWork(label.kind) && names.contains(trace.text(label.name)));
    Fix fix{{.factor = factor}};
    for (const Launches::Work& work : trace.derived<Launches>().work()) {
        if (isChosen[trace.labelId(work.slice)])
            fix[0].slices.push_back(work.slice);
    }
    return gainOfPart(loss, std::move(fix));
}

QString KernelChoice::shortName() const
{
    return toQString(shortKernelName(rows[0][columns::name].text())).left(120);
}

} // namespace oplens::advice
