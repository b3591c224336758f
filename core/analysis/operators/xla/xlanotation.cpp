#include "core/analysis/operators/xla/xlaops.h"
#include "core/base/text.h"

#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>

namespace oplens {
namespace {

Operands hloOperands(const QJsonObject& instruction, const QJsonArray& inputs)
{
    Operands operands{typedTensors(inputs), typedTensors(instruction[u"outputs"].toArray())};
    operands.type = instruction[u"type"].toString().toStdString();
    const QJsonObject attributes = instruction[u"attributes"].toObject();
    for (auto attribute = attributes.begin(); attribute != attributes.end(); ++attribute)
        operands.attributes[attribute.key().toStdString()] = attribute->toInteger(-1);
    for (const auto& member : instruction[u"members"].toArray())
        operands.members.push_back(hloOperands(member.toObject(), member.toObject().value(u"inputs").toArray()));
    return operands;
}

/// JAX writes `jit(step)/transpose(jvp(layer0))/tanh`, and TensorFlow `gradient_tape/model/dense/MatMul`.
void readSourceScope(const QString& scope, OpFacts& facts)
{
    static const QRegularExpression update(
        R"((^|[/(])(optimizer|apply_updates|apply_gradients|adamw?|sgd|rmsprop|adagrad|adafactor)\b)",
        QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression transforms(R"(\[.*|\b(p?jit|pmap)\([^()]*\)|\w*\(|\))");
    static const QStringList plumbing{
        "while",     "body", "cond", "checkpoint",    "remat",     "rematted_computation",   "closed_call",
        "shard_map", "pjit", "jit",  "gradient_tape", "gradients", "StatefulPartitionedCall"};
    if (scope.contains("transpose(") || scope.contains("gradient_tape/") || scope.contains("gradients/"))
        facts.phase = OpPhase::Backward;
    else if (scope.contains("jvp("))
        facts.phase = OpPhase::Forward;
    else if (scope.contains(update))
        facts.phase = OpPhase::Optimizer;

    QStringList parts = scope.section(';', 0, 0).remove(transforms).split('/');
    parts.removeLast(); // The primitive.
    parts.removeIf([](const QString& part) { return part.isEmpty() || plumbing.contains(part); });
    facts.module = parts.join('/').toStdString();
}

/// A TPU's category tells more than the opcode, and it alone tells what some fusions are.
void takeTpuCategory(std::string_view category, const QString& scope, OpFacts& facts, Operands& operands)
{
    static const QRegularExpression convolution(R"(conv_general|conv[123]d[^/]*$)",
                                                QRegularExpression::CaseInsensitiveOption);
    if (category.starts_with("convolution") || category == "output fusion") {
        // Products compile to convolutions too, so only the source tells them apart.
        operands.type = scope.contains(convolution) ? "tpu-convolution" : "tpu-product";
    } else if (category.starts_with("host ")) {
        operands.type = "infeed";
    } else if (category.starts_with("all-") && category.ends_with(" fusion")) {
        facts.type = category.starts_with("all-reduce-scatter") ? "reduce-scatter" : beforeFirst(category, ' ');
        operands.type = facts.type;
    } else if (category == "loop fusion") {
        operands.attributes["isLoop"] = 1;
    }
    facts.isCountedElsewhere = category == "copy-start"; // Its copy-done has the whole size again.
}

/// `shapes` lists the inputs as `[{"f32": [2, 3]}]`. `values` is a JSON object with the operator's `name` and source
/// `scope`, and what the HLO tells: `outputs`, `attributes`, a library call's `type`, and a fusion's `members`, which
/// are such objects with `inputs` of their own. The attributes include the figures that a TPU's profiler records.
class XlaNotation final : public Notation {
public:
    bool namesNodes() const override { return true; }

    /// Without the HLO, a name such as `dot.1` or `add_tanh_fusion.2` still tells.
    std::string_view typeOf(std::string_view name) const override
    {
        const std::string_view stem = beforeFirst(afterLast(name, '/'), '.');
        return stem.find("fusion") == std::string_view::npos ? stem : "fusion";
    }

    Operands read(const OpCall& call, OpFacts& facts) const override
    {
        const QJsonObject instruction = QJsonDocument::fromJson(QByteArrayView(call.values).toByteArray()).object();
        if (const QString name = instruction[u"name"].toString(); !name.isEmpty())
            facts.name = name.toStdString();
        if (call.type.empty())
            facts.type = typeOf(facts.name);
        const QString scope = instruction[u"scope"].toString();
        readSourceScope(scope, facts);
        Operands operands = hloOperands(instruction, parsedList(call.shapes));
        takeTpuCategory(call.category, scope, facts, operands);
        return operands;
    }
};

} // namespace

std::unique_ptr<Notation> makeXlaNotation()
{
    return std::make_unique<XlaNotation>();
}

} // namespace oplens
