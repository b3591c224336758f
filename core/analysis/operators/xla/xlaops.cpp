#include "core/analysis/operators/xla/xlaops.h"
#include "core/base/text.h"

namespace oplens {
namespace {

Cost hloDot(const Operands& operands)
{
    return {2 * operands.out().elements() * operands.attribute("contracted"), cost::moved(operands)};
}

/// The holes that dilate the input of a transposed convolution take no work.
Cost hloConvolutionOf(const Operands& operands, const Operand& result, const Operand& filter)
{
    const auto featureAxis = operands.attribute("outputFeatureAxis").value();
    const Amount features =
        featureAxis && *featureAxis < filter.rank() ? filter.size(static_cast<int>(*featureAxis)) : Amount();
    return {2 * result.elements() * (filter.elements() / features) / operands.attribute("inputDilation").orElse(1),
            cost::moved(operands)};
}

Cost hloConvolution(const Operands& operands)
{
    return hloConvolutionOf(operands, operands.out(), operands.in(1));
}

Cost hloInputGradient(const Operands& operands)
{
    return hloConvolutionOf(operands, operands.in(0), operands.in(1));
}

Cost hloFilterGradient(const Operands& operands)
{
    return hloConvolutionOf(operands, operands.in(1), operands.out());
}

/// The softmax statistics, [batch, heads, queries], show which axis is the sequence.
template <bool isBackward>
Cost hloAttention(const Operands& operands)
{
    const Operand& query = operands.in(0);
    const Operand& statistics = isBackward ? operands.in(3) : operands.out(1);
    const bool isHeadsFirst = statistics.rank() == 3 && query.size(2) == statistics.size(2);
    const Amount scores = query.sizeOver(0, 3) * operands.in(1).size(isHeadsFirst ? 2 : 1);
    return {cost::attentionFlops(scores, query.size(3), operands.in(2).size(3), isBackward), cost::moved(operands)};
}

Cost hloUpdateInPlace(const Operands& operands)
{
    return {{}, 2 * operands.in(1).bytes()};
}

Cost hloScatter(const Operands& operands)
{
    return {operands.in(2).elements(), 3 * operands.in(2).bytes() + operands.in(1).bytes()};
}

/// A fusion reads its inputs and writes its outputs once, except where a member touches only a part of one.
Amount fusionBytes(const Operands& fusion)
{
    Amount bytes = cost::moved(fusion);
    std::vector<Operand> inputs = fusion.inputs;
    for (const Operands& member : fusion.members) {
        const bool updates = member.type == "dynamic-update-slice";
        if (!updates && member.type != "dynamic-slice" && member.type != "slice" && member.type != "gather")
            continue;
        const auto whole = std::ranges::find_if(inputs, [&](const Operand& input) {
            return input.sizes == member.in(0).sizes && input.typeName == member.in(0).typeName;
        });
        if (whole == inputs.end())
            continue;
        bytes = bytes + (updates ? member.in(1) : member.out()).bytes() - (updates ? 2 : 1) * whole->bytes();
        inputs.erase(whole);
    }
    return bytes;
}

class HloFusionParser final : public OpParser {
public:
    explicit HloFusionParser(const OpParserFactory* factory)
        : m_factory(factory)
    {
    }

