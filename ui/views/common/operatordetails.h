#pragma once

#include "ui/kit/widgets/blocks.h"
#include "ui/session/session.h"

namespace oplens {

class ChartWidget;
class Placeholder;

/// One row of the Operators view up close: its figures, what it is fused from, its calls, and its shapes.
class OperatorDetails : public Panel {
    Q_OBJECT

public:
    explicit OperatorDetails(Session& session);

    /// `within` picks the row's calls from that table.
    void showRow(const TableRow& row, const TableName& calls, const std::vector<Filter>& within);
    void clear();

    /// Empty if the row leads nowhere.
    void setDrillDownText(const QString& text);

signals:
    void drillDownRequested();

private:
    /// The calls of several types may lie inside each other, so their spread would say nothing.
    void askForCalls(const TableName& calls, const std::vector<Filter>& within, bool isOneType);
    /// One operator is divided by shape, and a group of several by name.
    void askForParts(bool isByShape, const std::vector<Filter>& within, bool isOnDevice);
    void showOnTimeline(std::size_t call);

    Session& m_session;
    QLabel* m_name;
    FactList* m_figures;
    QLabel* m_members;
    QWidget* m_memberSection = nullptr;
    QWidget* m_spread = nullptr;
    ChartWidget* m_histogram;
    QWidget* m_partSection = nullptr;
    QBoxLayout* m_parts;
    QPushButton* m_drillDown;
    QPushButton* m_slowest;
    QPushButton* m_next;
    Placeholder* m_place = nullptr;

    TablePtr m_calls;
    std::size_t m_slowestCall = 0;
    std::size_t m_nextCall = 0;
    Job m_callsJob;
    Job m_partsJob;
};

} // namespace oplens
