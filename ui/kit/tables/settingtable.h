#pragma once

#include "core/config/configmanager.h"

#include <QDialog>

class QLabel;
class QTableWidget;

namespace oplens {

/// Edits a table of which each row is one setting of a family, and in which the user's rows replace built-in ones.
class SettingTable : public QDialog {
    Q_OBJECT

public:
    struct Form {
        QString title;
        QString help;
        QString family;
        QStringList columns; ///< The first holds the rest of the key.
        std::function<QList<QStringList>(const Settings&)> rowsOf;
        std::function<QString(const QStringList& row)> valueOf;
    };

    /// Deletes itself when it is closed.
    SettingTable(ConfigManager& config, Form form, QWidget* parent);

    void accept() override;

private:
    void showRows(const QList<QStringList>& rows);
    QList<QStringList> shownRows() const;
    Status store();

    ConfigManager& m_config;
    Form m_form;
    QTableWidget* m_table;
    QLabel* m_problem;
};

} // namespace oplens
