#include "core/operators/pytorch/pytorchops.h"

#include "core/base/text.h"

#include <QJsonDocument>

namespace oplens {
namespace {

using Sizes = std::vector<std::int64_t>;

QJsonArray parsedList(std::string_view json)
{
    return QJsonDocument::fromJson(QByteArrayView(json).toByteArray()).array();
}

Sizes sizesOf(const QJsonValue& list)
{
    Sizes sizes;
    for (const auto& size : list.toArray())
        sizes.push_back(size.toInteger(-1));
    return sizes;
}

/// Empty if a factor is unknown, or on overflow.
std::optional<std::int64_t> productOf(const Sizes& factors)
{
    std::int64_t product = 1;
    for (const std::int64_t factor : factors) {
        if (factor < 0 || __builtin_mul_overflow(product, factor, &product))
            return std::nullopt;
    }
    return product;
}

/// 2·M·K·N, for each matrix of a batch.
class MatrixProduct final : public OpParser {
public:
    explicit MatrixProduct(int leftInput)
        : m_leftInput(leftInput)
    {
    }

    std::optional<std::int64_t> flops(const OpCall& /*call*/, const OpInputs& inputs) const override
    {
        Sizes factors = sizesOf(inputs.shapes.at(m_leftInput));
        const Sizes right = sizesOf(inputs.shapes.at(m_leftInput + 1));
        if (factors.size() < 2 || right.size() != factors.size())
            return std::nullopt;
        factors.insert(factors.end(), {right.back(), 2});
        return productOf(factors);
    }

private:
    int m_leftInput;
};

/// 2 · output elements · weight elements for each output channel.
class Convolution2d final : public OpParser {
public:
    std::optional<std::int64_t> flops(const OpCall& call, const OpInputs& inputs) const override
    {
        const Sizes input = sizesOf(inputs.shapes.at(0));
        const Sizes weight = sizesOf(inputs.shapes.at(1));
        const QJsonArray values = parsedList(call.values);
        const auto pairAt = [&](int position) {
            return sizesOf(parsedList(values.at(position).toString().toStdString()));
        };
        const std::array settings{pairAt(3), pairAt(4), pairAt(5)};
        const auto isPlausible = [](const Sizes& sizes) {
            return !sizes.empty()
                && std::ranges::all_of(sizes, [](std::int64_t size) { return size >= 0 && size < (1 << 30); });
        };
        if (input.size() != 4 || weight.size() != 4 || !isPlausible(input) || !isPlausible(weight)
            || !std::ranges::all_of(settings, isPlausible))
            return std::nullopt;

        Sizes factors = weight;
        factors.insert(factors.end(), {input[0], 2});
        for (std::size_t axis = 0; axis < 2; ++axis) {
            const auto along = [axis](const Sizes& pair) { return pair[std::min(axis, pair.size() - 1)]; };
            const auto& [stride, padding, dilation] = settings;
            const std::int64_t reach = along(dilation) * (weight[2 + axis] - 1) + 1;
            factors.push_back(along(stride) > 0 ? (input[2 + axis] + 2 * along(padding) - reach) / along(stride) + 1
                                                : -1);
        }
        return productOf(factors);
    }
};

/// One operation for each element of the first input.
class ElementWise final : public OpParser {
public:
    std::optional<std::int64_t> flops(const OpCall& /*call*/, const OpInputs& inputs) const override
    {
        return inputs.shapes.isEmpty() ? std::nullopt : productOf(sizesOf(inputs.shapes.at(0)));
    }
};

} // namespace

std::string_view PyTorchNotation::typeOf(std::string_view name) const
{
    if (const std::size_t subject = name.find(": "); subject != std::string_view::npos)
        return name.substr(0, subject);
    if (name.starts_with("triton_")) // The kernels of one graph differ in a serial number.
        return name.substr(0, name.find_last_not_of("_0123456789") + 1);
    const bool isInPlace = name.starts_with("aten::") && name.ends_with('_') && !name.ends_with("__");
    return isInPlace ? name.substr(0, name.size() - 1) : name;
}

OpInputs PyTorchNotation::inputsOf(const OpCall& call) const
{
    OpInputs inputs{parsedList(call.shapes), {}};
    for (const auto& type : parsedList(call.dataTypes)) {
        const QString name = type.toString().remove("c10::");
        inputs.dataTypes << (name.startsWith("Scalar") ? QString() : name);
    }
    return inputs;
}

void registerPyTorchParsers(OpParserFactory& factory)
{
    factory.registrar("aten::mm").add<MatrixProduct>(anyDevice, 0);
    factory.registrar("aten::bmm").add<MatrixProduct>(anyDevice, 0);
    factory.registrar("aten::addmm").add<MatrixProduct>(anyDevice, 1);
    factory.registrar("aten::baddbmm").add<MatrixProduct>(anyDevice, 1);
    factory.registrar("aten::conv2d").add<Convolution2d>();
    factory.registrar("aten::add").add<ElementWise>();
    factory.registrar("aten::mul").add<ElementWise>();
}

} // namespace oplens
