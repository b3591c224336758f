#include "core/analysis/advice/phrases.h"
#include "core/analysis/advice/rules.h"
#include "core/analysis/tables/hangs.h"
#include "core/analysis/time/slowsteps.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QRegularExpression>

namespace oplens::advice {
namespace {

constexpr const auto& caught = tables::slowSteps;

Nanos excessOfCaught(const TableRow& step)
{
    return step.integer(caught.duration) - step.integer(caught.usual);
}

bool isMostlyIn(const TableRow& step, const Field& part)
{
    return 2 * step.integer(part) > excessOfCaught(step);
}

QString withoutFolders(QString lines)
{
    static const QRegularExpression folders("^.*/", QRegularExpression::MultilineOption);
    return lines.remove(folders);
}

Phrase placeOfCaught(const TableRow& step)
{
    if (isMostlyIn(step, caught.collecting))
        return Tr::tr("Python's garbage collector");
    const QString code = QString("%1 (%2)").arg(step.text(caught.function), withoutFolders(step.text(caught.line)));
    return step.flag(caught.heldLock) ? Tr::tr("a call that holds Python's lock, at or just before %1").arg(code)
                                      : Phrase(code);
}

/// The innermost calls tell what the function was waiting for.
Phrase stackInWords(const TableRow& step)
{
    constexpr qsizetype mostFrames = 3;
    const QStringList frames = withoutFolders(step.text(caught.stack)).split('\n', Qt::SkipEmptyParts);
    return frames.isEmpty() ? Phrase()
                            : Tr::tr("Its innermost calls were %1.").arg(frames.mid(0, mostFrames).join(" ← "));
}

Phrase remedyForCaught(const TableRow& step)
{
    if (step.flag(caught.running))
        return Tr::tr(
            "If the job is stuck, the stacks of all its ranks show where: press F9, or run \"oplens stacks\".");
    if (isMostlyIn(step, caught.collecting))
        return Tr::tr("Call gc.freeze() once the model and the data are set up, so that collections skip them.");
    if (isMostlyIn(step, caught.input))
        return Tr::tr("The step waited for its data loader. Give that more workers and a larger prefetch_factor, and "
                      "set persistent_workers=True if this is the start of an epoch.");
    return Tr::tr("Move that work to the background or do it less often. If it waits for a disk, a network or another "
                  "machine, look there.");
}

/// `steps` lost their time in one place.
Finding findingOnCaught(const Rows& steps, std::int64_t allSteps)
{
    const TableRow worst = std::ranges::max(steps, {}, excessOfCaught);
    const Phrase place = placeOfCaught(worst);
    Nanos lost = 0;
    for (const TableRow& step : steps)
        lost += excessOfCaught(step);
    const Loss loss{lost / allSteps, worst.integer(caught.usual) + lost / allSteps};
    const QString number = worst.shown(caught.step);
    const Phrase times = worst.flag(caught.running)
                           ? Tr::tr("Step %1 has been running for %2, and a usual one takes %3.")
                           : Tr::tr("Step %1 takes %2, and those around it take %3.");
    const Phrase sentence = times.arg(number, worst.shown(caught.duration), worst.shown(caught.usual));
    const Phrase where = Tr::tr("The time goes to %1.").arg(place);
    const bool isOne = steps.size() == 1;
    constexpr Nanos noticeable = 500'000'000;
    const std::int64_t step = worst.integer(caught.step);
    return {
        .rule = "step_spikes",
        .title = Tr::tr("Some steps are much slower"),
        .message =
            isOne ? sentencesOf({sentence, where})
                  : Tr::tr("%1 slow steps lose %2 in total, in %3.").arg(steps.size()).arg(formatDuration(lost), place),
        .evidence = sentencesOf(
            {isOne ? Phrase() : sentence,
             worst.has(columns::rank) ? Tr::tr("That is on rank %1.").arg(worst.shown(columns::rank)) : Phrase(),
             stackInWords(worst)}),
        .remedy = remedyForCaught(worst),
        .destination = {"trends", worst[columns::rank].integer()},
        .values = {{"spikes", qint64(steps.size())},
                   {"step", qint64(step)},
                   {"time_ns", qint64(loss.time)},
                   {"function", worst.text(caught.function)},
                   {"line", worst.text(caught.line)}},
        .gain = gainOf(loss, Claim::Stalls,
                       Tr::tr("The gain is the extra time of the slow steps, compared with their neighbours, averaged "
                              "over all steps.")),
        .isProblem = excessOfCaught(worst) >= noticeable || loss.percent() >= 1,
        .subject = place};
}

} // namespace

void caughtSteps(Inquiry& inquiry)
{
    constexpr std::size_t mostPlaces = 5;
    std::map<QString, Rows> byPlace;
    for (const TableRow& step : culpritsOfSlowSteps(inquiry.rows(caught)))
        byPlace[isMostlyIn(step, caught.collecting) ? QString() : step.text(caught.line)].push_back(step);
    if (byPlace.empty())
        return;
    std::map<qint64, std::int64_t> stepsByRank{{0, 1}};
    for (const TableRow& stretch : inquiry.rows(tables::trends))
        stepsByRank[stretch.integer(columns::rank)] +=
            stretch.integer(tables::trends.steps) + stretch.integer(tables::trends.profiled);
    const std::int64_t allSteps =
        std::ranges::max_element(stepsByRank, {}, [](const auto& rank) { return rank.second; })->second;

    std::vector<Finding> findings;
    findings.reserve(byPlace.size());
    for (const auto& [place, steps] : byPlace)
        findings.push_back(findingOnCaught(steps, allSteps));
    std::ranges::stable_sort(findings, std::greater(), [](const Finding& finding) { return finding.gain->time; });
    for (Finding& finding : std::span(findings).first(std::min(findings.size(), mostPlaces)))
        inquiry.report(std::move(finding));
}

void hang(Inquiry& inquiry)
{
    if (!inquiry.traits().isFlightRecord)
        return;
    const auto& of = tables::hangSummary;
    for (const TableRow& summary : inquiry.rows(of)) {
        const QString verdict = summary.text(of.verdict);
        const bool isHealthy = verdict == "healthy";
        if (isHealthy && !summary.has(of.remedy))
            continue;
        const auto words = [&summary](const Field& field) {
            return summary.has(field) ? Phrase(summary.shown(field), summary.text(field)) : Phrase();
        };
        inquiry.report({.rule = "hang",
                        .title = isHealthy                    ? Tr::tr("These dumps cannot rule out a hang")
                               : verdict == "all_arrived"     ? Tr::tr("Calls have not finished")
                               : verdict.endsWith("mismatch") ? Tr::tr("Ranks disagree in a collective")
                                                              : Tr::tr("The job hangs"),
                        .message = words(of.message),
                        .evidence = sentencesOf({words(of.evidence), words(of.lacking)}),
                        .remedy = words(of.remedy),
                        .destination = {"hangs"},
                        .values = {{"verdict", verdict},
                                   {"culprits", QJsonDocument::fromJson(summary.text(of.culprits).toUtf8()).array()}},
                        .whyNoGain = Tr::tr("A fix saves no time in a step, but keeps the job from hanging."),
                        .isProblem = !isHealthy});
    }
}

} // namespace oplens::advice
