#include "core/analysis/tables/mindinsight/cluster.h"
#include "core/analysis/analysers/builtin.h"
#include "core/analysis/mindinsight/clustersteps.h"
#include "core/analysis/mindinsight/flops.h"
#include "core/analysis/mindinsight/imbalance.h"
#include "core/analysis/mindinsight/memoryusage.h"
#include "core/analysis/mindinsight/tables.h"

#include <numeric>

namespace oplens {
namespace {

/// For a table that needs the layout only for its column of stages.
ParallelLayout layoutOrWarning(const JobContext& job)
{
    const auto layout = parallelLayoutOf(job);
    if (!layout && layout.error().code == ErrorCode::BadInput)
        job.warnings.add(WarningKind::UnreadableFile, layout.error().message);
    return layout.value_or(ParallelLayout());
}

class ClusterStepTrace final : public StepMeansAnalyser {
public:
    Status check(const Rank& rank, const Settings& /*settings*/) const override { return checkHasStepParts(rank); }

private:
    Result<Table> tableOf(const JobContext& job, const Query& query) const override
    {
        OPLENS_LET(ranks, stepPartsOf(job));
        OPLENS_LET(layout, parallelLayoutOf(job));
        const std::vector<Field> declared = fieldsOf(tables::rankSteps);
        std::vector<std::size_t> order(RankStepParts::Parts().size());
        std::iota(order.begin(), order.end(), 0);
        if (layout.mode != ParallelMode::Data) // The columns that MindInsight has for the mode come first.
            std::rotate(&order[RankStepParts::ForwardAndBackward], &order[RankStepParts::Computation],
                        &order[RankStepParts::Overlapped]);

        const bool isByStep = query.groupBy == "step";
        std::vector<Field> all{columns::rankId};
        std::ranges::transform(order, std::back_inserter(all), [&](std::size_t part) { return declared[1 + part]; });
        all.insert(all.end(), {columns::stageId, isByStep ? columns::step : tables::rankSteps.totalStepNum});
        Table table = Table::ofFields(all);
        const auto add = [&](int rank, const RankStepParts::Parts& parts, Value last) {
            std::vector<Value> values{rank};
            for (const std::size_t part : order)
                values.emplace_back(roundedTo(4, parts[part]));
            values.insert(values.end(), {layout.stageOf(rank), last});
            table.addRow(values);
        };
        for (const auto& [rank, parts] : ranks) {
            if (!isByStep) {
                add(rank, parts.mean, parts.steps.size());
                continue;
            }
            for (const auto& [number, step] : parts.steps)
                add(rank, step, number);
        }
        table.setNote(job.coverageNote(ranks.size()));
        return table;
    }
};

/// Shares of the time in which ranks compute or only communicate.
class ParallelRates final : public JobAnalyser {
public:
    Status check(const Rank& rank, const Settings& /*settings*/) const override { return checkHasStepParts(rank); }

    Result<Table> run(const JobContext& job, const Query& query) const override
    {
        if (query.asks(tables::rankImbalance))
            return imbalanceOf(job);
        OPLENS_LET(ranks, stepPartsOf(job));
        OPLENS_LET(layout, parallelLayoutOf(job));
        Table table = query.asks(tables::parallelRanks)  ? rankTable(ranks, layout)
                    : query.asks(tables::parallelStages) ? stageTable(ranks, layout)
                                                         : summaryTable(ranks, layout);
        table.setNote(job.coverageNote(ranks.size()));
        return table;
    }

private:
    using Ranks = std::map<int, RankStepParts>;

    /// Empty unless every rank has the split.
    static std::optional<double> rateOf(RankStepParts::Part part, const Ranks& ranks)
    {
        double share = 0;
        double whole = 0;
        for (const auto& [rank, parts] : ranks) {
            if (!parts.mean[RankStepParts::Computation])
                return std::nullopt;
            share += parts.mean[part].value_or(0);
            whole +=
                *parts.mean[RankStepParts::Computation] + parts.mean[RankStepParts::CommunicationAlone].value_or(0);
        }
        return whole > 0 ? std::optional(share / whole) : std::nullopt;
    }

