#pragma once

#include "ui/kit/widgets/job.h"
#include "ui/shell/live/liverequest.h"

#include <QMenu>

namespace oplens {

class Workspace;

/// Starts live sources, and offers the controls of the one in the current tab.
class LiveMenu : public QMenu {
    Q_OBJECT

public:
    /// `current` gives null while the current tab has no open profile.
    LiveMenu(Services& services, std::function<Workspace*()> current, QWidget* window);

    QAction* attachAction() const { return m_attach; }

signals:
    void watchRequested(const oplens::LiveRequest& request);
    void problemOccurred(const QString& message);

private:
    void showAttachDialog();
    void offerControls();
    /// Of the current tab, if it shows one.
    QString recording() const;
    void savePart();

    Services& m_services;
    std::function<Workspace*()> m_current;
    QAction* m_attach;
    QAction* m_savePart;
    Job m_saving;
};

} // namespace oplens
