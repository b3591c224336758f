#include "core/analysis/operators/pytorch/completedcalls.h"
#include "core/analysis/operators/pytorch/pytorchops.h"
#include "core/base/decimal.h"
#include "core/base/text.h"

namespace oplens {
namespace {

/// Reads an entry of `Concrete Inputs`: "2", "True" or "[1, 1]". Empty for anything else.
std::vector<std::int64_t> concreteValues(std::string_view text)
{
    if (text.starts_with('[') && text.ends_with(']'))
        text = text.substr(1, text.size() - 2);
    std::vector<std::int64_t> values;
    for (const std::string_view part : split(text, ',')) {
        const std::string_view word = trimmed(part);
        const auto value = word == "True" ? 1 : word == "False" ? 0 : parseInteger(word);
        if (!value)
            return {};
        values.push_back(*value);
    }
    return values;
}

/// The inputs of `Input type`, without their sizes. They last until the next call.
const std::vector<Operand>& typedInputs(std::string_view list)
{
    thread_local std::vector<std::pair<std::string, std::vector<Operand>>> recent(64); // Most calls have the same few.
    auto& [text, inputs] = recent[std::hash<std::string_view>()(list) % recent.size()];
    if (text == list)
        return inputs;
    text = list;
    const QJsonArray types = parsedList(list);
    inputs.resize(types.size());
    std::ranges::transform(types, inputs.begin(), [](const QJsonValue& recorded) {
        const QString type = recorded.toString().remove("c10::");
        return Operand::of({}, type.startsWith("Scalar") ? QString() : type);
    });
    return inputs;
}

/// A type gathers an operator's variants: `aten::add_` and `aten::add`, or all of autograd's wrappers.
class PyTorchNotation final : public Notation {
public:
    std::string_view typeOf(std::string_view name) const override
    {
        if (const std::size_t subject = name.find(": "); subject != std::string_view::npos)
            return name.substr(0, subject);
        if (name.starts_with("## Call Compiled")) // A hash follows.
            return beforeFirst(name.substr(name.find("Compiled")), ' ');
        if (name.starts_with("triton_")) // The kernels of one graph differ in a serial number.
            return name.substr(0, name.find_last_not_of("_0123456789") + 1);
        const bool isInPlace = name.starts_with("aten::") && name.ends_with('_') && !name.ends_with("__");
        return isInPlace ? name.substr(0, name.size() - 1) : name;
    }

    const CompletedCalls* completedCalls(const Trace& trace) const override { return &trace.derived<CompletedCalls>(); }

    Operands read(const OpCall& call, OpFacts& facts) const override
    {
        const QJsonArray shapes = parsedList(call.shapes);
        const std::vector<Operand>& types = typedInputs(call.dataTypes);
        const QJsonArray values = parsedList(call.values);
        Operands operands;
        operands.inputs.reserve(shapes.size());
        for (qsizetype position = 0; position < shapes.size(); ++position) {
            Operand& input = position < std::ssize(types) ? operands.inputs.emplace_back(types[position])
                                                          : operands.inputs.emplace_back();
            input.takeSizes(shapes[position].toArray());
            if (const QString value = values.at(position).toString(); !value.isEmpty())
                input.values = concreteValues(value.toStdString());
        }
        if (call.values.starts_with("kernel_flop="))
            operands.attributes["flops"] = parseScaled(afterLast(call.values, '='), 0).value_or(-1);
        for (const std::string_view fact : split(call.implied, ' ')) {
            if (const auto value = parseInteger(afterLast(fact, '=')))
                operands.attributes[std::string(beforeFirst(fact, '='))] = *value;
        }
        facts.isCountedElsewhere = operands.attribute("isRepeatedInside") == 1;
        if (call.name == anyCollectiveName && !call.type.empty()) {
            facts.isKnownByType = true;
            operands.type = call.name;
        }
        return operands;
    }
};

} // namespace

std::unique_ptr<Notation> makePyTorchNotation()
{
    return std::make_unique<PyTorchNotation>();
}

} // namespace oplens
