#pragma once

#include "core/analysis/operators/costs.h"

/// PyTorch records no outputs, so these work out their size. Numbers are positions among an operator's arguments.
namespace oplens::torchcost {

/// A call with `out=` has its results as its last arguments. They are the tensors after the first `inputs` arguments.
Operands withResultsApart(Operands operands, int inputs);
template <int inputs, CostFunction cost>
Cost withOut(const Operands& operands)
{
    return cost(withResultsApart(operands, inputs));
}

/// With the broadcasting of `torch.matmul`. `resultType` is the argument that may name the result's data type.
Cost matMulAt(const Operands& operands, int left, int resultType);
template <int left, int resultType = -1>
Cost matMul(const Operands& operands)
{
    return matMulAt(operands, left, resultType);
}
/// Of 8-bit integers, with a result of 32.
Cost integerMatMul(const Operands& operands);
/// A matrix with two axes holds all groups side by side, and `offsets` says where each ends.
Cost groupedMatMulWith(const Operands& operands, int offsets, int resultType);
template <int offsets, int resultType>
Cost groupedMatMul(const Operands& operands)
{
    return groupedMatMulWith(operands, offsets, resultType);
}
Cost linear(const Operands& operands);

struct ConvolutionArguments {
    int stride;
    int padding;
    int dilation;
    int transposed = -1; ///< A flag.
    int outputPadding = -1; ///< Without a flag, having one means transposed.
    int groups = -1;
};
Cost convolutionWith(const Operands& operands, ConvolutionArguments at);
template <int... positions>
Cost convolution(const Operands& operands)
{
    return convolutionWith(operands, {positions...});
}
Cost convolutionBackward(const Operands& operands);

/// Query, key and value follow each other from `query` on; a backward call has the gradient before them.
Cost attentionAt(const Operands& operands, int query, int sequenceAxis);
template <int query, int sequenceAxis>
Cost attention(const Operands& operands)
{
    return attentionAt(operands, query, sequenceAxis);
}

Cost poolingOver(const Operands& operands, int axes, bool hasDilation);
template <int axes, bool hasDilation>
Cost pooling(const Operands& operands)
{
    return poolingOver(operands, axes, hasDilation);
}
Cost adaptivePooling(const Operands& operands);
Cost poolingBackward(const Operands& operands);

Cost reductionAlong(const Operands& operands, int axesAt);
template <int axesAt>
Cost reduction(const Operands& operands)
{
    return reductionAlong(operands, axesAt);
}

/// As PyTorch's profiler counts `add` and `mul`: by the first input, even if that is broadcast.
Cost firstInputWise(const Operands& operands);
Cost embedding(const Operands& operands);
Cost embeddingBackward(const Operands& operands);
Cost indexSelect(const Operands& operands);
Cost gather(const Operands& operands);
Cost copy(const Operands& operands);
Cost clone(const Operands& operands);
Cost fill(const Operands& operands);

} // namespace oplens::torchcost
