#pragma once

#include "ui/session/view.h"

namespace oplens {

class ChartWidget;
class Placeholder;
class SortedTable;

/// The peaks of all ranks and devices, side by side.
class MemoryRanksPage : public View {
    Q_OBJECT

public:
    explicit MemoryRanksPage(Session& session);

protected:
    void refresh() override;

private:
    void open(std::uint32_t row);

    Sentence* m_sentence;
    ChartWidget* m_chart;
    SortedTable* m_table;
    Placeholder* m_place;
    Job m_job;
};

} // namespace oplens
