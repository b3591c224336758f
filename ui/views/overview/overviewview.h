#pragma once

#include "ui/session/view.h"
#include "ui/views/common/ranking.h"
#include "ui/views/common/stepfigures.h"

namespace oplens {

class ChartWidget;
class Placeholder;
class Strip;

/// Answers "how long is a step, and where does the time go?" on one page.
class OverviewView : public View {
    Q_OBJECT

public:
    explicit OverviewView(Session& session);

protected:
    void refresh() override;

private:
    Block buildStepsCard();
    Block buildOperatorsCard();
    void askForRanking(const TableName& ranked);
    void showRanking(const Ranking& ranking);
    void showHeadlines();
    /// Returns false unless it is a server that tells its tokens.
    bool showTokenRate();
    /// For a profile that holds other things than times.
    void showWhatThereIs();

    Tile* m_timeTile;
    Tile* m_rateTile;
    Tile* m_deviceTile;
    Tile* m_topTile;
    Sentence* m_caveat;
    QToolButton* m_batchLink;
    QLabel* m_stepsTitle = nullptr;
    Sentence* m_stepsSentence = nullptr;
    ChartWidget* m_stepsChart = nullptr;
    Placeholder* m_stepsPlace = nullptr;
    QLabel* m_rankingTitle = nullptr;
    Sentence* m_rankingSentence = nullptr;
    ChartWidget* m_rankingChart = nullptr;
    Placeholder* m_rankingPlace = nullptr;
    Sentence* m_verdict;
    Strip* m_strip;
    Block m_verdictCard;
    Block m_stepsCard;
    FactList* m_details;

    Placeholder* m_place = nullptr;

    TablePtr m_summary;
    TablePtr m_devices; ///< Their total, if there are any.
    TablePtr m_serving; ///< A server's kinds of step.
    std::optional<StepFigures> m_steps;
    QString m_rankedAnalyser;
    Job m_verdictJob;
    Job m_summaryJob;
    Job m_stepsJob;
    Job m_deviceTimeJob;
    Job m_servingJob;
    Job m_rankingJob;
    Job m_detailsJob;
};

} // namespace oplens
