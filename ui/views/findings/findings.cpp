#include "ui/views/findings/findings.h"

#include "core/base/sentences.h"
#include "core/base/units.h"
#include "ui/views/common/cells.h"
#include "ui/views/common/scoping.h"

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

QString ranksOfFinding(const Cells& row, std::size_t rankCount)
{
    constexpr qsizetype mostNamed = 6;
    QStringList ranks;
    for (const QJsonValue rank : QJsonDocument::fromJson(row.text(u"ranks").toUtf8()).array())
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

Findings::Item findingIn(const Cells& row, const Scope& asked)
{
    Findings::Item item{row.text(u"title"),
                        row.text(u"message"),
                        row.text(u"evidence"),
                        row.text(u"remedy"),
                        row.text(u"method"),
                        ranksOfFinding(row, asked.ranks.size()),
                        row[u"gain_ns"].integer(),
                        row[u"gain_percent"].real(),
                        {.view = row.text(u"view"), .analyser = pageOfRule(row.text(u"rule"))},
                        {{}, asked.steps, {}, {row.text(u"search")}}};
    if (const auto rank = row[u"rank"].integer()) {
        item.scope.ranks = {static_cast<int>(*rank)};
        item.destination.name = item.destination.view == "cluster" ? QString::number(*rank) : QString();
    }
    if (const auto first = row[u"first_step"].integer())
        item.scope.steps = StepRange{*first, row[u"last_step"].integer().value_or(*first)};
    // The timeline zooms to a time. Other views are narrowed to it.
    if (const auto start = row[u"start_ns"].integer())
        (item.destination.view == "timeline" ? item.destination.time : item.scope.time) =
            Interval{*start, row[u"end_ns"].integer().value_or(*start)};
    return item;
}

Findings findingsIn(const Table& table, const Scope& asked)
{
    Findings findings;
    for (std::size_t index = 0; index < table.rowCount(); ++index) {
        const Cells row(table, index);
        (row.text(u"severity") == "problem" ? findings.problems : findings.remarks).push_back(findingIn(row, asked));
        findings.gain += row.integer(u"gain_ns");
        findings.gainPercent += row.real(u"gain_percent");
    }
    findings.sentence = sentencesOf(
        {findings.gain > 0
             ? Tr::tr("Gains are estimates for one step. The largest comes first, and no time is counted twice.")
         : findings.problems.empty() ? QString()
                                     : Tr::tr("This profile does not tell how much time a fix would save."),
         table.note()});
    return findings;
}

} // namespace

void Findings::Item::open(Session& session) const
{
    Scope wanted = scope;
    if (wanted.ranks.empty())
        wanted.ranks = session.scope().ranks;
    navigateWithin(session, wanted, destination);
}

void Findings::ask(const Asker& asker, Job& job, const std::function<void(const Result<Findings>&)>& done)
{
    job.start(
        [asker](Task& task) {
            return asker.table("advice", task).map([&](const TablePtr& table) {
                return findingsIn(*table, asker.scope());
            });
        },
        done);
}

} // namespace oplens
