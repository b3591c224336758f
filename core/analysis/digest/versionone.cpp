#include "core/analysis/digest/versionone.h"

#include "core/analysis/time/steptable.h"
#include "core/base/arithmetic.h"

#include <set>

namespace oplens::digest {
namespace {

/// The gaps are those between the marks, which holds wherever the stored step times are right.
std::vector<PacedStep> pacedAsStored(const Table& stored, Cadence cadence)
{
    std::vector<PacedStep> steps;
    for (std::size_t row = 0; row < stored.rowCount(); ++row) {
        const auto number = [&](QStringView column) { return stored.at(row, column).integer().value_or(0); };
        const Nanos start = number(u"start_ns");
        steps.push_back({{number(u"step"),
                          {start, saturatingSum(start, number(u"duration_ns"))},
                          steptable::kindNamed(stored.at(row, u"kind").text())},
                         start,
                         saturatingSum(start, number(u"pace_ns"))});
    }
    const std::vector<bool> jumps = jumpsInNumbers(steps);
    for (std::size_t row = 1; row < steps.size(); ++row)
        steps[row].gap = jumps[row] ? 0 : std::max<Nanos>(0, saturatingSum(steps[row].begin, -steps[row - 1].done));
    countGaps(steps, cadence, Settings());
    return steps;
}

bool anyRowHas(const Table& table, QStringView column, bool (*test)(const Value&))
{
    for (std::size_t row = 0; row < table.rowCount(); ++row) {
        if (test(table.at(row, column)))
            return true;
    }
    return false;
}

} // namespace

Table upgradedSteps(const Table& stored, const QString& pattern, Framework framework)
{
    const auto isKnown = [](const Value& value) { return !value.isNull(); };
    const auto isTrue = [](const Value& value) { return value.isTrue(); };
    const std::string evidence = !pattern.isEmpty()                     ? pattern.toStdString()
                               : stored.find(u"iteration_interval_ns")  ? "table"
                               : anyRowHas(stored, u"network", isKnown) ? "inferences"
                               : anyRowHas(stored, u"kind", isKnown)    ? "serving"
                                                                        : "marks";
    const bool trains = anyRowHas(stored, u"backward_ns", isTrue) || anyRowHas(stored, u"input_ns", isTrue);
    const bool areSeparate = evidence == "table" || evidence == "inferences" || framework == Framework::OnnxRuntime;
    const std::vector<PacedStep> steps = pacedAsStored(stored, areSeparate                     ? Cadence::Separate
                                                               : evidence == "marks" || trains ? Cadence::Loop
                                                                                               : Cadence::Unknown);

    std::vector<Column> all = steptable::leadingColumns(anyRowHas(stored, u"device_idle_ns", isKnown));
    std::ranges::copy_if(stored.columns(), std::back_inserter(all), [leading = all](const Column& column) {
        return std::ranges::count(leading, column.name, &Column::name) == 0;
    });
    Table table(all);
    for (std::size_t row = 0; row < steps.size(); ++row) {
        const QMap<QString, Value> added{{"gap_ns", steps[row].gap},
                                         {"period_ns", steps[row].period().length()},
                                         {"begin_ns", steps[row].begin},
                                         {"source", std::string_view(pattern.isEmpty() ? "marked" : "pattern")},
                                         {"evidence", evidence}};
        std::vector<Value> values(all.size());
        std::ranges::transform(all, values.begin(), [&](const Column& column) {
            return added.value(column.name, stored.at(row, column.name));
        });
        table.addRow(values);
    }
    return table;
}

bool hasWrongStepTimes(const Table& steps)
{
    std::set<std::int64_t> numbers; // Merged ranks had a row each.
    for (std::size_t row = 0; row < steps.rowCount(); ++row) {
        const auto number = [&](QStringView column) { return steps.at(row, column).integer().value_or(0); };
        const bool outlastsMark =
            number(u"device_span_ns") > number(u"duration_ns") && !steps.find(u"iteration_interval_ns");
        if (number(u"host_ahead") != 0 || outlastsMark || !numbers.insert(number(u"step")).second)
            return true;
    }
    return false;
}

} // namespace oplens::digest
