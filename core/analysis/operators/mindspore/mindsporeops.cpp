#include "core/analysis/operators/mindspore/mindsporeops.h"
#include "core/base/text.h"

namespace oplens {
namespace {

/// The rows and columns of each matrix. Ascend's NZ layout stores tiles: [..., columns / 16, rows / 16, 16, 16].
std::pair<Amount, Amount> matrixSides(const Operand& tensor)
{
    if (tensor.layout.ends_with("NZ"))
        return {tensor.size(-3) * tensor.size(-2), tensor.size(-4) * tensor.size(-1)};
    return {tensor.size(-2), tensor.size(-1)};
}

/// Whether an input is transposed is not recorded, but the side that it shares with the result shows it.
Cost ascendMatMul(const Operands& operands)
{
    const auto innerSide = [](const Operand& input, Amount outer) {
        const auto [rows, columns] = matrixSides(input);
        return !outer.isKnown() ? Amount() : rows == outer ? columns : columns == outer ? rows : Amount();
    };
    const auto [rows, columns] = matrixSides(operands.out());
    const Amount inner = innerSide(operands.in(0), rows).orElse(innerSide(operands.in(1), columns));
    return {2 * operands.out().elements() * inner, cost::moved(operands)};
}

/// The whole filter is applied once at each position of `result`, in whatever layout the filter is stored.
Cost ascendConvolutionOf(const Operands& operands, const Operand& result, const Operand& filter)
{
    return {filter.rank() >= 4 ? 2 * ascendPositions(result) * filter.elements() : Amount(), cost::moved(operands)};
}

Cost ascendConvolution(const Operands& operands)
{
    return ascendConvolutionOf(operands, operands.out(), operands.in(1));
}

// MindSpore passes the gradient first. CANN passes it third, after a vector with the shape of the result.
Cost ascendInputGradient(const Operands& operands)
{
    return ascendConvolutionOf(operands, operands.in(operands.in(0).rank() == 1 ? 2 : 0), operands.in(1));
}

Cost ascendFilterGradient(const Operands& operands)
{
    return ascendConvolutionOf(operands, operands.in(operands.in(1).rank() == 1 ? 2 : 0), operands.out());
}

/// The order of the axes is not recorded. The softmax statistics are [batch, heads, sequence, 8] where their shape is
/// kept; else the sequence is taken to be the longest axis but the last.
template <bool isBackward>
Cost ascendAttention(const Operands& operands)
{
    const Operand& query = operands.in(0);
    if (query.rank() < 3)
        return {};
    const auto last = query.sizes.end() - 1;
    const bool hasStatistics = operands.out().rank() == 4 && operands.out().size(3) == 8;
    const auto axis = hasStatistics ? std::find(query.sizes.begin(), last, operands.out().sizes[2])
                                    : std::max_element(query.sizes.begin(), last);
    const Amount keys = axis == last ? Amount() : operands.in(1).size(static_cast<int>(axis - query.sizes.begin()));
    return {cost::attentionFlops(query.elements() * keys, 1, 1, isBackward), cost::moved(operands)};
}

/// `FusionOp_<First>_<Second>...`: the first member takes the kernel's inputs, and the others work on its result.
class FusionOpParser final : public OpParser {
public:
    explicit FusionOpParser(const OpParserFactory* factory)
        : m_factory(factory)
    {
    }

