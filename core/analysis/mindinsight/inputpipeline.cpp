#include "core/analysis/analysers/builtin.h"
#include "core/analysis/mindinsight/cpuusers.h"
#include "core/analysis/mindinsight/tables.h"
#include "core/analysis/tables/mindinsight/input.h"

namespace oplens {
namespace {

/// An operator holds the pipeline back if its queue is much emptier than one that it reads from, or, for a source, if
/// it is often empty. The root has no queue.
std::vector<bool> bottlenecksOf(const std::vector<PipelineOperator>& pipeline, const Settings& settings)
{
    const auto fraction = [&settings](const char* key) { return settings.number(key) / 100; };
    const double healthy = fraction("advice.healthy_queue_percent");
    const double drop = fraction("advice.queue_drop_percent");
    const double leastOfSource = fraction("advice.source_queue_percent");
    const bool isHealthy = std::ranges::all_of(
        pipeline, [healthy](const PipelineOperator& op) { return !op.parent || op.queueUse >= healthy; });
    std::map<std::int64_t, double> useById;
    for (const PipelineOperator& op : pipeline)
        useById[op.id] = op.queueUse;

    std::vector<bool> marks;
    for (const PipelineOperator& op : pipeline) {
        const auto isAhead = [&](std::int64_t child) { return roundedTo(9, useById[child] - op.queueUse) > drop; };
        marks.push_back(
            !isHealthy && op.parent
            && (op.children.empty() ? op.queueUse < leastOfSource : std::ranges::any_of(op.children, isAhead)));
    }
    return marks;
}

Table queueSampleTable(const std::vector<PipelineOperator>& pipeline)
{
    Table table(tables::pipelineSamples);
    for (const PipelineOperator& op : pipeline) {
        for (std::size_t sample = 0; sample < op.queueSizes.size(); ++sample)
            table.addRow({op.id, op.type, sample + 1,
                          op.sampleInterval ? *op.sampleInterval * static_cast<double>(sample) : Value(),
                          op.queueSizes[sample], op.queueCapacity});
    }
    return table;
}

Table pipelineTable(const std::vector<PipelineOperator>& pipeline, const Context& context)
{
    Table table(tables::pipeline);
    const std::vector<bool> bottlenecks = bottlenecksOf(pipeline, context.settings);
    auto loads = workerLoadsOf(context);
    const auto listOf = [](const std::vector<std::int64_t>& list) { return list.empty() ? "" : jsonList(list); };
    for (const PipelineOperator& op : pipeline)
        table.addRow({op.id, op.type, op.workers, textOrNull(listOf(op.queueSizes)), op.meanQueueSize, op.queueCapacity,
                      op.queueUse, op.sampleInterval, op.parent, textOrNull(listOf(op.children)),
                      bool(bottlenecks[table.rowCount()]), table.worded(inputOperatorName(op.type, op.id)),
                      op.queueCapacity || op.queueUse > 0 ? 100 * op.queueUse : Value(), loads[op.id]});
    return table;
}

class InputPipeline final : public Analyser {
public:
    Status check(const Rank& rank, const Settings& /*settings*/) const override
    {
        return checkHasFile(rank.attachments[reports::pipeline].exists(), rank, "minddata_pipeline_raw_%1.csv",
                            "data_process=True");
    }

    Result<Table> run(const Context& context, const Query& query) const override
    {
        OPLENS_TRY(checkWholeRun(context.scope));
        OPLENS_LET(pipeline, context.rank.attachments[reports::pipeline].get(context.task));
        return query.asks(tables::pipelineSamples) ? queueSampleTable(*pipeline) : pipelineTable(*pipeline, context);
    }
};

} // namespace

void addInputPipeline(AnalyserFactory& factory)
{
    factory
        .add({{tables::pipeline, tables::pipelineSamples},
              Tr::tr("MindSpore: the input pipeline's operators, their queues and the bottleneck")})
        .add<InputPipeline>();
}

} // namespace oplens
