#include "core/analysis/analysers/builtin.h"
#include "core/analysis/engine/slicescope.h"
#include "core/analysis/tables/events.h"
#include "core/analysis/time/account.h"
#include "core/analysis/time/timedsteps.h"
#include "core/model/snapshot.h"

namespace oplens {
namespace {

class Summary final : public Analyser {
public:
    Result<Table> run(const Context& context, const Query& query) const override
    {
        OPLENS_LET(scope, SliceScope::of(context, query, SliceScope::Times));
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
        const auto account = TimeAccount::of(context);
        const auto count = [&](const PacedStep& step) {
            steps += holds(context.scope, step) ? 1 : 0;
            if (holds(context.scope, step) && !context.scope.time)
                extend(span, step.time);
        };
        std::ranges::for_each(account->steps(), count);
        std::ranges::for_each(timedSteps(context, *account), count);
        if (const auto& memory = rank.attachments[snapshot::recorded]; memory && rank.format == snapshot::formatName) {
            for (const snapshot::Device& device : memory->devices)
                steps = std::max<std::int64_t>(steps, std::ranges::count_if(device.stepEnds, [&context](Nanos end) {
                                                   return !context.scope.time || context.scope.time->contains(end);
                                               }));
        }

        Table table(tables::summary);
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
        .add({.declared = {tables::summary},
              .description = Tr::tr("Each rank's format, device, slices, steps and span"),
              .coversAllRanks = true})
        .add<Summary>();
}

} // namespace oplens
