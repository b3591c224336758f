#include "core/analysis/analysers/builtin.h"
#include "core/analysis/engine/columns.h"
#include "core/analysis/engine/slicescope.h"
#include "core/analysis/time/account.h"
#include "core/base/sentences.h"

namespace oplens {
namespace {

Table breakdownTable(const Column& subject)
{
    return Table({
        subject,
        columns::start(),
        {"span_ns", Quantity::Duration, Tr::tr("Span"),
         Tr::tr("The steps with the gaps between them, or one step's pace. Without steps, from the first to the last "
                "device work.")},
        {"compute_ns", Quantity::Duration, Tr::tr("Compute"), Tr::tr("A compute kernel was running.")},
        {"communication_ns", Quantity::Duration, Tr::tr("Exposed communication"),
         Tr::tr("Communication while nothing was computed.")},
        {"memory_ns", Quantity::Duration, Tr::tr("Copies"), Tr::tr("Copies while nothing else was running.")},
        {"idle_ns", Quantity::Duration, Tr::tr("Idle"), Tr::tr("Nothing was running.")},
        {"overlap_ns", Quantity::Duration, Tr::tr("Hidden communication"),
         Tr::tr("Communication while something was computed.")},
        {"overlap_percent", Quantity::Percent, Tr::tr("Hidden share"), Tr::tr("Of all communication.")},
        {"busy_percent", Quantity::Percent, Tr::tr("Busy"), Tr::tr("The share of the span in which anything ran.")},
    });
}

void addBreakdown(Table& table, const Value& subject, Nanos start, const TimeBreakdown& times)
{
    const auto& [compute, communication, memory, idle, overlap] = times;
    table.addRow({subject, start, times.span(), compute, communication, memory, idle, overlap,
                  percentOf(overlap, overlap + communication), percentOf(times.span() - idle, times.span())});
}

Table byDevice(const TimeAccount& account, const Scope& scope, bool isOfDeviceSpan)
{
    Table table = breakdownTable({"device", Quantity::Text, Tr::tr("Device")});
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
    Table table = breakdownTable(columns::step());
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
                                              : byDevice(*account, context.scope, query.table == "device_span");
        table.setNote(sentencesOf({table.note(), coverageNote(context, scope)}));
        return table;
    }
};

} // namespace

void addDeviceTime(AnalyserFactory& factory)
{
    factory
        .add({"device_time",
              Tr::tr("A device's time as compute, exposed communication, copies and idle"),
              {"device", "step"},
              {"steps", "device_span"}})
        .add<DeviceTime>();
}

} // namespace oplens
