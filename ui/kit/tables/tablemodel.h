#pragma once

#include "core/model/query.h"

#include <QAbstractTableModel>

namespace oplens {

/// Chosen rows and columns of a Table, in human units. It formats only the cells that are asked for.
class TableModel : public QAbstractTableModel {
    Q_OBJECT

public:
    /// From 0 to 1, for cells that show a share bar.
    static constexpr int shareRole = Qt::UserRole;

    struct Content {
        TablePtr table;
        std::vector<std::uint32_t> rows;
        std::optional<Sort> sort = {};
        std::int64_t origin = 0; ///< Timestamps are shown from here.
    };

    using QAbstractTableModel::QAbstractTableModel;

    /// A cell as people read it, on screen and in reports.
    static QString textOf(const Column& column, const Value& value, std::int64_t origin);
    /// The cell, except that an operator goes by the name that users know.
    static Value shownValue(const Table& table, std::size_t row, std::size_t column);

    /// Names that the table lacks are left out.
    void setContent(Content content, const QStringList& columns);
    const Content& content() const { return m_content; }
    const Column& columnAt(int column) const { return m_content.table->columns()[m_columns[column]]; }
    Value valueAt(const QModelIndex& index) const
    {
        return m_content.table->at(m_content.rows[index.row()], m_columns[index.column()]);
    }

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    Content m_content;
    std::vector<std::size_t> m_columns;
};

} // namespace oplens
