#include "core/analysis/analysers/builtin.h"
#include "core/analysis/analysers/operators/operatorcalls.h"
#include "core/analysis/tables/operators.h"

namespace oplens {
namespace {

class Calls final : public Analyser {
public:
    Status check(const Rank& rank, const Settings& /*settings*/) const override
    {
        if (rank.trace->hasOperators())
            return {};
        return missingData(Missing::OperatorCalls, rank);
    }

    Result<Table> run(const Context& context, const Query& query) const override
    {
        OPLENS_TRY(context.parsers.rulesStatus());
        OPLENS_LET(scope, SliceScope::of(context, query));
        const Trace& trace = context.trace();
        OperatorCalls calls(context, query, scope);
        const auto isWanted = [&](SliceId call) {
            return calls.isWanted(&calls.variantOf(call), call) && scope.holds(call);
        };

        std::vector<SliceId> slices;
        std::unordered_map<SliceId, Nanos> selfOfNamesakes;
        trace.forEachSliceAndReplay([&](SliceId slice) {
            if (!calls.isCall(slice))
                return;
            if (const SliceId call = calls.callOf(slice); call != slice)
                selfOfNamesakes[call] += calls.timingOf(slice).self;
            else if (isWanted(call))
                slices.push_back(call);
        });
        std::unordered_map<SliceId, Nanos> launched;
        for (const Launches::Work& work : trace.derived<Launches>().work()) {
            if (const SliceId owner = calls.ownerOf(work); owner != noSlice && isWanted(calls.callOf(owner)))
                launched[calls.callOf(owner)] += trace.duration(work.slice);
        }
        sortByStart(trace, slices);
        OPLENS_TRY(context.task.check());

        const auto sumOf = [](const auto& sums, SliceId call) { return sums.contains(call) ? sums.at(call) : 0; };
        const std::vector<std::string> tracks = trace.trackPaths();
        Table table(tables::calls);
        OPLENS_TRY(table.reserve(slices.size()));
        for (const SliceId call : slices) {
            const OperatorVariant& variant = calls.variantOf(call);
            const auto [total, self] = calls.timingOf(call);
            table.addRow({variant.name, variant.type, textOrNull(variant.shape), scope.stepOf(call), trace.start(call),
                          total, self + sumOf(selfOfNamesakes, call),
                          trace.hasDeviceWork() ? sumOf(launched, call) : Value(), tracks[trace.track(call)], call,
                          textOrNull(variant.familiarName)});
        }
        return table;
    }
};

} // namespace

void addCalls(AnalyserFactory& factory)
{
    factory
        .add({.declared = {tables::calls},
              .description = Tr::tr("Every operator call, with its shapes and device time"),
              .callProperties = OperatorCalls::properties})
        .add<Calls>();
}

} // namespace oplens
