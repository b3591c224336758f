#pragma once

#include "core/analysis/tables/columns.h"
#include "core/model/scope.h"
#include "ui/kit/tables/tableview.h"
#include "ui/kit/theme/theme.h"

namespace oplens {

/// A line "Title: value" for each of these that is not null.
QString linesOf(const TableRow& row, const Fields& fields);
/// The table must have the column.
const QString& titleOf(const Table& table, const Field& field);
/// The colour of a phase or a kind of device work, by its name in tables.
Hue hueNamed(std::string_view name);

std::vector<std::uint32_t> allRowsOf(const Table& table);
/// Whether any cell of the column is more than null, zero or empty.
bool hasFigures(const Table& table, const Field& column);
/// Without the shown columns that have no figures, apart from the first.
TableView::Layout withoutBlankColumns(TableView::Layout layout, const Table& table);
/// The selection of a chart whose bars stand for these rows.
std::optional<std::pair<int, int>> barOfRow(const std::vector<std::uint32_t>& rowsOfBars,
                                            std::optional<std::uint32_t> row);
/// The same for a table with a row and a bar for each step.
std::optional<std::pair<int, int>> barsOfSteps(const Table& steps, const Scope& scope);
StepRange stepsOfBars(const Table& steps, int first, int last);

} // namespace oplens
