#include "core/analysis/digest/versionone.h"

#include "core/analysis/tables/steps.h"
#include "core/analysis/time/steptable.h"
#include "core/base/arithmetic.h"

#include <set>

namespace oplens::digest {
namespace {

/// The gaps are those between the marks, which holds wherever the stored step times are right.
std::vector<PacedStep> pacedAsStored(const Table& stored, Cadence cadence)
{
    std::vector<PacedStep> steps;
    const auto& of = tables::stepTrace;
    for (const TableRow& row : stored.rows()) {
        const Nanos start = row.integer(of.start);
        steps.push_back({{row.integer(of.step),
                          {start, saturatingSum(start, row.integer(of.duration))},
                          steptable::kindNamed(row[of.kind].text())},
                         start,
                         saturatingSum(start, row.integer(of.pace))});
    }
    const std::vector<bool> jumps = jumpsInNumbers(steps);
    for (std::size_t row = 1; row < steps.size(); ++row)
        steps[row].gap = jumps[row] ? 0 : std::max<Nanos>(0, saturatingSum(steps[row].begin, -steps[row - 1].done));
    countGaps(steps, cadence, Settings());
    return steps;
}

} // namespace

Table upgradedSteps(const Table& stored, const QString& pattern, Framework framework)
{
    const auto& of = tables::stepTrace;
    const auto any = [rows = stored.rows()](auto test, const Field& field) {
        return std::ranges::any_of(rows, [&](const TableRow& row) { return (row.*test)(field); });
    };
    const std::string evidence = !pattern.isEmpty()                ? pattern.toStdString()
                               : stored.find(of.iterationInterval) ? "table"
                               : any(&TableRow::has, of.network)   ? "inferences"
                               : any(&TableRow::has, of.kind)      ? "serving"
                                                                   : "marks";
    const bool trains = any(&TableRow::flag, of.backward) || any(&TableRow::flag, of.input);
    const bool areSeparate = evidence == "table" || evidence == "inferences" || traitsOf(framework).runsSession;
    const std::vector<PacedStep> steps = pacedAsStored(stored, areSeparate                     ? Cadence::Separate
                                                               : evidence == "marks" || trains ? Cadence::Loop
                                                                                               : Cadence::Unknown);

    const std::vector<Field> fields = steptable::leadingFields(any(&TableRow::has, of.deviceIdle));
    std::vector<Column> all(fields.begin(), fields.end());
    std::ranges::copy_if(stored.columns(), std::back_inserter(all), [leading = all](const Column& column) {
        return std::ranges::count(leading, column.name, &Column::name) == 0;
    });
    Table table(all);
    for (std::size_t row = 0; row < steps.size(); ++row) {
        table.addRow(stored[row]);
        table.set(row, of.gap, steps[row].gap);
        table.set(row, of.period, steps[row].period().length());
        table.set(row, of.begin, steps[row].begin);
        table.set(row, of.source, std::string_view(pattern.isEmpty() ? "marked" : "pattern"));
        table.set(row, of.evidence, evidence);
    }
    return table;
}

bool hasWrongStepTimes(const Table& steps)
{
    std::set<std::int64_t> numbers; // Merged ranks had a row each.
    const auto& of = tables::stepTrace;
    for (const TableRow& row : steps.rows()) {
        const bool outlastsMark =
            row.integer(of.deviceSpan) > row.integer(of.duration) && !steps.find(of.iterationInterval);
        if (row.flag(of.hostAhead) || outlastsMark || !numbers.insert(row.integer(of.step)).second)
            return true;
    }
    return false;
}

} // namespace oplens::digest
