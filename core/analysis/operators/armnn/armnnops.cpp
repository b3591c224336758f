#include "core/analysis/operators/armnn/armnnops.h"
#include "core/base/text.h"

namespace oplens {
namespace {

/// The internal profiler names a workload `[<layer>_]<Backend><Type>Workload_Execute`, and the timeline names a layer
/// as the model does. With layer details, `shapes` and `values` list inputs and outputs as `[{"Float32": [1, 8]}]`.
class ArmNnNotation final : public Notation {
public:
    std::string_view typeOf(std::string_view name) const override
    {
        const std::size_t end = std::min(name.rfind("Workload_"), name.rfind("_Execute"));
        if (end == std::string_view::npos)
            return name;
        std::string_view type = afterLast(name.substr(0, end), '_');
        for (const std::string_view backend : {"Ref", "Neon", "Cl", "GpuFsa", "TosaRef"}) {
            if (type.size() > backend.size() && type.starts_with(backend) && type[backend.size()] <= 'Z') {
                type.remove_prefix(backend.size());
                break;
            }
        }
        for (const std::string_view dataType : {"Float32", "Float", "Uint8"})
            type.remove_suffix(type.ends_with(dataType) ? dataType.size() : 0);
        return type.empty() ? name : type;
    }

    Operands read(const OpCall& call, OpFacts& facts) const override
    {
        facts.provider = call.category == "Unknown" ? std::string_view() : call.category;
        facts.phase = OpPhase::Forward;
        return {typedTensors(parsedList(call.shapes)), typedTensors(parsedList(call.values))};
    }
};

/// The filter is [outputs, ...] in either layout.
Cost armConvolution(const Operands& operands)
{
    const Operand& filter = operands.in(1);
    return {2 * operands.out().elements() * filter.sizeOver(1, filter.rank()), cost::moved(operands)};
}

/// The filter is [1, height, width, channels].
Cost armDepthwise(const Operands& operands)
{
    const Operand& filter = operands.in(1);
    return {filter.size(0) == 1 ? 2 * operands.out().elements() * filter.sizeOver(1, 3) : Amount(),
            cost::moved(operands)};
}

Cost armFullyConnected(const Operands& operands)
{
    return {2 * operands.in(0).elements() * operands.out().size(-1), cost::moved(operands)};
}

} // namespace

std::unique_ptr<Notation> makeArmNnNotation()
{
    return std::make_unique<ArmNnNotation>();
}

void registerArmNnParsers(OpParserFactory& factory)
{
    using enum OpClass;
    addRows(factory,
            {
                {MatMul, armFullyConnected, "FullyConnected"},
                {MatMul, cost::bytesOnly, "BatchMatMul Lstm QLstm QuantizedLstm UnidirectionalSequenceLstm"},
                {Convolution, armConvolution, "Convolution2d"},
                {Convolution, armDepthwise, "DepthwiseConvolution DepthwiseConvolution2d"},
                {Convolution, cost::bytesOnly, "Convolution3d TransposeConvolution2d"},
                {Normalisation, cost::normalisation,
                 "BatchNormalization InstanceNormalization L2Normalization Normalization "
                 "Softmax LogSoftmax"},
                {Pooling, cost::reduction, "Pooling2d Pooling3d"},
                {Reduction, cost::reduction, "Mean Reduce ArgMinMax"},
                {ElementWise, cost::elementWise,
                 "Activation Addition Subtraction Multiplication Division Maximum Minimum Power SquaredDifference Abs "
                 "Exp Log Neg "
                 "Rsqrt Sqrt Sin Floor Prelu Comparison Elementwise* Logical* Quantize Dequantize"},
                {ElementWise, cost::bytesOnly, "Resize ResizeBilinear"},
                {Embedding, cost::selection, "Gather GatherNd"},
                {Copy, cost::selection, "Slice StridedSlice"},
                {Copy, cost::bytesOnly,
                 "CopyMemGeneric Reshape Permute Transpose Concat Splitter Stack Pad Fill Tile Cast Convert* "
                 "Constant BatchToSpaceNd SpaceToBatchNd DepthToSpace SpaceToDepth ChannelShuffle"},
                {Control, cost::unknown, "ImportMemGeneric SyncMemGeneric"},

                // The only kind of fused layer: a residual addition, a batch normalisation and an optional activation.
                {ElementWise, cost::bytesOnly, "Fused", "Addition Multiplication Addition"},
            });
}

} // namespace oplens
