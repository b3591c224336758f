#include "core/analysis/advice/advice.h"

#include "core/analysis/advice/ranking.h"
#include "core/analysis/advice/rules.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace oplens::advice {
namespace {

std::vector<Column> findingColumns()
{
    return {{"rule", Quantity::Text, Tr::tr("Rule")},
            {"message", Quantity::Text, Tr::tr("Finding")},
            {"gain_ns", Quantity::Duration, Tr::tr("Gain"), Tr::tr("The estimated saving in each step.")},
            {"gain_percent", Quantity::Percent, Tr::tr("Of the step")},
            {"severity", Quantity::Text, Tr::tr("Severity"), Tr::tr("A problem, or only a remark.")},
            {"title", Quantity::Text, Tr::tr("Title")},
            {"evidence", Quantity::Text, Tr::tr("Evidence")},
            {"remedy", Quantity::Text, Tr::tr("What to change")},
            {"method", Quantity::Text, Tr::tr("How the gain was estimated")},
            {"view", Quantity::Text, Tr::tr("View"), Tr::tr("Where the evidence opens.")},
            {"rank", Quantity::Id, Tr::tr("Rank")},
            {"first_step", Quantity::Id, Tr::tr("From step")},
            {"last_step", Quantity::Id, Tr::tr("To step")},
            {"start_ns", Quantity::Timestamp, Tr::tr("Start")},
            {"end_ns", Quantity::Timestamp, Tr::tr("End")},
            {"search", Quantity::Text, Tr::tr("Search")},
            {"ranks", Quantity::Json, Tr::tr("Ranks"), Tr::tr("Every rank with this finding.")},
            {"values", Quantity::Json, Tr::tr("Figures")}};
}

Table findingTable(const std::vector<SharedFinding>& findings, std::optional<Nanos> step)
{
    Table table(findingColumns());
    for (const auto& [finding, ranks, isOfOneRank] : findings) {
        const auto& [view, rank, steps, time, search] = finding.destination;
        const auto gain = finding.gain ? std::optional(finding.gain->time) : std::nullopt;
        const Nanos whole = finding.gain ? finding.gain->step.value_or(step.value_or(0)) : 0;
        table.addRow({finding.rule.toStdString(), finding.message.toStdString(), gain, percentOf(gain, whole),
                      std::string_view(finding.isProblem ? "problem" : "remark"), finding.title.toStdString(),
                      finding.evidence.toStdString(), textOrNull(finding.remedy.toStdString()),
                      textOrNull((finding.gain ? finding.gain->method : finding.whyNoGain).toStdString()),
                      textOrNull(view.toStdString()), rank, steps ? steps->first : Value(),
                      steps ? steps->last : Value(), time ? time->begin : Value(), time ? time->end : Value(),
                      textOrNull(search.toStdString()),
                      QJsonDocument(ranks).toJson(QJsonDocument::Compact).toStdString(),
                      QJsonDocument(finding.values).toJson(QJsonDocument::Compact).toStdString()});
    }
    return table;
}

/// What is kept of an inquiry, whose tables can be large.
struct Outcome {
    std::vector<Finding> findings;
    Warnings warnings;
    bool hadData = false;
    std::optional<Nanos> stepTime;
    RankTraits traits;
    std::map<int, Loss> communication;
};

Result<Outcome> inquire(Inquiry& inquiry, const std::vector<Rule*>& rules)
{
    for (Rule* rule : rules)
        rule(inquiry);
    const bool hadData = inquiry.hadData();
    // The ranks' own inquiries have their steps already.
    const auto stepTime = inquiry.rank() ? inquiry.stepTime() : std::nullopt;
    OPLENS_TRY(inquiry.status());
    return Outcome{inquiry.findings(), inquiry.warnings(), hadData, stepTime, inquiry.traits(), inquiry.communication};
}

QString healthNote(bool hadData, bool hasSteps)
{
    if (!hadData)
        return Tr::tr("No rule applies to what this profile recorded.");
    return hasSteps
             ? Tr::tr("No rule found a problem.")
             : Tr::tr("No rule found a problem, but some need steps. The run setting step_pattern can mark them.");
}

class Advice final : public JobAnalyser {
public:
    Result<Table> runOnJob(const JobContext& job, const Query& /*query*/) const override
    {
        if (job.scope.steps) // Steps that do not exist would look like a healthy run.
            OPLENS_TRY(job.analysers.run(job.profile, {"summary", {}, job.scope, job.settings}, job.task));
        OPLENS_LET(outcomes, job.collect<Outcome>([&job](const Rank& rank) {
            Inquiry inquiry(job, rank);
            return inquire(inquiry, rulesForEachRank);
        }));

        Inquiry ofJob(job, outcomes.begin()->second.traits);
        std::map<int, std::vector<Finding>> byRank;
        std::optional<Nanos> step;
        bool hadData = false;
        for (auto& [rank, outcome] : outcomes) {
            byRank[rank] = std::move(outcome.findings);
            ofJob.communication.merge(outcome.communication);
            job.warnings.add(outcome.warnings);
            step = std::max(step, outcome.stepTime);
            hadData |= outcome.hadData;
        }
        std::vector<Rule*> rules = job.scope.ranks.size() > 1 ? rulesAcrossRanks : std::vector<Rule*>();
        rules.push_back(exposedCommunication);
        OPLENS_LET(across, inquire(ofJob, rules));
        job.warnings.add(across.warnings);

        const std::vector<SharedFinding> findings = ranked(std::move(byRank), across.findings, step);
        Table table = findingTable(findings, step);
        if (findings.empty() || !findings.front().finding.isProblem)
            table.setNote(healthNote(hadData || across.hadData, step.has_value()));
        return table;
    }
};

} // namespace
} // namespace oplens::advice

void oplens::registerAdvice(AnalyserFactory& factory)
{
    factory.add({"advice", Tr::tr("What to fix first, with the evidence and the likely gain")}).add<advice::Advice>();
}
