#include "core/analysis/compare/stepcomparison.h"

#include "core/analysis/compare/batches.h"
#include "core/analysis/tables/changes.h"
#include "core/base/arithmetic.h"
#include "core/base/sentences.h"
#include "core/base/units.h"

namespace oplens::compare {
namespace {

using KindPair = std::pair<StepKind, StepKind>;

struct MatchedKinds {
    std::vector<KindPair> shared; ///< The commonest in the new run first.
    QStringList onlyInBase;
    QStringList onlyInNew;
};

bool hasOneNetwork(const std::vector<StepKind>& kinds)
{
    return std::ranges::all_of(kinds, [&kinds](const StepKind& kind) { return kind.network == kinds[0].network; });
}

MatchedKinds matchKinds(const MeasuredSide& base, const MeasuredSide& changed, const Query& query)
{
    std::vector<StepKind> before = base.kinds();
    std::vector<StepKind> after = changed.kinds();
    // What a lone network is called depends on the runtime.
    const bool ignoresNetwork = hasOneNetwork(before) && hasOneNetwork(after);
    const auto isUnwanted = [&query](const StepKind& kind) {
        return !query.isWithin(u"kind", kind.kind) || !query.isWithin(u"network", kind.network);
    };
    std::erase_if(before, isUnwanted);
    std::erase_if(after, isUnwanted);
    MatchedKinds matched;
    for (const StepKind& kind : after) {
        const auto same = std::ranges::find_if(before, [&](const StepKind& other) {
            return other.kind == kind.kind && (ignoresNetwork || other.network == kind.network);
        });
        if (same == before.end()) {
            matched.onlyInNew << labelOf(kind);
        } else {
            matched.shared.emplace_back(*same, kind);
            before.erase(same);
        }
    }
    std::ranges::transform(before, std::back_inserter(matched.onlyInBase), labelOf);
    return matched;
}

Obstacle obstacleOfKinds(const MatchedKinds& matched)
{
    const auto listed = [](const QString& sentence, const QStringList& kinds) {
        constexpr qsizetype most = 5;
        return kinds.isEmpty() ? QString()
                               : sentence.arg(kinds.mid(0, most).join(", ") + (kinds.size() > most ? ", …" : ""));
    };
    const bool hasShared = !matched.shared.empty();
    return {hasShared ? Obstacle::OtherKinds : Obstacle::Everything,
            sentencesOf({listed(Tr::tr("Only the base has steps of the kind: %1."), matched.onlyInBase),
                         listed(Tr::tr("Only the new run has steps of the kind: %1."), matched.onlyInNew),
                         hasShared ? Tr::tr("To compare only the other steps, add --within kind=NAME or network=NAME.")
                                   : QString()})};
}

/// Gives a server's kinds their common batch sizes. Returns those that have none.
QStringList splitByBatch(std::vector<KindPair>& pairs, const MeasuredSide& base, const MeasuredSide& changed)
{
    QStringList unmatched;
    std::vector<KindPair> split;
    for (auto [before, after] : pairs) {
        if (!tellsTokens(base, after) || !tellsTokens(changed, after)) {
            split.emplace_back(before, after);
            continue;
        }
        const std::vector<Batch> batches = commonBatches(base, changed, after);
        if (batches.empty())
            unmatched << labelOf(after);
        for (const Batch& batch : batches) {
            before.batch = after.batch = batch;
            split.emplace_back(before, after);
        }
    }
    if (!split.empty())
        pairs = std::move(split);
    return unmatched;
}

QString signedPercent(double percent)
{
    const QString text = formatPercent(percent);
    return (percent > 0 && text[0].isDigit() ? "+" : "") + text;
}

std::optional<Nanos> perToken(const StepChange& change, const StepFigures& run)
{
    return change.kind.batch && run.median ? std::optional(divideRounded(*run.median, change.kind.batch->tokens()))
                                           : std::nullopt;
}

QString asSentence(const QString& clause)
{
    return Tr::tr("%1.").arg(clause.left(1).toUpper() + clause.mid(1));
}

} // namespace

QString labelOf(const StepKind& kind)
{
    const QString label = toQString(kind.network + ' ' + kind.kind).trimmed();
    return label.isEmpty() ? Tr::tr("unnamed") : label;
}

QString tokensInWords(std::int64_t count)
{
    return count == 1 ? Tr::tr("1 token") : Tr::tr("%1 tokens").arg(formatCount(count));
}

Result<StepComparison> StepComparison::of(const MeasuredSide& base, const MeasuredSide& changed, const Query& query,
                                          double leastPercent)
{
    StepComparison result;
    result.obstacles = obstaclesBetween(base, changed);
    const MatchedKinds matched = matchKinds(base, changed, query);
    if (matched.shared.empty() && !query.within.empty())
        return missingData(Tr::tr("Only one of these runs, or neither, has steps of that kind."));
    if (base.steps().empty() || changed.steps().empty()) {
        const auto whole = [](const MeasuredSide& run) {
            return run.recordedTime() ? std::vector{TimedStep{0, *run.recordedTime()}} : std::vector<TimedStep>();
        };
        StepChange& change = result.kinds.emplace_back(StepChange::of(whole(base), whole(changed), leastPercent));
        change.base.count = change.changed.count = 0;
        result.areWhole = true;
        return result;
    }

    result.areWhole = base.definition().evidence == "whole" && changed.definition().evidence == "whole";
    // One engine runs prompts in steps of their own, and another mixes them with decoding.
    QStringList unshared = matched.onlyInBase + matched.onlyInNew;
    unshared.sort();
    if (!matched.shared.empty() && matched.onlyInBase.size() == 1 && unshared == QStringList{"mixed", "prefill"})
        result.leftOut = Tr::tr("One run has prefill steps and the other mixed ones, so those are not compared.");
    else if (!result.isBarred(Obstacle::Everything) && !unshared.isEmpty())
        result.obstacles.push_back(obstacleOfKinds(matched));
    auto pairs = matched.shared.empty() ? std::vector<KindPair>{{base.kinds().front(), changed.kinds().front()}}
                                        : matched.shared;
    if (const QStringList unmatched = splitByBatch(pairs, base, changed);
        !unmatched.isEmpty() && !matched.shared.empty()) {
        const QString sentence =
            Tr::tr("The runs have no batch size in common in steps of the kind: %1.").arg(unmatched.join(", "));
        if (unmatched.size() == std::ssize(matched.shared))
            result.obstacles.push_back(
                {Obstacle::Everything, sentencesOf({sentence, Tr::tr("Record both under the same load.")})});
        else if (unmatched.front() == labelOf(matched.shared.front().second)) // The gate must not pass without it.
            result.obstacles.push_back({Obstacle::OtherKinds, sentence});
        else
            result.leftOut = sentencesOf({result.leftOut, sentence});
    }
    result.chosen = pairs.front();
    const bool hasSeveral = !matched.shared.empty() && std::max(base.kinds().size(), changed.kinds().size()) > 1;
    for (const auto& [before, after] : pairs) {
        const double spread = result.kinds.empty() ? 0 : result.typical().spread;
        result.kinds.push_back(StepChange::of(base.timesOf(before), changed.timesOf(after), leastPercent, spread));
        result.kinds.back().kind = hasSeveral || after.batch ? after : StepKind();
    }
    return result;
}

bool StepComparison::isBarred(Obstacle::Reach reach) const
{
    return std::ranges::any_of(obstacles, [reach](const Obstacle& obstacle) { return obstacle.reach >= reach; });
}

const StepChange& StepComparison::decisive() const
{
    const auto slowest = std::ranges::max_element(kinds, {}, &StepChange::realPercent);
    const auto faster = std::ranges::find(kinds, Verdict::Faster, &StepChange::verdict);
    return slowest->verdict() == Verdict::Slower ? *slowest : faster != kinds.end() ? *faster : typical();
}

std::optional<Verdict> StepComparison::verdict() const
{
    // A kind that both runs have is slower, whatever other kinds they have.
    const Verdict found = decisive().verdict();
    if (!typical().delta() || isBarred(found == Verdict::Slower ? Obstacle::Steps : Obstacle::OtherKinds))
        return std::nullopt;
    return found;
}

QString StepComparison::nameOf(const StepChange& change, bool isOfMean) const
{
    if (areWhole)
        return Tr::tr("the recording");
    if (change.kind == StepKind())
        return isOfMean ? Tr::tr("the mean step") : Tr::tr("the median step");
    if (const auto& batch = change.kind.batch) {
        const Phrase form = batch->isOneSize()
                              ? (isOfMean ? Tr::tr("the mean %1 step of %2") : Tr::tr("the median %1 step of %2"))
                              : (isOfMean ? Tr::tr("the mean time of %1 steps for %2")
                                          : Tr::tr("the median time of %1 steps for %2"));
        return form.arg(labelOf(change.kind), tokensInWords(batch->tokens()));
    }
    return (isOfMean ? Tr::tr("the mean %1 step") : Tr::tr("the median %1 step")).arg(labelOf(change.kind));
}

QString StepComparison::describe(const StepChange& change, bool isOfMean) const
{
    const Nanos before = *(isOfMean ? change.base.mean : change.base.median);
    const Nanos after = *(isOfMean ? change.changed.mean : change.changed.median);
    if (before == after)
        return Tr::tr("%1 takes %2 in both runs").arg(nameOf(change, isOfMean), formatDuration(before));
    const auto percent = isOfMean ? change.meanPercent() : change.percent();
    QString clause = Tr::tr("%1 went from %2 to %3 (%4)")
                         .arg(nameOf(change, isOfMean), formatDuration(before), formatDuration(after),
                              percent ? signedPercent(*percent) : '+' + formatDuration(after));
    if (!isOfMean || change.base.stalls + change.changed.stalls == 0)
        return clause;
    return Tr::tr("%1, with stalls in %2 of %3 steps against %4 of %5 before")
        .arg(clause, formatCount(change.changed.stalls), formatCount(change.changed.count),
             formatCount(change.base.stalls), formatCount(change.base.count));
}

QString StepComparison::headline() const
{
    const StepChange& change = decisive();
    if (!change.base.median && !change.changed.median)
        return Tr::tr("Neither run has a step time to compare.");
    if (!change.delta())
        return change.base.median ? Tr::tr("The new run has no step time to compare.")
                                  : Tr::tr("The base has no step time to compare.");
    if (!verdict())
        return Tr::tr("These runs cannot be compared.");
    const auto isSame = [](const StepChange& kind) { return kind.delta() == 0; };
    const QString judgement = verdict() == Verdict::Slower       ? Tr::tr("Slower")
                            : verdict() == Verdict::Faster       ? Tr::tr("Faster")
                            : std::ranges::all_of(kinds, isSame) ? Tr::tr("No change")
                                                                 : Tr::tr("Within the noise");
    return Tr::tr("%1: %2.").arg(judgement, describe(change, change.isDecidedByMean()));
}

QStringList StepComparison::details() const
{
    constexpr qsizetype mostFigures = 12;
    QStringList reasons;
    std::ranges::transform(obstacles, std::back_inserter(reasons), &Obstacle::sentence);
    if (!leftOut.isEmpty())
        reasons << leftOut;
    if (!typical().delta() || isBarred(Obstacle::Steps))
        return reasons;
    const StepChange* inHeadline = verdict() ? &decisive() : nullptr;
    QStringList figures;
    QStringList spikes;
    if (const StepChange& change = decisive(); inHeadline && change.kind.batch)
        figures << Tr::tr("In those steps, a token costs %1 in the base, and %2 in the new run.")
                       .arg(formatDuration(*perToken(change, change.base)),
                            formatDuration(*perToken(change, change.changed)));
    for (const StepChange& change : kinds) {
        if (&change != inHeadline || change.isDecidedByMean())
            figures << asSentence(describe(change, false));
        if (change.ofMean != Verdict::Noise && (&change != inHeadline || !change.isDecidedByMean()))
            figures << asSentence(describe(change, true));
        if (const auto& spike = change.base.spike)
            spikes << Tr::tr("Step %1 of the base is a single spike of %2, and is left out of the verdict.")
                          .arg(QString::number(spike->number), formatDuration(spike->time));
        if (const auto& spike = change.changed.spike)
            spikes << Tr::tr("Step %1 of the new run is a single spike of %2, and is left out of the verdict.")
                          .arg(QString::number(spike->number), formatDuration(spike->time));
    }
    if (figures.size() > mostFigures || spikes.size() > mostFigures)
        return reasons + figures.mid(0, mostFigures) + spikes.mid(0, mostFigures)
            << Tr::tr("--table step has the rest.");
    return reasons + figures + spikes;
}

StepComparison::Gate StepComparison::gate(double limitPercent) const
{
    if (verdict() == Verdict::Slower && decisive().realPercent() > limitPercent)
        return Gate::Failed;
    return obstacles.empty() && typical().percent() ? Gate::Passed : Gate::Incomparable;
}

QString StepComparison::gateSentence(double limitPercent) const
{
    if (gate(limitPercent) == Gate::Incomparable)
        return Tr::tr("So the limit of %1 % cannot be checked.").arg(limitPercent);
    if (gate(limitPercent) == Gate::Failed)
        return Tr::tr("That is above the limit of %1 %.").arg(limitPercent);
    const auto seemsAbove = [limitPercent](const StepChange& change) { return change.percent() > limitPercent; };
    if (std::ranges::any_of(kinds, seemsAbove))
        return Tr::tr("A median grew by more than the limit of %1 %, but the steps vary that much by chance. Record "
                      "more steps to be sure.")
            .arg(limitPercent);
    return Tr::tr("That is within the limit of %1 %.").arg(limitPercent);
}

Table StepComparison::table() const
{
    Table table(tables::stepChanges);
    for (const StepChange& change : kinds) {
        const auto& spike = change.changed.spike;
        const bool isJudged = verdict() && (obstacles.empty() || change.verdict() == Verdict::Slower);
        table.addRow({std::string_view(change.base.count > 0 && !areWhole ? "step" : "run"),
                      change.base.median,
                      change.changed.median,
                      change.delta(),
                      change.base.count,
                      change.changed.count,
                      isJudged ? table.worded(wordOf(change.verdict())) : Value(),
                      change.percent(),
                      textOrNull(change.kind.kind),
                      textOrNull(change.kind.network),
                      change.base.mean,
                      change.changed.mean,
                      change.meanPercent(),
                      change.base.stalls,
                      change.changed.stalls,
                      spike ? spike->number : Value(),
                      spike ? spike->time : Value(),
                      change.kind.batch ? change.kind.batch->tokens() : Value(),
                      perToken(change, change.base),
                      perToken(change, change.changed)});
    }
    return table;
}

} // namespace oplens::compare
