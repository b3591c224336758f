#include "ui/views/cluster/rankpages.h"

#include "core/base/units.h"
#include "ui/kit/tables/sortedtable.h"
#include "ui/kit/widgets/placeholder.h"
#include "ui/session/asker.h"
#include "ui/views/common/cards.h"
#include "ui/views/common/cells.h"

namespace oplens {
namespace {

QString describeParallelMode(const Asker& asker, Task& task)
{
    const auto summary = asker.table("parallel", task);
    if (!summary || Cells(**summary, 0)[u"communication_rate"].isNull())
        return {};
    const Cells job(**summary, 0);
    const QString share = formatPercent(100 * job.real(u"communication_rate"));
    if (job.text(u"parallel_mode") != "pipeline-parallel")
        return Tr::tr("Devices spend %1 of their busy time on nothing but communication.").arg(share);
    return Tr::tr(
               "In this pipeline of %1 stages, devices spend %2 of their busy time on nothing but communication, and "
               "%3 waiting for another stage.")
        .arg(job.shown(u"stage_num"), share, formatPercent(100 * job.real(u"between_stage_rate")));
}

RankComparison::Subject stepsOfRanks()
{
    const QString split = Tr::tr("Computing and communicating");
    const QString meaning = Tr::tr("The rank that communicates least is often the one that the others wait for.");
    const RankMeasure::Part computation{"computation", Hue::Compute};
    const RankMeasure::Part idle{"free", Hue::Idle, false};
    return {
        {"cluster_steps",
         {"rank_id", "stage_id", "total", "iteration_interval", "fp_and_bp", "tail", "computation",
          "communication_alone", "receive_alone", "overlapped", "free"},
         {"collective_communication_alone", "stage", "preparing", "total_step_num"},
         "cluster_step_trace"},
        {{"split",
          split,
          meaning,
          {computation, {"collective_communication_alone", Hue::Communication}, {"receive_alone", Hue::Input}, idle}},
         {"split", split, meaning, {computation, {"communication_alone", Hue::Communication, false}, idle}},
         {"phases",
          Tr::tr("Phases of the step"),
          Tr::tr("A long interval means waiting for data, and a long tail waiting for other ranks."),
          {{"iteration_interval", Hue::Input, false},
           {"fp_and_bp", Hue::Backward, false},
           {"tail", Hue::Optimizer, false}}}},
        {"steps"},
        true,
        describeParallelMode};
}

RankComparison::Subject transfersOfRanks()
{
    return {{"cluster_transfers",
             {"rank_id", "communication_cost", "wait_cost", "communication_size", "operator_count"},
             {"elapse_cost"},
             "cluster_hccl"},
            {{"transfers",
              Tr::tr("Transfer and wait in a step"),
              Tr::tr("A long transfer points to a slow link. The rank that waits least is the one that comes last."),
              {{"communication_cost", Hue::Communication, false}, {"wait_cost", Hue::Other, false}}}},
            {.view = "cluster", .analyser = "links"},
            true};
}

RankComparison::Subject memoryOfRanks()
{
    return {{"cluster_memory", {"rank_id", "stage_id", "peak_mem", "capacity"}, {}, "cluster_memory"},
            {{"peak",
              Tr::tr("Peak memory"),
              Tr::tr("The fullest rank limits the size of the batch and the model."),
              {{"peak_mem", Hue::Memory}},
              Quantity::Gibibytes,
              1 << 30}},
            {"memory"}};
}

RankComparison::Subject flopsOfRanks()
{
    return {{"cluster_flops",
             {"rank_id", "stage_id", "FLOPs", "FLOPs_norm", "FLOPS", "FLOPS_Utilization"},
             {"cube_FLOPs", "cube_FLOPS", "vec_FLOPs", "vec_FLOPS"},
             "cluster_flops"},
            {{"work",
              Tr::tr("Work in FLOPs"),
              Tr::tr("Ranks with less work wait for those with more."),
              {{"FLOPs", Hue::Compute}},
              Quantity::Flops},
             {"rate",
              Tr::tr("FLOPs a second"),
              Tr::tr("With the same work, a lower rate means a slower device."),
              {{"FLOPS", Hue::Compute}},
              Quantity::Flops,
              1e9,
              true}},
            {.view = "operators", .analyser = "flops"}};
}

} // namespace

RankStepsPage::RankStepsPage(Session& session)
    : RankComparison(session, stepsOfRanks())
{
}

RankMemoryPage::RankMemoryPage(Session& session)
    : RankComparison(session, memoryOfRanks())
{
}

RankFlopsPage::RankFlopsPage(Session& session)
    : RankComparison(session, flopsOfRanks())
{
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
    const Sort sort{"communication_cost"};
    Request request = session().request("cluster_hccl", {.groupBy = "steady", .table = "operators", .sort = sort});
    request.scope = {{rank}, request.scope.steps, {}, {}};
    session().ask(m_collectivesJob, request, [this, rank, sort](Result<Answer> answer) {
        m_collectivesTitle->setText(tr("Collectives of rank %1").arg(rank));
        if (!answer || answer->table->rowCount() == 0)
            return answer ? m_collectivesPlace->showMessage(tr("No collectives"), tr("None was recorded on its own."))
                          : m_collectivesPlace->showError(tr("No collectives"), answer.error());
        m_collectivesPlace->showContent();
        m_collectives->setRows({answer->table, std::move(answer->selection.rows), sort},
                               {"rank_collectives",
                                {"name", "communication_cost", "wait_cost", "band_width"},
                                {"communication_size", "elapse_cost"},
                                "cluster_hccl"});
    });
}

} // namespace oplens
