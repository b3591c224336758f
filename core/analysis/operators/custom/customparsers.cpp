#include "core/analysis/operators/custom/customparsers.h"

#include "core/analysis/operators/custom/rulesfile.h"

namespace oplens {
namespace {

class RuleParser final : public OpParser {
public:
    RuleParser(OperatorRule rule, const OpParserFactory& factory)
        : m_rule(std::move(rule))
        , m_factory(factory)
    {
    }

    void parse(const Operands& operands, OpFacts& facts) const override
    {
        if (!m_rule.type.empty())
            facts.type = m_rule.type;
        if (m_factory.isRegistered(m_rule.type)) {
            const OpFacts builtIn = m_factory.describeAs(m_rule.type, operands);
            facts.opClass = builtIn.opClass;
            facts.flops = builtIn.flops;
            facts.bytes = builtIn.bytes;
        }
        facts.opClass = m_rule.opClass.value_or(facts.opClass);
        if (m_rule.flops)
            facts.flops = m_rule.flops->evaluate(operands).value();
        if (m_rule.bytes)
            facts.bytes = m_rule.bytes->evaluate(operands).value();
        else if (m_rule.flops && !facts.bytes) // The least that it can move, which gives it a place on the roofline.
            facts.bytes = (operands.inputBytes() + operands.outputBytes().orElse(0)).value();
        if (!m_rule.members.empty())
            facts.members = m_rule.members;
    }

private:
    OperatorRule m_rule;
    const OpParserFactory& m_factory;
};

} // namespace

std::shared_ptr<const OpParser> CustomParserAdapter::parserFor(const OperatorRule& rule,
                                                               const OpParserFactory& factory) const
{
    return std::make_shared<const RuleParser>(rule, factory);
}

bool CustomParserAdapterRegistry::add(Framework framework, std::unique_ptr<const CustomParserAdapter> adapter)
{
    const std::scoped_lock lock(m_mutex);
    const bool isFirst = m_adapters.try_emplace(framework, std::move(adapter)).second;
    if (!isFirst)
        qWarning("%s already has a custom parser adapter, so the new one is ignored",
                 qUtf8Printable(frameworkName(framework)));
    return isFirst;
}

bool CustomParserAdapterRegistry::isRegistered(Framework framework) const
{
    const std::scoped_lock lock(m_mutex);
    return m_adapters.contains(framework);
}

void CustomParserAdapterRegistry::apply(std::span<const OperatorRule> rules, OpParserFactories& factories) const
{
    const std::scoped_lock lock(m_mutex);
    for (const auto& [framework, adapter] : m_adapters) {
        OpParserFactory& factory = factories.of(framework);
        for (const OperatorRule& rule : rules) {
            if (rule.framework.value_or(framework) == framework)
                factory.addCustom(rule.pattern, adapter->parserFor(rule, factory));
        }
    }
}

void registerCustomParserAdapters(CustomParserAdapterRegistry& registry)
{
    using enum Framework;
    for (const Framework framework : {PyTorch, MindSpore, OnnxRuntime, Xla, ArmNn, TensorFlow, Paddle, MxNet})
        registry.add(framework, std::make_unique<CustomParserAdapter>());
}

Result<OpParserFactories> parsersWithRules(const QString& rulesPath, const CustomParserAdapterRegistry& adapters)
{
    OpParserFactories factories;
    if (!rulesPath.isEmpty()) {
        OPLENS_LET(rules, readOperatorRules(rulesPath));
        adapters.apply(rules, factories);
    }
    return factories;
}

Result<OpParserFactories> parsersWithRules(const QString& rulesPath)
{
    CustomParserAdapterRegistry adapters;
    registerCustomParserAdapters(adapters);
    return parsersWithRules(rulesPath, adapters);
}

} // namespace oplens
