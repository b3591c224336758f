#include "ui/views/common/cells.h"

#include <numeric>

namespace oplens {

QString Cells::shown(QStringView name) const
{
    const auto column = m_table.find(name);
    return column ? m_table.shown(m_row, *column) : displayText({}, Quantity::Text);
}

QString Cells::lines(const QStringList& names) const
{
    QStringList all;
    for (const QString& name : names) {
        if (!(*this)[name].isNull())
            all << QString("%1: %2").arg(m_table.columns()[*m_table.find(name)].title, shown(name));
    }
    return all.join('\n');
}

QString linesOf(const TableRow& row, const std::vector<Field>& fields)
{
    QStringList all;
    for (const Field& field : fields) {
        if (row.has(field))
            all << QString("%1: %2").arg(row.table().columns()[*row.table().find(field)].title, row.shown(field));
    }
    return all.join('\n');
}

std::vector<std::uint32_t> allRowsOf(const Table& table)
{
    std::vector<std::uint32_t> rows(table.rowCount());
    std::iota(rows.begin(), rows.end(), 0);
    return rows;
}

bool hasFigures(const Table& table, const QString& column)
{
    const auto place = table.find(column);
    for (std::size_t row = 0; place && row < table.rowCount(); ++row) {
        if (const Value value = table.at(row, *place); value.real().value_or(0) != 0 || !value.text().empty())
            return true;
    }
    return false;
}

TableView::Layout withoutBlankColumns(TableView::Layout layout, const Table& table)
{
    const QString first = layout.shown.value(0);
    layout.shown.removeIf([&](const QString& name) { return name != first && !hasFigures(table, name); });
    return layout;
}

std::optional<std::pair<int, int>> barOfRow(const std::vector<std::uint32_t>& rowsOfBars,
                                            std::optional<std::uint32_t> row)
{
    const auto bar = static_cast<int>(std::find(rowsOfBars.begin(), rowsOfBars.end(), row) - rowsOfBars.begin());
    return bar < std::ssize(rowsOfBars) ? std::optional(std::pair(bar, bar)) : std::nullopt;
}

std::optional<std::pair<int, int>> barsOfSteps(const Table& steps, const Scope& scope)
{
    std::optional<std::pair<int, int>> bars;
    for (int row = 0; scope.steps && std::cmp_less(row, steps.rowCount()); ++row) {
        if (scope.steps->contains(Cells(steps, row).integer(u"step")))
            bars = {bars ? bars->first : row, row};
    }
    return bars;
}

StepRange stepsOfBars(const Table& steps, int first, int last)
{
    const auto [lowest, highest] =
        std::minmax({Cells(steps, first).integer(u"step"), Cells(steps, last).integer(u"step")});
    return {lowest, highest};
}

QString shortShapes(const QString& shapes)
{
    static const QRegularExpression betweenTensors(R"(\]+"?, ?"?\[+)");
    static const QRegularExpression betweenSizes(", ?");
    static const QRegularExpression brackets("[][()\"]");
    QStringList tensors = shapes.split(betweenTensors);
    for (QString& tensor : tensors)
        tensor.remove(brackets).replace(betweenSizes, "×");
    tensors.removeAll(QString());
    return tensors.join(", ");
}

} // namespace oplens
