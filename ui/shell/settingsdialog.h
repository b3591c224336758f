#pragma once

#include "core/services/services.h"

#include <QDialog>

class QLabel;
class QTabWidget;

namespace oplens {

/// Edits the application's settings and, given a run, its run settings. Its fields come from Setting::all().
class SettingsDialog : public QDialog {
    Q_OBJECT

public:
    SettingsDialog(ConfigManager& config, const Run* run, QWidget* parent);

    void showRunSettings();
    void accept() override;

private:
    using Values = QMap<QString, QString>;
    struct Field {
        const Setting* setting;
        QWidget* editor;
        Values initial;
        QWidget* row = nullptr;
        QLabel* heading = nullptr; ///< Of its group.
    };

    QWidget* buildPage(Setting::Owner owner);
    QString locationOf(const Setting& setting) const { return setting.owner == Setting::Run ? m_location : QString(); }
    void showMatches(const QString& words);
    void restoreDefaults();
    Status store();

    ConfigManager& m_config;
    QString m_location;
    Values m_recorded;
    QTabWidget* m_pages;
    QLabel* m_noMatch;
    QLabel* m_problem;
    std::vector<Field> m_fields;
    QSet<Setting::Owner> m_resets;
};

} // namespace oplens