    static Table summaryTable(const Ranks& ranks, const ParallelLayout& layout)
    {
        constexpr std::array<std::string_view, 3> modes{"data-parallel", "model-parallel", "pipeline-parallel"};
        Table table(tables::parallel);
        const auto between = rateOf(RankStepParts::ReceiveAlone, ranks);
        table.addRow({modes[static_cast<std::size_t>(layout.mode)], layout.stageCount, layout.rankCount,
                      roundedTo(4, rateOf(RankStepParts::CommunicationAlone, ranks)),
                      between && layout.mode != ParallelMode::Pipeline ? 0.0 : roundedTo(4, between)});
        return table;
    }

    static Table stageTable(const Ranks& ranks, const ParallelLayout& layout)
    {
        std::map<int, Ranks> stages;
        for (const auto& [rank, parts] : ranks) {
            if (layout.mode == ParallelMode::Pipeline)
                stages[layout.stageOf(rank)][rank].mean = parts.mean;
        }
        Table table(tables::parallelStages);
        for (const auto& [stage, members] : stages) {
            std::vector<int> ids;
            for (const auto& [rank, parts] : members)
                ids.push_back(rank);
            table.addRow({stage, rateOf(RankStepParts::CollectiveAlone, members), jsonList(ids)});
        }
        return table;
    }

    static Table rankTable(const Ranks& ranks, const ParallelLayout& layout)
    {
        Table table(tables::parallelRanks);
        for (const auto& [rank, parts] : ranks)
            table.addRow({rank, roundedTo(4, parts.mean[RankStepParts::Interval]), layout.stageOf(rank)});
        return table;
    }
};

class ClusterMemory final : public JobAnalyser {
public:
    Status check(const Rank& rank, const Settings& /*settings*/) const override { return checkHasMemoryUsage(rank); }

    Result<Table> run(const JobContext& job, const Query& /*query*/) const override
    {
        OPLENS_TRY(checkWholeRun(job.scope));
        OPLENS_LET(ranks,
                   job.collect<MemorySummary>([&job](const Rank& rank) { return memorySummaryOf(rank, job.task); }));
        const ParallelLayout layout = layoutOrWarning(job);
        Table table(tables::clusterMemory);
        for (const auto& [rank, summary] : ranks)
            table.addRow({rank, summary.capacity, summary.peak, layout.stageOf(rank)});
        table.setNote(job.coverageNote(ranks.size()));
        return table;
    }
};

class ClusterFlops final : public JobAnalyser {
public:
    Status check(const Rank& rank, const Settings& /*settings*/) const override { return checkHasFlops(rank); }

    Result<Table> run(const JobContext& job, const Query& /*query*/) const override
    {
        OPLENS_TRY(checkWholeRun(job.scope));
        OPLENS_LET(ranks, job.collect<std::vector<Value>>([&job](const Rank& rank) {
            return checkHasFlops(rank)
                .and_then([&] { return rank.attachments[reports::flops].get(job.task); })
                .map([](const FlopsSummary* summary) { return flopsValues(*summary); });
        }));
        const ParallelLayout layout = layoutOrWarning(job);
        double largest = 0;
        for (const auto& [rank, values] : ranks)
            largest = std::max(largest, values[0].real().value_or(0));

        Table table(tables::clusterFlops);
        for (auto& [rank, values] : ranks) {
            values.insert(values.end(), {values[0].real().value_or(0) / largest, layout.stageOf(rank)});
            values.insert(values.begin(), rank);
            table.addRow(values);
        }
        table.setNote(job.coverageNote(ranks.size()));
        return table;
    }
};

} // namespace

void addCluster(AnalyserFactory& factory)
{
    factory.add({{tables::rankSteps},
                 Tr::tr("Ascend and MindSpore: the parts of each rank's step"),
                 StepMeansAnalyser::groupings},
                std::make_unique<ClusterStepTrace>());
    factory.add({{tables::clusterMemory}, Tr::tr("Ascend: each rank's peak memory")},
                std::make_unique<ClusterMemory>());
    factory.add({{tables::clusterFlops}, Tr::tr("MindSpore: each rank's FLOPs")}, std::make_unique<ClusterFlops>());
    factory.add({{tables::parallel, tables::parallelStages, tables::parallelRanks, tables::rankImbalance},
                 Tr::tr("Ascend and MindSpore: the share of communication, in all and by stage")},
                std::make_unique<ParallelRates>());
}

} // namespace oplens
