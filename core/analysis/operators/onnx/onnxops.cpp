#include "core/analysis/operators/onnx/onnxops.h"
#include "core/base/text.h"

namespace oplens {
namespace {

/// `shapes` is a node's `input_type_shape`. `values` is its provider, a space and its `output_type_shape`.
class OnnxNotation final : public Notation {
public:
    bool namesNodes() const override { return true; }

    Operands read(const OpCall& call, OpFacts& facts) const override
    {
        constexpr std::string_view suffix = "_kernel_time";
        std::string_view node = call.name;
        node.remove_suffix(node.ends_with(suffix) ? suffix.size() : 0);
        facts.name = node;
        facts.provider = beforeFirst(call.values, ' ');

        // An exporter names a node by its path. The optimiser wraps that: `fused <path>/MatMulAddFusion`.
        constexpr std::string_view fused = "fused ";
        std::vector<std::string_view> parts = split(node.substr(node.starts_with(fused) ? fused.size() : 0), '/');
        while (parts.size() > 1 && (parts.back().empty() || parts.back().ends_with("Fusion")))
            parts.pop_back();
        const bool isGradient = std::ranges::any_of(parts, [](std::string_view p) { return p.ends_with("_Grad"); });
        parts.pop_back();
        std::erase_if(parts, [](std::string_view part) { return part.ends_with("_Grad"); });
        facts.module = joinedPath(parts);
        facts.phase = facts.type.ends_with("Optimizer") ? OpPhase::Optimizer
                    : isGradient                        ? OpPhase::Backward
                                                        : OpPhase::Forward;
        return {typedTensors(parsedList(call.shapes)),
                typedTensors(parsedList(call.values.substr(facts.provider.size())))};
    }
};

/// ONNX Runtime leaves a weight that it has packed out of the inputs, so the product is sized by its result.
Cost onnxProduct(const Operands& operands, Amount inner)
{
    const Operand& result = operands.out();
    const bool listsWeight = std::ranges::count_if(operands.inputs, [](const Operand& o) { return o.rank() > 1; }) > 1;
    return {2 * result.elements() * inner,
            cost::moved(operands) + (listsWeight ? 0 : operands.in(0).bytesOf(inner * result.size(-1)))};
}

Cost onnxMatMul(const Operands& operands)
{
    return onnxProduct(operands, operands.in(0).size(-1));
}

Cost onnxQuantisedMatMul(const Operands& operands)
{
    return {onnxMatMul(operands).flops, {}}; // The width of a packed weight is not recorded.
}

/// The left input may be transposed.
Cost onnxGemm(const Operands& operands)
{
    const Operand& left = operands.in(0);
    const bool isTransposed =
        left.rank() > 1 && left.size(-2) != operands.out().size(-2) && left.size(-1) == operands.out().size(-2);
    return onnxProduct(operands, left.size(isTransposed ? -2 : -1));
}

template <int weightAt, bool isTransposed = false>
Cost onnxConvolution(const Operands& operands)
{
    const Operand& weight = operands.in(weightAt);
    if (weight.rank() < 3 || weight.rank() != operands.in(0).rank())
        return {};
    return {2 * (isTransposed ? operands.in(0) : operands.out()).elements() * weight.sizeOver(1, weight.rank()),
            cost::moved(operands)};
}

/// The keys are as many as the `present` output holds, which includes the cache, or else as the key input.
Cost onnxAttention(const Operands& operands)
{
    const Operand& query = operands.in(0);
    const Operand& result = operands.out();
    const Operand& key = operands.in(1).rank() == query.rank() ? operands.in(1) : query;
    const Amount keys = operands.out(1).rank() >= 4 ? operands.out(1).size(-2) : key.size(-2);
    return {cost::attentionFlops(result.elements() * keys, 1, 1, false), cost::moved(operands)};
}

/// The standard's Attention takes query, key and value. Microsoft's takes one input, and projects it itself.
Cost onnxProjectedAttention(const Operands& operands)
{
    const Cost attention = onnxAttention(operands);
    if (operands.in(1).rank() == operands.in(0).rank())
        return attention;
    const Amount weights = 3 * operands.in(0).size(-1) * operands.out().size(-1);
    return {attention.flops + 2 * operands.in(0).sizeOver(0, 2) * weights,
            attention.bytes + (operands.in(1).rank() == 2 ? 0 : operands.in(0).bytesOf(weights))};
}

/// Adds an operation on each element of the result for each further member.
template <CostFunction main, int furtherMembers>
Cost onnxFused(const Operands& operands)
{
    const Cost cost = main(operands);
    return {cost.flops + furtherMembers * operands.out().elements(), cost.bytes};
}

/// `Fused<Type>` is that operator with the activation after it, whose kind the profile does not name.
class OnnxFusedParser final : public OpParser {
public:
    explicit OnnxFusedParser(const OpParserFactory* factory)
        : m_factory(factory)
    {
    }

