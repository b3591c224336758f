#pragma once

#include "ui/session/view.h"
#include "ui/views/cluster/jobquestion.h"

namespace oplens {

class ChartWidget;
class Placeholder;
class SortedTable;

/// Which rank the others wait for, and what it does meanwhile.
class StragglersPage : public View {
    Q_OBJECT

public:
    explicit StragglersPage(Session& session);

    /// The destination's name is a rank to select.
    void reveal(const Destination& destination) override;

protected:
    void refresh() override;

private:
    void showRanks(const TablePtr& ranks);
    void showRank(std::uint32_t row);
    void openRank(std::uint32_t row);

    Sentence* m_sentence;
    ChartWidget* m_chart;
    SortedTable* m_table;
    QLabel* m_meanwhileTitle;
    SortedTable* m_meanwhile;
    Placeholder* m_meanwhilePlace;
    Placeholder* m_place = nullptr;

    std::vector<std::uint32_t> m_rowsOfBars;
    QString m_selectedRank;
    JobQuestion m_question;
    Job m_job;
    Job m_meanwhileJob;
};

} // namespace oplens
