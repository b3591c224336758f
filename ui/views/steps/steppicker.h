#pragma once

#include "ui/kit/widgets/blocks.h"
#include "ui/session/session.h"

class QComboBox;

namespace oplens {

class SortedTable;

/// Lets the user take the steps from any named range, by setting `step_pattern`, or from other evidence.
class StepPicker : public Panel {
    Q_OBJECT

public:
    explicit StepPicker(Session& session);

    /// `reason` says why there are no steps; it is empty if the user only wants others.
    void offer(const QString& reason);

signals:
    void finished();

private:
    void listRanges();
    void use(std::uint32_t row);
    void listCandidates();
    /// An empty value resets the run setting.
    void choose(const QString& key, const QString& value);

    Session& m_session;
    QLabel* m_reason;
    QComboBox* m_candidates;
    QWidget* m_inference;
    SortedTable* m_table;
    QPushButton* m_use;
    QPushButton* m_reset;
    QPushButton* m_cancel;
    Job m_job;
    Job m_candidatesJob;
};

} // namespace oplens
