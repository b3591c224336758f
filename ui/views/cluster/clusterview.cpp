#include "ui/views/cluster/clusterview.h"

#include "core/analysis/tables/cluster.h"
#include "core/analysis/tables/mindinsight/cluster.h"
#include "core/analysis/tables/steps.h"
#include "ui/views/cluster/collectivespage.h"
#include "ui/views/cluster/linkspage.h"
#include "ui/views/cluster/rankpages.h"
#include "ui/views/cluster/stepmappage.h"
#include "ui/views/cluster/stragglerspage.h"

namespace oplens {
namespace {

ViewRegistry clusterSections()
{
    ViewRegistry pages;
    pages.add<RankPage<stepsOfRanks>>("cluster_step_trace", ClusterView::tr("Step by rank"), {tables::rankSteps});
    pages.add<RankTransfersPage>("cluster_hccl", ClusterView::tr("Communication"), {tables::hcclRanks});
    pages.add<LinksPage>("links", ClusterView::tr("Links"), {tables::hcclRanks});
    pages.add<RankPage<memoryOfRanks>>("cluster_memory", ClusterView::tr("Memory"), {tables::clusterMemory});
    pages.add<RankPage<flopsOfRanks>>("cluster_flops", ClusterView::tr("FLOPs"), {tables::clusterFlops});
    const auto hasSeveralRanks = [](const Session& session) { return session.profile()->rankIds().size() > 1; };
    pages.add<StragglersPage>("stragglers", ClusterView::tr("Stragglers"), {tables::stragglers}).condition =
        hasSeveralRanks;
    pages.add<StepMapPage>("steps", ClusterView::tr("Ranks by steps"), {tables::stepTrace}).condition = hasSeveralRanks;
    pages.add<CollectivesPage>("collectives", ClusterView::tr("Collectives"), {tables::stragglers});
    return pages;
}

} // namespace

ClusterView::ClusterView(Session& session)
    : PagedView(session, clusterSections())
{
}

bool ClusterView::isOfAJob(const Session& session)
{
    if (session.profile()->rankIds().size() == 1)
        return session.offers(tables::hcclRanks)
            || (session.offers(tables::stragglers) && !session.offers(tables::rankSteps));
    return session.settings().text("parallel_strategy") != "one_device";
}

} // namespace oplens
