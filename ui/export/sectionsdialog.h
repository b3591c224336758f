#pragma once

#include "ui/session/view.h"

#include <QDialog>

namespace oplens {

/// Asks which views follow a report's summary. It remembers those that the user has left out.
class SectionsDialog : public QDialog {
    Q_OBJECT

public:
    SectionsDialog(const ViewRegistry& views, const Session& session, QWidget* parent);

signals:
    void chosen(const QStringList& ids);
};

} // namespace oplens
