#include "core/analysis/analysers/builtin.h"
#include "core/analysis/mindinsight/cpuusers.h"
#include "core/analysis/mindinsight/tables.h"
#include "core/analysis/tables/mindinsight/input.h"

namespace oplens {
namespace {

/// The samples of CPU use that lie in the scope's steps.
class CpuSamples {
public:
    CpuSamples(const CpuUse& use, const HostQueue* queue, const std::vector<PipelineOperator>* pipeline,
               const Scope& scope)
        : m_use(use)
        , m_scope(scope)
    {
        for (std::size_t index = 0; queue && index < queue->samples.size(); ++index) {
            if (const auto time = queue->samples[index].timeMs)
                m_stepsByStart[*time] = static_cast<std::int64_t>(index + 1);
        }
        for (std::size_t index = 0; pipeline && index < pipeline->size(); ++index)
            m_operators[(*pipeline)[index].id] = &(*pipeline)[index];
    }

    bool knowsSteps() const { return !m_stepsByStart.empty(); }

    Table summary() const
    {
        Table table(tables::cpuUse);
        std::map<std::string_view, std::int64_t> operatorSums;
        for (const CpuUse::Series& series : m_use.series) {
            Mean mean;
            std::vector<double> kept;
            for (std::size_t sample = 0; sample < series.values.size(); ++sample) {
                if (holds(sample))
                    mean.add(kept.emplace_back(series.values[sample]));
            }
            const std::int64_t whole = std::llrint(std::clamp(mean.value().value_or(0), -1e15, 1e15)); // Half to even.
            const PipelineOperator* op = operatorOf(series);
            table.addRow({sourceOf(series), series.operatorId, op ? op->type : Value(), series.metric,
                          kept.empty() ? Value() : whole, jsonList(kept), op ? op->workers : Value(), m_use.cores,
                          m_use.sampleInterval});
            if (series.source == CpuUse::Source::Operator && !kept.empty())
                operatorSums[series.metric] += whole;
        }
        for (const auto& [metric, sum] : operatorSums)
            table.addRow(
                {std::string_view("all_operators"), {}, {}, metric, sum, {}, {}, m_use.cores, m_use.sampleInterval});
        return table;
    }

    Table samples() const
    {
        Table table(tables::cpuSamples);
        for (const CpuUse::Series& series : m_use.series) {
            const PipelineOperator* op = operatorOf(series);
            for (std::size_t sample = 0; sample < series.values.size(); ++sample) {
                if (holds(sample))
                    table.addRow({sourceOf(series), series.operatorId, op ? op->type : Value(), series.metric,
                                  sample + 1, stepOf(sample), series.values[sample]});
            }
        }
        return table;
    }

private:
    static std::string_view sourceOf(const CpuUse::Series& series)
    {
        constexpr std::array names{"device", "process", "operator"};
        return names[static_cast<std::size_t>(series.source)];
    }

    const PipelineOperator* operatorOf(const CpuUse::Series& series) const
    {
        const auto known = series.operatorId ? m_operators.find(*series.operatorId) : m_operators.end();
        return known == m_operators.end() ? nullptr : known->second;
    }

    /// Empty before the first step.
    std::optional<std::int64_t> stepOf(std::size_t sample) const
    {
        const auto next =
            sample < m_use.timesMs.size() ? m_stepsByStart.upper_bound(m_use.timesMs[sample]) : m_stepsByStart.begin();
        return next == m_stepsByStart.begin() ? std::nullopt : std::optional(std::prev(next)->second);
    }

    bool holds(std::size_t sample) const
    {
        const auto step = stepOf(sample);
        return !knowsSteps() || (step && holdsStepNumber(m_scope, *step));
    }

    const CpuUse& m_use;
    const Scope& m_scope;
    std::map<std::int64_t, std::int64_t> m_stepsByStart;
    std::map<std::int64_t, const PipelineOperator*> m_operators;
};

class InputCpuUse final : public Analyser {
public:
    Status check(const Rank& rank, const Settings& /*settings*/) const override
    {
        return checkHasFile(rank.attachments[reports::cpuUse].exists(), rank, "minddata_cpu_utilization_%1.json",
                            "data_process=True");
    }

    Result<Table> run(const Context& context, const Query& query) const override
    {
        return query.asks(tables::cpuUsers) ? cpuUsersOf(context) : cpuUseOf(context, query);
    }
};

} // namespace

Result<Table> cpuUseOf(const Context& context, const Query& query)
{
    OPLENS_TRY(InputCpuUse().check(context.rank, context.settings));
    OPLENS_LET(use, context.rank.attachments[reports::cpuUse].get(context.task));
    OPLENS_LET(queue, context.rank.attachments[reports::hostQueue].get(context.task));
    OPLENS_LET(pipeline, context.rank.attachments[reports::pipeline].get(context.task));
    const CpuSamples samples(*use, queue, pipeline, context.scope);
    OPLENS_TRY(samples.knowsSteps() ? checkNoTimeRange(context.scope) : checkWholeRun(context.scope));
    return query.asks(tables::cpuSamples) ? samples.samples() : samples.summary();
}

void addInputCpuUse(AnalyserFactory& factory)
{
    factory
        .add({{tables::cpuUse, tables::cpuSamples, tables::cpuUsers},
              Tr::tr("MindSpore: CPU use of the machine, the job and each input operator")})
        .add<InputCpuUse>();
}

} // namespace oplens
