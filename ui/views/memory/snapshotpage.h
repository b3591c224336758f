#pragma once

#include "ui/session/view.h"
#include "ui/views/memory/snapshotfigures.h"

class QComboBox;

namespace oplens {

class HistoryChart;
class MomentPanel;
class Placeholder;
class StackPanel;

/// Answers "what holds the peak?" or "why did memory run out?" for one device of a snapshot.
class SnapshotPage : public View {
    Q_OBJECT

public:
    explicit SnapshotPage(Session& session);

    /// The destination's name may be that of a device.
    void reveal(const Destination& destination) override;
    QJsonObject state() const override;
    void restore(const QJsonObject& state) override;

protected:
    void refresh() override;

private:
    void connectParts();
    void askForOtherRanks();
    void showFigures(SnapshotFigures figures);
    snapshot::Index moment() const;
    void choose(std::optional<snapshot::Index> moment, std::optional<snapshot::AllocationId> allocation = {});
    void select(std::optional<snapshot::AllocationId> allocation);

    Sentence* m_answer;
    Sentence* m_evidence;
    Sentence* m_remedy;
    Sentence* m_others;
    QToolButton* m_toOther;
    QComboBox* m_devices;
    QToolButton* m_toPeak;
    QToolButton* m_toFailure;
    QToolButton* m_toEnd;
    Segments* m_axis;
    HistoryChart* m_chart;
    Block m_chartCard;
    StackPanel* m_stack;
    MomentPanel* m_details;
    Placeholder* m_place = nullptr;

    SnapshotFigures m_figures;
    QString m_device; ///< As the user chose it.
    std::optional<snapshot::Index> m_moment; ///< Likewise; without one, that of the answer.
    std::optional<Scope> m_shownScope;
    bool m_isRevealing = false;
    int m_otherRank = 0; ///< The first that ran out.
    Job m_job;
    Job m_othersJob;
};

} // namespace oplens
