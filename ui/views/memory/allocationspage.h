#pragma once

#include "ui/session/view.h"
#include "ui/views/memory/allocationfigures.h"

class QComboBox;

namespace oplens {

class ChartWidget;
class Placeholder;
class SortedTable;

/// A device's memory over time and by step, and the blocks that are live at any moment.
class AllocationsPage : public View {
    Q_OBJECT

public:
    explicit AllocationsPage(Session& session);

    QJsonObject state() const override;
    void restore(const QJsonObject& state) override;

protected:
    void refresh() override;

private:
    void showFigures();
    void askForBlocks();
    void showLifetime();

    QComboBox* m_devices;
    QToolButton* m_toPeak;
    Sentence* m_failure;
    Sentence* m_sentence;
    CurveWidget* m_curve;
    Sentence* m_growth;
    ChartWidget* m_steps;
    Block m_stepsCard;
    QLabel* m_blocksTitle;
    Segments* m_grouping;
    SortedTable* m_table;
    Placeholder* m_place = nullptr;

    AllocationFigures m_figures;
    QString m_device; ///< As the user chose it.
    std::optional<Nanos> m_moment; ///< Likewise; without one, the peak.
    Job m_job;
    Job m_blocksJob;
};

} // namespace oplens
