#include "core/analysis/operators/pytorch/pytorchcosts.h"

#include <algorithm>

namespace oplens::torchcost {
namespace {

Amount windowPositions(Amount size, Amount window, Amount stride, Amount padding, Amount dilation)
{
    return (size + 2 * padding - (dilation * (window - 1) + 1)) / stride + 1;
}

/// Negative axes count from the end.
Amount sizeAlong(const Operand& tensor, std::int64_t axis)
{
    return tensor.size(static_cast<int>(std::clamp<std::int64_t>(axis, -tensor.rank() - 1, tensor.rank())));
}

/// The data type that an argument names by its number in `c10::ScalarType`.
DataType typeNamedBy(const Operand& argument)
{
    static const std::map<std::int64_t, std::string_view> names{{3, "int32"},   {5, "float16"},   {6, "float32"},
                                                                {7, "float64"}, {15, "bfloat16"}, {23, "float8"},
                                                                {24, "float8"}, {25, "float8"},   {26, "float8"}};
    const auto name = names.find(argument.value().value().value_or(-1));
    return name == names.end() ? DataType() : dataTypeOf(name->second);
}

/// The length of the contracted side, in values, if the two matrices agree on it.
Amount contractedSide(const Operand& a, const Operand& b)
{
    const Amount inner = a.size(-1) * a.type.packing;
    return inner == b.size(b.rank() > 1 ? -2 : -1) * b.type.packing ? inner : Amount();
}

/// The product of the matrices from `left` on, with so many elements in its result.
Cost productCost(const Operands& operands, int left, Amount flops, Amount result, DataType resultType)
{
    const DataType a = operands.in(left).type;
    const DataType b = operands.in(left + 1).type;
    const DataType wider = b.bits * a.packing > a.bits * b.packing ? b : a;
    Amount bytes = operands.outputs.empty() ? Operand{.type = resultType.bits > 0 ? resultType : wider}.bytesOf(result)
                                            : operands.outputBytes();
    for (const Operand& input : operands.inputs) { // Lists hold only scales, and have no data type.
        if (input.isTensor() && !input.isList())
            bytes = bytes + input.bytes();
    }
    return flops.isKnown() ? Cost{flops, bytes, wider.name} : Cost();
}

Cost plainProduct(const Operands& operands, int left, DataType resultType)
{
    const Operand& a = operands.in(left);
    const Operand& b = operands.in(left + 1);
    Amount result = (a.rank() > 1 ? a.size(-2) : 1) * (b.rank() > 1 ? b.size(-1) : 1);
    for (int axis = -3; -axis <= std::max(a.rank(), b.rank()); --axis)
        result = result * larger(a.rank() >= -axis ? a.size(axis) : 0, b.rank() >= -axis ? b.size(axis) : 0);
    return productCost(operands, left, 2 * result * contractedSide(a, b), result, resultType);
}

/// Over the whole batch, from the arguments.
Amount resultPositions(const Operands& operands, ConvolutionArguments at, Amount batch, bool isTransposed)
{
    const Operand& weight = operands.in(1);
    const int axes = weight.rank() - 2;
    Amount positions = batch;
    for (int axis = 0; axis < axes; ++axis) {
        const Amount size = operands.in(0).size(axis - axes);
        const Amount window = weight.size(axis - axes);
        const Amount stride = operands.in(at.stride).value(axis);
        const Amount padding = operands.in(at.padding).value(axis);
        const Amount dilation = at.dilation < 0 ? 1 : operands.in(at.dilation).value(axis);
        positions = positions
                  * (isTransposed ? (size - 1) * stride + dilation * (window - 1) + 1
                                        + operands.in(at.outputPadding).value(axis) - 2 * padding
                                  : windowPositions(size, window, stride, padding, dilation));
    }
    return positions;
}

} // namespace

Operands withResultsApart(Operands operands, int inputs)
{
    while (std::ssize(operands.inputs) > inputs && operands.inputs.back().isTensor()
           && !operands.inputs.back().isList()) {
        if (operands.inputs.back().elements() != 0) // An empty one has yet to get its size.
            operands.outputs.insert(operands.outputs.begin(), operands.inputs.back());
        operands.inputs.pop_back();
    }
    return operands;
}

Cost matMulAt(const Operands& operands, int left, int resultType)
{
    return plainProduct(operands, left, typeNamedBy(operands.in(resultType)));
}

Cost integerMatMul(const Operands& operands)
{
    return plainProduct(operands, 0, dataTypeOf("int32"));
}

Cost groupedMatMulWith(const Operands& operands, int offsets, int resultType)
{
    const Operand& a = operands.in(0);
    const Operand& b = operands.in(1);
    if (a.rank() < 2 || a.rank() > 3 || b.rank() < 2 || b.rank() > 3)
        return {};
    const Amount matrix = a.size(-2) * b.size(-1);
    const Amount batch = a.rank() == 3 && b.rank() == 3 ? a.size(0) : 1;
    const Amount results = a.rank() == 2 && b.rank() == 2 ? operands.in(offsets).size(0) : batch;
    Cost cost = productCost(operands, 0, 2 * batch * matrix * contractedSide(a, b), results * matrix,
                            typeNamedBy(operands.in(resultType)));
    // With fewer rows than experts, some experts are not read.
    if (const Amount unread = b.size(0) - a.size(0); a.rank() == 2 && b.rank() == 3 && unread.isKnown())
        cost.bytes = cost.bytes - b.bytesOf(unread * b.sizeOver(1, 3));
    return cost;
}

Cost linear(const Operands& operands)
{
    const Operand& input = operands.in(0);
    const Operand& weight = operands.in(1);
    if (input.size(-1) != weight.size(-1))
        return {};
    const Amount result = input.sizeOver(0, input.rank() - 1) * weight.sizeOver(0, weight.rank() - 1);
    return {2 * result * input.size(-1), cost::moved(operands, result)};
}

Cost convolutionWith(const Operands& operands, ConvolutionArguments at)
{
    const Operand& input = operands.in(0);
    const Operand& weight = operands.in(1);
    const int axes = weight.rank() - 2;
    const Amount transposed = at.transposed < 0
                                ? Amount(at.outputPadding < 0 ? 0 : 1)
                                : operands.in(at.transposed).value().orElse(operands.attribute("transposed"));
    if (axes < 1 || !transposed.isKnown() || (input.rank() != axes + 2 && input.rank() != axes + 1))
        return {};

    const Amount batch = input.rank() == axes + 2 ? input.size(0) : 1;
    const Amount positions =
        resultPositions(operands, at, batch, transposed != 0).orElse(operands.attribute("positions"));
    if (transposed == 0)
        return {2 * positions * weight.elements(), cost::moved(operands, positions * weight.size(0))};
    return {2 * batch * input.sizeOver(input.rank() - axes, input.rank()) * weight.elements(),
            cost::moved(operands, positions * weight.size(1) * operands.in(at.groups).value().orElse(1))};
}

Cost convolutionBackward(const Operands& operands)
{
    const Operand& input = operands.in(1);
    const Operand& weight = operands.in(2);
    const Operand& wanted = operands.in(10); // The gradients of the input, the weight and the bias.
    const Amount ofInput = wanted.value(0).orElse(operands.attribute("inputGradient"));
    const Amount ofWeight = wanted.value(1).orElse(operands.attribute("weightGradient"));
    const bool isTransposed = operands.in(7).value().orElse(operands.attribute("transposed")) == 1;
    const Operand& smallSide = isTransposed ? input : operands.in(0);
    const Amount forward = 2 * smallSide.size(0) * smallSide.sizeOver(2, smallSide.rank()) * weight.elements();
    return {forward * (ofInput + ofWeight),
            cost::moved(operands, ofInput * input.elements() + ofWeight * weight.elements())};
}

Cost attentionAt(const Operands& operands, int query, int sequenceAxis)
{
    const Operand& q = operands.in(query);
    const Operand& k = operands.in(query + 1);
    const Operand& v = operands.in(query + 2);
    // Packed sequences have no batch axis, and their lengths are in a tensor.
    const bool isPacked = sequenceAxis == -3 && (q.rank() != 4 || operands.in(query + 3).rank() == 1);
    if (isPacked || q.rank() < 2)
        return {};
    const bool isBackward = query > 0;
    const Amount rows = q.sizeOver(0, q.rank() - 1);
    return {cost::attentionFlops(rows * k.size(sequenceAxis), q.size(-1), v.size(-1), isBackward),
            cost::moved(operands, isBackward ? q.elements() + k.elements() + v.elements() : rows * v.size(-1))};
}

Cost poolingOver(const Operands& operands, int axes, bool hasDilation)
{
    const Operand& input = operands.in(0);
    Amount result = input.sizeOver(0, input.rank() - axes);
    for (int axis = 0; axis < axes; ++axis) {
        const Amount window = operands.in(1).value(axis);
        result = result
               * windowPositions(input.size(axis - axes), window, operands.in(2).value(axis).orElse(window),
                                 operands.in(3).value(axis), hasDilation ? operands.in(4).value(axis) : 1);
    }
    return {input.elements(), cost::moved(operands, result)};
}

Cost adaptivePooling(const Operands& operands)
{
    const Operand& input = operands.in(0);
    const auto& sizes = operands.in(1).values;
    Amount result = sizes.empty() ? Amount() : input.sizeOver(0, input.rank() - static_cast<int>(sizes.size()));
    for (const std::int64_t size : sizes)
        result = result * size;
    return {input.elements(), cost::moved(operands, result)};
}

Cost poolingBackward(const Operands& operands)
{
    return {operands.in(1).elements(), operands.inputBytes()}; // It writes, and does not read, the input's shape.
}

Cost reductionAlong(const Operands& operands, int axesAt)
{
    const Operand& input = operands.in(0);
    const auto& axes = operands.in(axesAt).values;
    Amount result = axes.empty() ? 1 : input.elements();
    for (const std::int64_t axis : axes)
        result = result / sizeAlong(input, axis);
    return {input.elements(), cost::moved(operands, result.orElse(1))};
}

Cost firstInputWise(const Operands& operands)
{
    return {operands.in(0).elements(), cost::elementWise(operands).bytes};
}

Cost embedding(const Operands& operands)
{
    const Operand& table = operands.in(0);
    const Operand& indices = operands.in(1);
    return {{}, 2 * table.bytesOf(indices.elements() * table.size(-1)) + indices.bytes()};
}

Cost embeddingBackward(const Operands& operands)
{
    const Operand& gradient = operands.in(0);
    return {gradient.elements(), cost::moved(operands, operands.in(2).value() * gradient.size(-1))};
}

Cost indexSelect(const Operands& operands)
{
    const Operand& source = operands.in(0);
    const auto& axis = operands.in(1).values;
    const Amount row = axis.empty() ? Amount() : source.elements() / sizeAlong(source, axis[0]);
    return {{}, 2 * source.bytesOf(row * operands.in(2).elements()) + operands.in(2).bytes()};
}

Cost gather(const Operands& operands)
{
    return {{}, 2 * operands.in(0).bytesOf(operands.in(2).elements()) + operands.in(2).bytes()};
}

Cost copy(const Operands& operands)
{
    return {{}, operands.in(0).bytes() + operands.in(1).bytes()};
}

Cost clone(const Operands& operands)
{
    return {{}, 2 * operands.in(0).bytes()};
}

Cost fill(const Operands& operands)
{
    return {{}, operands.in(0).bytes()};
}

} // namespace oplens::torchcost
