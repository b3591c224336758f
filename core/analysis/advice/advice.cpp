#include "core/analysis/advice/advice.h"

#include "core/analysis/advice/outlook.h"
#include "core/analysis/advice/ranking.h"
#include "core/analysis/advice/rules.h"
#include "core/analysis/analysers/memory/snapshotscope.h"
#include "core/analysis/tables/events.h"
#include "core/analysis/tables/findings.h"
#include "core/analysis/tables/steps.h"
#include "core/analysis/time/remembered.h"
#include "core/base/sentences.h"

#include <QJsonDocument>

#include <future>

namespace oplens::advice {
namespace {

/// Empty unless the command line can say all of it.
std::string changeWordsOf(const Fix& fix)
{
    QJsonArray words;
    for (const Alteration& part : fix) {
        if (!part.target)
            return {};
        words << part.target->text() + '=' + QString::number(part.factor);
    }
    return words.isEmpty() ? std::string() : QJsonDocument(words).toJson(QJsonDocument::Compact).toStdString();
}

/// What is kept of an inquiry, whose tables can be large.
struct Outcome {
    std::vector<Finding> findings = {};
    Warnings warnings = {};
    bool hadData = false;
    RankTraits traits = {};
    std::map<int, Exposure> communication = {};
    std::map<int, ExpertLoad> experts = {};
    // Of one rank.
    std::optional<Nanos> stepTime = {};
    std::vector<std::int64_t> tracedSteps = {};
    Outlook outlook = {};
    int worldSize = 0;
    bool hasEvents = false;
    std::optional<Error> unread = {};
};

Result<Outcome> inquire(Inquiry& inquiry, const std::vector<Rule*>& rules)
{
    for (Rule* rule : rules) {
        OPLENS_TRY(inquiry.task().check());
        if (!inquiry.traits().serves || std::ranges::count(rulesNotForServers, rule) == 0)
            rule(inquiry);
    }
    Outcome outcome{inquiry.findings(), inquiry.warnings(),    inquiry.hadData(),
                    inquiry.traits(),   inquiry.communication, std::move(inquiry.experts)};
    if (inquiry.rank()) {
        outcome.stepTime = inquiry.stepTime();
        outcome.outlook = Outlook::ofTotals(inquiry);
        outcome.hasEvents = inquiry.trace().sliceCount() > 0;
        outcome.worldSize = inquiry.rank()->worldSize;
        outcome.unread = snapshot::whyUnread(*inquiry.rank());
        for (const auto& [number, step] : inquiry.steps().byNumber()) {
            if (inquiry.steps().isTraced() && !inquiry.traits().isDigest && step->divided > 0)
                outcome.tracedSteps.push_back(number);
        }
    }
    OPLENS_TRY(inquiry.status());
    return outcome;
}

Phrase meanNote(bool isOfMean)
{
    return isOfMean ? Tr::tr("The gain varies from step to step, so this is the gain of the average step.") : Phrase();
}

Phrase boundNote()
{
    return Tr::tr("The gain is an upper bound, since the profile has only totals.");
}

/// A job's findings with their gains. Both tables come from it, so the profile keeps the latest.
class Report {
public:
    Status find(const JobContext& job)
    {
        OPLENS_LET(outcomes, job.collect<Outcome>([&job](const Rank& rank) {
            Inquiry inquiry(job, rank);
            return inquire(inquiry, rulesForEachRank);
        }));
        m_checkedRanks = std::ssize(job.scope.ranks) - std::ranges::count_if(outcomes, [](const auto& rank) {
                             return rank.second.unread.has_value();
                         });
        if (m_checkedRanks == 0)
            return fail(*outcomes.begin()->second.unread);
        Inquiry ofJob(job, outcomes.begin()->second.traits);
        m_isServersDigest = ofJob.traits().serves && ofJob.traits().isDigest;
        std::map<int, std::vector<Finding>> byRank;
        m_slowest =
            std::ranges::max_element(outcomes, {}, [](const auto& rank) { return rank.second.stepTime; })->first;
        m_step = outcomes[m_slowest].stepTime;
        m_outlook = outcomes[m_slowest].outlook;
        for (auto& [rank, outcome] : outcomes) {
            byRank[rank] = std::move(outcome.findings);
            ofJob.communication.merge(outcome.communication);
            ofJob.experts.merge(outcome.experts);
            job.warnings.add(outcome.warnings);
            m_hadData |= outcome.hadData;
            m_hasEvents |= outcome.hasEvents;
            m_worldSize = std::max<std::ptrdiff_t>(m_worldSize, outcome.worldSize);
            if (!outcome.tracedSteps.empty())
                m_steady[rank] = std::move(outcome.tracedSteps);
        }
        std::vector<Rule*> rules = job.scope.ranks.size() > 1 ? rulesAcrossRanks : std::vector<Rule*>();
        rules.insert(rules.end(), rulesForJob.begin(), rulesForJob.end());
        OPLENS_LET(across, inquire(ofJob, rules));
        job.warnings.add(across.warnings);
        m_hadData |= across.hadData;
        m_findings = merged(byRank, across.findings);
        m_worldSize = std::max(m_worldSize, std::ssize(job.profile.rankIds()));
        m_warnings = job.warnings;
        // A healthy run needs no replay.
        const auto hasGain = [](const SharedFinding& shared) {
            return shared.finding.gain && shared.finding.gain->isPerStep;
        };
        auto forecast = std::ranges::any_of(m_findings, hasGain) ? forecastOf(job) : std::nullopt;
        for (SharedFinding& shared : m_findings) {
            OPLENS_TRY(job.task.check());
            auto& gain = shared.finding.gain;
            if (!hasGain(shared))
                continue;
            if (forecast && !gain->fix.empty())
                OPLENS_TRY(replayFix(shared, *forecast));
            else if (gain->claim != Claim::Stalls
                     && (!forecast || (gain->claim != Claim::Spikes && gain->claim != Claim::Drift)))
                gain->method = sentencesOf({gain->method, boundNote()});
        }
        rankByGain(m_findings, m_step);
        return {};
    }

