#include "core/analysis/advice/phrases.h"
#include "core/analysis/advice/rules.h"
#include "core/analysis/advice/server.h"
#include "core/analysis/analysers/kernels/kernelclasses.h"

#include <cmath>

namespace oplens::advice {
namespace {

/// The work that runs on a step's padding too. Attention sees only the real requests.
struct PaddedWork {
    std::vector<SliceId> slices;
    Nanos time = 0;
};

std::map<const serving::ServedStep*, PaddedWork> paddedWorkOf(const Inquiry& inquiry, const Server& server)
{
    const Trace& trace = inquiry.trace();
    KernelClassifier classifier(inquiry.settings());
    const std::vector<KernelClass> classes = classifier.classifyWithOperators(*inquiry.rank());
    std::map<const serving::ServedStep*, PaddedWork> bySteps;
    for (const serving::ServedStep* step : server.steps()) {
        if (step->paddedTokens)
            bySteps[step];
    }
    for (const Launches::Work& work : trace.derived<Launches>().work()) {
        if (const auto step = bySteps.find(server.served().modelStepOf(work));
            step != bySteps.end() && classes[trace.labelId(work.slice)].name != "attention") {
            step->second.slices.push_back(work.slice);
            step->second.time += trace.duration(work.slice);
        }
    }
    return bySteps;
}

/// How the time of that work grows with the size of the graph. Small batches mostly read weights, so it grows slowly.
class SizeCurve {
public:
    explicit SizeCurve(const std::map<const serving::ServedStep*, PaddedWork>& work)
    {
        std::map<std::int64_t, std::vector<Nanos>> bySize;
        for (const auto& [step, own] : work)
            bySize[*step->paddedTokens].push_back(own.time);
        for (auto& [size, times] : bySize)
            m_times[size] = static_cast<double>(*median(std::move(times)));
    }

    bool isMeasured() const { return m_times.size() > 1; }

    /// The share of its time that a graph would keep if it fitted the tokens. With one size only, that is their share.
    double shareLeft(std::int64_t tokens, std::int64_t size) const
    {
        const auto own = m_times.find(size);
        const auto other = own != m_times.begin() ? std::prev(own) : std::next(own);
        const double most = own->second / static_cast<double>(size);
        const double perToken =
            isMeasured()
                ? std::clamp((own->second - other->second) / static_cast<double>(size - other->first), 0.0, most)
                : most;
        return 1 - perToken * static_cast<double>(size - tokens) / std::max(own->second, 1.0);
    }

private:
    std::map<std::int64_t, double> m_times;
};

} // namespace

void graphPadding(Inquiry& inquiry)
{
    constexpr double leastPadding = 10; // Percent of the tokens.
    const Server server(inquiry);
    const double padding = serving::paddingPercent(server.steps()).value_or(0);
    if (padding <= leastPadding)
        return;
    const auto work = paddedWorkOf(inquiry, server);
    const SizeCurve curve(work);
    std::map<std::int64_t, Alteration> byPercentLeft;
    Nanos wasted = 0;
    for (const auto& [step, own] : work) {
        const std::int64_t left = std::llround(100 * curve.shareLeft(*step->step->tokens, *step->paddedTokens));
        wasted += own.time / 100 * (100 - left);
        Alteration& part = byPercentLeft[left];
        part.factor = static_cast<double>(left) / 100;
        part.slices.insert(part.slices.end(), own.slices.begin(), own.slices.end());
    }
    const double limit = inquiry.threshold("serving_percent");
    const Loss loss = server.lossOf(wasted);
    if (loss.percent() <= limit)
        return;
    Fix fix;
    for (auto& [left, part] : byPercentLeft)
        fix.push_back(std::move(part));

    const auto paddingOf = [](const auto& entry) { return *entry.first->paddedTokens - *entry.first->step->tokens; };
    const serving::ServedStep& worst = *std::ranges::max_element(work, {}, paddingOf)->first;
    inquiry.report(
        {.rule = "graph_padding",
         .title = Tr::tr("Graphs run on padding"),
         .message = (curve.isMeasured() ? Tr::tr("%1 of the tokens that graphs run are padding, which takes %2.")
                                        : Tr::tr("%1 of the tokens that graphs run are padding, which takes up to %2."))
                        .arg(formatPercent(padding), amountOf(loss)),
         .evidence = Tr::tr("Step %1 has %2 tokens, and runs the graph for %3.")
                         .arg(QString::number(worst.step->number), formatCount(*worst.step->tokens),
                              formatCount(*worst.paddedTokens)),
         .remedy = Tr::tr("Capture graphs for the batch sizes that occur, with vLLM's cudagraph_capture_sizes or "
                          "SGLang's --cuda-graph-bs."),
         .destination = {"serving"},
         .values = figuresOf(loss, limit),
         .gain =
             gainOf(loss, Claim::OwnPart,
                    curve.isMeasured() ? Tr::tr(
                        "The estimate takes the cost of a token from the difference between the recorded graph sizes.")
                                       : Tr::tr("Only one graph size was recorded, so the estimate assumes that time "
                                                "is proportional to the number of tokens. That is an upper bound."),
                    std::move(fix))});
}

} // namespace oplens::advice
