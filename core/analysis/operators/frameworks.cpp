#include "core/analysis/operators/frameworks.h"

#include "core/base/text.h"

namespace oplens {
namespace {

class RowParser final : public OpParser {
public:
    explicit RowParser(const OpRow& row)
        : m_row(row)
    {
    }

    void parse(const Operands& operands, OpFacts& facts) const override
    {
        facts.opClass = m_row.opClass;
        setCost(facts, m_row.cost(operands));
        if (!m_row.members.empty()) {
            const auto members = split(m_row.members, ' ');
            facts.members.assign(members.begin(), members.end());
        }
    }

private:
    OpRow m_row;
};

} // namespace

void addRows(OpParserFactory& factory, std::initializer_list<OpRow> rows, std::string_view prefix)
{
    for (const OpRow& row : rows) {
        for (const std::string_view type : split(row.types, ' '))
            factory.registrar(std::string(prefix).append(type), !row.members.empty()).add<RowParser>(anyDevice, row);
    }
}

void setCost(OpFacts& facts, const Cost& cost)
{
    facts.flops = cost.flops.value();
    facts.bytes = cost.bytes.value();
    if (!cost.precision.empty())
        facts.precision = cost.precision;
}

Amount memberFlops(const OpFacts& member)
{
    const bool computes = member.opClass <= OpClass::ElementWise || member.opClass == OpClass::Other;
    return member.flops.value_or(computes ? -1 : 0);
}

std::string joinedPath(const std::vector<std::string_view>& parts)
{
    std::string path;
    for (const std::string_view part : parts) {
        if (!part.empty())
            (path += path.empty() ? "" : "/") += part;
    }
    return path;
}

OpParserFactories::OpParserFactories()
{
    const auto add = [this](Framework framework, std::unique_ptr<Notation> notation) -> OpParserFactory& {
        return m_factories.try_emplace(framework, std::move(notation)).first->second;
    };
    add(Framework::Unknown, std::make_unique<Notation>());
    registerPyTorchParsers(add(Framework::PyTorch, makePyTorchNotation()));
    registerMindSporeParsers(add(Framework::MindSpore, makeMindSporeNotation()));
    registerCannCalls(of(Framework::PyTorch), of(Framework::MindSpore));
    registerOnnxParsers(add(Framework::OnnxRuntime, makeOnnxNotation()));
    registerXlaParsers(add(Framework::Xla, makeXlaNotation()));
    registerXlaParsers(add(Framework::TensorFlow, makeXlaNotation()));
    add(Framework::Paddle, std::make_unique<Notation>());
    add(Framework::MxNet, std::make_unique<Notation>());
    registerArmNnParsers(add(Framework::ArmNn, makeArmNnNotation()));
}

const OpParserFactories& OpParserFactories::builtIn()
{
    static const OpParserFactories factories;
    return factories;
}

OpParserFactories OpParserFactories::withRulesError(const Error& error)
{
    OpParserFactories factories;
    for (auto& [framework, factory] : factories.m_factories)
        factory.setRulesError(error);
    return factories;
}

} // namespace oplens
