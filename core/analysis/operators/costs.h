#pragma once

#include "core/analysis/operators/operands.h"

namespace oplens {

struct Cost {
    Amount flops = {};
    Amount bytes = {};
    std::string_view precision = {}; ///< Where it need not be that of the main input.
};

using CostFunction = Cost (*)(const Operands&);

/// The costs that all frameworks share. docs/operators.md defines them.
namespace cost {

/// All inputs, and the recorded outputs or else `written` elements of the main input's type.
Amount moved(const Operands& operands, Amount written = {});
/// The elements of the recorded result, or else of the inputs broadcast against each other.
Amount broadcastElements(const Operands& operands);
/// `scores` is the number of query and key pairs over all heads. A causal mask saves nothing, as in PyTorch's count.
Amount attentionFlops(Amount scores, Amount keySize, Amount valueSize, bool isBackward);

Cost unknown(const Operands& operands);
/// Only the bytes, and only if the outputs were recorded.
Cost bytesOnly(const Operands& operands);
Cost elementWise(const Operands& operands);
Cost normalisation(const Operands& operands);
Cost normalisationBackward(const Operands& operands);
/// One operation for each element of the largest operand, which also suits pooling and its gradient.
Cost reduction(const Operands& operands);
/// Reads only as much of its input as it writes, as a slice or a gather does.
Cost selection(const Operands& operands);
Cost collective(const Operands& operands);

} // namespace cost
} // namespace oplens
