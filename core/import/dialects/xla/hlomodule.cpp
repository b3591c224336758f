#include "core/import/dialects/xla/hlomodule.h"

#include "core/base/tr.h"
#include "core/import/formats/xla/protofields.h"

#include <QJsonDocument>

#include <array>

namespace oplens::xla {
namespace {

// Field numbers of HloInstructionProto.
namespace hlo {
enum : std::uint32_t {
    Name = 1,
    Opcode = 2,
    Shape = 3,
    Metadata = 7,
    Window = 15,
    ConvolutionAxes = 16,
    CallTarget = 28,
    DotAxes = 30,
    Id = 35,
    OperandIds = 36,
    CalledIds = 38,
    BackendConfig = 43,
};
} // namespace hlo

/// Appends `{"f32": [2, 3]}` for a ShapeProto, or one such entry for each tensor in a tuple.
void addTensors(std::string_view shape, QJsonArray& tensors, int depth = 0)
{
    constexpr std::array types{
        "",     "pred",   "s8",       "s16", "s32",   "s64",           "u8",         "u16",       "u32",
        "u64",  "f16",    "f32",      "f64", "tuple", "opaque",        "c64",        "bf16",      "token",
        "c128", "f8e5m2", "f8e4m3fn", "s4",  "u4",    "f8e4m3b11fnuz", "f8e5m2fnuz", "f8e4m3fnuz"};
    constexpr int deepestTuple = 8;
    const std::uint64_t type = fieldOf(shape, 2).integer;
    const QString typeName = type < types.size() ? types[type] : "";
    if (typeName == "tuple") {
        forEachField(shape, [&](const ProtoField& field) {
            if (field.number == 4 && depth < deepestTuple)
                addTensors(field.bytes, tensors, depth + 1);
        });
        return;
    }
    QJsonArray sizes;
    for (const std::int64_t size : integersOf(shape, 3))
        sizes << qint64(size);
    tensors << QJsonObject{{typeName, sizes}};
}

void multiplyOrVoid(qint64& product, qint64 factor)
{
    if (product < 0 || factor < 0 || __builtin_mul_overflow(product, factor, &product))
        product = -1;
}

/// A library's matrix product keeps its axes in JSON, and oneDNN's always contracts the last but for a flag.
std::vector<std::int64_t> contractedAxes(std::string_view instruction, qsizetype rank)
{
    if (const ProtoField dot = fieldOf(instruction, hlo::DotAxes); dot.number != 0)
        return integersOf(dot.bytes, 1);
    const QJsonObject config =
        QJsonDocument::fromJson(QByteArrayView(fieldOf(instruction, hlo::BackendConfig).bytes).toByteArray()).object();
    if (const QJsonValue oneDnn = config[u"onednn_matmul_config"]; oneDnn.isObject())
        return {rank - (oneDnn[u"transpose_a"].toBool() ? 2 : 1)};
    const QJsonValue gemm =
        config.contains(u"gemm_backend_config") ? config[u"gemm_backend_config"] : QJsonValue(config);
    std::vector<std::int64_t> axes;
    for (const auto& axis : gemm[u"dot_dimension_numbers"][u"lhs_contracting_dimensions"].toArray())
        axes.push_back(axis.toVariant().toLongLong());
    return axes.empty() ? std::vector<std::int64_t>{-1} : axes;
}

QJsonObject hloAttributes(std::string_view instruction, std::string_view opcode, const QJsonArray& inputs)
{
    if (const ProtoField axes = fieldOf(instruction, hlo::ConvolutionAxes); axes.number != 0) {
        qint64 dilation = 1;
        forEachField(fieldOf(instruction, hlo::Window).bytes, [&](const ProtoField& axis) {
            multiplyOrVoid(dilation, std::max<qint64>(1, fieldOf(axis.bytes, 6).signedInteger()));
        });
        return {{"outputFeatureAxis", qint64(fieldOf(axes.bytes, 4).signedInteger())}, {"inputDilation", dilation}};
    }
    if (inputs.isEmpty() || (opcode != "dot" && opcode != "custom-call"))
        return {};
    const QJsonObject left = inputs.first().toObject();
    const QJsonArray sizes = left.begin()->toArray();
    qint64 contracted = 1;
    for (const std::int64_t axis : contractedAxes(instruction, sizes.size()))
        multiplyOrVoid(contracted, sizes.at(axis).toInteger(-1));
    return {{"contracted", contracted}};
}

} // namespace

HloModule::HloModule(std::string_view proto)
{
    forEachField(fieldOf(proto, 1).bytes, [this](const ProtoField& computation) {
        if (computation.number != 3)
            return;
        const std::int64_t id = fieldOf(computation.bytes, 5).signedInteger();
        forEachField(computation.bytes, [&](const ProtoField& instruction) {
            if (instruction.number != 2)
                return;
            m_computations[id][fieldOf(instruction.bytes, hlo::Id).signedInteger()] = instruction.bytes;
            m_byName[fieldOf(instruction.bytes, hlo::Name).bytes] = {instruction.bytes, id};
        });
    });
}

QJsonObject HloModule::describe(std::string_view name) const
{
    const auto found = m_byName.find(name);
    if (found == m_byName.end())
        return {};
    const auto& [instruction, computation] = found->second;
    QJsonObject description = operation(instruction, m_computations.at(computation));
    const std::string_view opcode = fieldOf(instruction, hlo::Opcode).bytes;
    description["opcode"] = toQString(opcode);
    description["scope"] = toQString(fieldOf(fieldOf(instruction, hlo::Metadata).bytes, 2).bytes);
    if (opcode == "fusion") {
        QJsonArray members;
        int budget = 100'000; // Damaged ids can make fusions contain each other.
        addMembers(instruction, 0, budget, members);
        description["members"] = members;
    }
    return description;
}

QJsonObject HloModule::operation(std::string_view instruction, const Computation& computation)
{
    QJsonArray inputs;
    for (const std::int64_t id : integersOf(instruction, hlo::OperandIds)) {
        const auto operand = computation.find(id);
        if (operand == computation.end())
            inputs << QJsonObject{{"", QJsonArray{-1}}};
        else
            addTensors(fieldOf(operand->second, hlo::Shape).bytes, inputs);
    }
    QJsonArray outputs;
    addTensors(fieldOf(instruction, hlo::Shape).bytes, outputs);

    const std::string_view opcode = fieldOf(instruction, hlo::Opcode).bytes;
    const std::string_view target = fieldOf(instruction, hlo::CallTarget).bytes;
    const auto isScratch = [](const QJsonValue& tensor) {
        return tensor[u"u8"].toArray().size() == 1 || tensor[u"s8"].toArray().size() == 1;
    };
    if (!target.empty() && outputs.size() > 1 && isScratch(outputs.last())) // A library's work space.
        outputs.removeLast();
    return {{"type", toQString(target.empty() ? opcode : target)},
            {"inputs", inputs},
            {"outputs", outputs},
            {"attributes", hloAttributes(instruction, opcode, inputs)}};
}

void HloModule::addMembers(std::string_view fusion, int depth, int& budget, QJsonArray& members) const
{
    constexpr int deepestFusion = 4;
    constexpr std::array<std::string_view, 5> wiring{"parameter", "constant", "tuple", "get-tuple-element", "bitcast"};
    const auto called = integersOf(fusion, hlo::CalledIds);
    const auto computation = called.empty() ? m_computations.end() : m_computations.find(called[0]);
    if (computation == m_computations.end())
        return;
    for (const auto& [id, instruction] : computation->second) {
        if (--budget < 0)
            return;
        const std::string_view opcode = fieldOf(instruction, hlo::Opcode).bytes;
        if (opcode == "fusion" && depth < deepestFusion)
            addMembers(instruction, depth + 1, budget, members);
        else if (std::ranges::find(wiring, opcode) == wiring.end())
            members << operation(instruction, computation->second);
    }
}

} // namespace oplens::xla
