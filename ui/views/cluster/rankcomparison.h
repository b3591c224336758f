#pragma once

#include "ui/kit/tables/tableview.h"
#include "ui/session/view.h"
#include "ui/views/cluster/rankfigures.h"

class QComboBox;

namespace oplens {

class Asker;
class ChartWidget;
class Placeholder;
class SortedTable;

/// A section of the Cluster view with a bar and a row for each rank, of all stages or of one.
class RankComparison : public View {
    Q_OBJECT

public:
    struct Subject {
        TableName table; ///< It has a `rank_id`, and may have a `stage_id`.
        TableView::Layout layout;
        std::vector<MeasureLook> looks;
        Destination destination; ///< Where a rank leads.
        bool followsSteps = false;
        std::function<QString(const Asker&, Task&)> introduce = {}; ///< A first sentence, from the worker.
    };

    RankComparison(Session& session, Subject subject);

    /// The destination's name is a rank to select.
    void reveal(const Destination& destination) override;
    QJsonObject state() const override;
    void restore(const QJsonObject& state) override;

protected:
    void refresh() override;
    /// Stands beside the table.
    void addPanel(const Block& panel);
    /// The selected rank, or else the scope's.
    virtual void showRank(int /*rank*/) { }

private:
    void showRanks();
    void offerStages();
    void showSelection(std::optional<std::uint32_t> row);
    void openRank(std::uint32_t row);

    Subject m_subject;
    QLabel* m_title;
    Segments* m_measure;
    QComboBox* m_stage;
    Sentence* m_sentence;
    ChartWidget* m_chart;
    SortedTable* m_table;
    Panel* m_beside;
    Placeholder* m_place = nullptr;

    TablePtr m_ranks;
    QString m_introduction;
    std::vector<std::uint32_t> m_rowsOfBars;
    QString m_selectedRank;
    bool m_hasMeasure = false; ///< At first, it is the one in which the ranks differ most.
    Job m_job;
};

} // namespace oplens
