#pragma once

#include "ui/session/view.h"
#include "ui/views/memory/graphmemory.h"

#include <array>

class QComboBox;

namespace oplens {

class Placeholder;
class SortedTable;

/// Device memory over a graph's order of execution, and the tensors that are live at any node.
class GraphMemoryPage : public View {
    Q_OBJECT

public:
    explicit GraphMemoryPage(Session& session);

    QJsonObject state() const override;
    void restore(const QJsonObject& state) override;

protected:
    void refresh() override;

private:
    void showMemory();
    void showTiles();
    void showNode(std::int64_t node);
    void showTensors(const Result<Answer>& live);
    void showLifetime();
    void openOperator();

    std::array<Tile*, 4> m_tiles;
    QComboBox* m_graphs;
    QToolButton* m_toPeak;
    Sentence* m_sentence;
    CurveWidget* m_curve;
    QLabel* m_nodeTitle;
    QToolButton* m_toOperator;
    Sentence* m_nodeSentence;
    SortedTable* m_table;
    Placeholder* m_details = nullptr;
    Placeholder* m_place = nullptr;

    GraphMemory m_memory;
    std::optional<std::int64_t> m_graph; ///< As the user chose it.
    std::optional<std::int64_t> m_chosenNode; ///< Likewise.
    std::int64_t m_node = 0;
    Job m_job;
    Job m_tensorsJob;
};

} // namespace oplens
