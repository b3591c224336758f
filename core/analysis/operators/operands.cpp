#include "core/analysis/operators/operands.h"

#include <QJsonDocument>
#include <QJsonObject>

#include <algorithm>
#include <span>

namespace oplens {
namespace {

const Operand& operandAt(const std::vector<Operand>& operands, int position)
{
    static const Operand absent{.isPresent = false};
    return position >= 0 && position < std::ssize(operands) ? operands[static_cast<std::size_t>(position)] : absent;
}

Amount totalBytes(const std::vector<Operand>& operands)
{
    Amount total = operands.empty() ? Amount() : 0;
    for (const Operand& operand : operands)
        total = total + (operand.isTensor() ? operand.bytes() : 0);
    return total;
}

void appendList(std::span<const Operand> operands, std::string& text)
{
    text += '[';
    for (const Operand& operand : operands) {
        text += &operand == operands.data() ? "" : ", ";
        if (!operand.items.empty()) {
            appendList(operand.items, text);
            continue;
        }
        text += '[';
        for (const std::int64_t& size : operand.sizes)
            (text += &size == operand.sizes.data() ? "" : ", ") += std::to_string(size);
        text += ']';
    }
    text += ']';
}

} // namespace

Operand Operand::of(const QJsonArray& sizes, const QString& typeName)
{
    Operand operand{.typeName = typeName.toStdString()};
    operand.type = dataTypeOf(operand.typeName);
    operand.takeSizes(sizes);
    return operand;
}

void Operand::takeSizes(const QJsonArray& list)
{
    sizes.reserve(list.size());
    for (const auto& entry : list) {
        if (entry.isArray())
            items.push_back(of(entry.toArray(), {}));
        else
            sizes.push_back(entry.toInteger(-1));
    }
}

Amount Operand::size(int axis) const
{
    const int place = axis < 0 ? axis + rank() : axis;
    return place >= 0 && place < rank() ? Amount(sizes[static_cast<std::size_t>(place)]) : Amount();
}

Amount Operand::sizeOver(int first, int last) const
{
    Amount product = isPresent && first >= 0 && first <= last ? Amount(1) : Amount();
    for (int axis = first; axis < last; ++axis)
        product = product * size(axis);
    return product;
}

Amount Operand::elements() const
{
    if (!isList())
        return sizeOver(0, rank());
    Amount total = items.empty() ? Amount() : 0; // PyTorch leaves out the shapes of a long list.
    for (const Operand& item : items)
        total = total + item.elements();
    return total;
}

Amount Operand::bytes() const
{
    return bytesOf(elements());
}

Amount Operand::bytesOf(Amount count) const
{
    return type.bits > 0 ? (count * type.bits + 7) / 8 : Amount();
}

Amount Operand::value(int axis) const
{
    return values.empty() ? Amount() : values[std::min(static_cast<std::size_t>(axis), values.size() - 1)];
}

const Operand& Operands::in(int position) const
{
    return operandAt(inputs, position);
}

const Operand& Operands::out(int position) const
{
    return operandAt(outputs, position);
}

Amount Operands::attribute(std::string_view name) const
{
    const auto found = attributes.find(name);
    return found == attributes.end() ? Amount() : found->second;
}

Amount Operands::inputBytes() const
{
    return totalBytes(inputs);
}

Amount Operands::outputBytes() const
{
    return totalBytes(outputs);
}

const Operand& Operands::mainInput() const
{
    auto main = std::ranges::find_if(inputs, [](const Operand& o) { return o.type.isFloat() && o.rank() > 0; });
    if (main == inputs.end())
        main = std::ranges::find_if(inputs, &Operand::isTensor);
    return in(static_cast<int>(main - inputs.begin()));
}

std::string Operands::shapeText() const
{
    std::span<const Operand> shown = inputs;
    while (!shown.empty() && shown.back().sizes.empty() && shown.back().items.empty())
        shown = shown.first(shown.size() - 1);
    std::string text;
    if (!inputs.empty())
        appendList(shown, text);
    return text;
}

std::string Operands::dataTypeText() const
{
    std::vector<std::string_view> seen{""};
    std::string text;
    for (const Operand& input : inputs) {
        if (std::ranges::find(seen, input.typeName) == seen.end())
            (text += text.empty() ? "" : ", ") += seen.emplace_back(input.typeName);
    }
    return text;
}

std::vector<Operand> typedTensors(const QJsonArray& list)
{
    std::vector<Operand> tensors;
    tensors.reserve(list.size());
    for (const auto& entry : list) {
        const QJsonObject tensor = entry.toObject();
        tensors.push_back(tensor.isEmpty() ? Operand{.isPresent = false}
                                           : Operand::of(tensor.begin()->toArray(), tensor.begin().key()));
    }
    return tensors;
}

QJsonArray parsedList(std::string_view json)
{
    if (json.empty())
        return {};
    // Many operators have the same types or shapes, and a copy of a list costs nothing.
    thread_local std::vector<std::pair<std::string, QJsonArray>> recent(256);
    auto& [text, list] = recent[std::hash<std::string_view>()(json) % recent.size()];
    if (text != json) {
        list = QJsonDocument::fromJson(QByteArray::fromRawData(json.data(), std::ssize(json))).array();
        text = json;
    }
    return list;
}

} // namespace oplens
