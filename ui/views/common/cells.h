#pragma once

#include "core/base/tr.h"
#include "core/model/scope.h"
#include "ui/kit/tables/tableview.h"

namespace oplens {

/// One row of a table, by the names of its columns. A column that the table lacks reads as null.
class Cells {
public:
    Cells(const Table& table, std::size_t row)
        : m_table(table)
        , m_row(row)
    {
    }

    Value operator[](QStringView name) const { return m_table.at(m_row, name); }
    QString text(QStringView name) const { return toQString((*this)[name].text()); }
    std::int64_t integer(QStringView name) const { return (*this)[name].integer().value_or(0); }
    double real(QStringView name) const { return (*this)[name].real().value_or(0); }
    /// In human units.
    QString shown(QStringView name) const;
    /// A line "Title: value" for each of these that is not null.
    QString lines(const QStringList& names) const;

private:
    const Table& m_table;
    std::size_t m_row;
};

/// A line "Title: value" for each of these that is not null.
QString linesOf(const TableRow& row, const std::vector<Field>& fields);

std::vector<std::uint32_t> allRowsOf(const Table& table);
/// Whether any cell of the column is more than null, zero or empty.
bool hasFigures(const Table& table, const QString& column);
/// Without the shown columns that have no figures, apart from the first.
TableView::Layout withoutBlankColumns(TableView::Layout layout, const Table& table);
/// The selection of a chart whose bars stand for these rows.
std::optional<std::pair<int, int>> barOfRow(const std::vector<std::uint32_t>& rowsOfBars,
                                            std::optional<std::uint32_t> row);
/// The same for a table with a row and a bar for each step.
std::optional<std::pair<int, int>> barsOfSteps(const Table& steps, const Scope& scope);
StepRange stepsOfBars(const Table& steps, int first, int last);
/// "[[8, 64], [64]]" as "8×64, 64".
QString shortShapes(const QString& shapes);

} // namespace oplens
