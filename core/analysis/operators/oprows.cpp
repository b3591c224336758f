#include "core/analysis/operators/oprows.h"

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

} // namespace oplens
