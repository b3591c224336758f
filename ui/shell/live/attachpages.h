#pragma once

#include "core/live/jobs/agentattachment.h"
#include "core/services/services.h"
#include "ui/kit/widgets/job.h"
#include "ui/shell/live/liverequest.h"

#include <QTimer>
#include <QWidget>

class QCheckBox;
class QComboBox;
class QLabel;
class QLineEdit;
class QListWidget;
class QSpinBox;

namespace oplens {

/// The part of the Attach dialog for one kind of source.
class AttachPage : public QWidget {
    Q_OBJECT

public:
    /// For the dialog's main button.
    virtual QString verb() const = 0;
    virtual bool canRecord() const { return true; }
    virtual bool isComplete() const { return true; }
    virtual LiveRequest request(const live::AttachOptions& options) const = 0;

signals:
    void changed();
    void confirmed();
};

class AgentPage final : public AttachPage {
    Q_OBJECT

public:
    explicit AgentPage(Services& services);

    QString verb() const override { return tr("Attach"); }
    bool isComplete() const override;
    LiveRequest request(const live::AttachOptions& options) const override;

private:
    void lookForJobs();
    void showJobs(Result<std::vector<live::AgentJob>> jobs);

    Services& m_services;
    QLineEdit* m_host;
    QListWidget* m_list;
    QLabel* m_message;
    QComboBox* m_mode;
    QSpinBox* m_size;
    QComboBox* m_unit;
    QCheckBox* m_shapes;
    QCheckBox* m_memory;
    QCheckBox* m_stacks;
    QString m_listedHost;
    std::vector<live::AgentJob> m_jobs;
    QTimer m_ticker;
    Job m_job;
};

class ArmNnPage final : public AttachPage {
    Q_OBJECT

public:
    explicit ArmNnPage(Services& services);

    QString verb() const override { return tr("Listen"); }
    LiveRequest request(const live::AttachOptions& options) const override;

private:
    Services& m_services;
    QSpinBox* m_period;
    QLineEdit* m_counters;
    QComboBox* m_timeline;
};

class FollowPage final : public AttachPage {
    Q_OBJECT

public:
    explicit FollowPage(Services& services);

    QString verb() const override { return tr("Follow"); }
    bool canRecord() const override { return false; }
    bool isComplete() const override;
    LiveRequest request(const live::AttachOptions& options) const override;

private:
    Services& m_services;
    QLineEdit* m_path;
};

} // namespace oplens
