#include "core/analysis/analysers/kernels/kernelclasses.h"

#include "core/analysis/analysers/kernels/kernelnames.h"
#include "core/analysis/operators/opparser.h"
#include "core/analysis/time/remembered.h"
#include "core/base/text.h"
#include "core/config/kernelpatterns.h"
#include "core/model/climb.h"
#include "core/model/hierarchy.h"
#include "core/model/launches.h"

#include <mutex>

namespace oplens {
namespace {

/// Inductor's name lists the graph nodes that a kernel came from, even those that run in another. So its kind decides.
std::optional<std::string> generatedKind(std::string_view function)
{
    static const QRegularExpression norm("(?<!vector|linalg|foreach)_norm(?!al)|rmsnorm|layernorm|softmax");
    constexpr std::string_view start = "triton_";
    if (!function.starts_with(start)
        || !startsWithAny(function.substr(start.size()), {"poi_", "for_", "red_", "per_", "spl_", "tem_"}))
        return std::nullopt;
    const std::string kind(beforeFirst(function.substr(start.size()), '_'));
    if (kind == "tem")
        return mentionsAny(function, {"attention"})   ? "attention"
             : mentionsAny(function, {"convolution"}) ? "conv"
                                                      : "gemm";
    return kind != "poi" && kind != "for" && toQString(function).contains(norm) ? "norm" : "triton_" + kind;
}

/// The texts that may tell a kernel's class, the most telling first. Some may be empty.
std::array<std::string_view, 4> subjectsOf(const KernelName& name)
{
    static const QRegularExpression wrapper("elementwise_(templated_)?kernel|^(device_|)kernel2?$|^kentry",
                                            QRegularExpression::CaseInsensitiveOption);
    std::string_view own = name.own;
    for (const std::string_view pythonPath : {"kernel_cutlass_kernel_", "kernel_cutlass_"}) {
        if (own.size() == name.own.size() && own.starts_with(pythonPath))
            own.remove_prefix(pythonPath.size());
    }
    if (toQString(own).contains(wrapper))
        return {name.describing, own, name.arguments, name.path};
    return {own, name.describing, name.path, name.arguments};
}

/// Compiling the patterns takes longer than most analyses, and each of those makes a classifier. Copies share the code.
QRegularExpression expressionOf(const QString& pattern)
{
    static std::mutex mutex;
    static std::map<QString, QRegularExpression> expressions;
    const std::scoped_lock lock(mutex);
    return expressions.try_emplace(pattern, pattern, QRegularExpression::CaseInsensitiveOption).first->second;
}

/// The same name of a class, in a place that outlasts any classifier.
std::string_view lastingName(std::string_view name)
{
    static std::mutex mutex;
    static StringPool names;
    const std::scoped_lock lock(mutex);
    return names[names.intern(name)];
}

/// Matching a long name against all rules is slow, so a trace keeps its classes for as long as the rules stay the same.
/// Each caller has classes of its own, as their type depends on that of `find`.
std::vector<KernelClass> rememberedClasses(const Trace& trace, const auto& rules, const auto& find)
{
    struct Classes : std::vector<KernelClass> { };
    QStringList key;
    for (const auto& rule : rules)
        key << toQString(rule.name) << rule.expression.pattern() << QString::number(rule.isUsers);
    return *trace.derived<Remembered<QStringList, Classes>>().get(
        key, [&] { return std::make_shared<const Classes>(Classes{find()}); });
}

} // namespace

KernelClassifier::KernelClassifier(const Settings& settings)
{
    for (const auto& [name, pattern, isUsers] : KernelPattern::all(settings)) {
        if (!pattern.isEmpty())
            m_rules.push_back({name.toStdString(), expressionOf(pattern), isUsers});
    }
}

const KernelClassifier::Rule* KernelClassifier::ruleFor(std::string_view name)
{
    if (mentionsAny(name, {"<", "("}))
        return findRule(name);
    // A graph's kernel is known by its type: its scope would mislead, and its serial number makes every name new.
    name = afterLast(name, '/');
    name = name.substr(0, name.rfind("-op"));
    const auto [known, isNew] = m_rulesOfTypes.try_emplace(std::string(name));
    if (isNew)
        known->second = findRule(name);
    return known->second;
}

const KernelClassifier::Rule* KernelClassifier::findRule(std::string_view name)
{
    const KernelName parts(name);
    for (const Rule& rule : m_rules) {
        if (rule.isUsers && toQString(parts.function).contains(rule.expression))
            return &rule;
    }
    if (const auto kind = generatedKind(parts.function))
        return builtInRule(*kind, *kind);
    for (const std::string_view subject : subjectsOf(parts)) {
        if (const Rule* rule = subject.empty() ? nullptr : builtInRule(subject, parts.path))
            return rule;
    }
    return nullptr;
}

/// A template's instances have most subjects in common, so the answers are kept.
const KernelClassifier::Rule* KernelClassifier::builtInRule(std::string_view subject, std::string_view path)
{
    const auto [known, isNew] = m_rulesOfSubjects.try_emplace((std::string(subject) += '\0') += path);
    if (!isNew)
        return known->second;
    const auto matches = [text = toQString(subject), scope = toQString(path)](const Rule& rule) {
        if (rule.isUsers || rule.name == "communication") // A template never makes a kernel that.
            return !rule.isUsers && scope.contains(rule.expression);
        // All in a namespace for experts is for them, also a plain product or sum.
        return text.contains(rule.expression) || (rule.name == "moe" && scope.contains(rule.expression));
    };
    const auto rule = std::ranges::find_if(m_rules, matches);
    return known->second = rule == m_rules.end() ? nullptr : &*rule;
}

KernelClass KernelClassifier::classify(std::string_view name, SliceKind kind)
{
    if (kind == SliceKind::Copy)
        return {"copy", Activity::Memory};
    const Rule* rule = ruleFor(name);
    if ((kind == SliceKind::Collective && !(rule && rule->isUsers)) || (rule && rule->name == "communication"))
        return {"communication", Activity::Communication};
    return {rule ? std::string_view(rule->name) : unknownKernelClass};
}

std::vector<KernelClass> KernelClassifier::classifyLabels(const Trace& trace)
{
    return rememberedClasses(trace, m_rules, [&] {
        constexpr std::size_t labelsPerTurn = 2048;
        const std::vector<Label>& labels = trace.catalogue().labels;
        std::vector<KernelClass> classes(labels.size());
        parallelFor(labels.size() / labelsPerTurn + 1, [&](std::size_t turn) {
            KernelClassifier own = *this;
            for (std::size_t id = turn * labelsPerTurn; id < std::min(labels.size(), (turn + 1) * labelsPerTurn);
                 ++id) {
                if (!isDeviceWork(labels[id].kind))
                    continue;
                classes[id] = own.classify(trace.text(labels[id].name), labels[id].kind);
                classes[id].name = lastingName(classes[id].name);
            }
        });
        return classes;
    });
}

/// Empty if the operator says nothing either. The user's rules for operators play no part.
std::string_view KernelClassifier::classOfOperator(const Rank& rank, SliceId call)
{
    const Trace& trace = *rank.trace;
    const auto [known, isNew] = m_classesOfOperators.try_emplace({trace.labelId(call), trace.signature(call)});
    if (!isNew)
        return known->second;
    const OpFacts facts =
        OpParserFactories::builtIn().of(rank.framework).describe(OpCall::of(trace, call), rank.device);
    const Rule* ofType = findRule(facts.type);
    std::string_view name = ofType && ofType->name != "communication" ? std::string_view(ofType->name) : "";
    if (facts.opClass <= OpClass::Copy && name != "moe") // Operators have no such class.
        name = facts.opClass == OpClass::MatMul ? "gemm" : className(facts.opClass);
    if (facts.opClass == OpClass::Collective || facts.opClass == OpClass::Compiled)
        name = unknownKernelClass;
    const auto rule = std::ranges::find(m_rules, name, &Rule::name); // The user may have turned the class off.
    return known->second = rule != m_rules.end() ? std::string_view(rule->name)
                         : name.empty()          ? name
                                                 : unknownKernelClass;
}

std::vector<KernelClass> KernelClassifier::classifyWithOperators(const Rank& rank)
{
    return rememberedClasses(*rank.trace, m_rules, [&] { return findWithOperators(rank); });
}

std::vector<KernelClass> KernelClassifier::findWithOperators(const Rank& rank)
{
    const Trace& trace = *rank.trace;
    std::vector<KernelClass> classes = classifyLabels(trace);
    std::vector<bool> isOpen;
    for (const Label& label : trace.catalogue().labels) {
        // On a TPU, products are named like convolutions, and only the category that it records tells.
        const bool hasCategory = rank.device == DeviceType::Tpu && label.kind == SliceKind::DeviceOperator
                              && label.category != 0 && classes[isOpen.size()].activity == Activity::Compute;
        const Rule* rule = hasCategory ? ruleFor(trace.text(label.name)) : nullptr;
        isOpen.push_back(hasCategory ? !(rule && rule->isUsers) : classes[isOpen.size()].name == unknownKernelClass);
    }
    if (!trace.hasOperators() || std::ranges::find(isOpen, true) == isOpen.end())
        return classes;

    m_classesOfOperators.clear();
    const auto& hierarchy = trace.derived<Hierarchy>();
    const auto towardsClass = [&](SliceId at) {
        return isOperator(trace.label(at).kind) && !classOfOperator(rank, at).empty() ? at : hierarchy.parent(at);
    };
    Climb climb;
    std::map<LabelId, std::map<std::string_view, Nanos>> times;
    for (const Launches::Work& work : trace.derived<Launches>().work()) {
        const LabelId label = trace.labelId(work.slice);
        if (const SliceId call = isOpen[label] ? climb.from(work.owner, towardsClass) : noSlice; call != noSlice)
            times[label][classOfOperator(rank, call)] += trace.duration(work.slice);
    }
    for (const auto& [label, byClass] : times)
        classes[label].name =
            lastingName(std::ranges::max_element(byClass, {}, [](const auto& sum) { return sum.second; })->first);
    return classes;
}

} // namespace oplens