    Table findingTable() const
    {
        Table table(tables::findings);
        for (const auto& [finding, ranks, isOfOneRank, isReplayed] : m_findings) {
            const auto& [view, rank, steps, time, search] = finding.destination;
            const auto gain = finding.gain ? std::optional(finding.gain->time) : std::nullopt;
            const Nanos whole = finding.gain ? finding.gain->step.value_or(m_step.value_or(0)) : 0;
            table.addRow({finding.rule.toStdString(), table.worded(finding.message), gain, percentOf(gain, whole),
                          std::string_view(finding.isProblem ? "problem" : "remark"), table.worded(finding.title),
                          table.worded(finding.evidence), table.worded(finding.remedy),
                          table.worded(finding.gain ? finding.gain->method : finding.whyNoGain),
                          textOrNull(view.toStdString()), rank, steps ? steps->first : Value(),
                          steps ? steps->last : Value(), time ? time->begin : Value(), time ? time->end : Value(),
                          textOrNull(search.toStdString()),
                          QJsonDocument(ranks).toJson(QJsonDocument::Compact).toStdString(),
                          QJsonDocument(finding.values).toJson(QJsonDocument::Compact).toStdString(),
                          textOrNull(gain && isReplayed ? changeWordsOf(finding.gain->fix) : std::string())});
        }
        table.setNote(note());
        return table;
    }

    Result<Table> summaryTable(const JobContext& job) const
    {
        auto forecast = forecastOf(job);
        OPLENS_TRY(job.task.check());
        std::optional<Nanos> step = m_step;
        Phrase method = boundNote();
        std::optional<Nanos> gain = sumOfBounds(m_findings);
        Outlook outlook = m_outlook;
        if (forecast) {
            Forecast::Changes fixes;
            for (const SharedFinding& shared : m_findings) {
                OPLENS_LET(own, forecast->changesOf(shared.finding.gain ? shared.finding.gain->fix : Fix()));
                fixes.insert(fixes.end(), own.begin(), own.end());
            }
            const replay::Prediction fixed = forecast->predict(fixes);
            const Forecast::Saving saving = forecast->savings(fixed)[m_slowest];
            // The gains that are not replayed are of the mean step.
            const bool isOfMean = saving.isOfMean || gain > 0;
            step = gain > 0 ? m_step : saving.step;
            *gain += saving.time;
            method = sentencesOf(
                {Tr::tr("Estimated by replaying the recorded steps with all fixes together."), meanNote(isOfMean)});
            OPLENS_LET(replayed, Outlook::ofReplay(job, *forecast, m_slowest, fixes, fixed));
            outlook = std::move(replayed);
        }
        if (gain >= step)
            gain.reset();
        Table table(tables::outlook);
        const auto words = [&table](const Phrase& text) { return text.isEmpty() ? Value() : table.worded(text); };
        table.addRow({step, gain ? *step - *gain : Value(), gain, percentOf(gain, step.value_or(0)), problemCount(),
                      words(outlook.limit), words(outlook.next), outlook.nextGain,
                      textOrNull(changeWordsOf(outlook.nextFix)), gain > 0 ? words(method) : Value()});
        table.setNote(note());
        return table;
    }

    const Warnings& warnings() const { return m_warnings; }

private:
    /// Empty for a job that cannot be replayed.
    std::optional<Forecast> forecastOf(const JobContext& job) const
    {
        if (std::ssize(m_steady) != m_checkedRanks)
            return std::nullopt;
        auto forecast = Forecast::of(job, m_steady);
        return forecast ? std::optional(std::move(*forecast)) : std::nullopt;
    }

