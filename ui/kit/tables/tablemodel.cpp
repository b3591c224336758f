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

QString TableModel::textOf(const Column& column, const Value& value, std::int64_t origin)
{
    if (column.quantity == Quantity::Flag && !value.isTrue())
        return {};
    QString text = displayText(value, column.quantity, origin);
    if (column.name != "verdict" && column.name != "cause")
        return text;
    // Files hold these words in English.
    const QMap<QString, QString> words{{"slower", tr("slower")}, {"faster", tr("faster")}, {"new", tr("new")},
                                       {"gone", tr("gone")},     {"noise", tr("noise")},   {"calls", tr("calls")},
                                       {"speed", tr("speed")}};
    return words.value(text, text);
}

Value TableModel::shownValue(const Table& table, std::size_t row, std::size_t column)
{
    const Value familiar = table.columns()[column].name == "name" ? table.at(row, u"familiar_name") : Value();
    return familiar.isNull() ? table.at(row, column) : familiar;
}

void TableModel::setContent(Content content, const QStringList& columns)
{
    beginResetModel();
    m_content = std::move(content);
    m_columns.clear();
    for (const QString& name : columns) {
        if (const auto column = m_content.table->find(name))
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
    const Value value = valueAt(index);
    const Quantity quantity = columnAt(index.column()).quantity;
    switch (role) {
    case Qt::DisplayRole:
        return textOf(columnAt(index.column()),
                      shownValue(*m_content.table, m_content.rows[index.row()], m_columns[index.column()]),
                      m_content.origin);
    case Qt::TextAlignmentRole:
        return alignmentOf(quantity);
    case Qt::ForegroundRole:
        return value.isNull() ? QVariant(theme().faint) : QVariant();
    case Qt::ToolTipRole:
        if (value.isNull())
            return tr("Not recorded");
        if (quantity == Quantity::Duration)
            return tr("%1 ns").arg(formatCount(*value.integer()));
        return plainToolTip(toQString(value.text()));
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
        return sort && sort->column == column.name ? column.title + (sort->ascending ? " ↑" : " ↓") : column.title;
    case Qt::TextAlignmentRole:
        return alignmentOf(column.quantity);
    case Qt::ToolTipRole:
        return column.help;
    default:
        return {};
    }
}

} // namespace oplens
