#pragma once

#include "ui/session/view.h"

class QComboBox;

namespace oplens {

class Placeholder;
class RooflineChart;
class SortedTable;

/// Answers "how far is each operator from what the hardware can do?".
class RooflineView : public View {
    Q_OBJECT

public:
    explicit RooflineView(Session& session);

protected:
    void refresh() override;

private:
    void offerModels();
    void chooseModel();
    void editPeaks();
    void openSlowestCall(std::uint32_t row);

    QComboBox* m_models;
    Sentence* m_sentence;
    RooflineChart* m_chart;
    SortedTable* m_table;
    Placeholder* m_place = nullptr;
    Job m_job;
};

} // namespace oplens
