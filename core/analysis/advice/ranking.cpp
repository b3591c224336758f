#include "core/analysis/advice/ranking.h"

#include "core/base/sentences.h"
#include "core/base/tr.h"

namespace oplens::advice {
namespace {

Nanos timeGainedBy(const Finding& finding)
{
    return finding.gain ? finding.gain->time : -1;
}

bool overlap(Claim a, Claim b)
{
    using enum Claim;
    // MindInsight's figures for communication hold the waiting too, and a late rank is the reason for that.
    constexpr std::array pairs{std::pair(LateStart, Input),         std::pair(Straggling, LateStart),
                               std::pair(Straggling, Compute),      std::pair(Straggling, Communication),
                               std::pair(Straggling, PipelineWait), std::pair(Straggling, Drift),
                               std::pair(Straggling, Input),        std::pair(Straggling, Spikes),
                               std::pair(Transfer, Communication),  std::pair(Transfer, PipelineWait)};
    return (a == b && a != OwnPart && a != HostWork && a != Stalls)
        || std::ranges::count(pairs, std::pair(a, b)) + std::ranges::count(pairs, std::pair(b, a)) > 0;
}

/// Code that only the late rank runs has the same fix as the straggler, and is its evidence.
void foldIntoStraggler(std::vector<SharedFinding>& all)
{
    const auto late = std::ranges::find_if(all, [](const SharedFinding& shared) {
        return shared.finding.gain && shared.finding.gain->claim == Claim::Straggling;
    });
    if (late == all.end())
        return;
    const auto isItsCause = [ranks = late->ranks, gain = late->finding.gain->time](const SharedFinding& shared) {
        return shared.ranks == ranks && shared.finding.gain
            && (shared.finding.gain->claim == Claim::HostWork || shared.finding.gain->claim == Claim::Syncs)
            && shared.finding.gain->time / 3 * 2 <= gain;
    };
    for (const SharedFinding& cause : all) {
        if (isItsCause(cause))
            late->finding.evidence = sentencesOf({late->finding.evidence, cause.finding.message});
    }
    std::erase_if(all, isItsCause);
}

} // namespace

std::vector<SharedFinding> merged(const std::map<int, std::vector<Finding>>& byRank, const std::vector<Finding>& ofJob)
{
    std::vector<SharedFinding> all;
    std::vector<Fix> fixes;
    std::map<std::pair<QString, QString>, std::size_t> places;
    const auto add = [&](Finding finding, bool isOfOneRank) {
        const auto [place, isNew] = places.try_emplace({finding.rule, finding.subject}, all.size());
        Fix& fix = isNew ? fixes.emplace_back() : fixes[place->second];
        for (Alteration& part : finding.gain ? std::exchange(finding.gain->fix, {}) : Fix()) {
            const auto isSame = [&](const Alteration& other) {
                return other.target && other.target->text() == part.target->text();
            };
            if (!part.target || std::ranges::none_of(fix, isSame))
                fix.push_back(std::move(part));
        }
        SharedFinding& known = isNew ? all.emplace_back(SharedFinding{finding, {}, isOfOneRank}) : all[place->second];
        if (timeGainedBy(finding) > timeGainedBy(known.finding) || (finding.isProblem && !known.finding.isProblem))
            known.finding = finding;
        if (finding.destination.rank)
            known.ranks << *finding.destination.rank;
    };
    for (const auto& [rank, findings] : byRank) {
        for (const Finding& finding : findings)
            add(finding, /*isOfOneRank*/ true);
    }
    for (const Finding& finding : ofJob)
        add(finding, /*isOfOneRank*/ false);
    for (std::size_t place = 0; place < all.size(); ++place) {
        Finding& finding = all[place].finding;
        if (finding.gain)
            finding.gain->fix = std::move(fixes[place]);
        if (all[place].ranks.size() < 2 || !finding.destination.rank)
            continue;
        const int rank = *finding.destination.rank;
        if (finding.gain)
            finding.message = sentencesOf(
                {finding.message,
                 Tr::tr("This figure is from rank %1, the worst of %2.").arg(rank).arg(all[place].ranks.size())});
        else
            finding.evidence = sentencesOf({finding.evidence, Tr::tr("These figures are from rank %1.").arg(rank)});
    }
    return all;
}

void rankByGain(std::vector<SharedFinding>& all, std::optional<Nanos> step)
{
    std::erase_if(all, [](const SharedFinding& shared) {
        const auto& gain = shared.finding.gain;
        return gain && gain->leastPercent > 0 && percentOf(gain->time, gain->step.value_or(0)) <= gain->leastPercent;
    });
    foldIntoStraggler(all);
    std::ranges::stable_sort(all, std::greater(), [](const SharedFinding& shared) {
        return std::tuple(shared.finding.isProblem, timeGainedBy(shared.finding), shared.finding.rule == "straggler");
    });
    for (SharedFinding& shared : all) {
        Finding& finding = shared.finding;
        if (finding.gain && !finding.gain->isPerStep) {
            finding.gain.reset();
            finding.whyNoGain = Tr::tr("This profile has no steps, so the gain per step is unknown.");
        } else if (finding.gain && step && finding.gain->time >= finding.gain->step.value_or(*step)) {
            finding.gain.reset();
            finding.whyNoGain = Tr::tr("This is all that was recorded of the step, so the gain cannot be estimated.");
        }
    }
}

Nanos sumOfBounds(const std::vector<SharedFinding>& all)
{
    std::vector<Claim> claims;
    Nanos sum = 0;
    for (const bool areReplayed : {true, false}) {
        for (const auto& [finding, ranks, isOfOneRank, isReplayed] : all) {
            if (!finding.gain || isReplayed != areReplayed
                || (!isReplayed && std::ranges::any_of(claims, std::bind_front(overlap, finding.gain->claim))))
                continue;
            claims.push_back(finding.gain->claim);
            sum += isReplayed ? 0 : finding.gain->time;
        }
    }
    return sum;
}

} // namespace oplens::advice
