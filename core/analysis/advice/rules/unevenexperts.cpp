#include "core/analysis/advice/phrases.h"
#include "core/analysis/advice/rules.h"
#include "core/analysis/advice/server.h"
#include "core/analysis/analysers/kernels/kernelclasses.h"
#include "core/analysis/layers/layermap.h"
#include "core/base/arithmetic.h"

namespace oplens::advice {
namespace {

/// What evening out the ranks' experts in every layer would change.
struct Balance {
    explicit Balance(const std::map<int, ExpertLoad>& ranks)
    {
        for (const auto& [key, first] : ranks.begin()->second.turns) {
            std::map<int, const ExpertLoad::Turn*> turns;
            for (const auto& [rank, load] : ranks) {
                if (const auto turn = load.turns.find(key); turn != load.turns.end())
                    turns[rank] = &turn->second;
            }
            if (turns.size() == ranks.size())
                add(turns);
        }
    }

    void add(const std::map<int, const ExpertLoad::Turn*>& turns)
    {
        Nanos mean = 0;
        for (const auto& [rank, turn] : turns)
            mean += turn->time / std::ssize(turns);
        const auto busiest = std::ranges::max_element(turns, {}, [](const auto& of) { return of.second->time; });
        excess[busiest->first] += busiest->second->time - mean;
        for (const auto& [rank, turn] : turns) {
            const std::int64_t percent = divideRounded(100 * mean, std::max<Nanos>(turn->time, 1));
            Alteration& part = parts[{rank, percent}];
            part.factor = static_cast<double>(percent) / 100;
            part.rank = rank;
            part.slices.insert(part.slices.end(), turn->slices.begin(), turn->slices.end());
        }
    }

    std::map<int, Nanos> excess; ///< Beyond the mean rank, where it is the busiest.
    std::map<std::pair<int, std::int64_t>, Alteration> parts;
};

} // namespace

void measureExperts(Inquiry& inquiry)
{
    const Server server(inquiry);
    if (server.steps().empty() || !inquiry.hasPeers())
        return;
    const Trace& trace = inquiry.trace();
    KernelClassifier classifier(inquiry.settings());
    const std::vector<KernelClass> classes = classifier.classifyWithOperators(*inquiry.rank());
    const auto& all = trace.derived<Launches>().work();
    const auto isOfExperts = [&](const Launches::Work& work) {
        return classes[trace.labelId(work.slice)].name == "moe";
    };
    const auto map = std::ranges::any_of(all, isOfExperts) ? inquiry.withContext(layers::LayerMap::of) : nullptr;
    if (!map)
        return;
    ExpertLoad load{.loss = {}, .steps = inquiry.steps().stepCount()};
    Nanos time = 0;
    for (const Launches::Work& work : all) {
        const serving::ServedStep* step = isOfExperts(work) ? server.served().modelStepOf(work) : nullptr;
        if (!step || !std::ranges::binary_search(server.steps(), step))
            continue;
        ExpertLoad::Turn& turn = load.turns[{step->step->number, map->places[&work - all.data()].layer}];
        turn.slices.push_back(work.slice);
        turn.time += trace.duration(work.slice);
        time += trace.duration(work.slice);
    }
    load.loss = server.lossOf(time);
    inquiry.experts[inquiry.rank()->id()] = std::move(load);
}

void unevenExperts(Inquiry& inquiry)
{
    const auto& ranks = inquiry.experts;
    if (ranks.size() < 2 || inquiry.areRanksIndependent())
        return;
    Balance balance(ranks);
    Nanos excess = 0;
    for (const auto& [rank, time] : balance.excess)
        excess += time;
    const ExpertLoad& first = ranks.begin()->second;
    Loss loss = first.loss;
    loss.time = excess / first.steps;
    const double limit = inquiry.threshold("straggler_percent");
    if (loss.percent() <= limit)
        return;
    Fix fix;
    for (auto& [key, part] : balance.parts)
        fix.push_back(std::move(part));
    const auto [busiest, ofBusiest] =
        *std::ranges::max_element(balance.excess, {}, [](const auto& of) { return of.second; });
    const auto [least, most] =
        std::ranges::minmax_element(ranks, {}, [](const auto& rank) { return rank.second.loss.time; });
    inquiry.report(
        {.rule = "uneven_experts",
         .title = Tr::tr("The experts' load is uneven"),
         .message =
             10 * ofBusiest > 9 * excess
                 ? Tr::tr("The experts of rank %1 run longer than those of the average rank, by %2.")
                       .arg(QString::number(busiest), amountOf(loss))
                 : Tr::tr("In each layer, the experts of some rank run longer than those of the average rank, by %1.")
                       .arg(amountOf(loss)),
         .evidence = Tr::tr("The other ranks wait for that one. In an average step, the experts take %1 on rank %2, "
                            "and %3 on rank %4.")
                         .arg(formatDuration(most->second.loss.time), QString::number(most->first),
                              formatDuration(least->second.loss.time), QString::number(least->first)),
         .remedy = Tr::tr("Spread the busy experts over the ranks and replicate them, with --enable-eplb in vLLM and "
                          "SGLang. Or split each expert over all ranks, with tensor instead of expert parallelism."),
         .destination = {.view = "layers", .rank = busiest},
         .values = figuresOf(loss, limit),
         .gain = gainOf(loss, Claim::Straggling,
                        Tr::tr("The estimate assumes that every rank's experts take the mean time."), std::move(fix))});
}

} // namespace oplens::advice
