#include "core/analysis/analysers/memory/growth.h"

#include "core/analysis/tables/memory.h"
#include "core/analysis/tables/steps.h"
#include "core/analysis/time/account.h"
#include "core/base/arithmetic.h"
#include "core/base/statistics.h"
#include "core/model/digest.h"

#include <numeric>
#include <set>

namespace oplens {
namespace {

/// Those that are neither warm-up nor cut short.
Result<std::set<std::int64_t>> steadyStepNumbers(const Context& context)
{
    std::set<std::int64_t> steady;
    if (const auto& of = tables::stepTrace; context.rank.digest) {
        OPLENS_LET(steps, context.rank.digest->table(of.analyser, "step", of.table));
        for (const TableRow& step : steps.rows()) {
            if (!step.flag(of.warmUp) && !step.flag(of.partial))
                steady.insert(step.integer(of.step));
        }
        return steady;
    }
    for (const auto account = TimeAccount::of(context); const PacedStep& step : account->steps()) {
        if (!step.isWarmUp && !step.isPartial)
            steady.insert(step.number);
    }
    return steady;
}

} // namespace

Result<Table> growthOf(const Table& memorySteps, const Context& context)
{
    const auto& of = tables::memorySteps;
    OPLENS_LET(steady, steadyStepNumbers(context));
    const auto isSteady = [&steady](const TableRow& step) { return steady.contains(step.integer(columns::step)); };
    const bool hasSteady = std::ranges::any_of(memorySteps.rows(), isSteady);
    std::map<std::string_view, std::vector<std::int64_t>> byDevice;
    std::set<std::string_view> begun;
    for (const TableRow& step : memorySteps.rows()) {
        // A snapshot's first step also builds the model, so growth counts from its end, as that of a leak does.
        const bool isSetUp = step.has(of.firstEntry) && begun.insert(step[of.device].text()).second;
        if (hasSteady ? isSteady(step) : !isSetUp)
            byDevice[step[of.device].text()].push_back(step.integer(of.growthBytes));
    }

    Table table(tables::memoryGrowth);
    for (const auto& [device, growths] : byDevice) {
        constexpr std::ptrdiff_t fewestSteps = 3;
        const std::int64_t usual = median(growths).value_or(0);
        const std::int64_t total = std::accumulate(growths.begin(), growths.end(), std::int64_t(0), saturatingSum);
        const auto growing = std::ranges::count_if(growths, [](std::int64_t bytes) { return bytes > 0; });
        // What a later step releases, as when gradients are accumulated, is no leak.
        const bool isLeak = growing >= fewestSteps && 4 * growing >= 3 * std::ssize(growths)
                         && total / std::ssize(growths) >= usual / 4 * 3
                         && static_cast<double>(usual) > 1024 * context.settings.number("advice.growth_kib");
        table.addRow({device, usual, growths.size(), growing, total, isLeak});
    }
    return table;
}

} // namespace oplens
