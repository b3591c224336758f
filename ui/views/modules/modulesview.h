#pragma once

#include "ui/kit/tables/tabletree.h"
#include "ui/session/view.h"

namespace oplens {

class ChartWidget;
class Placeholder;
class TreeTable;

/// Answers "which part of my model costs the time?" by module, annotation or line of source.
class ModulesView : public View {
    Q_OBJECT

public:
    explicit ModulesView(Session& session);

    QJsonObject state() const override;
    void restore(const QJsonObject& state) override;

protected:
    void refresh() override;

private:
    void showTree(const TableTree& tree);
    void showRow(std::optional<std::uint32_t> row);
    void askForOperators(std::optional<std::uint32_t> row);

    Segments* m_aspect;
    QLabel* m_partsTitle;
    Sentence* m_partsSentence;
    ChartWidget* m_parts;
    QLabel* m_operatorsTitle;
    Sentence* m_operatorsSentence;
    ChartWidget* m_operators;
    TreeTable* m_table;
    Placeholder* m_place = nullptr;

    bool m_hasChosenAspect = false; ///< Until then, the first that the profile has is shown.
    std::vector<std::uint32_t> m_rowsOfBars;
    Job m_job;
    Job m_operatorsJob;
};

} // namespace oplens
