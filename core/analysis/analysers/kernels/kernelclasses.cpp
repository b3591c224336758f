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
std::optional<QString> generatedKind(const QString& function)
{
    static const QRegularExpression generated("^triton_(poi|for|red|per|spl|tem)_");
    static const QRegularExpression norm("(?<!vector|linalg|foreach)_norm(?!al)|rmsnorm|layernorm|softmax");
    const QString kind = generated.match(function).captured(1);
    if (kind.isEmpty())
        return std::nullopt;
    if (kind == "tem")
        return function.contains("attention") ? "attention" : function.contains("convolution") ? "conv" : "gemm";
    return kind != "poi" && kind != "for" && function.contains(norm) ? "norm" : "triton_" + kind;
}

/// The texts that may tell a kernel's class, the most telling first.
QStringList subjectsOf(const KernelName& name)
{
    static const QRegularExpression wrapper("elementwise_(templated_)?kernel|^(device_|)kernel2?$|^kentry",
                                            QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression pythonPath("^kernel_cutlass_(kernel_)?");
    const QString own = toQString(name.own).remove(pythonPath);
    const QString describing = toQString(name.describing);
    QStringList subjects = own.contains(wrapper)
                             ? QStringList{describing, own, toQString(name.arguments), toQString(name.path)}
                             : QStringList{own, describing, toQString(name.path), toQString(name.arguments)};
    subjects.removeAll(QString());
    return subjects;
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
    // A graph's kernel is known by its type: its scope would mislead, and its serial number makes every name new.
    if (name.find_first_of("<(") == std::string_view::npos) {
        name = afterLast(name, '/');
        name = name.substr(0, name.rfind("-op"));
    }
    const auto [known, isNew] = m_rulesOfTypes.try_emplace(std::string(name));
    if (isNew)
        known->second = findRule(name);
    return known->second;
}

const KernelClassifier::Rule* KernelClassifier::findRule(std::string_view name) const
{
    const auto firstThat = [this](auto matches) {
        const auto rule = std::ranges::find_if(m_rules, matches);
        return rule == m_rules.end() ? nullptr : &*rule;
    };
    const QString function = toQString(kernelFunction(name));
    if (const Rule* users = firstThat([&](const Rule& r) { return r.isUsers && function.contains(r.expression); }))
        return users;

    const KernelName parts(name);
    const auto generated = generatedKind(function);
    const QString path = generated.value_or(toQString(parts.path));
    for (const QString& subject : generated ? QStringList(*generated) : subjectsOf(parts)) {
        const auto matches = [&](const Rule& rule) {
            if (rule.isUsers || rule.name == "communication") // A template never makes a kernel that.
                return !rule.isUsers && path.contains(rule.expression);
            // All in a namespace for experts is for them, also a plain product or sum.
            return subject.contains(rule.expression) || (rule.name == "moe" && path.contains(rule.expression));
        };
        if (const Rule* rule = firstThat(matches))
            return rule;
    }
    return nullptr;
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
