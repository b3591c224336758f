#pragma once

#include "ui/session/view.h"

namespace oplens {

class ChartWidget;
class CurveWidget;
class Placeholder;
class SortedTable;

/// What keeps the host's CPUs busy while it loads data.
class CpuUsePage : public View {
    Q_OBJECT

public:
    explicit CpuUsePage(Session& session);

    void reveal(const Destination& destination) override;

protected:
    void refresh() override;

private:
    struct Figures;

    void showFigures(std::shared_ptr<const Figures> figures);
    void showUser(std::uint32_t row);
    void openOperator(std::uint32_t row);

    Sentence* m_sentence;
    ChartWidget* m_chart;
    QLabel* m_curveTitle;
    CurveWidget* m_curve;
    SortedTable* m_table;
    Placeholder* m_place = nullptr;

    std::shared_ptr<const Figures> m_figures;
    QString m_user; ///< The name of the row whose curve is shown.
    Job m_job;
};

} // namespace oplens
