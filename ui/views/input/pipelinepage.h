#pragma once

#include "ui/session/view.h"

namespace oplens {

class CurveWidget;
class PipelineChart;
class Placeholder;
class TreeTable;

/// The input pipeline's operators, with their queues and the bottleneck.
class PipelinePage : public View {
    Q_OBJECT

public:
    explicit PipelinePage(Session& session);

    void reveal(const Destination& destination) override;

protected:
    void refresh() override;

private:
    struct Figures;

    void showFigures(std::shared_ptr<const Figures> figures);
    void showOperator(std::uint32_t row);
    void openCpuUse(std::uint32_t row);

    Sentence* m_sentence;
    PipelineChart* m_flow;
    TreeTable* m_table;
    QLabel* m_queueTitle;
    CurveWidget* m_queue;
    Placeholder* m_queuePlace;
    Placeholder* m_place = nullptr;

    std::shared_ptr<const Figures> m_figures;
    QString m_wantedOperator;
    Job m_job;
};

} // namespace oplens
