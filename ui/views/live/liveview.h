#pragma once

#include "ui/session/view.h"
#include "ui/views/common/stepfigures.h"

class QComboBox;

namespace oplens {

class ChartWidget;
class CounterChart;
class Placeholder;
class TrendsView;

/// Answers "how is the job doing right now?". It shows the newest steps, whatever the scope is.
class LiveView : public View {
    Q_OBJECT

public:
    explicit LiveView(Session& session);

protected:
    void refresh() override;

private:
    Block buildCountersCard();
    QWidget* buildHistoryChoice();
    void showSteps(Result<StepFigures> figures);
    void askForRanking(const Scope& scope);
    void showCounters(const Scope& newest, const Result<TablePtr>& found);
    void showFlow();

    Tile* m_stepTile;
    Tile* m_overheadTile;
    Tile* m_rateTile;
    Tile* m_lossTile;
    Tile* m_historyTile;
    TrendsView* m_trends;
    QLabel* m_stepsTitle;
    ChartWidget* m_stepsChart;
    Placeholder* m_stepsPlace;
    QLabel* m_rankingTitle;
    ChartWidget* m_rankingChart;
    Block m_rankingCard;
    QComboBox* m_counterChoice;
    CounterChart* m_counterChart;
    Block m_countersCard;
    Placeholder* m_place;

    std::optional<StepFigures> m_steps;
    bool m_hasChosenCounter = false;
    Job m_stepsJob;
    Job m_rankingJob;
    Job m_countersJob;
};

} // namespace oplens
