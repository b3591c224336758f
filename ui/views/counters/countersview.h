#pragma once

#include "ui/session/view.h"

namespace oplens {

class CounterChart;
class Placeholder;
class SortedTable;

/// Answers "how did this counter move?".
class CountersView : public View {
    Q_OBJECT

public:
    explicit CountersView(Session& session);

protected:
    void refresh() override;

private:
    void showSelection();

    QLabel* m_title;
    Sentence* m_sentence;
    CounterChart* m_chart;
    SortedTable* m_table;
    Placeholder* m_place;
    std::pair<QString, QString> m_picked; ///< Its name and process.
    Job m_job;
};

} // namespace oplens
