#include "core/analysis/advice/kernelbook.h"
#include "core/analysis/advice/phrases.h"
#include "core/analysis/advice/rules.h"
#include "core/analysis/tables/operators.h"

namespace oplens::advice {

void smallGrids(Inquiry& inquiry)
{
    constexpr double fewBlocks = 0.5; // For each of the device's multiprocessors.
    constexpr Nanos longKernel = 30'000; // A shorter one is mostly the cost of starting it.
    const Trace& trace = inquiry.trace();
    const auto isLong = [](const TableRow& row) {
        return row.real(tables::kernels.percent) >= 1 && row.integer(tables::kernels.mean) >= longKernel;
    };
    const KernelChoice candidates(inquiry, isLong);
    if (candidates.rows.empty() || inquiry.traits().isDigest)
        return;
    // Only the longest run of each is read.
    std::map<std::string_view, SliceId> longest;
    std::vector<SliceId> byLabel(trace.catalogue().labels.size(), noSlice);
    for (const Launches::Work& work : trace.derived<Launches>().work()) {
        SliceId& known = byLabel[trace.labelId(work.slice)];
        known = known == noSlice || trace.duration(work.slice) > trace.duration(known) ? work.slice : known;
    }
    for (const SliceId slice : byLabel) {
        if (slice != noSlice)
            longest[trace.name(slice)] = slice;
    }
    std::vector<SliceId> slices;
    for (const TableRow& row : candidates.rows) {
        if (const auto found = longest.find(row[columns::name].text()); found != longest.end())
            slices.push_back(found->second);
    }
    std::map<std::string_view, double> blocks;
    const auto arguments = trace.arguments(slices, inquiry.task());
    for (std::size_t place = 0; arguments && place < slices.size(); ++place) {
        for (const auto& [name, value] : (*arguments)[place]) {
            if (trace.vocabulary().is(Term::BlocksPerProcessor, name.toStdString()) && value.toDouble() > 0
                && value.toDouble() < fewBlocks)
                blocks[trace.name(slices[place])] = value.toDouble();
        }
    }
    const KernelChoice kernels(inquiry,
                               [&](const TableRow& row) { return blocks.contains(row[columns::name].text()); });
    const double limit = inquiry.threshold("kernel_percent");
    if (kernels.loss.percent() <= limit)
        return;
    const std::string_view costliest = kernels.rows[0][columns::name].text();
    Loss loss = kernels.loss;
    loss.example.time = trace.interval(longest[costliest]);
    inquiry.report({.rule = "small_grids",
                    .title = Tr::tr("Grids are too small for the device"),
                    .message = Tr::tr("Kernels that leave most multiprocessors empty take %1.").arg(amountOf(loss)),
                    .evidence = Tr::tr("The costliest is %1, whose blocks fill only %2 of the multiprocessors.")
                                    .arg(kernels.shortName(), formatPercent(100 * blocks[costliest])),
                    .remedy = Tr::tr("Give each call more parallel work, such as with a larger batch, or run such "
                                     "calls side by side on several streams."),
                    .destination = placeOf(loss),
                    .values = figuresOf(loss, limit),
                    .gain = kernels.gain(inquiry, 0.5)});
}

} // namespace oplens::advice