    static Status replayFix(SharedFinding& shared, Forecast& forecast)
    {
        Gain& gain = *shared.finding.gain;
        OPLENS_LET(changes, forecast.changesOf(gain.fix));
        // Ranks that do not wait for each other gain each for itself.
        const auto savings = forecast.savings(forecast.predict(changes));
        const Forecast::Saving saving =
            shared.isOfOneRank
                ? savings.at(*shared.finding.destination.rank)
                : std::ranges::max_element(savings, {}, [](const auto& rank) { return rank.second.time; })->second;
        const bool isMasked = 3 * saving.time < gain.time;
        const bool isAmplified =
            (gain.claim == Claim::Launches || gain.claim == Claim::Syncs) && 5 * saving.time > 6 * gain.time;
        gain.time = saving.time;
        gain.step = saving.step;
        gain.method = sentencesOf(
            {Tr::tr("Estimated by replaying the recorded steps with this fix alone."), gain.method,
             meanNote(saving.isOfMean),
             isMasked ? Tr::tr(
                 "The fix saves less time than this problem takes, because something else then limits the step.")
             : isAmplified ? Tr::tr("The fix saves more than the time above, because the host then gets ahead of the "
                                    "device, which closes other gaps too.")
                           : Phrase()});
        shared.isReplayed = true;
        return {};
    }

    std::int64_t problemCount() const
    {
        return std::ranges::count_if(m_findings, [](const SharedFinding& shared) { return shared.finding.isProblem; });
    }

    QString note() const
    {
        if (m_isServersDigest)
            return Tr::tr("The rules for servers need the trace that this digest was made from.");
        if (problemCount() > 0)
            return {};
        if (!m_hadData)
            return Tr::tr("This profile lacks the data that the diagnoses need.");
        if (m_checkedRanks < m_worldSize)
            return Tr::tr("No rule found a problem in %1 of the job's %2 ranks. The others were not checked.")
                .arg(m_checkedRanks)
                .arg(m_worldSize);
        return m_step || !m_hasEvents ? Tr::tr("No rule found a problem.")
                                      : Tr::tr("No rule found a problem, but some checks need steps. Define the steps "
                                               "with the run setting step_pattern.");
    }

    Warnings m_warnings;
    std::ptrdiff_t m_checkedRanks = 0;
    std::vector<SharedFinding> m_findings;
    bool m_hadData = false;
    bool m_isServersDigest = false;
    bool m_hasEvents = false; ///< Which a pattern could make steps of.
    std::ptrdiff_t m_worldSize = 0;
    int m_slowest = 0;
    std::optional<Nanos> m_step; ///< Of that rank.
    Outlook m_outlook;
    Forecast::SteadySteps m_steady;
};

/// The rules of one rank run one after another. So other cores meanwhile work out what they will wait longest for,
/// which the profile keeps. An error here shows again where the result is needed.
std::future<void> prepare(const JobContext& job, bool needsReplay)
{
    if (job.profile.rankIds().size() > 1 || !job.scope.isWholeRun())
        return {};
    return std::async(std::launch::async | std::launch::deferred, [&job, needsReplay] {
        parallelFor(needsReplay ? 2 : 1, [&job](std::size_t turn) {
            Warnings ignored;
            if (turn == 0)
                std::ignore = job.table(tables::stepCosts, {job.scope.ranks});
            else
                std::ignore =
                    replay::Replay::of({job.analysers, job.profile, job.scope, job.settings, job.task, ignored});
        });
    });
}

class Advice final : public JobAnalyser {
public:
    Result<Table> run(const JobContext& job, const Query& query) const override
    {
        if (job.scope.steps) // Steps that do not exist would look like a healthy run.
            OPLENS_TRY(job.table(tables::summary, job.scope));
        using Key = std::tuple<QMap<QString, QString>, Scope, std::shared_ptr<const OpParserFactories>>;
        Status found;
        const auto report = job.profile.derived<Remembered<Key, Report>>().get(
            {job.settings.chosen(), job.scope, job.analysers.parsers(job.settings)}, [&] {
                const auto prepared = prepare(job, query.asks(tables::outlook));
                Warnings warnings;
                auto made = std::make_shared<Report>();
                found = made->find({job.analysers, job.profile, job.scope, job.settings, job.task, warnings});
                return found ? made : nullptr;
            });
        OPLENS_TRY(found);
        job.warnings.add(report->warnings());
        return query.asks(tables::outlook) ? report->summaryTable(job) : report->findingTable();
    }
};

} // namespace
} // namespace oplens::advice

void oplens::registerAdvice(AnalyserFactory& factory)
{
    factory.add(
        {{tables::findings, tables::outlook}, Tr::tr("What to fix first, with the evidence and the likely gain")},
        std::make_unique<advice::Advice>());
}
