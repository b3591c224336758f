#pragma once

#include "ui/session/session.h"

#include <QWidget>

class QLabel;
class QPushButton;

namespace oplens {

class TableView;

/// Lets the user take the steps from any named range, by setting `step_pattern`.
class StepPicker : public QWidget {
    Q_OBJECT

public:
    explicit StepPicker(Session& session);

    /// `reason` says why there are no steps; it is empty if the user only wants others.
    void offer(const QString& reason);

signals:
    void finished();

private:
    void list(const Sort& sort);
    void use(std::uint32_t row);
    void setPattern(const QString& pattern);

    Session& m_session;
    QLabel* m_reason;
    TableView* m_table;
    QPushButton* m_use;
    QPushButton* m_reset;
    QPushButton* m_cancel;
    Job m_job;
};

} // namespace oplens
