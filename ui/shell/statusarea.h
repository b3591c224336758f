#pragma once

#include "ui/session/session.h"

#include <QTimer>
#include <QWidget>

class QBoxLayout;
class QLabel;
class QProgressBar;
class QToolButton;

namespace oplens {

/// The line below a profile's views, and the panel that it opens to explain import warnings.
class StatusArea : public QWidget {
    Q_OBJECT

public:
    /// `jobs` are those of the views.
    StatusArea(Session& session, Nanos loadTime);

private:
    void showFacts();
    void showProgress();
    void watchForWork();

    Session& m_session;
    Nanos m_loadTime;
    QLabel* m_text;
    QProgressBar* m_progress;
    QToolButton* m_warningsButton;
    QBoxLayout* m_warnings;
    QWidget* m_panel;
    QTimer m_ticker;
};

} // namespace oplens
