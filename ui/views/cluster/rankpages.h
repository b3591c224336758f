#pragma once

#include "ui/views/cluster/rankcomparison.h"

namespace oplens {

RankComparison::Subject stepsOfRanks();
RankComparison::Subject memoryOfRanks();
RankComparison::Subject flopsOfRanks();

template <RankComparison::Subject (*subject)()>
struct RankPage : RankComparison {
    explicit RankPage(Session& session)
        : RankComparison(session, subject())
    {
    }
};

/// How long each rank transfers and waits, and in which collectives.
class RankTransfersPage : public RankComparison {
    Q_OBJECT

public:
    explicit RankTransfersPage(Session& session);

protected:
    void showRank(int rank) override;

private:
    QLabel* m_collectivesTitle;
    SortedTable* m_collectives;
    Placeholder* m_collectivesPlace;
    Job m_collectivesJob;
};

} // namespace oplens
