#pragma once

#include "core/model/slice.h"

#include <span>
#include <vector>

namespace oplens::layers {

/// What a kernel tells about its place in a layer.
enum class Role : std::uint8_t {
    Other,
    Attention,
    Softmax, ///< It stands for attention in a model without fused kernels for that.
    BatchedProduct,
    Product,
    Experts,
    Convolution,
    Norm,
    Communication
};

constexpr bool isProduct(Role role)
{
    return role >= Role::BatchedProduct && role <= Role::Convolution;
}

constexpr std::uint16_t noLayer = 0xffff;

/// One piece of device work in a pass through the model.
struct Token {
    LabelId label = 0;
    Role role = Role::Other;
    std::uint16_t module = noLayer; ///< Its layer, where modules tell that.

    auto operator<=>(const Token&) const = default;
};

using Tokens = std::span<const Token>;

/// Attention, or else Softmax.
inline Role attentionRoleIn(Tokens tokens)
{
    return std::ranges::find(tokens, Role::Attention, &Token::role) != tokens.end() ? Role::Attention : Role::Softmax;
}

} // namespace oplens::layers
