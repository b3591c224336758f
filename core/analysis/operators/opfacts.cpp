#include "core/analysis/operators/opfacts.h"

#include <array>

namespace oplens {

std::string_view className(OpClass opClass)
{
    constexpr std::array names{"attention", "convolution", "matmul",      "normalisation", "loss",      "optimizer",
                               "pooling",   "reduction",   "elementwise", "collective",    "embedding", "copy",
                               "view",      "control",     "compiled",    "other"};
    static_assert(names.size() == static_cast<std::size_t>(OpClass::Other) + 1);
    return names[static_cast<std::size_t>(opClass)];
}

OpCall OpCall::of(const Trace& trace, SliceId slice)
{
    const Signature& signature = trace.catalogue().signatures[trace.signature(slice)];
    return {trace.name(slice),
            trace.text(signature.shapes),
            trace.text(signature.dataTypes),
            trace.text(signature.values),
            trace.text(signature.type),
            trace.text(trace.label(slice).category)};
}

} // namespace oplens
