#pragma once

#include "ui/session/view.h"

namespace oplens {

class ChartWidget;
class Placeholder;
class SortedTable;

/// Why the device idles, and its longest gaps. A gap opens on the timeline.
class IdleView : public View {
    Q_OBJECT

public:
    explicit IdleView(Session& session);

protected:
    void refresh() override;

private:
    struct Tables {
        TablePtr causes;
        TablePtr gaps;
        TablePtr total;
    };

    void showCauses();
    void showGaps();
    void openGap(std::uint32_t row);
    /// The row of the longest listed gap whose cause is that of a bar.
    std::optional<std::uint32_t> longestGapOf(int bar) const;

    Sentence* m_sentence;
    ChartWidget* m_chart;
    Sentence* m_gapSentence;
    SortedTable* m_table;
    Placeholder* m_place;
    Tables m_tables;
    Job m_job;
};

} // namespace oplens
