#include "core/analysis/analysers/builtin.h"
#include "core/analysis/engine/callsums.h"
#include "core/analysis/engine/slicescope.h"
#include "core/analysis/tables/events.h"
#include "core/model/hierarchy.h"

namespace oplens {
namespace {

class SliceTotals final : public Analyser {
public:
    Status check(const Rank& rank, const Settings& /*settings*/) const override { return checkHasSlices(rank); }

    Result<Table> run(const Context& context, const Query& query) const override
    {
        struct Sums : CallSums {
            StringId name = 0;
        };
        OPLENS_LET(scope, SliceScope::of(context, query));
        const Trace& trace = context.trace();
        const auto& hierarchy = trace.derived<Hierarchy>();
        std::vector<Sums> byName(trace.catalogue().strings.size());
        scope.forEach(isAnyKind, [&](SliceId slice) {
            const StringId name = trace.label(slice).name;
            byName[name].name = name;
            byName[name].addCall(trace.duration(slice), hierarchy.self(slice));
        });
        std::erase_if(byName, [](const Sums& sums) { return sums.count == 0; });
        std::ranges::stable_sort(byName, std::greater(), &Sums::total);

        Table table(tables::sliceTotals);
        table.shareTextsOf(trace.catalogue().strings);
        for (const Sums& sums : byName)
            table.addRow({trace.text(sums.name), sums.count, sums.total, sums.self, sums.mean(), sums.longest});
        return table;
    }
};

} // namespace

void addSliceTotals(AnalyserFactory& factory)
{
    factory
        .add({{tables::sliceTotals},
              Tr::tr("Count, total and self time for each name, of every kind of slice"),
              {"name"}})
        .add<SliceTotals>();
}

} // namespace oplens
