#include "core/analysis/analysers/builtin.h"
#include "core/analysis/mindinsight/tables.h"
#include "core/analysis/operators/operands.h"
#include "core/analysis/tables/mindinsight/timelines.h"

#include <set>

namespace oplens {
namespace {

enum class ShapeSource : std::uint8_t { Ascend, GpuOperators, GpuKernels };

/// MindSpore writes `{Input_0: {shape: 8,64}}` on Ascend, with or without quotes, and lists of sizes on a GPU.
Operands inputsIn(const std::string& recorded, ShapeSource source)
{
    static const QRegularExpression named(R"(input_\d+\W*\{[^}]*?shape[^\w,}-]+([-\d, ]*\d))",
                                          QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression listed(R"((-?\d[-\d, ]*))");
    Operands operands;
    for (const auto& match : (source == ShapeSource::Ascend ? named : listed).globalMatch(toQString(recorded))) {
        Operand& input = operands.inputs.emplace_back();
        for (const QString& size : match.captured(1).remove(' ').split(',', Qt::SkipEmptyParts))
            input.sizes.push_back(size.toLongLong());
    }
    return operands;
}

/// Empty if there is no input, or a size is unknown.
std::optional<std::int64_t> elementsIn(const Operands& operands)
{
    Amount count = 0;
    for (const Operand& input : operands.inputs)
        count = count + input.elements();
    return operands.inputs.empty() ? std::nullopt : count.value();
}

Table shapedCallTable(const Context& context, const ShapedCalls& shaped, ShapeSource source)
{
    std::map<std::string_view, std::int64_t> counts;
    for (const ShapedCalls::Call& call : shaped.calls)
        ++counts[call.name];

    Table table = source == ShapeSource::Ascend       ? Table(tables::ascendShapes)
                : source == ShapeSource::GpuOperators ? Table(tables::gpuOperatorShapes)
                                                      : Table(tables::gpuKernelShapes);
    const QRegularExpression search = context.scope.search.expression();
    for (const ShapedCalls::Call& call : shaped.calls) {
        if (!holdsStepNumber(context.scope, call.step) || !toQString(call.name).contains(search))
            continue;
        const Operands inputs = inputsIn(source == ShapeSource::GpuKernels ? call.grid : call.shape, source);
        const std::string shape = inputs.shapeText();
        const Value knownShape = textOrNull(shape);
        const auto elements = elementsIn(inputs);
        if (source == ShapeSource::Ascend)
            table.addRow({call.step, call.type, call.name, call.duration, textOrNull(call.shape), counts[call.name],
                          knownShape, elements});
        else if (source == ShapeSource::GpuOperators)
            table.addRow({call.step, call.side, call.type, call.name, call.duration, textOrNull(call.shape), knownShape,
                          elements});
        else
            table.addRow(
                {call.step, call.type, call.name, call.fullName, call.duration, call.block, call.grid, elements});
    }
    return table;
}

/// Every type's mean in every step; 0 where it did not run.
Table typeSeriesTable(const Scope& scope, const ShapedCalls& shaped, ShapeSource source)
{
    StringPool types;
    std::set<std::int64_t> steps;
    std::map<std::pair<StringId, std::int64_t>, double> means;
    for (const auto& [step, type, mean] : shaped.means) {
        means[{types.intern(type), step}] = mean;
        if (holdsStepNumber(scope, step))
            steps.insert(step);
    }
    Table table(source == ShapeSource::Ascend ? tables::ascendShapeSeries : tables::gpuOperatorSeries);
    for (StringId type = 1; type < types.size(); ++type) {
        for (const std::int64_t step : steps)
            table.addRow({types[type], step, means[{type, step}]});
    }
    return table;
}

class DynamicShapes final : public Analyser {
public:
    explicit DynamicShapes(ShapeSource source)
        : m_source(source)
    {
    }

    Status check(const Rank& rank, const Settings& /*settings*/) const override
    {
        if (reportOf(rank).exists())
            return {};
        if (rank.attachments[reports::ascendShapes].exists() || rank.attachments[reports::gpuOperatorShapes].exists())
            return missingData(Tr::tr("These shapes are from another device. Use dynamic_shape for Ascend, and "
                                      "gpu_op_type_info or gpu_cuda_type_info for a GPU."));
        return missingData(Tr::tr("dynamic_shape_info_%1.json is missing. MindSpore writes it with "
                                  "Profiler(op_time=True), for a network whose inputs have dynamic shapes.")
                               .arg(rank.id()));
    }

    Result<Table> run(const Context& context, const Query& query) const override
    {
        OPLENS_TRY(checkNoTimeRange(context.scope));
        OPLENS_LET(shaped, reportOf(context.rank).get(context.task));
        const auto isWanted = [&context](const auto& call) { return holdsStepNumber(context.scope, call.step); };
        if (context.scope.steps && std::ranges::none_of(shaped->calls, isWanted))
            return noSuchSteps(context.scope);
        return query.asks(tables::ascendShapeSeries) ? typeSeriesTable(context.scope, *shaped, m_source)
                                                     : shapedCallTable(context, *shaped, m_source);
    }

private:
    const Deferred<ShapedCalls>& reportOf(const Rank& rank) const
    {
        return m_source == ShapeSource::Ascend       ? rank.attachments[reports::ascendShapes]
             : m_source == ShapeSource::GpuOperators ? rank.attachments[reports::gpuOperatorShapes]
                                                     : rank.attachments[reports::gpuKernelShapes];
    }

    ShapeSource m_source;
};

} // namespace

void addDynamicShapes(AnalyserFactory& factory)
{
    const auto add = [&factory](const AnalyserType& type, ShapeSource source) {
        factory.add(type).add<DynamicShapes>(anyDevice, source);
    };
    add({{tables::ascendShapes, tables::ascendShapeSeries},
         Tr::tr("MindSpore: Ascend operators' time and shapes in each step")},
        ShapeSource::Ascend);
    add({{tables::gpuOperatorShapes, tables::gpuOperatorSeries},
         Tr::tr("MindSpore: GPU operators' time and shapes in each step")},
        ShapeSource::GpuOperators);
    add({{tables::gpuKernelShapes, tables::gpuKernelSeries},
         Tr::tr("MindSpore: CUDA kernels in each step, with dynamic shapes")},
        ShapeSource::GpuKernels);
}

} // namespace oplens
