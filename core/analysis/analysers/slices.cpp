#include "core/analysis/analysers/builtin.h"
#include "core/analysis/engine/slicescope.h"
#include "core/analysis/tables/events.h"
#include "core/model/hierarchy.h"

namespace oplens {
namespace {

class Slices final : public Analyser {
public:
    Status check(const Rank& rank, const Settings& /*settings*/) const override { return checkHasSlices(rank); }

    Result<Table> run(const Context& context, const Query& query) const override
    {
        OPLENS_LET(scope, SliceScope::of(context, query));
        const Trace& trace = context.trace();
        const auto& hierarchy = trace.derived<Hierarchy>();
        std::vector<SliceId> slices;
        scope.forEach(isAnyKind, [&](SliceId slice) { slices.push_back(slice); });
        sortByStart(trace, slices);
        OPLENS_TRY(context.task.check());

        const std::vector<std::string> tracks = trace.trackPaths();
        Table table(tables::slices);
        OPLENS_TRY(table.reserve(slices.size()));
        for (const SliceId slice : slices) {
            table.addRow({trace.name(slice), textOrNull(trace.text(trace.label(slice).category)),
                          tracks[trace.track(slice)], trace.start(slice), trace.duration(slice), hierarchy.self(slice),
                          scope.stepOf(slice), slice});
        }
        return table;
    }
};

} // namespace

void addSlices(AnalyserFactory& factory)
{
    factory
        .add({.declared = {tables::slices},
              .description = Tr::tr("Every timed event, in order of time"),
              .callProperties = {"name"}})
        .add<Slices>();
}

} // namespace oplens
