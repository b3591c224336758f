#include "core/analysis/analysers/builtin.h"
#include "core/analysis/engine/columns.h"
#include "core/analysis/engine/slicescope.h"
#include "core/analysis/time/account.h"

namespace oplens {
namespace {

class Summary final : public Analyser {
public:
    Result<Table> run(const Context& context, const Query& query) const override
    {
        OPLENS_LET(scope, SliceScope::of(context, query));
        const Rank& rank = context.rank;
        const Trace& trace = context.trace();
        std::int64_t slices = 0;
        std::int64_t steps = 0;
        std::optional<Interval> span;
        std::optional<Interval> deviceSpan;
        std::vector<Interval> work;
        scope.forEach(isAnyKind, [&](SliceId slice) {
            ++slices;
            const SliceKind kind = trace.label(slice).kind;
            if (kind != SliceKind::ProfilerSpan)
                extend(span, trace.interval(slice));
            if (isDeviceWork(kind))
                extend(deviceSpan, work.emplace_back(trace.interval(slice)));
        });
        for (const auto account = TimeAccount::of(context); const PacedStep& step : account->steps()) {
            steps += holds(context.scope, step) ? 1 : 0;
            if (holds(context.scope, step) && !context.scope.time)
                extend(span, step.time);
        }

        Table table({
            {"rank", Quantity::Id, Tr::tr("Rank")},
            {"format", Quantity::Text, Tr::tr("Format")},
            {"framework", Quantity::Text, Tr::tr("Framework")},
            {"device", Quantity::Text, Tr::tr("Device")},
            {"slices", Quantity::Count, Tr::tr("Slices")},
            {"steps", Quantity::Count, Tr::tr("Steps")},
            {"span_ns", Quantity::Duration, Tr::tr("Recorded time")},
            columns::start(),
            {"device_span_ns", Quantity::Duration, Tr::tr("Device span")},
            {"device_busy_ns", Quantity::Duration, Tr::tr("Device busy")},
        });
        const std::string device = rank.device == DeviceType::Unknown ? "" : deviceName(rank.device).toStdString();
        table.addRow({rank.recordedId, rank.format.toStdString(),
                      textOrNull(frameworkName(rank.framework).toStdString()), textOrNull(device), slices, steps,
                      span ? span->length() : Value(), span ? span->begin : Value(),
                      deviceSpan ? deviceSpan->length() : Value(),
                      deviceSpan ? IntervalUnion(std::move(work)).length() : Value()});
        return table;
    }
};

} // namespace

void addSummary(AnalyserFactory& factory)
{
    factory
        .add({.name = "summary",
              .description = Tr::tr("Each rank's format, device, slices, steps and span"),
              .coversAllRanks = true})
        .add<Summary>();
}

} // namespace oplens
