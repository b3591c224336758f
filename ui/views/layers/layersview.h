#pragma once

#include "ui/session/view.h"
#include "ui/views/layers/layerfigures.h"

class QComboBox;

namespace oplens {

class ChartWidget;
class Placeholder;
class SortedTable;

/// Answers "which layer, and which part of a layer, takes the time?".
class LayersView : public View {
    Q_OBJECT

public:
    explicit LayersView(Session& session);

    QJsonObject state() const override;
    void restore(const QJsonObject& state) override;

protected:
    void refresh() override;

private:
    void showFigures(Result<LayerFigures> figures);
    void showTypical();
    void showOnTimeline(const TableRow& row);

    Segments* m_stepKindChoice;
    Sentence* m_sentence;
    ChartWidget* m_chart;
    QComboBox* m_kindChoice;
    Sentence* m_typicalSentence;
    ChartWidget* m_parts;
    SortedTable* m_kernels;
    SortedTable* m_layers;
    Segments* m_tableChoice;
    Placeholder* m_place;

    QString m_stepKind;
    std::optional<LayerFigures> m_figures;
    Job m_job;
};

} // namespace oplens