    void parse(const Operands& operands, OpFacts& facts) const override
    {
        const auto parts = split(operands.type.empty() ? facts.type : operands.type, '_');
        const Operands result{{operands.out()}, {operands.out()}};
        Amount flops = 0;
        for (const std::string_view type : parts) {
            if (type.data() == parts[0].data() || type.empty() || isDigit(type[0]))
                continue;
            const OpFacts member = m_factory->describeAs(type, facts.members.empty() ? operands : result);
            facts.members.emplace_back(type);
            facts.opClass = std::min(facts.opClass, member.opClass);
            flops = flops + memberFlops(member);
        }
        setCost(facts, {flops == 0 ? Amount() : flops, cost::moved(operands)});
    }

private:
    const OpParserFactory* m_factory;
};

} // namespace

Amount ascendPositions(const Operand& result)
{
    Amount channels = result.size(1);
    if (result.layout.starts_with("NC1HWC0"))
        channels = result.size(1) * result.size(4);
    else if (result.layout.starts_with("NDC1HWC0"))
        channels = result.size(2) * result.size(5);
    else if (result.layout.ends_with("HWC"))
        channels = result.size(-1);
    return result.rank() >= 4 ? result.elements() / channels : Amount();
}

void registerMindSporeParsers(OpParserFactory& factory)
{
    using enum OpClass;
    addRows(factory,
            {
                {MatMul, ascendMatMul, "MatMul MatMulExt BatchMatMul BatchMatMulExt Dense Gemm QuantBatchMatmul"},
                {MatMul, cost::bytesOnly, "GroupedMatmul Einsum DynamicRNN DynamicRNNGrad DynamicGRU LSTM"},
                {Convolution, ascendConvolution, "Conv2D Conv3D Convolution"},
                {Convolution, ascendInputGradient,
                 "Conv2DBackpropInput Conv3DBackpropInput Conv2DTranspose Conv3DTranspose"},
                {Convolution, ascendFilterGradient, "Conv2DBackpropFilter Conv3DBackpropFilter"},
                {Convolution, cost::bytesOnly, "DepthwiseConv2* ConvolutionGrad"},
                {Attention, ascendAttention<false>, "FlashAttentionScore PromptFlashAttention"},
                {Attention, ascendAttention<true>, "FlashAttentionScoreGrad"},
                {Attention, cost::unknown, "IncreFlashAttention FusedInferAttentionScore PagedAttention"},
                {Normalisation, cost::normalisation,
                 "BatchNorm FusedBatchNorm FusedBatchNormEx BNInfer BNTrainingUpdate LayerNorm LayerNormExt GroupNorm "
                 "InstanceNorm RmsNorm AddRmsNorm AddLayerNorm L2Normalize LRN Softmax LogSoftmax"},
                {Normalisation, cost::normalisationBackward,
                 "BatchNormGrad FusedBatchNormGrad FusedBatchNormGradEx BNTrainingReduceGrad LayerNormGrad "
                 "LayerNormXBackprop "
                 "GroupNormGrad RmsNormGrad LRNGrad SoftmaxGrad LogSoftmaxGrad"},
                {Normalisation, cost::reduction, "BNTrainingReduce BNTrainingUpdateGrad LayerNormBetaGammaBackprop"},
                {Pooling, cost::reduction, "MaxPool* AvgPool* AdaptiveAvgPool* AdaptiveMaxPool* Pooling"},
                {Reduction, cost::reduction,
                 "ReduceSum ReduceMean ReduceMax ReduceMin ReduceProd ReduceAll ReduceAny ArgMax "
                 "ArgMin ArgMaxWithValue ArgMinWithValue BiasAddGrad CumSum SquareSum LpNorm"},
                {Reduction, cost::bytesOnly, "TopK Sort NonZero Unique"},
                {ElementWise, cost::elementWise,
                 "Add Adds TensorAdd AddN AssignAdd AssignSub BiasAdd Axpy Sub Mul Muls Div RealDiv FloorDiv FloorMod "
                 "Neg Abs Pow "
                 "Square Sqrt Rsqrt Reciprocal Exp Log Erf Sin Cos Floor Maximum Minimum ClipByValue Select MaskedFill "
                 "Equal "
                 "NotEqual Less LessEqual Greater GreaterEqual LogicalAnd LogicalOr LogicalNot IsFinite Addcmul "
                 "Addcdiv Relu Relu6 "
                 "LeakyRelu PRelu Elu Gelu FastGelu Swish SiLU HSwish HSigmoid Sigmoid Tanh SwiGlu ReluGrad Relu6Grad "
                 "LeakyReluGrad "
                 "GeluGrad FastGeluGrad SwishGrad SiLUGrad HSwishGrad SigmoidGrad TanhGrad SwiGluGrad SqrtGrad "
                 "RsqrtGrad Dropout "
                 "DropoutGrad DropoutDoMask"},
                {ElementWise, cost::bytesOnly,
                 "Foreach* DropoutGenMask DSA* Tril Triu RotaryMul RotaryPositionEmbedding* Resize*"},
                {Loss, cost::bytesOnly,
                 "SoftmaxCrossEntropy* SparseSoftmaxCrossEntropy* SigmoidCrossEntropy* BinaryCrossEntropy* "
                 "NLLLoss* SmoothL1Loss* MseLoss* CTCLoss*"},
                {Optimizer, cost::bytesOnly,
                 "ApplyMomentum ApplyAda* ApplyFtrl ApplyRMSProp ApplyGradientDescent SparseApply* "
                 "Adam* Lamb* SGD FusedMulApplyMomentum* FusedAdam* FusedSparse*"},
                {Embedding, cost::selection, "Gather SparseGather EmbeddingLookup Embedding"},
                {Embedding, cost::reduction, "UnsortedSegmentSum EmbeddingDenseGrad"},
                {Copy, cost::selection, "Slice StridedSlice GatherNd GatherElements"},
                {Copy, cost::bytesOnly,
                 "Cast TransData Transpose TensorMove Assign Concat Split SplitV Pack Stack Unpack Unstack "
                 "Tile BroadcastTo Pad StridedSliceGrad OneHot Fill ZerosLike OnesLike MemSet "
                 "AtomicAddrClean MemcpyAsync Scatter* TensorScatter*"},
                {Collective, cost::collective,
                 "AllReduce AllGather ReduceScatter Broadcast AllToAll AllToAllv Send Receive "
                 "NeighborExchange hcom*"},
                {View, cost::unknown, "Reshape Flatten FlattenGrad ExpandDims Squeeze Shape"},
                {Control, cost::unknown,
                 "GetNext InitDataSetQueue StreamSend StreamRecv StreamActive StreamSwitch EndGraph Profiling"},
            });
    factory.registrar("FusionOp_*", true).add<FusionOpParser>(anyDevice, &factory);
}

} // namespace oplens
