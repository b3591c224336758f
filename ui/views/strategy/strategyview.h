#pragma once

#include "ui/session/view.h"
#include "ui/views/strategy/stagegraph.h"

class QComboBox;

namespace oplens {

class ChartWidget;
class NodeDetails;
class Placeholder;
class SortedTable;

/// Answers "how is each operator sharded, and what communication did that bring in?"
class StrategyView : public View {
    Q_OBJECT

public:
    explicit StrategyView(Session& session);

    QJsonObject state() const override;
    void restore(const QJsonObject& state) override;

protected:
    void refresh() override;

private:
    void showListing(StageListing listing);
    void showNode(std::optional<std::uint32_t> row);
    void followLink(std::uint32_t row);
    void showOnlyType(const QString& type);
    void openOperator(std::uint32_t row);

    Segments* m_role;
    QToolButton* m_typeChip;
    QComboBox* m_stageBox;
    QLabel* m_title;
    Sentence* m_sentence;
    ChartWidget* m_chart;
    SortedTable* m_table;
    Placeholder* m_tablePlace;
    NodeDetails* m_details;
    Placeholder* m_place = nullptr;

    std::shared_ptr<const StageGraphs> m_graphs;
    ProfilePtr m_profileOfGraphs;
    std::optional<std::int64_t> m_stage;
    QString m_type;
    std::optional<std::uint32_t> m_linkedRow; ///< To show with the next listing, even if that lacks it.
    Job m_job;
};

} // namespace oplens
