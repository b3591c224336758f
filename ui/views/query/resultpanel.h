#pragma once

#include "ui/kit/widgets/blocks.h"
#include "ui/session/session.h"

#include <set>

class QComboBox;

namespace oplens {

class ChartWidget;
class TableView;

/// The rows of a query beside a chart of them. Both lead to the timeline.
class ResultPanel : public Panel {
    Q_OBJECT

public:
    explicit ResultPanel(Session& session);

    /// `rank` is the one that the query read, unless it read several. The user's order and selection stay if the
    /// query `isSame` as before.
    void showAnswer(const Answer& answer, std::optional<int> rank, bool isSame);

private:
    struct Jump {
        Destination destination;
        Scope scope;
    };

    void showRows(std::vector<std::uint32_t> rows, const std::optional<Sort>& sort);
    void sortBy(const Sort& sort);
    void offerMeasures();
    void showChart();
    void followSelection();
    std::optional<Jump> jumpFrom(std::uint32_t index) const;
    void openRow(std::optional<std::uint32_t> row);

    Session& m_session;
    Sentence* m_summary;
    QPushButton* m_open;
    TableView* m_table;
    QComboBox* m_measure;
    QLabel* m_chartTitle;
    ChartWidget* m_chart;
    Block m_chartCard;
    Answer m_answer;
    std::optional<int> m_rank;
    std::set<std::string> m_columnNames; ///< The table's fields point into these, also from a menu that is open.
    Job m_sorting;
};

} // namespace oplens
