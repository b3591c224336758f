#include "core/analysis/analysers/builtin.h"
#include "core/analysis/engine/columns.h"
#include "core/analysis/engine/slicescope.h"
#include "core/model/hierarchy.h"

namespace oplens {
namespace {

class SliceTotals final : public Analyser {
public:
    Status check(const Rank& rank, const Settings& /*settings*/) const override { return checkHasSlices(rank); }

    Result<Table> run(const Context& context, const Query& query) const override
    {
        struct Sums {
            StringId name = 0;
            std::int64_t count = 0;
            Nanos total = 0;
            Nanos self = 0;
            Nanos longest = 0;
        };
        OPLENS_LET(scope, SliceScope::of(context, query));
        const Trace& trace = context.trace();
        const auto& hierarchy = trace.derived<Hierarchy>();
        std::vector<Sums> byName(trace.catalogue().strings.size());
        scope.forEach(isAnyKind, [&](SliceId slice) {
            const StringId name = trace.label(slice).name;
            const Nanos duration = trace.duration(slice);
            const Nanos self = hierarchy.self(slice);
            Sums& sums = byName[name];
            sums = {name, sums.count + 1, sums.total + duration, sums.self + self, std::max(sums.longest, duration)};
        });
        std::erase_if(byName, [](const Sums& sums) { return sums.count == 0; });
        std::ranges::stable_sort(byName, std::greater(), &Sums::total);

        Table table({columns::name(), columns::count(), columns::total(), columns::self(), columns::mean(),
                     columns::longest()});
        for (const Sums& sums : byName)
            table.addRow({trace.text(sums.name), sums.count, sums.total, sums.self,
                          divideRounded(sums.total, sums.count), sums.longest});
        return table;
    }
};

} // namespace

void addSliceTotals(AnalyserFactory& factory)
{
    factory.add({"slice_totals", Tr::tr("Count, total and self time for each name, of every kind of slice"), {"name"}})
        .add<SliceTotals>();
}

} // namespace oplens
