#include "ui/kit/tables/tablemodel.h"

#include "core/base/units.h"
#include "ui/kit/theme/theme.h"
#include "ui/kit/widgets/labels.h"

namespace oplens {
namespace {

QVariant alignmentOf(Quantity quantity)
{
    return (Qt::AlignVCenter | (isText(quantity) ? Qt::AlignLeft : Qt::AlignRight)).toInt();
}

} // namespace

QString TableModel::textOf(const TableRow& row, std::size_t column, std::int64_t origin,
                           const std::optional<Field>& alias)
{
    const Table& table = row.table();
    if (table.columns()[column].quantity == Quantity::Flag && !table.at(row.index(), column).isTrue())
        return {};
    return column == 0 && alias && row.has(*alias) ? row.shown(*alias) : table.shown(row.index(), column, origin);
}

void TableModel::setContent(Content content, const Fields& columns)
{
    beginResetModel();
    m_content = std::move(content);
    m_columns.clear();
    for (const Field& field : columns) {
        if (const auto column = m_content.table->find(field))
            m_columns.push_back(*column);
    }
    endResetModel();
}

int TableModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_content.rows.size());
}

int TableModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_columns.size());
}

QVariant TableModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid())
        return {};
    const TableRow row(*m_content.table, m_content.rows[index.row()]);
    const std::size_t column = m_columns[index.column()];
    const Value value = row.table().at(row.index(), column);
    const Quantity quantity = columnAt(index.column()).quantity;
    switch (role) {
    case Qt::DisplayRole:
        return textOf(row, column, m_content.origin, m_content.alias);
    case Qt::TextAlignmentRole:
        return alignmentOf(quantity);
    case Qt::ForegroundRole:
        return value.isNull() ? QVariant(theme().faint) : QVariant();
    case Qt::ToolTipRole:
        if (value.isNull())
            return tr("Not recorded");
        if (quantity == Quantity::Duration)
            return tr("%1 ns").arg(formatCount(*value.integer()));
        return plainToolTip(isText(quantity) ? row.table().shown(row.index(), column) : QString());
    case shareRole:
        return quantity == Quantity::Percent && value.real() ? QVariant(*value.real() / 100) : QVariant();
    default:
        return {};
    }
}

QVariant TableModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || section < 0 || section >= columnCount())
        return {};
    const Column& column = columnAt(section);
    const auto& sort = m_content.sort;
    switch (role) {
    case Qt::DisplayRole:
        return column.title + (!sort || sort->column != column.name ? "" : sort->ascending ? " ↑" : " ↓");
    case Qt::TextAlignmentRole:
        return alignmentOf(column.quantity);
    case Qt::ToolTipRole:
        return column.help;
    default:
        return {};
    }
}

} // namespace oplens
