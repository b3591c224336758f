#include "core/analysis/operators/custom/customparsers.h"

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

Result<OpParserFactories> CustomParserAdapterRegistry::parsersWithRules(const QString& rulesPath) const
{
    OpParserFactories factories;
    if (rulesPath.isEmpty())
        return factories;
    const std::scoped_lock lock(m_mutex);
    FrameworkNames names;
    for (const auto& [framework, adapter] : m_adapters) {
        for (const QString& name : adapter->names())
            names[name] = adapter->names().first();
    }
    OPLENS_LET(rules, readOperatorRules(rulesPath, names));
    for (const auto& [framework, adapter] : m_adapters) {
        OpParserFactory& factory = factories.of(framework);
        for (const OperatorRule& rule : rules) {
            if (!rule.framework || adapter->names().contains(*rule.framework))
                factory.addCustom(rule.pattern, adapter->parserFor(rule, factory));
        }
    }
    return factories;
}

} // namespace oplens
