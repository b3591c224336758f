#include "ui/views/common/cells.h"

#include <numeric>

namespace oplens {

QString linesOf(const TableRow& row, const Fields& fields)
{
    QStringList all;
    for (const Field& field : fields) {
        if (row.has(field))
            all << QString("%1: %2").arg(titleOf(row.table(), field), row.shown(field));
    }
    return all.join('\n');
}

const QString& titleOf(const Table& table, const Field& field)
{
    return table.columns()[table.find(field).value()].title;
}

Hue hueNamed(std::string_view name)
{
    static const std::map<std::string_view, Hue> hues{
        {"input", Hue::Input},         {"iteration_interval", Hue::Input},
        {"forward", Hue::Forward},     {"fp", Hue::Forward},
        {"backward", Hue::Backward},   {"fp_and_bp", Hue::Backward},
        {"optimizer", Hue::Optimizer}, {"tail", Hue::Optimizer},
        {"compute", Hue::Compute},     {"communication", Hue::Communication},
        {"memory", Hue::Memory},       {"unprofiled", Hue::Idle}};
    const auto known = hues.find(name);
    return known == hues.end() ? Hue::Other : known->second;
}

std::vector<std::uint32_t> allRowsOf(const Table& table)
{
    std::vector<std::uint32_t> rows(table.rowCount());
    std::iota(rows.begin(), rows.end(), 0);
    return rows;
}

bool hasFigures(const Table& table, const Field& column)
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
    const Field first = layout.shown.value(0);
    layout.shown.removeIf([&](const Field& field) { return field != first && !hasFigures(table, field); });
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
        if (scope.steps->contains(steps[row].integer(columns::step)))
            bars = {bars ? bars->first : row, row};
    }
    return bars;
}

StepRange stepsOfBars(const Table& steps, int first, int last)
{
    const auto [lowest, highest] =
        std::minmax({steps[first].integer(columns::step), steps[last].integer(columns::step)});
    return {lowest, highest};
}

} // namespace oplens
