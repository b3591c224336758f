#pragma once

#include "core/live/jobs/agentjobs.h"
#include "ui/kit/widgets/job.h"

#include <QDialog>

class QPlainTextEdit;

namespace oplens {

/// Shows where each thread of a job is. It deletes itself when it is closed.
class StacksDialog : public QDialog {
    Q_OBJECT

public:
    StacksDialog(live::AgentJob job, QWidget* parent);

private:
    void ask();

    live::AgentJob m_job;
    QPlainTextEdit* m_text;
    Job m_asking;
};

} // namespace oplens
