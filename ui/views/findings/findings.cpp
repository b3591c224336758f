#include "ui/views/findings/findings.h"

#include "core/analysis/tables/findings.h"
#include "core/base/sentences.h"
#include "core/base/units.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace oplens {
namespace {

/// A finding names its view. Where that has several pages, the rule tells which.
QString pageOfRule(const QString& rule)
{
    static const QList<std::pair<QString, QString>> pagesByPrefix{{"minddata_pipeline", "minddata_pipeline"},
                                                                  {"minddata_cpu", "minddata_cpu_utilization"},
                                                                  {"minddata_", "minddata"},
                                                                  {"cluster_link", "links"},
                                                                  {"straggler", "stragglers"},
                                                                  {"flops_per_second", "cluster_flops"},
                                                                  {"pipeline_parallel_flops", "cluster_flops"}};
    const auto found =
        std::ranges::find_if(pagesByPrefix, [&](const auto& page) { return rule.startsWith(page.first); });
    return found == pagesByPrefix.end() ? QString() : found->second;
}

QString ranksOfFinding(const TableRow& row, std::size_t rankCount)
{
    constexpr qsizetype mostNamed = 6;
    QStringList ranks;
    for (const QJsonValue rank : QJsonDocument::fromJson(row.text(tables::findings.ranks).toUtf8()).array())
        ranks << QString::number(rank.toInt());
    ranks.removeDuplicates();
    if (rankCount < 2 || ranks.isEmpty())
        return {};
    if (ranks.size() == 1)
        return Tr::tr("Rank %1").arg(ranks[0]);
    if (static_cast<std::size_t>(ranks.size()) == rankCount)
        return rankCount == 2 ? Tr::tr("Both ranks") : Tr::tr("All %1 ranks").arg(rankCount);
    return ranks.size() <= mostNamed ? Tr::tr("Ranks %1").arg(ranks.join(", "))
                                     : Tr::tr("%1 of %2 ranks").arg(ranks.size()).arg(rankCount);
}

QStringList changesIn(const TableRow& row)
{
    return QJsonDocument::fromJson(row.text(tables::fixAsChange).toUtf8()).toVariant().toStringList();
}

Findings::Item findingIn(const TableRow& row, const Scope& asked)
{
    const auto& of = tables::findings;
    const auto words = [&row](const Field& field) { return row.has(field) ? row.shown(field) : QString(); };
    Findings::Item item{words(of.title),
                        words(of.message),
                        words(of.evidence),
                        words(of.remedy),
                        words(of.method),
                        ranksOfFinding(row, asked.ranks.size()),
                        row[of.gain].integer(),
                        row[of.gainPercent].real(),
                        {.view = row.text(of.view), .analyser = pageOfRule(row.text(of.rule))},
                        {{}, asked.steps, {}, {row.text(of.search)}},
                        changesIn(row)};
    item.destination.hint = sentencesOf({item.message, item.evidence});
    if (const auto rank = row[of.rank].integer()) {
        item.scope.ranks = {static_cast<int>(*rank)};
        item.destination.name = item.destination.view == "cluster" ? QString::number(*rank) : QString();
    }
    if (const auto first = row[of.firstStep].integer())
        item.scope.steps = StepRange{*first, row[of.lastStep].integer().value_or(*first)};
    // The timeline zooms to a time. Other views are narrowed to it.
    if (const auto start = row[of.start].integer())
        (item.destination.view == "timeline" ? item.destination.time : item.scope.time) =
            Interval{*start, row[of.end].integer().value_or(*start)};
    return item;
}

Findings findingsIn(const Table& table, const TableRow& summary, const Scope& asked)
{
    Findings findings;
    for (const TableRow& row : table.rows())
        (row.text(tables::findings.severity) == "problem" ? findings.problems : findings.remarks)
            .push_back(findingIn(row, asked));
    const auto& of = tables::outlook;
    findings.hasManyRanks = asked.ranks.size() > 1;
    findings.step = summary[of.step].integer();
    findings.predicted = summary[of.predicted].integer();
    findings.gain = summary.integer(of.gain);
    findings.gainPercent = summary.real(of.gainPercent);
    findings.limit = summary.has(of.limit) ? summary.shown(of.limit) : QString();
    findings.next = summary.has(of.next) ? summary.shown(of.next) : QString();
    findings.nextChanges = changesIn(summary);
    findings.sentence = sentencesOf(
        {!findings.problems.empty() && findings.problems[0].gain
             ? Tr::tr("Each gain is for one fix alone, so the gains do not simply add up.")
         : findings.problems.empty() ? QString()
                                     : Tr::tr("This profile has too little data to estimate what a fix would save."),
         table.note()});
    return findings;
}

} // namespace

void Findings::Item::open(Session& session) const
{
    Scope wanted = scope;
    if (wanted.ranks.empty())
        wanted.ranks = session.scope().ranks;
    session.jump(destination, wanted);
}

Result<Findings> Findings::of(const Asker& asker, Task& task)
{
    // Asked first, the summary has the replay built while the rules run.
    OPLENS_LET(summary, asker.table(tables::outlook, task));
    OPLENS_LET(table, asker.table(tables::findings, task));
    return findingsIn(*table, (*summary)[0], asker.scope());
}

void Findings::ask(const Asker& asker, Job& job, const std::function<void(const Result<Findings>&)>& done)
{
    job.start([asker](Task& task) { return of(asker, task); }, done);
}

} // namespace oplens
