#pragma once

#include "ui/session/view.h"

#include <array>

namespace oplens {

class ChartWidget;
class CurveWidget;
class Placeholder;
class SortedTable;

/// The queues between the input pipeline and the device, batch by batch.
class QueuesPage : public View {
    Q_OBJECT

public:
    explicit QueuesPage(Session& session);

protected:
    void refresh() override;

private:
    struct Figures;

    void showFigures(Figures figures);
    void showTiles(const Table& summary);
    void showBatch(std::uint32_t row);
    void openStep(std::uint32_t row);

    std::array<Tile*, 4> m_tiles;
    Sentence* m_depthSentence;
    CurveWidget* m_depths;
    Sentence* m_timeSentence;
    ChartWidget* m_times;
    Block m_timesCard;
    SortedTable* m_table;
    Placeholder* m_place = nullptr;
    Job m_job;
};

} // namespace oplens
