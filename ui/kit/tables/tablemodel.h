#pragma once

#include "core/model/query.h"

#include <QAbstractTableModel>

namespace oplens {

using Fields = QList<Field>;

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
        std::optional<Field> alias = {}; ///< Where it is not null, people read it in place of the table's first column.
    };

    using QAbstractTableModel::QAbstractTableModel;

    /// A cell as people read it, on screen and in reports.
    static QString textOf(const TableRow& row, std::size_t column, std::int64_t origin,
                          const std::optional<Field>& alias);

    /// Columns that the table lacks are left out.
    void setContent(Content content, const Fields& columns);
    const Content& content() const { return m_content; }
    const Column& columnAt(int column) const { return m_content.table->columns()[m_columns[column]]; }

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    Content m_content;
    std::vector<std::size_t> m_columns;
};

} // namespace oplens
