#include "core/analysis/mindinsight/imbalance.h"

#include "core/analysis/tables/mindinsight/cluster.h"

namespace oplens {
namespace {

void addImbalance(Table& table, const RankMeasure& measure, const Value& stage, const std::vector<TableRow>& ranks)
{
    const auto extremesOf = [&ranks](const Field& part) {
        return std::ranges::minmax(ranks, {}, [&part](const TableRow& rank) { return rank.real(part); });
    };
    const auto gapOf = [&](const Field& part) {
        const auto [least, most] = extremesOf(part);
        return most.real(part) - least.real(part);
    };
    double sum = 0;
    for (const TableRow& rank : ranks) {
        for (const Field& part : measure.parts)
            sum += rank.real(part);
    }
    const double mean = sum / static_cast<double>(ranks.size());
    // In a job whose ranks wait for each other the sums are alike, and only the parts tell them apart.
    const Field& widest = *std::ranges::max_element(measure.parts, {}, gapOf);
    const auto [least, most] = extremesOf(widest);
    const double worst = measure.isLowWorse ? mean - least.real(widest) : most.real(widest) - mean;
    table.addRow({measure.id.toStdString(), stage, mean, std::string_view(widest.name), least[columns::rankId],
                  least.real(widest), most[columns::rankId], most.real(widest),
                  mean > 0 ? 100 * gapOf(widest) / mean : Value(),
                  mean > 0 && measure.parts.size() == 1 ? 100 * worst / mean : Value()});
}

void addImbalances(Table& table, const Table& ranks)
{
    std::map<std::optional<std::int64_t>, std::vector<TableRow>> byStage{{std::nullopt, ranks.rows()}};
    for (const TableRow& rank : ranks.rows()) {
        if (rank.has(columns::stageId))
            byStage[rank.integer(columns::stageId)].push_back(rank);
    }
    const std::size_t everyRank = ranks.rowCount();
    std::erase_if(byStage, [&](const auto& stage) { return stage.first && stage.second.size() == everyRank; });
    for (const RankMeasure& measure : measuresOf(ranks)) {
        for (const auto& [stage, members] : byStage) {
            if (members.size() > 1)
                addImbalance(table, measure, stage, members);
        }
    }
}

} // namespace

std::vector<RankMeasure> measuresOf(const Table& ranks)
{
    const auto hasFigures = [rows = ranks.rows()](const Field& part) {
        return std::ranges::any_of(rows, [&part](const TableRow& rank) { return rank.real(part) != 0; });
    };
    const auto applies = [&](const RankMeasure& measure) {
        return std::ranges::any_of(measure.parts, hasFigures)
            && std::ranges::all_of(std::span(measure.parts).first(measure.neededParts), hasFigures);
    };
    const auto& step = tables::rankSteps;
    const RankMeasure ofPipeline{
        "split", {step.computation, step.collectiveCommunicationAlone, step.receiveAlone, step.free}, 3};
    std::vector<RankMeasure> measures{
        applies(ofPipeline) ? ofPipeline
                            : RankMeasure{"split", {step.computation, step.communicationAlone, step.free}, 1},
        {"phases", {step.iterationInterval, step.fpAndBp, step.tail}},
        {"transfers", {tables::hcclRanks.communicationCost, tables::hcclRanks.waitCost}},
        {"peak", {tables::clusterMemory.peakMem}},
        {"work", {tables::clusterFlops.figures.mflops}},
        {.id = "rate", .parts = {tables::clusterFlops.figures.gflops}, .isLowWorse = true}};
    std::erase_if(measures, std::not_fn(applies));
    return measures;
}

Table imbalanceOf(const Table& ranks)
{
    Table table(tables::rankImbalance);
    addImbalances(table, ranks);
    return table;
}

Result<Table> imbalanceOf(const JobContext& job)
{
    const Query steady{.groupBy = "steady"};
    const std::array sources{job.table(tables::rankSteps, job.scope, steady),
                             job.table(tables::hcclRanks, job.scope, steady),
                             job.table(tables::clusterMemory, job.scope), job.table(tables::clusterFlops, job.scope)};
    const auto isKnown = [](const Result<TablePtr>& ranks) { return ranks.has_value(); };
    Table table(tables::rankImbalance);
    for (const Result<TablePtr>& ranks : sources) {
        if (ranks)
            addImbalances(table, **ranks);
        else if (ranks.error().code != ErrorCode::MissingData || std::ranges::none_of(sources, isKnown))
            return fail(ranks.error());
    }
    return table;
}

} // namespace oplens