    void parse(const Operands& operands, OpFacts& facts) const override
    {
        Amount flops = 0;
        const auto add = [&](std::string_view type, const Operands& own) {
            const OpFacts member = m_factory->describeAs(type, own);
            facts.opClass = std::min(facts.opClass, member.opClass);
            flops = flops + memberFlops(member);
            if (std::ranges::find(facts.members, type) == facts.members.end())
                facts.members.emplace_back(type);
        };
        for (const Operands& member : operands.members)
            add(member.type, member);
        if (operands.members.empty()) { // The name lists the last few: add_tanh_fusion.1
            for (const std::string_view word : split(beforeFirst(afterLast(facts.name, '/'), '.'), '_')) {
                if (m_factory->isRegistered(word))
                    add(word, {});
            }
        }
        if (facts.members.empty() && operands.attribute("isLoop") == 1)
            facts.opClass = OpClass::ElementWise;
        setCost(facts, {flops == 0 ? Amount() : flops, fusionBytes(operands)});
    }

private:
    const OpParserFactory* m_factory;
};

/// Operators that TensorFlow runs without XLA. It records neither outputs nor attributes.
void addTensorFlowRows(OpParserFactory& factory)
{
    using enum OpClass;
    addRows(factory, {
                         {MatMul, cost::unknown, "MatMul BatchMatMul* Einsum _MklMatMul _MklNativeMatMul"},
                         {Convolution, cost::unknown, "Conv2D* Conv3D* DepthwiseConv2d* _MklNativeConv*"},
                         {Normalisation, cost::normalisation, "FusedBatchNorm* _FusedBatchNorm* Softmax LogSoftmax"},
                         {Normalisation, cost::normalisationBackward, "FusedBatchNormGrad*"},
                         {Pooling, cost::reduction, "MaxPool* AvgPool*"},
                         {Reduction, cost::reduction, "Sum Mean Max Min Prod ArgMax BiasAddGrad"},
                         {ElementWise, cost::elementWise,
                          "Add AddV2 AddN BiasAdd Sub Mul RealDiv DivNoNan Neg Pow Square SquaredDifference "
                          "Sqrt Rsqrt Exp Log Erf Maximum Minimum SelectV2 Relu Relu6 ReluGrad Sigmoid "
                          "SigmoidGrad Tanh TanhGrad"},
                         {Loss, cost::unknown, "SoftmaxCrossEntropyWithLogits SparseSoftmaxCrossEntropyWithLogits"},
                         {Optimizer, cost::unknown, "ResourceApply* ResourceSparseApply*"},
                         {Embedding, cost::unknown, "GatherV2 ResourceGather UnsortedSegmentSum"},
                         {Copy, cost::unknown,
                          "Cast Transpose ConcatV2 Pack Split Slice StridedSlice Tile Pad Fill AssignVariableOp"},
                         {Collective, cost::collective, "Collective* Nccl* Horovod*"},
                         {View, cost::unknown, "Reshape ExpandDims Squeeze Identity Shape Const ReadVariableOp"},
                         {Control, cost::unknown,
                          "IteratorGetNext* NoOp _Send _Recv _Arg _Retval _XlaRun _XlaCompile XlaLaunch While If"},

                         {MatMul, cost::unknown, "_FusedMatMul _MklNativeFusedMatMul", "MatMul BiasAdd"},
                         {Convolution, cost::unknown, "_FusedConv2D _MklNativeFusedConv2D", "Conv2D BiasAdd"},
                     });
}

} // namespace

void registerXlaParsers(OpParserFactory& factory)
{
    using enum OpClass;
    addRows(factory,
            {
                {MatMul, hloDot, "dot ragged-dot gemm cublas-* __cublas$* __onednn$matmul __triton_gemm"},
                {Convolution, hloConvolution, "convolution cudnn-conv* __cudnn$conv*"},
                {MatMul, cost::bytesOnly, "tpu-product"},
                {Convolution, cost::bytesOnly, "tpu-convolution"},
                {Convolution, hloInputGradient, "__cudnn$convBackwardInput"},
                {Convolution, hloFilterGradient, "__cudnn$convBackwardFilter"},
                {Attention, hloAttention<false>, "__cudnn$fmha*"},
                {Attention, hloAttention<true>,
                 "__cudnn$fmhaSoftmaxBackward __cudnn$fmhaScaleBiasSoftmaxBackward "
                 "__cudnn$fmhaSoftmaxDropoutBackward __cudnn$fmhaScaleBiasSoftmaxDropoutBackward"},
                {Normalisation, cost::normalisation,
                 "batch-norm-training batch-norm-inference __cudnn$norm __onednn$softmax "
                 "__onednn$layernorm"},
                {Normalisation, cost::normalisationBackward, "batch-norm-grad"},
                {Pooling, cost::reduction, "reduce-window select-and-scatter"},
                {Reduction, cost::reduction, "reduce"},
                {Reduction, cost::bytesOnly, "sort topk TopK __cub$*"},
                {ElementWise, cost::elementWise,
                 "add subtract multiply divide remainder power negate abs sign maximum minimum clamp select compare "
                 "and or xor not "
                 "shift-left shift-right-logical shift-right-arithmetic popcnt count-leading-zeros exponential "
                 "exponential-minus-one log log-plus-one logistic tanh sine cosine tan atan2 erf sqrt rsqrt cbrt floor "
                 "ceil "
                 "round-nearest-afz round-nearest-even is-finite reduce-precision real imag complex map"},
                {ElementWise, cost::bytesOnly, "rng rng-bit-generator"},
                {Embedding, cost::selection, "gather"},
                {Embedding, hloScatter, "scatter"},
                {Copy, cost::selection, "slice dynamic-slice"},
                {Copy, hloUpdateInPlace, "dynamic-update-slice"},
                {Copy, cost::bytesOnly, "copy transpose reshape broadcast convert concatenate pad reverse iota"},
                {Copy, cost::unknown, "copy-start copy-done infeed outfeed"},
                {Collective, cost::collective,
                 "all-reduce all-reduce-start all-gather all-gather-start reduce-scatter all-to-all "
                 "ragged-all-to-all collective-permute collective-permute-start collective-broadcast send"},
                {Collective, cost::unknown,
                 "all-reduce-done all-gather-done collective-permute-done send-done recv recv-done"},
                {View, cost::unknown,
                 "bitcast bitcast-convert tuple get-tuple-element parameter constant partition-id replica-id"},
                {Control, cost::unknown,
                 "while conditional call async-start async-update async-done after-all opt-barrier"},
            });
    addTensorFlowRows(factory);
    factory.registrar("fusion", true).add<HloFusionParser>(anyDevice, &factory);
}

} // namespace oplens
