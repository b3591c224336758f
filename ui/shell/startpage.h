#pragma once

#include "core/config/configmanager.h"

#include <QWidget>

class QListWidget;

namespace oplens {

/// What the window shows while no profile is open.
class StartPage : public QWidget {
    Q_OBJECT

public:
    /// Each action becomes a button, and the first is the main one.
    StartPage(const ConfigManager& config, const QList<QAction*>& actions);

signals:
    void openRequested(const QString& place);

protected:
    void showEvent(QShowEvent* event) override;

private:
    const ConfigManager& m_config;
    QListWidget* m_recent;
    QWidget* m_recentCard;
};

} // namespace oplens
