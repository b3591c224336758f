#include "core/analysis/cluster/arrivals.h"

#include "core/analysis/cluster/collectives.h"
#include "core/analysis/cluster/jobrecords.h"
#include "core/analysis/cluster/stragglers.h"
#include "core/analysis/cluster/waits.h"
#include "core/analysis/tables/timeline.h"

namespace oplens::cluster {
namespace {

class ArrivalsOfRanks final : public JobAnalyser {
public:
    Status check(const Rank& rank, const Settings& settings) const override
    {
        OPLENS_TRY(checkIsOneJob(settings));
        return checkHasCollectives(rank);
    }

    Result<Table> run(const JobContext& job, const Query& /*query*/) const override
    {
        OPLENS_TRY(checkIsOneJob(job.settings));
        OPLENS_LET(records, JobRecords::gather(job));
        if (records.withoutCollectives)
            return fail(*records.withoutCollectives);
        const std::uint32_t count = pairCollectives(records.calls);
        OPLENS_TRY(job.task.check());
        const Waits waits(records.calls, count, job.scope);
        const auto offsets = clockOffsets(records.calls, count);

        std::vector<std::pair<const CollectiveCall*, std::size_t>> calls;
        for (std::size_t place = 0; place < records.ids.size(); ++place) {
            if (std::ranges::count(job.scope.ranks, records.ids[place]) == 0)
                continue;
            for (const CollectiveCall& call : records.calls[place]) {
                if (call.collective != unpaired && waits.collectives[call.collective].last)
                    calls.emplace_back(&call, place);
            }
        }
        std::ranges::stable_sort(calls, {}, [](const auto& call) { return call.first->collective; });

        Table table(tables::arrivals);
        OPLENS_TRY(table.reserve(calls.size()));
        for (const auto& [call, place] : calls) {
            const CollectiveCall* last = waits.collectives[call->collective].last;
            table.addRow({call->collective, textOrNull(nameOf(last->kind)), records.ids[place],
                          call->step == noStep ? Value() : call->step, call->time.begin, call->time.length(),
                          call->time.length() - last->time.length(),
                          call == last && waits.collectives[call->collective].longestWait > 0, offsets[place],
                          call->slice == noSlice ? Value() : call->slice});
        }
        return table;
    }
};

} // namespace

void addArrivals(AnalyserFactory& factory)
{
    factory.add({.declared = {tables::arrivals},
                 .description = Tr::tr("When each rank joins each collective, and how long it waits there"),
                 .coversAllRanks = true},
                std::make_unique<ArrivalsOfRanks>());
}

} // namespace oplens::cluster
