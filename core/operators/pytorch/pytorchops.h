#pragma once

#include "core/operators/opparser.h"

namespace oplens {

/// A type gathers an operator's variants: `aten::add_` and `aten::add`, or all of autograd's wrappers.
class PyTorchNotation final : public Notation {
public:
    std::string_view typeOf(std::string_view name) const override;
    OpInputs inputsOf(const OpCall& call) const override;
};

/// The operators whose FLOPs PyTorch's own profiler counts.
void registerPyTorchParsers(OpParserFactory& factory);

} // namespace oplens
