#pragma once

#include "ui/session/view.h"
#include "ui/views/cluster/jobquestion.h"
#include "ui/views/cluster/stepmap.h"

namespace oplens {

class HeatMap;
class Placeholder;
class SortedTable;

/// A heat map of ranks by steps. A cell opens that rank at that moment.
class StepMapPage : public View {
    Q_OBJECT

public:
    explicit StepMapPage(Session& session);

    QJsonObject state() const override;
    void restore(const QJsonObject& state) override;

protected:
    void refresh() override;

private:
    /// Asks for the table first, unless it is given.
    void layOut(const TablePtr& steps);
    void showMap();
    void openRow(std::optional<std::uint32_t> row);

    Segments* m_measure;
    Sentence* m_sentence;
    HeatMap* m_map;
    SortedTable* m_table;
    Placeholder* m_place = nullptr;

    std::optional<StepMap> m_steps;
    JobQuestion m_question;
    Job m_job;
};

} // namespace oplens
