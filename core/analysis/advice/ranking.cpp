#include "core/analysis/advice/ranking.h"

#include "core/base/sentences.h"
#include "core/base/tr.h"

namespace oplens::advice {
namespace {

using FindingsByRank = std::map<int, std::vector<Finding>>;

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
                               std::pair(Transfer, Communication),  std::pair(Transfer, PipelineWait)};
    return (a == b && a != OwnPart)
        || std::ranges::count(pairs, std::pair(a, b)) + std::ranges::count(pairs, std::pair(b, a)) > 0;
}

void giveUpGain(Finding& finding, const Phrase& owner)
{
    finding.gain.reset();
    finding.whyNoGain = Tr::tr("Its gain is counted under \"%1\", which concerns the same time.").arg(owner);
}

/// Takes `time` from a gain. A small rest is no more than the error of the two estimates.
void shrinkGain(Finding& finding, Nanos time, const Phrase& owner)
{
    if (time <= 0)
        return;
    if (time >= finding.gain->time - finding.gain->time / 5)
        return giveUpGain(finding, owner);
    finding.gain->time -= time;
    finding.gain->method =
        sentencesOf({finding.gain->method, Tr::tr("The part that \"%1\" counts is left out.").arg(owner)});
}

/// What a straggler loses beyond the other ranks is what makes it late.
void discountStraggler(FindingsByRank& byRank, const Finding& straggler)
{
    std::map<QString, Nanos> elsewhere;
    for (const auto& [rank, findings] : byRank) {
        for (const Finding& finding : findings) {
            if (rank != straggler.destination.rank)
                elsewhere[finding.rule] = std::max(elsewhere[finding.rule], timeGainedBy(finding));
        }
    }
    Nanos left = straggler.gain->time;
    for (Finding& finding : byRank[*straggler.destination.rank]) {
        const Nanos shared = std::clamp<Nanos>(timeGainedBy(finding) - elsewhere[finding.rule], 0, left);
        left -= shared;
        shrinkGain(finding, shared, straggler.title);
    }
}

std::vector<SharedFinding> merged(const FindingsByRank& byRank, const std::vector<Finding>& ofJob)
{
    std::vector<SharedFinding> all;
    std::map<std::pair<QString, QString>, std::size_t> places;
    const auto add = [&](const Finding& finding, bool isOfOneRank) {
        const auto [place, isNew] = places.try_emplace({finding.rule, finding.subject}, all.size());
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
    for (auto& [finding, ranks, isOfOneRank] : all) {
        if (ranks.size() < 2 || !finding.destination.rank)
            continue;
        const int rank = *finding.destination.rank;
        if (finding.gain)
            finding.message = sentencesOf(
                {finding.message, Tr::tr("That is on rank %1, the worst of %2.").arg(rank).arg(ranks.size())});
        else
            finding.evidence = sentencesOf({finding.evidence, Tr::tr("These figures are those of rank %1.").arg(rank)});
    }
    return all;
}

/// Ranks run side by side, so their gains do not add up.
Nanos mostOfOneRank(const FindingsByRank& byRank)
{
    Nanos most = 0;
    for (const auto& [rank, findings] : byRank) {
        Nanos sum = 0;
        for (const Finding& finding : findings)
            sum += std::max<Nanos>(timeGainedBy(finding), 0);
        most = std::max(most, sum);
    }
    return most;
}

void sortByGain(std::vector<SharedFinding>& all)
{
    std::ranges::stable_sort(all, std::greater(), [](const SharedFinding& shared) {
        return std::pair(shared.finding.isProblem, timeGainedBy(shared.finding));
    });
}

} // namespace

std::vector<SharedFinding> ranked(FindingsByRank byRank, const std::vector<Finding>& ofJob, std::optional<Nanos> step)
{
    for (const Finding& finding : ofJob) {
        if (finding.gain && finding.gain->claim == Claim::Straggling)
            discountStraggler(byRank, finding);
    }
    std::vector<SharedFinding> all = merged(byRank, ofJob);
    sortByGain(all);

    std::vector<std::pair<Claim, Phrase>> owners;
    Nanos leftInStep = step.value_or(std::numeric_limits<Nanos>::max());
    Nanos leftOnRanks = mostOfOneRank(byRank);
    Phrase largestOnRanks;
    for (auto& [finding, ranks, isOfOneRank] : all) {
        if (!finding.gain)
            continue;
        const Claim claim = finding.gain->claim;
        const auto owner =
            std::ranges::find_if(owners, [claim](const auto& held) { return overlap(held.first, claim); });
        if (owner != owners.end())
            giveUpGain(finding, owner->second);
        else if (isOfOneRank)
            shrinkGain(finding, finding.gain->time - leftOnRanks, largestOnRanks);
        if (!finding.gain)
            continue;
        owners.emplace_back(claim, finding.title);
        finding.gain->time = std::min(finding.gain->time, leftInStep);
        leftInStep -= finding.gain->time;
        leftOnRanks -= isOfOneRank ? finding.gain->time : 0;
        largestOnRanks = isOfOneRank && largestOnRanks.isEmpty() ? finding.title : largestOnRanks;
    }
    sortByGain(all);

    for (auto& [finding, ranks, isOfOneRank] : all) {
        if (finding.gain && !finding.gain->isPerStep) {
            finding.gain.reset();
            finding.whyNoGain = Tr::tr("This profile marks no steps, so there is no gain for one step.");
        } else if (finding.gain && step && finding.gain->time >= finding.gain->step.value_or(*step)) {
            finding.gain.reset();
            finding.whyNoGain = Tr::tr("That is all that the step was recorded to do, so no gain can be told.");
        }
    }
    return all;
}

} // namespace oplens::advice
