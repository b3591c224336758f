#pragma once

#include "ui/session/view.h"

namespace oplens {

class CounterChart;
class Placeholder;
class TableView;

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
    TableView* m_table;
    Placeholder* m_place;
    std::optional<Sort> m_sort;
    std::pair<std::string, std::string> m_picked; ///< Its name and process.
    Job m_job;
};

} // namespace oplens
