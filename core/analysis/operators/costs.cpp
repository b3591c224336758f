#include "core/analysis/operators/costs.h"

#include <algorithm>

namespace oplens::cost {

Amount moved(const Operands& operands, Amount written)
{
    return operands.inputBytes()
         + (operands.outputs.empty() ? operands.mainInput().bytesOf(written) : operands.outputBytes());
}

Amount broadcastElements(const Operands& operands)
{
    if (!operands.outputs.empty())
        return operands.out().elements();
    if (operands.inputs.empty() || operands.in(0).isList())
        return operands.in(0).elements();
    Amount elements = 1;
    for (int axis = -std::ranges::max_element(operands.inputs, {}, &Operand::rank)->rank(); axis < 0; ++axis) {
        Amount size = 1;
        for (const Operand& input : operands.inputs) {
            if (input.rank() >= -axis && input.size(axis) != 1)
                size = size == 1 ? input.size(axis) : larger(size, input.size(axis));
        }
        elements = elements * size;
    }
    return elements;
}

Amount attentionFlops(Amount scores, Amount keySize, Amount valueSize, bool isBackward)
{
    // Backward computes the scores again, and then two gradients for each of the two products.
    return 2 * scores * (isBackward ? 3 * keySize + 2 * valueSize : keySize + valueSize);
}

Cost unknown(const Operands& /*operands*/)
{
    return {};
}

Cost bytesOnly(const Operands& operands)
{
    return {{}, moved(operands)};
}

Cost elementWise(const Operands& operands)
{
    const Amount elements = broadcastElements(operands);
    return {elements, moved(operands, elements)};
}

Cost normalisation(const Operands& operands)
{
    const Amount elements = operands.in(0).elements();
    return {5 * elements, moved(operands, elements)};
}

Cost normalisationBackward(const Operands& operands)
{
    const Cost forward = normalisation(operands);
    return {2 * forward.flops, forward.bytes};
}

Cost reduction(const Operands& operands)
{
    return {larger(operands.in(0).elements(), operands.out().elements().orElse(0)), moved(operands)};
}

Cost selection(const Operands& operands)
{
    return {{}, 2 * operands.outputBytes()};
}

Cost collective(const Operands& operands)
{
    return {{}, operands.inputBytes()};
}

} // namespace oplens::cost
