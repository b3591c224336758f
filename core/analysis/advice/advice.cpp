#include "core/analysis/advice/advice.h"

#include "core/analysis/advice/ranking.h"
#include "core/analysis/advice/rules.h"
#include "core/analysis/tables/events.h"
#include "core/analysis/tables/findings.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace oplens::advice {
namespace {

Table findingTable(const std::vector<SharedFinding>& findings, std::optional<Nanos> step)
{
    Table table(tables::findings);
    for (const auto& [finding, ranks, isOfOneRank] : findings) {
        const auto& [view, rank, steps, time, search] = finding.destination;
        const auto gain = finding.gain ? std::optional(finding.gain->time) : std::nullopt;
        const Nanos whole = finding.gain ? finding.gain->step.value_or(step.value_or(0)) : 0;
        table.addRow({finding.rule.toStdString(), table.worded(finding.message), gain, percentOf(gain, whole),
                      std::string_view(finding.isProblem ? "problem" : "remark"), table.worded(finding.title),
                      table.worded(finding.evidence), table.worded(finding.remedy),
                      table.worded(finding.gain ? finding.gain->method : finding.whyNoGain),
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
    Result<Table> run(const JobContext& job, const Query& /*query*/) const override
    {
        if (job.scope.steps) // Steps that do not exist would look like a healthy run.
            OPLENS_TRY(job.table(tables::summary, job.scope));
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
    factory.add({{tables::findings}, Tr::tr("What to fix first, with the evidence and the likely gain")},
                std::make_unique<advice::Advice>());
}
