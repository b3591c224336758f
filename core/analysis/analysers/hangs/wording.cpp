#include "core/analysis/analysers/hangs/wording.h"

#include "core/base/sentences.h"
#include "core/base/shapetext.h"
#include "core/base/units.h"

namespace oplens::hangs {
namespace {

constexpr qsizetype mostRunsInText = 6;
constexpr std::size_t mostCases = 3;

Phrase ranksInText(const RankList& ranks)
{
    const QString ranges = rangesOf(ranks, mostRunsInText);
    if (ranges.endsWith(u'…'))
        return Tr::tr("ranks %1 (%2 in all)").arg(ranges, formatCount(std::ssize(ranks)));
    return (ranks.size() == 1 ? Tr::tr("rank %1") : Tr::tr("ranks %1")).arg(ranges);
}

Phrase capitalised(const Phrase& phrase)
{
    const auto raised = [](const QString& text) { return text.left(1).toUpper() + text.mid(1); };
    return {raised(phrase), raised(phrase.english())};
}

Phrase atSite(const Phrase& what, const CallRef& call)
{
    return call.stack().site.empty() ? what : Tr::tr("%1 at %2").arg(what, toQString(call.stack().site));
}

Phrase numbered(const QString& what, const RecordedJob& job, const CallRef& call)
{
    return Tr::tr("%1 #%2 of %3").arg(what, QString::number(call->sequence), titleOf(job.groups()[call.group]));
}

Phrase callInText(const RecordedJob& job, const CallRef& call)
{
    return atSite(numbered(toQString(call.operation().kind), job, call), call);
}

template <typename Test>
RankList ranksWhere(const RecordedJob& job, Test test)
{
    RankList ranks;
    for (int rank = 0; rank < job.worldSize(); ++rank) {
        if (test(rank))
            ranks.push_back(rank);
    }
    return ranks;
}

RankList soundRanksOf(const RecordedJob& job)
{
    return ranksWhere(job, [&job](int rank) { return job.recordOf(rank) != nullptr; });
}

bool hasCalls(const RecordedJob& job)
{
    return !job.groups().empty();
}

/// Shapes or types, which a record holds as JSON.
QString inputsInText(std::string_view inputs, bool areShapes)
{
    return '[' + shapesInShort(toQString(inputs).left(200)).replace(u'×', areShapes ? "×" : ", ") + ']';
}

Account ofMismatch(const Inquest& inquest)
{
    const std::vector<Side>& sides = inquest.diagnosis.sides();
    const Verdict verdict = inquest.diagnosis.verdict();
    const auto whatOf = [verdict](const Side& side) {
        const FlightRecord::Operation& operation = side.call.operation();
        const bool isOfSize = verdict == Verdict::SizeMismatch;
        return atSite(verdict == Verdict::OperationMismatch
                          ? toQString(operation.kind)
                          : inputsInText(isOfSize ? operation.inputSizes : operation.inputTypes, isOfSize),
                      side.call);
    };
    const Side& odd = sides[1];
    const bool isOfOperation = verdict == Verdict::OperationMismatch;
    const Phrase place = numbered(isOfOperation ? Tr::tr("collective") : Phrase(toQString(odd.call.operation().kind)),
                                  inquest.job, odd.call);
    const Phrase pattern = isOfOperation ? Tr::tr("%1 called %2 as %3, where %4 called %5.")
                         : verdict == Verdict::SizeMismatch
                             ? Tr::tr("%1 passed the shape %2 to %3, where %4 passed %5.")
                             : Tr::tr("%1 passed the type %2 to %3, where %4 passed %5.");
    std::vector<Phrase> evidence;
    for (const Side& side : std::span(sides).first(std::min(sides.size(), 2 + mostCases)).subspan(2))
        evidence.push_back(capitalised(Tr::tr("%1 had %2.").arg(ranksInText(side.ranks), whatOf(side))));
    if (sides[0].ranks.size() == odd.ranks.size())
        evidence.push_back(Tr::tr("There is no majority, so all of these ranks count as culprits."));
    return {
        capitalised(
            pattern.arg(ranksInText(odd.ranks), whatOf(odd), place, ranksInText(sides[0].ranks), whatOf(sides[0]))),
        sentencesOf(evidence),
        isOfOperation
            ? Tr::tr("All ranks must make the same calls in the same order. Look for a branch that depends on the "
                     "rank or its data, and so skips or adds a call before this one.")
            : Tr::tr("All ranks must pass tensors of the same shape and type. Look for a last batch that is smaller, "
                     "or for a tensor whose shape or type depends on the data.")};
}

/// Culprits that hold up the same ranks for the same reason.
struct Stall {
    RankList ranks;
    Reason reason = Reason::None;
    const Standing* waiting = nullptr;
};

std::vector<Stall> stallsOf(const Inquest& inquest)
{
    std::vector<Stall> stalls;
    for (std::size_t index = 0; index < inquest.standings().size(); ++index) {
        const Standing& standing = inquest.standings()[index];
        const Reason reason = inquest.diagnosis.reasonOf(standing.ranks[0]);
        if (reason == Reason::None)
            break;
        for (const std::size_t waiter : standing.waiters) {
            const Standing& waiting = inquest.standings()[waiter];
            stalls.push_back({waiting.awaited.at(index), reason, &waiting});
        }
    }
    std::ranges::stable_sort(stalls, std::greater(), [](const Stall& stall) { return stall.waiting->ranks.size(); });
    RankList told;
    std::erase_if(stalls, [&told](const Stall& stall) {
        const bool isTold = std::ranges::includes(told, stall.ranks);
        if (!isTold) {
            RankList both;
            std::ranges::set_union(told, stall.ranks, std::back_inserter(both));
            told = std::move(both);
        }
        return isTold;
    });
    return stalls;
}

Phrase stallInText(const RecordedJob& job, const Stall& stall)
{
    const Phrase culprits = ranksInText(stall.ranks);
    const Phrase waiting = ranksInText(stall.waiting->ranks);
    const Phrase call = callInText(job, job.head(stall.waiting->ranks[0]));
    if (stall.reason == Reason::NoDump)
        return Tr::tr("%1 left no readable dump, with %2 waiting in %3.").arg(culprits, waiting, call);
    if (stall.reason == Reason::NotCalled)
        return Tr::tr("%1 never joined %2, with %3 waiting there.").arg(culprits, call, waiting);
    return Tr::tr("%1 never finished %2, which no other rank holds up, with %3 waiting behind it.")
        .arg(culprits, callInText(job, job.head(stall.ranks[0])), waiting);
}

Phrase remedyFor(const RecordedJob& job, const Stall& stall)
{
    const QString rank = QString::number(stall.ranks[0]);
    if (stall.reason == Reason::NoDump)
        return Tr::tr("Check whether rank %1 is alive: read its log, and look in its host's log for an out-of-memory "
                      "kill. If it did write a dump, copy that from its host into this folder.")
            .arg(rank);
    if (stall.reason == Reason::DeviceBehind)
        return Tr::tr("The device or stream of rank %1 has stopped. Look in its log for a CUDA error, and in dmesg on "
                      "its host for an Xid.")
            .arg(rank);
    return sentencesOf({Tr::tr("Rank %1 is stuck in its own code, or went on without the call. If it is still running, "
                               "oplens stacks shows the exact line.")
                            .arg(rank),
                        job.recordOf(stall.ranks[0])->hidesFailures
                            ? Tr::tr("It may also be in a send or receive, which Gloo does not record.")
                            : Phrase()});
}

Account ofStall(const Inquest& inquest)
{
    const RecordedJob& job = inquest.job;
    const std::vector<Stall> stalls = stallsOf(inquest);
    const Stall& main = stalls[0];
    if (const RankList sound = soundRanksOf(job); sound.size() == 1 && job.worldSize() > 2)
        return {Tr::tr("Only %1 has a dump here, and it waits in %2.")
                    .arg(ranksInText(sound), callInText(job, job.head(sound[0])))};
    const RankList& culprits = inquest.diagnosis.culprits();
    const Phrase first = stallInText(job, main);
    std::vector<Phrase> evidence;
    if (const CallRef last = job.last(main.ranks[0]); last && main.reason == Reason::NotCalled)
        evidence.push_back(
            Tr::tr("The last call of rank %1 was %2.").arg(QString::number(main.ranks[0]), callInText(job, last)));
    for (const Stall& stall : std::span(stalls).first(std::min(stalls.size(), mostCases)).subspan(1))
        evidence.push_back(capitalised(stallInText(job, stall)));
    return {capitalised(main.ranks == culprits ? first
                                               : Tr::tr("%1 hold up the job: %2").arg(ranksInText(culprits), first)),
            sentencesOf(evidence), remedyFor(job, main)};
}

Account ofDeadlock(const Inquest& inquest)
{
    Phrase places;
    std::size_t count = 0;
    for (const Standing& standing : inquest.standings()) {
        if (!inquest.diagnosis.isCulprit(standing.ranks[0]) || count > mostCases)
            break;
        const Phrase place =
            count++ == mostCases
                ? Phrase("…")
                : Tr::tr("%1 stuck in %2").arg(ranksInText(standing.ranks), callInText(inquest.job, standing.call));
        places = places.isEmpty() ? place : Tr::tr("%1; %2").arg(places, place);
    }
    return {capitalised(Tr::tr("%1 wait for each other: %2.").arg(ranksInText(inquest.diagnosis.culprits()), places)),
            {},
            Tr::tr("Ranks that share several groups must use them in the same order. Look for a call that only some of "
                   "them make, or for sends and receives that do not pair up.")};
}

Account ofUnevenTransfer(const RecordedJob& job, const Side& sender, const Side& receiver)
{
    const bool isOfSize = sender.call.operation().inputTypes == receiver.call.operation().inputTypes;
    const auto tensorOf = [isOfSize](const Side& side) {
        const FlightRecord::Operation& operation = side.call.operation();
        return inputsInText(isOfSize ? operation.inputSizes : operation.inputTypes, isOfSize);
    };
    return {capitalised(Tr::tr("%1 sends %2 in %3, but %4 expects %5 in %6.")
                            .arg(ranksInText(sender.ranks), tensorOf(sender), callInText(job, sender.call),
                                 ranksInText(receiver.ranks), tensorOf(receiver), callInText(job, receiver.call))),
            {},
            Tr::tr("A send and its receive must have the same type and number of elements. Where the shape varies, "
                   "send it first.")};
}

Account ofArrival(const Inquest& inquest)
{
    if (const std::vector<Side> ends = inquest.diagnosis.unevenTransfer(); !ends.empty())
        return ofUnevenTransfer(inquest.job, ends[0], ends[1]);
    const auto sizeOf = [](const Wait& wait) { return wait.ranks.size(); };
    const Wait& largest = *std::ranges::max_element(inquest.diagnosis.waits(), {}, sizeOf);
    return {Tr::tr("No rank waits for another: %1 reached %2, and it has not finished.")
                .arg(ranksInText(largest.ranks), callInText(inquest.job, inquest.job.head(largest.ranks[0]))),
            {},
            Tr::tr("If the job hung, suspect the network or a device, and run it with NCCL_DEBUG=INFO. A healthy job's "
                   "dump can look the same, so take a second dump and see whether the call numbers have moved on.")};
}

/// Gloo ends a call that times out, so a dump that was taken afterwards has nothing open.
Phrase laggardsIn(const RecordedJob& job)
{
    for (std::size_t group = 0; group < job.groups().size(); ++group) {
        const RankList& members = job.groups()[group].members;
        const auto progressOf = [&](int rank) {
            const CallRef call = job.lastCollective(rank, group);
            return call ? std::optional(call->sequence) : std::nullopt;
        };
        const int leader = std::ranges::max(members, {}, progressOf);
        RankList behind;
        std::ranges::copy_if(members, std::back_inserter(behind),
                             [&](int rank) { return progressOf(rank) && progressOf(rank) < progressOf(leader); });
        if (!behind.empty() && job.recordOf(leader)->hidesFailures && !job.recordOf(leader)->hasJobGoneOn)
            return Tr::tr("But %1 never called %2. Gloo also marks a failed call as ended, so if the job timed out, "
                          "look there.")
                .arg(ranksInText(behind), callInText(job, job.lastCollective(leader, group)));
    }
    return {};
}

Account ofHealth(const RecordedJob& job)
{
    const Phrase toStacks =
        Tr::tr("If the job is stuck, run oplens stacks, which shows the line that each rank is at.");
    if (!hasCalls(job))
        return {
            Tr::tr("No call is unfinished, but the dumps hold no calls at all."),
            Tr::tr("Gloo does not record sends and receives."),
            sentencesOf({Tr::tr("If the job did communicate, set TORCH_FR_BUFFER_SIZE=2000 before it starts, and leave "
                                "TORCH_INCLUDE_ONLY_ACTIVE unset."),
                         toStacks})};
    const RankList sound = soundRanksOf(job);
    const Phrase ranks = ranksInText(sound);
    if (const Phrase laggards = laggardsIn(job); !laggards.isEmpty())
        return {Tr::tr("No call is open on %1.").arg(ranks), laggards, toStacks};
    if (std::ranges::any_of(sound, [&job](int rank) { return job.recordOf(rank)->hidesFailures; }))
        return {Tr::tr("The collectives of %1 look healthy, but Gloo does not record sends and receives, so a hang in "
                       "one would not show here.")
                    .arg(ranks),
                {},
                toStacks};
    return {Tr::tr("The job looks healthy: %1 finished every recorded call, and no two ranks disagree.").arg(ranks)};
}

Account ofVerdict(const Inquest& inquest)
{
    switch (inquest.diagnosis.verdict()) {
    case Verdict::Stalled:
        return ofStall(inquest);
    case Verdict::Deadlock:
        return ofDeadlock(inquest);
    case Verdict::AllArrived:
        return ofArrival(inquest);
    case Verdict::Healthy:
        return ofHealth(inquest.job);
    default:
        return ofMismatch(inquest);
    }
}

} // namespace

Phrase titleOf(const JobGroup& group)
{
    if (group.isWorld)
        return toQString(group.purpose);
    if (group.purpose.empty() || group.purpose == "undefined")
        return Tr::tr("group %1").arg(toQString(group.name));
    return Tr::tr("%1 (group %2)").arg(toQString(group.purpose), toQString(group.name));
}

Phrase stateOf(const Inquest& inquest, const Standing& standing)
{
    const int rank = standing.ranks[0];
    const Wait* wait = inquest.diagnosis.waitOf(rank);
    if (!inquest.job.recordOf(rank))
        return inquest.job.damageOf(rank) ? Tr::tr("Damaged dump") : Tr::tr("No dump");
    if (inquest.diagnosis.sideOf(rank))
        return inquest.diagnosis.isCulprit(rank) ? Tr::tr("Differs from the others") : Tr::tr("With the majority");
    if (wait && !wait->awaited.empty())
        return Tr::tr("Waiting for %1").arg(ranksInText(wait->awaited));
    if (wait)
        return inquest.diagnosis.isCulprit(rank) ? Tr::tr("Stopped on its device") : Tr::tr("Arrived");
    return !standing.call ? Tr::tr("No call in its dump") : Tr::tr("In no call");
}

Account accountOf(const Inquest& inquest)
{
    Account account = ofVerdict(inquest);
    if (const CallRef& old = inquest.diagnosis.outlivedMismatch())
        account.evidence =
            sentencesOf({account.evidence, Tr::tr("The ranks also disagreed in %1, but that call and later ones ended.")
                                               .arg(callInText(inquest.job, old))});
    return account;
}

Phrase lacksOf(const Inquest& inquest)
{
    const RecordedJob& job = inquest.job;
    const RankList sound = soundRanksOf(job);
    const RankList damaged = ranksWhere(job, [&job](int rank) { return job.damageOf(rank) != nullptr; });
    const RankList absent = ranksWhere(job, [&job](int rank) { return !job.recordOf(rank) && !job.damageOf(rank); });
    const auto any = [&](auto test) {
        return std::ranges::any_of(sound, [&](int rank) { return test(*job.recordOf(rank)); });
    };
    const auto isTimed = [](const FlightRecord& record) {
        return record.hidesFailures || std::ranges::any_of(record.calls, [](const FlightRecord::Call& call) {
                   return call.duration >= 0 || call.state == FlightRecord::State::Started;
               });
    };
    const Verdict verdict = inquest.diagnosis.verdict();
    std::vector<Phrase> lacks;
    if (sound.size() == 1 && damaged.empty() && !absent.empty())
        lacks.push_back(
            Tr::tr("This is the dump of one rank, which says little. Open the folder with the dumps of all ranks."));
    else if (!absent.empty())
        lacks.push_back(Tr::tr("There is no dump of %1.").arg(ranksInText(absent)));
    if (!damaged.empty())
        lacks.push_back(
            Tr::tr("No dump of %1 could be read: %2").arg(ranksInText(damaged), job.damageOf(damaged[0])->message));
    if (hasCalls(job) && !any([](const FlightRecord& record) { return !record.frames.empty(); }))
        lacks.push_back(
            Tr::tr("The dumps have no stacks, and so no lines. Pickles have them with TORCH_INCLUDE_STACK_TRACE=1."));
    if (!inquest.diagnosis.waits().empty() && !any(isTimed))
        lacks.push_back(Tr::tr("The dumps do not tell which calls have started on the device. For that, start the job "
                               "with TORCH_NCCL_ENABLE_TIMING=1."));
    if (std::ranges::any_of(inquest.diagnosis.waits(), &Wait::lacksPeer))
        lacks.push_back(
            Tr::tr("An unfinished send or receive does not name its peer, so it is unknown which rank it waits for."));
    if (verdict == Verdict::AllArrived
        && std::ranges::any_of(job.groups(), [](const JobGroup& group) { return group.open > 0 && !group.listed; }))
        lacks.push_back(Tr::tr("The dumps do not list the group's members. So a rank that made no call in the group, "
                               "or a highest rank that left no dump, would be missed."));
    return sentencesOf(lacks);
}

} // namespace oplens::hangs
