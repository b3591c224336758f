#pragma once

#include "ui/session/view.h"
#include "ui/views/trends/trendfigures.h"

class QComboBox;

namespace oplens {

class HeatMap;
class Placeholder;
class SortedTable;

/// Answers "what has the job done in the last hours, and which steps were slow?". The Live view holds one too.
class TrendsView : public View {
    Q_OBJECT

public:
    explicit TrendsView(Session& session);

    QJsonObject state() const override;
    void restore(const QJsonObject& state) override;

protected:
    void refresh() override;

private:
    void showFigures(Result<TrendFigures> figures);
    void showSteps(int rank, StepRange steps);

    QComboBox* m_measureChoice;
    Sentence* m_sentence;
    CurveWidget* m_curve;
    Sentence* m_ranksSentence;
    HeatMap* m_map;
    Block m_ranksCard;
    SortedTable* m_slowSteps;
    Placeholder* m_slowPlace;
    Placeholder* m_place;

    QString m_measure;
    TrendFigures m_figures;
    Job m_job;
};

} // namespace oplens
