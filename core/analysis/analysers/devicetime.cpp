#include "core/analysis/analysers/builtin.h"
#include "core/analysis/engine/slicescope.h"
#include "core/analysis/tables/steps.h"
#include "core/analysis/time/account.h"
#include "core/base/sentences.h"

namespace oplens {
namespace {

void addBreakdown(Table& table, const Value& subject, Nanos start, const TimeBreakdown& times)
{
    const auto& [compute, communication, memory, idle, overlap] = times;
    table.addRow({subject, start, times.span(), compute, communication, memory, idle, overlap,
                  percentOf(overlap, overlap + communication), percentOf(times.span() - idle, times.span())});
}

Table byDevice(const TimeAccount& account, const Scope& scope, bool isOfDeviceSpan)
{
    Table table = Table::without(columns::step, tables::deviceTime);
    for (const TimeAccount::Device& device : account.devices()) {
        const auto launched =
            isOfDeviceSpan && scope.steps ? std::optional(account.launchedOn(device, scope)) : std::nullopt;
        const DeviceLoad& load = launched ? *launched : device.load;
        const std::vector<Interval> windows =
            isOfDeviceSpan ? account.spansOf(load, scope) : account.windowsOf(load, scope);
        if (!windows.empty())
            addBreakdown(table, device.name.toStdString(), windows.front().begin, load.within(windows));
    }
    return table;
}

/// The mean of the devices, so that the steps add up to the same shares as the devices do.
Table byStep(const TimeAccount& account, const Scope& scope)
{
    const auto count = std::ssize(account.devices());
    Table table = Table::without(columns::deviceName, tables::deviceTime);
    for (const PacedStep& step : account.steps()) {
        if (!step.hasDetail || !holds(scope, step))
            continue;
        const Interval window = step.paced();
        TimeBreakdown mean;
        for (const TimeAccount::Device& device : account.devices()) {
            const TimeBreakdown own = device.load.within({&window, 1});
            for (const auto part : {&TimeBreakdown::compute, &TimeBreakdown::communication, &TimeBreakdown::memory,
                                    &TimeBreakdown::overlap})
                mean.*part += own.*part / count;
        }
        mean.idle = window.length() - mean.span();
        addBreakdown(table, step.number, window.begin, mean);
    }
    if (count > 1)
        table.setNote(Tr::tr("These are means of %1 devices.").arg(count));
    return table;
}

class DeviceTime final : public Analyser {
public:
    Status check(const Rank& rank, const Settings& /*settings*/) const override { return checkHasDeviceRuns(rank); }

    Result<Table> run(const Context& context, const Query& query) const override
    {
        OPLENS_LET(scope, SliceScope::of(context, query));
        if (query.groupBy == "step")
            OPLENS_TRY(Steps::check(context.rank, context.settings));
        const auto account = TimeAccount::of(context);
        Table table = query.groupBy == "step" ? byStep(*account, context.scope)
                                              : byDevice(*account, context.scope, query.asks(tables::deviceSpan));
        table.setNote(sentencesOf({table.note(), coverageNote(context, scope)}));
        return table;
    }
};

} // namespace

void addDeviceTime(AnalyserFactory& factory)
{
    factory
        .add({{tables::deviceTime, tables::deviceSpan},
              Tr::tr("A device's time as compute, exposed communication, copies and idle"),
              {"device", "step"}})
        .add<DeviceTime>();
}

} // namespace oplens
