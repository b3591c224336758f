#include "core/import/dialects/xla/xladialect.h"

#include "core/base/decimal.h"
#include "core/base/text.h"
#include "core/import/dialects/collectivenames.h"
#include "core/import/dialects/xla/hlomodule.h"
#include "core/import/dialects/xla/hlotext.h"
#include "core/import/dialects/xla/tpucategories.h"

#include <QJsonDocument>

namespace oplens::xla {
namespace {

/// TensorFlow names an operator `<node>:<Type>`.
bool isTensorFlowOperator(std::string_view name)
{
    const std::size_t colon = name.find(':');
    if (colon == 0 || colon == std::string_view::npos || colon + 1 == name.size())
        return false;
    const auto isUpper = [](char c) { return (c >= 'A' && c <= 'Z') || c == '_'; };
    const auto isWord = [&](char c) { return isUpper(c) || isDigit(c) || (c >= 'a' && c <= 'z'); };
    return isUpper(name[colon + 1]) && std::ranges::all_of(name.substr(colon + 1), isWord)
        && std::ranges::all_of(name.substr(0, colon),
                               [&](char c) { return isWord(c) || c == '/' || c == '.' || c == '-'; });
}

/// It is unsigned, but some versions write it with a sign.
std::string plainProgramId(std::string_view id)
{
    const auto negative = id.starts_with('-') ? parseInteger(id) : std::nullopt;
    return negative ? std::to_string(static_cast<std::uint64_t>(*negative)) : std::string(id);
}

/// The id and the module in `jit_step(7)`.
std::pair<std::string, std::string> programOf(std::string_view name)
{
    return {plainProgramId(beforeFirst(afterLast(name, '('), ')')), std::string(name.substr(0, name.rfind('(')))};
}

/// As attributes of the operator. `flops` is scaled to the device's bfloat16 peak, and `model_flops` is not.
QJsonObject recordedFigures(const EventStats& stats)
{
    const bool hasModelFlops = parseInteger(stats.modelFlops) > 0;
    QJsonObject figures;
    for (const auto& [name, text] : {std::pair("flops", hasModelFlops ? stats.modelFlops : stats.scaledFlops),
                                     {"bfloat16Flops", stats.scaledFlops},
                                     {"bytes", stats.bytes},
                                     {"deviceMemoryBytes", stats.hbmBytes}}) {
        if (const auto figure = parseInteger(text))
            figures[QLatin1String(name)] = qint64(*figure);
    }
    return figures;
}

StringId internJson(StringPool& strings, const QJsonDocument& json)
{
    return strings.intern(json.toJson(QJsonDocument::Compact).toStdString());
}

} // namespace

LineKind lineKind(const QString& plane, const QString& line)
{
    if (!plane.contains("/device:"))
        return plane.contains("/host:") ? LineKind::Host : LineKind::Foreign;
    if (line == "Steps")
        return LineKind::DeviceSteps;
    if (line == "XLA Modules")
        return LineKind::Programs;
    if (plane.contains("/device:TPU"))
        return line == "XLA Ops" ? LineKind::TpuOperators : LineKind::DeviceSummary;
    return line.startsWith("Stream") ? LineKind::Stream : LineKind::DeviceSummary;
}

void EventStats::set(std::string_view name, std::string_view value)
{
    static const std::unordered_map<std::string_view, std::string_view EventStats::*> members{
        {"long_name", &EventStats::longName},   {"hlo_op", &EventStats::hloOp},
        {"hlo_module", &EventStats::hloModule}, {"hlo_category", &EventStats::hloCategory},
        {"program_id", &EventStats::programId}, {"name", &EventStats::scope},
        {"shape", &EventStats::shapes},         {"step_num", &EventStats::stepNumber},
        {"group_id", &EventStats::groupId},     {"correlation_id", &EventStats::correlation},
        {"flops", &EventStats::scaledFlops},    {"model_flops", &EventStats::modelFlops},
        {"bytes_accessed", &EventStats::bytes}, {"hbm_bytes_accessed", &EventStats::hbmBytes},
        {"_pt", &EventStats::producerType},     {"_p", &EventStats::producerId},
        {"_ct", &EventStats::consumerType},     {"_c", &EventStats::consumerId}};
    if (const auto member = members.find(name); member != members.end())
        this->*member->second = value;
    else if (name == "tf_op" && scope.empty())
        scope = value;
    else if (name == "memcpy_details" || name == "memset_details")
        isCopy = true;
}

XlaDialect::Meaning XlaDialect::meaningOf(std::string_view name, LineKind line, const EventStats& stats, Nanos duration)
{
    if (line == LineKind::DeviceSteps)
        return ofDeviceStep(name, stats);
    if (line == LineKind::TpuOperators)
        return ofTpuOperator(name, stats, duration);

    Meaning meaning;
    SliceKind kind = SliceKind::Other;
    const std::string_view fullName = stats.longName.empty() ? name : stats.longName; // The JSON shows only the type.
    if (line == LineKind::DeviceSummary || line == LineKind::Programs) {
        kind = SliceKind::DeviceRange;
        if (line == LineKind::Programs)
            m_modulesOfPrograms.insert(programOf(name));
    } else if (line == LineKind::Stream) {
        m_hasGpu = true;
        kind = stats.isCopy ? SliceKind::Copy : SliceKind::Kernel;
        if (kind == SliceKind::Kernel && traceevent::isCollectiveKernel(name))
            kind = SliceKind::Collective;
        if (!stats.hloOp.empty()) {
            kind = kind == SliceKind::Kernel ? SliceKind::DeviceOperator : kind;
            meaning.signature = hloSignature(stats.hloOp, name, stats, duration);
        }
    } else if (!stats.stepNumber.empty()) {
        kind = SliceKind::Step;
        m_hasHostSteps = true;
        meaning.signature = m_builder.signature({.values = m_builder.catalogue().strings.intern(stats.stepNumber)});
    } else if (!stats.correlation.empty()) { // A launch repeats the hlo_op of its kernel.
        kind = SliceKind::ApiCall;
    } else if (!stats.hloOp.empty() && !name.starts_with("end: ")) {
        kind = SliceKind::Operator;
        meaning.signature = hloSignature(stats.hloOp, {}, stats, duration);
    } else if (name.starts_with('$')) {
        kind = SliceKind::Frame;
    } else if (isTensorFlowOperator(fullName)) {
        kind = SliceKind::Operator;
        meaning.signature = tensorFlowSignature(fullName, stats);
    }

    const bool waitsForInput =
        kind == SliceKind::Operator && fullName.find(":IteratorGetNext") != std::string_view::npos;
    meaning.label = m_builder.label(name, {}, {kind, waitsForInput ? SliceRole::Input : SliceRole::None});
    if (const auto id = parseInteger(stats.correlation); id && (kind == SliceKind::ApiCall || isDeviceWork(kind)))
        meaning.correlation = static_cast<std::uint64_t>(*id);
    return meaning;
}

/// It is named by its number, as in "12" or "train 12".
XlaDialect::Meaning XlaDialect::ofDeviceStep(std::string_view name, const EventStats& stats)
{
    std::string_view number = stats.stepNumber.empty() ? afterLast(name, ' ') : stats.stepNumber;
    if (!parseInteger(number))
        number = stats.groupId;
    const LabelId label = m_builder.label(name, "device_step", {SliceKind::Step});
    m_deviceSteps.insert(label);
    return {label, m_builder.signature({.values = m_builder.catalogue().strings.intern(number)})};
}

XlaDialect::Meaning XlaDialect::ofTpuOperator(std::string_view name, const EventStats& stats, Nanos duration)
{
    m_hasTpu = true;
    const std::string_view op = beforeFirst(name.substr(name.starts_with('%') ? 1 : 0), ' ');
    return {m_builder.label(op, stats.hloCategory, {tpuOperatorKind(stats.hloCategory, op)}),
            hloSignature(op, {}, stats, duration)};
}

SignatureId XlaDialect::hloSignature(std::string_view op, std::string_view kernel, const EventStats& stats,
                                     Nanos duration)
{
    std::string key(stats.hloModule);
    key.append("\n").append(stats.programId).append("\n").append(op).append("\n").append(kernel);
    if (stats.programId.empty()) // Then only this tells the operators of two programs apart.
        key.append("\n").append(stats.longName);
    const SignatureId id = m_builder.signature({.values = m_builder.catalogue().strings.intern(key)});
    const auto [use, isNew] = m_uses.try_emplace(id);
    if (isNew)
        use->second = {std::string(stats.hloModule), plainProgramId(stats.programId), std::string(op),
                       std::string(stats.scope),     std::string(stats.longName),     recordedFigures(stats)};
    use->second.time += static_cast<double>(duration);
    return id;
}

/// The shapes are written `(float[128,784];int32[])`.
SignatureId XlaDialect::tensorFlowSignature(std::string_view name, const EventStats& stats)
{
    std::string shapes;
    if (stats.shapes.size() > 2) {
        for (const std::string_view tensor : split(stats.shapes.substr(1, stats.shapes.size() - 2), ';')) {
            const std::string_view type = beforeFirst(tensor, '[');
            shapes.append(shapes.empty() ? "[{\"" : ",{\"").append(type).append("\":");
            shapes.append(type.size() < tensor.size() ? tensor.substr(type.size()) : "[]").append("}");
        }
        shapes += ']';
    }
    const std::string node(beforeFirst(name, ':')); // It holds nothing that needs an escape.
    StringPool& strings = m_builder.catalogue().strings;
    return m_builder.signature({strings.intern(shapes), 0,
                                strings.intern(R"({"name":")" + node + R"(","scope":")" + node + "\"}"),
                                strings.intern(afterLast(name, ':'))});
}

