#pragma once

#include "ui/session/view.h"
#include "ui/views/cluster/jobquestion.h"

namespace oplens {

class ChartWidget;
class Placeholder;
class SortedTable;

/// The job's collectives by kind, group and size, and the single calls of the selected one.
class CollectivesPage : public View {
    Q_OBJECT

public:
    explicit CollectivesPage(Session& session);

protected:
    void refresh() override;

private:
    void showSizes(const TablePtr& sizes);
    void showCallsOf(std::optional<std::uint32_t> row);
    void openCall(std::uint32_t row);

    Sentence* m_sentence;
    ChartWidget* m_chart;
    SortedTable* m_sizes;
    QLabel* m_callsTitle;
    SortedTable* m_calls;
    Placeholder* m_place = nullptr;

    TablePtr m_allCalls;
    JobQuestion m_question;
    Job m_job;
};

} // namespace oplens
