#include "core/analysis/layers/parts.h"

#include "core/analysis/tables/layers.h"
#include "core/base/text.h"

namespace oplens::layers {
namespace {

/// The place after the last projection of attention. A norm or an all-reduce follows that.
std::size_t endOfProjections(Tokens layer, std::size_t afterAttention)
{
    const auto isProjection = [](Role role) { return role == Role::Product; };
    const auto first = std::ranges::find_if(layer.subspan(afterAttention), isProjection, &Token::role);
    if (first == layer.end())
        return afterAttention;
    const auto isBorder = [](Role role) { return role == Role::Norm || role == Role::Communication; };
    const auto border = std::ranges::find_if(first, layer.end(), isBorder, &Token::role);
    // Where attention and the MLP run side by side, no norm parts them.
    const bool isBeforeMlp = std::ranges::any_of(border, layer.end(), isProduct, &Token::role);
    return static_cast<std::size_t>((isBeforeMlp ? border : first + 1) - layer.begin());
}

} // namespace

std::string_view partName(Part part)
{
    const std::string_view column = tables::layerParts[static_cast<std::size_t>(part)].name;
    return column.substr(0, column.rfind('_'));
}

Role roleOfKernel(std::string_view name, const KernelClass& kernelClass)
{
    static const std::map<std::string_view, Role> roles{
        {"attention", Role::Attention},     {"gemm", Role::Product},       {"moe", Role::Experts},
        {"convolution", Role::Convolution}, {"normalisation", Role::Norm}, {"communication", Role::Communication}};
    // Mamba's scans and linear attention mix the tokens in attention's place.
    if (mentionsAny(name, {"selective_scan", "chunk_scan", "delta_rule", "chunk_fwd_kernel_o"}))
        return Role::Attention;
    const auto known = roles.find(kernelClass.name);
    // A softmax or a norm that is written out in Python has no kernel of its own.
    if (known == roles.end() && mentionsAny(name, {"::exp_kernel"}))
        return Role::Softmax;
    if (known == roles.end())
        return kernelClass.name == "reduction" && mentionsAny(name, {"rsqrt", "MeanOps"}) ? Role::Norm : Role::Other;
    return known->second == Role::Norm && mentionsAny(name, {"oftmax", "oftMax", "oft_max"}) ? Role::Softmax
                                                                                             : known->second;
}

std::vector<Part> partsOf(Tokens layer)
{
    const auto placeOf = [layer](Role role) {
        return static_cast<std::size_t>(std::ranges::find(layer, role, &Token::role) - layer.begin());
    };
    // A later softmax is a router's.
    std::size_t afterAttention = placeOf(Role::Softmax) < layer.size() ? placeOf(Role::Softmax) + 1 : 0;
    const Role last = placeOf(Role::Attention) < layer.size() ? Role::Attention : Role::BatchedProduct;
    for (std::size_t place = 0; place < layer.size(); ++place)
        afterAttention = layer[place].role == last ? std::max(afterAttention, place + 1) : afterAttention;
    const std::size_t mlpBegin = afterAttention == 0 ? 0 : endOfProjections(layer, afterAttention);
    const bool hasConvolutions = std::ranges::count(layer.subspan(mlpBegin), Role::Convolution, &Token::role) > 0;
    const Part mlp = placeOf(Role::Experts) < layer.size() ? Part::Experts : Part::Mlp;
    const auto firstProduct = std::ranges::find_if(layer, isProduct, &Token::role) - layer.begin();

    std::vector<Part> parts;
    for (const Token& token : layer) {
        const std::size_t place = parts.size();
        const bool isBetweenProducts = std::ssize(parts) > firstProduct;
        if (token.role == Role::Norm || token.role == Role::Communication || token.role == Role::Convolution)
            parts.push_back(token.role == Role::Norm          ? Part::Norms
                            : token.role == Role::Convolution ? Part::Convolutions
                                                              : Part::Communication);
        else if (place >= mlpBegin)
            parts.push_back(isProduct(token.role) || (isBetweenProducts && !hasConvolutions) ? mlp : Part::Other);
        else if (token.role == Role::Product)
            parts.push_back(Part::Projections);
        else
            parts.push_back(token.role != Role::Other || (isBetweenProducts && place < afterAttention) ? Part::Attention
                                                                                                       : Part::Other);
    }
    return parts;
}

} // namespace oplens::layers