/// A TPU's operators have only the id of their program.
void XlaDialect::nameModules(const Programs& programs)
{
    for (const auto& [name, proto] : programs)
        m_modulesOfPrograms.insert(programOf(name));
    for (auto& [id, use] : m_uses) {
        if (const auto found = m_modulesOfPrograms.find(use.program);
            use.module.empty() && found != m_modulesOfPrograms.end())
            use.module = found->second;
    }
}

void XlaDialect::finish(const Programs& programs, Rank& rank)
{
    rank.framework = Framework::Xla;
    rank.device = m_hasGpu ? DeviceType::Gpu : m_hasTpu ? DeviceType::Tpu : DeviceType::Cpu;
    Catalogue& catalogue = m_builder.catalogue();
    for (const LabelId label : m_deviceSteps)
        catalogue.labels[label].kind = m_hasHostSteps ? SliceKind::DeviceRange : SliceKind::Step;
    nameModules(programs);

    std::map<std::string_view, std::set<std::string_view>> modulesOfOp;
    std::map<std::array<std::string_view, 4>, const Use*> mainKernels;
    for (const auto& [id, use] : m_uses) {
        modulesOfOp[use.op].insert(use.module);
        const Use*& main = mainKernels[{use.module, use.program, use.op, use.instruction}];
        main = main && main->time >= use.time ? main : &use;
    }

    std::map<std::string_view, HloModule> modules;
    for (const auto& [id, use] : m_uses) {
        QJsonObject description;
        if (const auto program = programs.find(use.module + '(' + use.program + ')'); program != programs.end())
            description = modules.try_emplace(program->first, program->second).first->second.describe(use.op);
        if (description.isEmpty())
            description = describeInstruction(toQString(use.instruction));
        description["name"] = toQString(modulesOfOp[use.op].size() > 1 ? use.module + '/' + use.op : use.op);
        if (description.value(u"scope").toString().isEmpty())
            description["scope"] = toQString(use.scope);
        QJsonObject attributes = description.value(u"attributes").toObject();
        for (auto figure = use.figures.begin(); figure != use.figures.end(); ++figure)
            attributes[figure.key()] = figure.value();
        if (mainKernels[{use.module, use.program, use.op, use.instruction}] != &use)
            attributes["isSideKernel"] = 1;
        description["attributes"] = attributes;
        Signature& signature = catalogue.signatures[id];
        signature.type = catalogue.strings.intern(description.take(u"opcode").toString().toStdString());
        signature.shapes = internJson(catalogue.strings, QJsonDocument(description.take(u"inputs").toArray()));
        signature.values = internJson(catalogue.strings, QJsonDocument(description));
    }
}

} // namespace oplens::xla
