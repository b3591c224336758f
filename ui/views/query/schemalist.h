#pragma once

#include "core/sql/schema.h"

#include <QWidget>

class QLineEdit;
class QTreeWidget;

namespace oplens {

/// The tables of a profile with their columns, and a field to find one.
class SchemaList : public QWidget {
    Q_OBJECT

public:
    SchemaList();

    void setTables(const std::vector<sql::TableInfo>& tables);

signals:
    void tableChosen(const QString& name);
    void columnChosen(const QString& name);

private:
    void applyFilter();

    QLineEdit* m_filter;
    QTreeWidget* m_tree;
};

} // namespace oplens
