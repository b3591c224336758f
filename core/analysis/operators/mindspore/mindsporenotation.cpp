#include "core/analysis/operators/mindspore/mindsporeops.h"
#include "core/base/text.h"

#include <QJsonDocument>
#include <QJsonObject>

namespace oplens {
namespace {

std::vector<Operand> opInfoTensors(const QJsonObject& tensors, QLatin1String side)
{
    std::map<int, QJsonObject> byPosition;
    for (auto tensor = tensors.begin(); tensor != tensors.end(); ++tensor) {
        if (const QString key = tensor.key(); key.startsWith(side, Qt::CaseInsensitive))
            byPosition[QStringView(key).mid(side.size()).toInt()] = tensor->toObject();
    }
    std::vector<Operand> operands;
    for (const auto& entry : byPosition) {
        const QJsonObject& tensor = entry.second;
        Operand operand = Operand::of(tensor[u"shape"].toArray(), // A list, or else text with commas.
                                      tensor[u"data_type"].toString().remove("NUMBER_TYPE_").toLower());
        for (const QString& size : tensor[u"shape"].toString().split(',', Qt::SkipEmptyParts))
            operand.sizes.push_back(size.toLongLong());
        operand.layout = tensor[u"format"].toString().toStdString();
        operands.push_back(std::move(operand));
    }
    return operands;
}

/// A graph name is `[Gradients/]<root>/<attribute>-<Class>/.../[grad<Type>/]<Type>-op<n>`.
void readGraphScope(std::string_view name, OpFacts& facts)
{
    std::vector<std::string_view> parts = split(name, '/');
    parts.pop_back();
    const bool isGradient = !parts.empty() && parts[0] == "Gradients";
    const auto root = parts.begin() + (isGradient ? 1 : 0);
    if (root == parts.end() || (*root != "Default" && *root != "recompute_Default"))
        return;
    const bool isRecomputed = *root != "Default";
    parts.erase(parts.begin(), root + 1);
    if (isGradient) { // A cell may be named grad_reducer-X or gradient-X, but a derivative has no class.
        std::erase_if(parts, [](std::string_view part) {
            return part.starts_with("grad") && (part.find('-') == std::string_view::npos || part.ends_with("-expand"));
        });
    }
    facts.module = joinedPath(parts);

    const auto hasPart = [&](std::string_view start) {
        return std::ranges::any_of(parts, [start](std::string_view part) { return part.starts_with(start); });
    };
    if (isGradient || isRecomputed || hasPart("grad_reducer"))
        facts.phase = OpPhase::Backward;
    else if (hasPart("optimizer"))
        facts.phase = OpPhase::Optimizer;
    else if (!parts.empty())
        facts.phase = OpPhase::Forward;
}

/// Names are `<scope>/<Type>-op<n>`, and `shapes` is the framework file's `op_info`.
class MindSporeNotation final : public Notation {
public:
    std::string_view typeOf(std::string_view name) const override { return beforeFirst(afterLast(name, '/'), '-'); }
    bool namesNodes() const override { return true; }

    /// `ReLU` and `ReluV2` are one operator, and so are `ReduceSum` and `ReduceSumD`, whose axes are constant.
    std::string parserKey(std::string_view type) const override
    {
        const auto endsInVersion = [](std::string_view text) {
            return text.size() > 2 && isDigit(text.back()) && text[text.size() - 2] == 'V';
        };
        if (type.size() > 1 && type.ends_with('D')) {
            const std::string_view stem = type.substr(0, type.size() - 1);
            type = !isDigit(stem.back()) || endsInVersion(stem) ? stem : type;
        }
        type.remove_suffix(endsInVersion(type) ? 2 : 0);
        return QByteArrayView(type).toByteArray().toLower().toStdString();
    }

    Operands read(const OpCall& call, OpFacts& facts) const override
    {
        readGraphScope(call.name, facts);
        Operands operands;
        if (const std::string_view named = typeOf(call.name); named.starts_with("FusionOp_"))
            operands.type = named; // CANN gives a fusion the type of its main member.
        if (!call.shapes.empty()) {
            const QJsonObject tensors = QJsonDocument::fromJson(QByteArrayView(call.shapes).toByteArray()).object();
            operands.inputs = opInfoTensors(tensors, QLatin1String("input_"));
            operands.outputs = opInfoTensors(tensors, QLatin1String("output_"));
        }
        return operands;
    }
};

} // namespace

std::unique_ptr<Notation> makeMindSporeNotation()
{
    return std::make_unique<MindSporeNotation>();
}

} // namespace oplens
