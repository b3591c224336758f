#include "core/analysis/time/inference/stepinference.h"

#include "core/analysis/time/inference/evidence.h"
#include "core/analysis/time/remembered.h"
#include "core/base/tr.h"

namespace oplens {
namespace {

/// Device work alone does not tell where a pass begins.
evidence::Division asOnePass(const Trace& trace, const MainLoop& loop)
{
    if (loop.calls.empty() || isDeviceWork(trace.label(loop.calls.front().slice).kind) || loop.cycle.length() == 0)
        return {};
    return {{loop.cycle}};
}

std::vector<StepCandidate> findCandidates(const Rank& rank)
{
    using namespace evidence;
    constexpr std::array<std::pair<const char*, Source*>, 7> sources{{{"optimizer", byOptimizer},
                                                                      {"loader", byLoader},
                                                                      {"ranges", byRanges},
                                                                      {"module", byModule},
                                                                      {"graphs", byGraphs},
                                                                      {"operators", byOperators},
                                                                      {"whole", asOnePass}}};
    const std::vector<MainLoop> loops = MainLoop::of(rank);
    std::vector<StepCandidate> candidates;
    for (const auto& [source, divide] : sources) {
        StepCandidate candidate{source, {}, {}};
        for (const MainLoop& loop : loops) {
            const auto [marks, name] = divide(*rank.trace, loop);
            if (candidate.marks.empty())
                candidate.name = name;
            if (name == candidate.name)
                candidate.marks.insert(candidate.marks.end(), marks.begin(), marks.end());
        }
        if (!candidate.marks.empty())
            candidates.push_back(std::move(candidate));
    }
    return candidates;
}

} // namespace

Phrase StepCandidate::description() const
{
    const QMap<QString, Phrase> descriptions{
        {"optimizer", Tr::tr("the optimizer's calls")},
        {"loader", Tr::tr("the data loader's fetches")},
        {"ranges", Tr::tr("the range \"%1\"").arg(name)},
        {"module", Tr::tr("the calls of the module %1").arg(name)},
        {"graphs", Tr::tr("the launches of captured graphs")},
        {"operators", Tr::tr("the repetition of the operators")},
        {"whole", Tr::tr("the whole recording, as one pass")},
    };
    return descriptions.value(source);
}

std::shared_ptr<const std::vector<StepCandidate>> stepCandidates(const Rank& rank)
{
    using Candidates = std::vector<StepCandidate>;
    return rank.trace->derived<Remembered<Framework, Candidates>>().get(
        rank.framework, [&rank] { return std::make_shared<const Candidates>(findCandidates(rank)); });
}

} // namespace oplens
