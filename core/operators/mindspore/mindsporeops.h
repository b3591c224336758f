#pragma once

#include "core/operators/opparser.h"

namespace oplens {

/// Names are `<scope>/<Type>-op<n>`, and `shapes` is the framework file's `op_info`.
class MindSporeNotation final : public Notation {
public:
    std::string_view typeOf(std::string_view name) const override;
    OpInputs inputsOf(const OpCall& call) const override;
    bool namesNodes() const override { return true; }
};

} // namespace oplens
