#include "ui/views/cluster/rankpages.h"

#include "core/analysis/tables/mindinsight/cluster.h"
#include "core/base/units.h"
#include "ui/kit/tables/sortedtable.h"
#include "ui/kit/widgets/placeholder.h"
#include "ui/session/asker.h"
#include "ui/views/common/cards.h"

namespace oplens {
namespace {

QString describeParallelMode(const Asker& asker, Task& task)
{
    const auto& of = tables::parallel;
    const auto summary = asker.table(of, task);
    if (!summary || !(**summary)[0].has(of.communicationRate))
        return {};
    const TableRow job(**summary, 0);
    const QString share = formatPercent(100 * job.real(of.communicationRate));
    if (job.text(of.parallelMode) != "pipeline-parallel")
        return Tr::tr("Devices spend %1 of their busy time on nothing but communication.").arg(share);
    return Tr::tr(
               "In this pipeline of %1 stages, devices spend %2 of their busy time on nothing but communication, and "
               "%3 waiting for another stage.")
        .arg(job.shown(of.stageNum), share, formatPercent(100 * job.real(of.betweenStageRate)));
}

RankComparison::Subject transfersOfRanks()
{
    const auto& of = tables::hcclRanks;
    return {of,
            {"cluster_transfers",
             {of.rankId, of.communicationCost, of.waitCost, of.communicationSize, of.operatorCount},
             {of.elapseCost},
             of.analyser},
            {{"transfers", Tr::tr("Transfer and wait in a step"),
              Tr::tr("A long transfer points to a slow link. The rank that waits least is the one that comes last.")}},
            {.view = "cluster", .analyser = "links"},
            true};
}

} // namespace

RankComparison::Subject stepsOfRanks()
{
    const auto& of = tables::rankSteps;
    return {of,
            {"cluster_steps",
             {of.rankId, of.stageId, of.total, of.iterationInterval, of.fpAndBp, of.tail, of.computation,
              of.communicationAlone, of.receiveAlone, of.overlapped, of.free},
             {of.collectiveCommunicationAlone, of.stage, of.preparing, of.totalStepNum},
             of.analyser},
            {{"split", Tr::tr("Computing and communicating"),
              Tr::tr("The rank that communicates least is often the one that the others wait for.")},
             {"phases", Tr::tr("Phases of the step"),
              Tr::tr("A long interval means waiting for data. A long tail means waiting for other ranks.")}},
            {"steps"},
            true,
            describeParallelMode};
}

RankComparison::Subject memoryOfRanks()
{
    const auto& of = tables::clusterMemory;
    return {of,
            {"cluster_memory", {of.rankId, of.stageId, of.peakMem, of.capacity}, {}, of.analyser},
            {{"peak", Tr::tr("Peak memory"),
              Tr::tr("The rank that uses the most memory limits the size of the batch and the model."),
              Quantity::Gibibytes, 1 << 30}},
            {"memory"}};
}

RankComparison::Subject flopsOfRanks()
{
    const auto& of = tables::clusterFlops;
    return {
        of,
        {"cluster_flops",
         {of.rankId, of.stageId, of.figures.mflops, of.ofLargest, of.figures.gflops, of.figures.utilisation},
         {of.figures.cubeMflops, of.figures.cubeGflops, of.figures.vectorMflops, of.figures.vectorGflops},
         of.analyser},
        {{"work", Tr::tr("Work in FLOPs"), Tr::tr("Ranks with less work wait for those with more."), Quantity::Flops},
         {"rate", Tr::tr("FLOPs a second"), Tr::tr("With the same work, a lower rate means a slower device."),
          Quantity::Flops, 1e9}},
        {.view = "operators", .analyser = tables::flops.analyser}};
}

RankTransfersPage::RankTransfersPage(Session& session)
    : RankComparison(session, transfersOfRanks())
    , m_collectivesTitle(makeHeading())
    , m_collectives(new SortedTable(session.services().config, tr("Collectives")))
    , m_collectivesPlace(new Placeholder(m_collectives))
{
    m_collectives->setObjectName("collectiveTable");
    addPanel(titledCard(m_collectivesTitle, nullptr, m_collectivesPlace));
}

void RankTransfersPage::showRank(int rank)
{
    static constexpr const auto& of = tables::hcclOperators;
    const Sort sort{of.communicationCost};
    const Request request =
        Request::of(of, {.groupBy = "steady", .sort = sort}, {{rank}, session().scope().steps}, session().settings());
    session().ask(m_collectivesJob, request, [this, rank, sort](Result<Answer> answer) {
        m_collectivesTitle->setText(tr("Collectives of rank %1").arg(rank));
        if (!answer || answer->table->rowCount() == 0)
            return answer ? m_collectivesPlace->showMessage(tr("No collectives"),
                                                            tr("No single collective calls were recorded."))
                          : m_collectivesPlace->showError(tr("No collectives"), answer.error());
        m_collectivesPlace->showContent();
        m_collectives->setRows({answer->table, std::move(answer->selection.rows), sort},
                               {"rank_collectives",
                                {of.name, of.communicationCost, of.waitCost, of.bandWidth},
                                {of.communicationSize, of.elapseCost},
                                of.analyser});
    });
}

} // namespace oplens
