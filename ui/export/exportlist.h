#pragma once

#include "core/export/output.h"
#include "ui/export/reportbuilder.h"

#include <QFrame>
#include <QTimer>

class QLabel;
class QProgressBar;
class QToolButton;

namespace oplens {

/// One export in the background: its progress with a way to cancel, and then how it ended.
class ExportRow : public QFrame {
    Q_OBJECT

public:
    ExportRow(QString path, ProfilePtr profile);

    /// It is shown once the export has succeeded.
    void setRemark(const QString& remark) { m_remark = remark; }
    void write(FileWriter writer);
    void writeReport(std::unique_ptr<Stage> stage, const ViewRegistry& views, const ReportChoices& choices);
    bool isRunning() const { return m_builder || m_job.isRunning(); }
    bool hasSucceeded() const { return m_hasSucceeded; }

private:
    void showOutcome(const Status& status);

    QString m_path;
    QString m_remark;
    ProfilePtr m_profile;
    QLabel* m_text;
    QProgressBar* m_progress;
    QToolButton* m_cancel;
    QWidget* m_afterwards;
    QTimer m_ticker;
    bool m_hasSucceeded = false;
    std::unique_ptr<ReportBuilder> m_builder;
    Job m_job;
};

/// The exports of a window. They outlast the tab that started them.
class ExportList : public QWidget {
public:
    ExportList();

    /// Rows of exports that have succeeded make way.
    ExportRow& add(const QString& path, ProfilePtr profile);
    bool isBusy() const;
};

} // namespace oplens
