#include "core/analysis/time/steptable.h"

#include "core/analysis/tables/steps.h"
#include "core/analysis/time/causegroups.h"
#include "core/base/arithmetic.h"
#include "core/base/statistics.h"

#include <numeric>

namespace oplens::steptable {
namespace {

constexpr auto kindNames = std::to_array<std::pair<SliceRole, std::string_view>>({
    {SliceRole::Prefill, Tr::noop("prefill")},
    {SliceRole::Decode, Tr::noop("decode")},
    {SliceRole::Mixed, Tr::noop("mixed")},
    {SliceRole::Training, Tr::noop("training")},
    {SliceRole::Evaluation, Tr::noop("evaluation")},
    {SliceRole::Generation, Tr::noop("generation")},
    {SliceRole::Inference, Tr::noop("inference")},
});

} // namespace

std::vector<Field> leadingFields(bool hasHostAndDevice)
{
    std::vector<Field> fields = fieldsOf<tables::StepTimes>(tables::stepTrace);
    if (hasHostAndDevice)
        std::ranges::find(fields, tables::stepTrace.duration)->title = Tr::noop("Host time");
    return fields;
}

Value kindText(SliceRole kind)
{
    const auto* named = std::ranges::find(kindNames, kind, &decltype(kindNames)::value_type::first);
    return named == kindNames.end() ? Value() : named->second;
}

SliceRole kindNamed(std::string_view name)
{
    const auto* named = std::ranges::find(kindNames, name, &decltype(kindNames)::value_type::second);
    return named == kindNames.end() ? SliceRole::None : named->first;
}

QString kindInWords(std::string_view name)
{
    return kindNamed(name) == SliceRole::None ? QString() : QString(Tr::tr(std::string(name).c_str()));
}

bool isOnlyTimed(const TableRow& step)
{
    return step.has(tables::stepTrace.unprofiled);
}

bool isSlowedByProfiling(const TableRow& step)
{
    return step.flag(tables::stepTrace.profiled) && !step.flag(tables::stepTrace.outlier);
}

TablePtr withDetail(const TablePtr& steps)
{
    if (!steps->find(tables::stepTrace.unprofiled))
        return steps;
    auto detailed = std::make_shared<Table>(steps->columns());
    for (std::size_t row = 0; row < steps->rowCount(); ++row) {
        if (!isOnlyTimed((*steps)[row]))
            detailed->addRow((*steps)[row]);
    }
    return detailed;
}

double scaleOfDetail(const Table& steps, const std::vector<std::size_t>& rows)
{
    if (!steps.find(tables::stepTrace.unprofiled))
        return 1;
    std::vector<std::size_t> detailed = rows;
    std::erase_if(detailed, [&](std::size_t row) { return isOnlyTimed(steps[row]); });
    detailed = typicalRows(steps, std::move(detailed));
    if (detailed.empty())
        return 1;
    std::vector<std::size_t> peers = rows;
    std::erase_if(peers, [&, kind = steps[detailed[0]][columns::stepKind].text()](std::size_t row) {
        return steps[row][columns::stepKind].text() != kind;
    });
    const Nanos profiled = *median(periodsOf(steps, detailed));
    const Nanos usual = *median(periodsOf(steps, typicalRows(steps, std::move(peers))));
    return profiled > 0 ? static_cast<double>(usual) / static_cast<double>(profiled) : 1;
}

Interval periodOf(const Table& steps, std::size_t row)
{
    const auto& of = tables::stepTrace;
    const Nanos done = saturatingSum(steps[row].integer(of.begin), steps[row].integer(of.pace));
    return {saturatingSum(done, -steps[row].integer(of.period)), done};
}

std::vector<std::size_t> rowsIn(const Table& steps, const Scope& scope)
{
    std::vector<std::size_t> rows;
    for (std::size_t row = 0; row < steps.rowCount(); ++row) {
        if (scope.holdsStep(steps[row].integer(columns::step), periodOf(steps, row)))
            rows.push_back(row);
    }
    return rows;
}

std::vector<std::size_t> typicalRows(const Table& steps, std::vector<std::size_t> rows)
{
    const auto& of = tables::stepTrace;
    const auto isOdd = [&](std::size_t row) { return steps[row].flag(of.warmUp) || steps[row].flag(of.partial); };
    if (!std::ranges::all_of(rows, isOdd))
        std::erase_if(rows, isOdd);
    const auto isProfiled = [&](std::size_t row) { return steps[row].flag(of.profiled); };
    if (steps.find(of.profiled) && !std::ranges::all_of(rows, isProfiled))
        std::erase_if(rows, isProfiled);
    std::map<std::pair<std::string_view, std::string_view>, std::vector<std::size_t>> byKind;
    for (const std::size_t row : rows)
        byKind[{steps.at(row, of.kind).text(), steps.at(row, of.network).text()}].push_back(row);
    const auto commonest = std::ranges::max_element(byKind, {}, [](const auto& entry) { return entry.second.size(); });
    return commonest == byKind.end() ? rows : std::move(commonest->second);
}

std::vector<Nanos> periodsOf(const Table& steps, const std::vector<std::size_t>& rows)
{
    std::vector<Nanos> periods(rows.size());
    std::ranges::transform(rows, periods.begin(), [&](std::size_t row) { return steps[row].integer(columns::period); });
    return periods;
}

std::optional<Nanos> typicalPeriod(const Table& steps)
{
    std::vector<std::size_t> rows(steps.rowCount());
    std::iota(rows.begin(), rows.end(), 0);
    return median(periodsOf(steps, typicalRows(steps, std::move(rows))));
}

bool needsCauses(const Table& steps)
{
    const auto& of = tables::stepTrace;
    return std::ranges::any_of(steps.rows(), [](const TableRow& step) {
        return step.has(of.deviceIdle) || step.integer(of.pace) != step.integer(of.duration);
    });
}

std::vector<std::vector<Nanos>> timesOfCauseGroups(const Table& steps, const Table& costs)
{
    std::vector<std::vector<Nanos>> times(causeGroups.size(), std::vector<Nanos>(steps.rowCount()));
    const auto& of = tables::stepCosts;
    std::size_t row = 0;
    for (const TableRow& cost : costs.rows()) { // Both tables are in order of time.
        while (row < steps.rowCount() && steps[row].integer(of.step) != cost.integer(of.step))
            ++row;
        const auto* group = std::find_if(causeGroups.begin(), causeGroups.end() - 1, [&](const CauseGroup& one) {
            return std::ranges::count(one.causes, cost[of.cause].text()) > 0;
        });
        if (row < steps.rowCount())
            times[group - causeGroups.begin()][row] += cost.integer(of.time) + cost.integer(of.gap);
    }
    return times;
}

} // namespace oplens::steptable