    void parse(const Operands& operands, OpFacts& facts) const override
    {
        constexpr std::string_view mark = "Fused";
        const std::string main = facts.type.substr(facts.type.rfind(mark) + mark.size());
        const OpFacts plain = m_factory->describeAs(main, operands);
        facts.opClass = plain.opClass;
        facts.members = {main};
        if (facts.name.find("MatMulAddFusion") != std::string::npos)
            facts.members = {"MatMul", "Add"};
        const bool addsResidual = main == "Conv" && operands.inputs.size() > 3;
        if (addsResidual)
            facts.members.emplace_back("Add");
        facts.members.emplace_back("Activation");
        facts.flops = plain.flops; // So that a model's count does not depend on the optimisation level's choice.
        facts.bytes = plain.bytes;
    }

private:
    const OpParserFactory* m_factory;
};

} // namespace

std::unique_ptr<Notation> makeOnnxNotation()
{
    return std::make_unique<OnnxNotation>();
}

void registerOnnxParsers(OpParserFactory& factory)
{
    using enum OpClass;
    addRows(factory,
            {
                {MatMul, onnxMatMul, "MatMul MatMulInteger QLinearMatMul"},
                {MatMul, onnxGemm, "Gemm QGemm GemmFloat8"},
                {MatMul, onnxQuantisedMatMul, "MatMulNBits MatMulBnb4"},
                {MatMul, cost::unknown, "Einsum LSTM GRU RNN DynamicQuantizeLSTM MoE QMoE"},
                {Convolution, onnxConvolution<1>, "Conv NhwcConv ConvInteger"},
                {Convolution, onnxConvolution<3>, "QLinearConv"},
                {Convolution, onnxConvolution<1, true>, "ConvTranspose"},
                {Attention, onnxProjectedAttention, "Attention"},
                {Attention, onnxAttention, "MultiHeadAttention GroupQueryAttention"},
                {Attention, cost::unknown,
                 "QAttention PackedAttention PackedMultiHeadAttention DecoderMasked* PagedAttention"},
                {Normalisation, cost::normalisation,
                 "BatchNormalization LayerNormalization SimplifiedLayerNormalization RMSNormalization "
                 "InstanceNormalization "
                 "GroupNormalization GroupNorm LpNormalization LRN Softmax LogSoftmax QLinearSoftmax"},
                {Pooling, cost::reduction,
                 "MaxPool AveragePool LpPool GlobalAveragePool GlobalMaxPool NhwcMaxPool "
                 "QLinearAveragePool QLinearGlobalAveragePool"},
                {Reduction, cost::reduction, "Reduce* ArgMax ArgMin CumSum"},
                {Reduction, cost::bytesOnly, "TopK NonZero NonMaxSuppression Unique"},
                {ElementWise, cost::elementWise,
                 "Add Sub Mul Div Sum Mean Max Min Mod Pow Neg Abs Sign Sqrt Reciprocal Exp Log Erf Sin Cos Floor Ceil "
                 "Round Clip "
                 "Where Equal Less LessOrEqual Greater GreaterOrEqual And Or Xor Not IsNaN Relu LeakyRelu PRelu Elu "
                 "Selu Gelu "
                 "FastGelu QuickGelu Sigmoid HardSigmoid HardSwish Mish Softplus Tanh QuantizeLinear DequantizeLinear "
                 "DynamicQuantizeLinear QLinearAdd QLinearMul QLinearSigmoid QLinearLeakyRelu"},
                {ElementWise, cost::bytesOnly, "Resize Upsample GridSample RotaryEmbedding Dropout Trilu Range"},
                {Loss, cost::bytesOnly, "SoftmaxCrossEntropyLoss* NegativeLogLikelihoodLoss*"},
                {Embedding, cost::selection, "Gather GatherBlockQuantized"},
                {Copy, cost::selection, "Slice GatherND GatherElements"},
                {Copy, cost::bytesOnly,
                 "Cast Transpose Concat Split Tile Expand Pad Scatter* ConstantOfShape OneHot DepthToSpace "
                 "SpaceToDepth ReorderInput ReorderOutput MemcpyFromHost MemcpyToHost"},
                {Collective, cost::collective,
                 "AllReduce AllGather AllToAll NcclAllReduce NcclAllGather NcclReduceScatter"},
                {View, cost::unknown, "Reshape Flatten Squeeze Unsqueeze Identity Shape Size Constant"},
                {Control, cost::unknown, "If Loop Scan BeamSearch GreedySearch"},

                {MatMul, onnxGemm, "FusedMatMul TransposeMatMul", "Transpose MatMul Mul"},
                {MatMul, onnxQuantisedMatMul, "DynamicQuantizeMatMul", "DynamicQuantizeLinear MatMulInteger Cast Mul"},
                {MatMul, onnxMatMul, "MatMulIntegerToFloat", "MatMulInteger Cast Mul"},
                {MatMul, onnxMatMul, "GemmFastGelu", "MatMul FastGelu"},
                {ElementWise, onnxFused<cost::elementWise, 1>, "BiasGelu", "Add Gelu"},
                {Normalisation, onnxFused<cost::normalisation, 1>, "BiasSoftmax", "Add Softmax"},
                {Normalisation, onnxFused<cost::normalisation, 1>, "SkipLayerNormalization", "Add LayerNormalization"},
                {Normalisation, onnxFused<cost::normalisation, 1>, "SkipSimplifiedLayerNormalization",
                 "Add SimplifiedLayerNormalization"},
                {Embedding, cost::selection, "EmbedLayerNormalization", "Gather Add LayerNormalization"},
            });
    for (const std::string_view type : {"Fused*", "NhwcFused*"})
        factory.registrar(type, true).add<OnnxFusedParser>(anyDevice, &factory);
}

} // namespace oplens
