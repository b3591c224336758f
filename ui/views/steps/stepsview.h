#pragma once

#include "ui/kit/tables/sortedtable.h"
#include "ui/session/view.h"
#include "ui/views/common/stepfigures.h"

class QStackedWidget;

namespace oplens {

class ChartWidget;
class LaneChart;
class StepPicker;

/// Answers "how does each step divide, and which ones are odd?". Selecting steps here narrows every view.
class StepsView : public View {
    Q_OBJECT

public:
    explicit StepsView(Session& session);

protected:
    void refresh() override;

private:
    Block buildFigures();
    void showFigures();
    void showDeviceTime();
    void showTable();
    TableView::Layout phaseLayout() const;
    /// Its rows are the chart's bars.
    const TablePtr& shownSteps() const;

    void askForLanes();
    void openOnTimeline(std::size_t row);
    bool showsDevice() const;
    bool showsCauses() const;

    QStackedWidget* m_pages;
    StepPicker* m_picker;
    Segments* m_side;
    QToolButton* m_change;
    QLabel* m_title;
    Sentence* m_sentence;
    ChartWidget* m_chart;
    Block m_lanesCard;
    QLabel* m_lanesTitle;
    LaneChart* m_lanes;
    SortedTable* m_table;

    std::optional<StepFigures> m_figures;
    TablePtr m_deviceTime; ///< While it is shown.
    bool m_hasChosenSide = false;
    bool m_isPicking = false; ///< The table's own selection is changing the scope.
    Job m_job;
    Job m_deviceTimeJob;
    Job m_lanesJob;
};

} // namespace oplens
