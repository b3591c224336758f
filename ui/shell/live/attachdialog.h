#pragma once

#include "core/services/services.h"
#include "ui/shell/live/liverequest.h"

#include <QDialog>

class QLineEdit;
class QStackedWidget;

namespace oplens {

class AttachPage;

/// Asks what to watch, and how.
class AttachDialog : public QDialog {
    Q_OBJECT

public:
    AttachDialog(Services& services, QWidget* parent);

    /// Once it is accepted.
    LiveRequest request() const;

private:
    const AttachPage& page() const;
    QString recordingPath() const;
    void updateState();

    Services& m_services;
    QStackedWidget* m_pages;
    QLineEdit* m_recording;
    QWidget* m_recordingRow;
    QPushButton* m_proceed;
};

} // namespace oplens
