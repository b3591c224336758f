#pragma once

#include "core/analysis/analysers/derived/derived.h"
#include "ui/session/view.h"

namespace oplens {

class ChartWidget;
class Placeholder;
class TreeTable;

/// Time against shape, for a network whose inputs change from step to step.
class ShapesPage : public View {
    Q_OBJECT

public:
    explicit ShapesPage(Session& session);

protected:
    void refresh() override;

private:
    void showRow(std::uint32_t row);
    void openRow(std::uint32_t row);
    void showSteps(std::uint32_t row);

    Segments* m_source;
    QLabel* m_shapeTitle;
    Sentence* m_sentence;
    ChartWidget* m_byShape;
    QLabel* m_stepTitle;
    ChartWidget* m_byStep;
    TreeTable* m_table;
    Placeholder* m_place = nullptr;

    const tables::ShapeTables* m_declared = nullptr;
    std::shared_ptr<const derived::ShapeSums> m_sums;
    std::vector<std::uint32_t> m_rowsOfBars;
    Job m_job;
};

} // namespace oplens
