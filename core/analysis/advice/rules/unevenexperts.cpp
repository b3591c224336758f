#include "core/analysis/advice/phrases.h"
#include "core/analysis/advice/rules.h"
#include "core/analysis/advice/server.h"
#include "core/analysis/analysers/kernels/kernelclasses.h"

namespace oplens::advice {

void measureExperts(Inquiry& inquiry)
{
    const Server server(inquiry);
    if (server.steps().empty() || !inquiry.hasPeers())
        return;
    const Trace& trace = inquiry.trace();
    KernelClassifier classifier(inquiry.settings());
    const std::vector<KernelClass> classes = classifier.classifyWithOperators(*inquiry.rank());
    std::vector<SliceId> slices;
    Nanos time = 0;
    for (const Launches::Work& work : trace.derived<Launches>().work()) {
        if (classes[trace.labelId(work.slice)].name == "moe"
            && std::ranges::binary_search(server.steps(), server.served().modelStepOf(work))) {
            slices.push_back(work.slice);
            time += trace.duration(work.slice);
        }
    }
    if (time > 0)
        inquiry.experts[inquiry.rank()->id()] = {server.lossOf(time), std::move(slices)};
}

void unevenExperts(Inquiry& inquiry)
{
    const auto& ranks = inquiry.experts;
    if (ranks.size() < 2 || inquiry.areRanksIndependent())
        return;
    Nanos mean = 0;
    for (const auto& [rank, load] : ranks)
        mean += load.loss.time / std::ssize(ranks);
    const auto [least, most] =
        std::ranges::minmax_element(ranks, {}, [](const auto& rank) { return rank.second.loss.time; });
    Loss loss = most->second.loss;
    loss.time -= mean;
    const double limit = inquiry.threshold("straggler_percent");
    if (loss.percent() <= limit)
        return;
    Fix fix;
    for (const auto& [rank, load] : ranks)
        fix.push_back({.factor = static_cast<double>(mean) / static_cast<double>(std::max<Nanos>(load.loss.time, 1)),
                       .slices = load.slices,
                       .rank = rank});
    inquiry.report(
        {.rule = "uneven_experts",
         .title = Tr::tr("The experts' load is uneven"),
         .message = Tr::tr("The experts of rank %1 run longer than those of the mean rank, by %2.")
                        .arg(QString::number(most->first), amountOf(loss)),
         .evidence = Tr::tr("In a mean step they take %1 there, and %2 on rank %3. The other ranks wait for it.")
                         .arg(formatDuration(most->second.loss.time), formatDuration(least->second.loss.time),
                              QString::number(least->first)),
         .remedy =
             Tr::tr("Spread the busy experts over the ranks, and give them copies: with --enable-eplb in vLLM and "
                    "SGLang. Or split each expert over all ranks, with tensor instead of expert parallelism."),
         .destination = {.view = "layers", .rank = most->first},
         .values = figuresOf(loss, limit),
         .gain = gainOf(loss, Claim::Straggling, Tr::tr("It assumes that every rank's experts take the mean time."),
                        std::move(fix))});
}

} // namespace oplens::advice
