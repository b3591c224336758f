#pragma once

#include "ui/session/view.h"

namespace oplens {

class HistoryChart;

/// The Overview's answer on memory: why it ran out, or what holds a snapshot's peak. It is hidden where there is
/// neither.
class MemoryCard : public View {
    Q_OBJECT

public:
    explicit MemoryCard(Session& session);

    /// Whether a snapshot is all that the profile has, so that this is the Overview's main part.
    static bool standsAlone(const Session& session);

protected:
    void refresh() override;

private:
    Sentence* m_answer;
    Sentence* m_evidence;
    HistoryChart* m_chart;
    Block m_card;
    int m_askedRank = 0;
    int m_rank = 0; ///< Of the answer.
    QString m_device;
    Job m_job;
};

} // namespace oplens
