#include "core/analysis/analysers/builtin.h"
#include "core/analysis/analysers/operators/operators.h"
#include "core/analysis/tables/operators.h"
#include "core/base/text.h"

#include <unordered_map>

namespace oplens {
namespace {

/// Operators, and the scopes that the parts of their names stand for.
class ScopeTree {
public:
    explicit ScopeTree(const Table& operators)
    {
        const auto& of = tables::operators;
        const std::array figures{of.count, of.self, of.device, of.flops};
        for (const TableRow& row : operators.rows()) {
            const std::string_view path = row[of.name].text();
            m_nodes.push_back({path, scopeAround(path), true});
            for (std::size_t node = m_nodes.size() - 1; node != root; node = m_nodes[node].parent) {
                ++m_nodes[node].operators;
                for (std::size_t figure = 0; figure < figures.size(); ++figure)
                    add(m_nodes[node].sums[figure], row[figures[figure]].integer());
            }
            m_time += row.integer(of.self);
        }
    }

    /// A parent comes before its children.
    Table table(const Table& operators, bool withOperators) const
    {
        Table table(tables::scopes);
        table.shareTextsOf(operators.texts());
        for (std::size_t index = root + 1; index < m_nodes.size(); ++index) {
            const auto& [path, parent, isOperator, operatorCount, sums] = m_nodes[index];
            if (withOperators || !isOperator)
                table.addRow({index, parent == root ? Value() : parent, afterLast(path, '/'), path,
                              std::ranges::count(path, '/') + 1, isOperator, operatorCount, sums[0], sums[1], sums[2],
                              sums[3], percentOf(sums[1], m_time)});
        }
        return table;
    }

private:
    struct Node {
        std::string_view path = {};
        std::size_t parent = 0;
        bool isOperator = false;
        std::int64_t operators = 0;
        std::array<std::optional<std::int64_t>, 4> sums = {}; ///< Calls, time, device time and FLOPs.
    };
    static constexpr std::size_t root = 0;

    static void add(std::optional<std::int64_t>& sum, std::optional<std::int64_t> more)
    {
        std::int64_t both = 0;
        if (more)
            sum =
                __builtin_add_overflow(sum.value_or(0), *more, &both) ? std::numeric_limits<std::int64_t>::max() : both;
    }

    std::size_t scopeAround(std::string_view path)
    {
        if (const auto known = m_scopes.find(path.substr(0, path.rfind('/')));
            known != m_scopes.end() && known->first != path)
            return known->second;
        std::size_t scope = root;
        for (std::size_t end = path.find('/'); end != std::string_view::npos; end = path.find('/', end + 1)) {
            const auto [known, isNew] = m_scopes.try_emplace(path.substr(0, end), m_nodes.size());
            if (isNew)
                m_nodes.push_back({known->first, scope});
            scope = known->second;
        }
        return scope;
    }

    std::vector<Node> m_nodes{Node()};
    std::unordered_map<std::string_view, std::size_t> m_scopes;
    Nanos m_time = 0;
};

class Scopes final : public Analyser {
public:
    Status check(const Rank& rank, const Settings& /*settings*/) const override
    {
        return rank.traits().namesScopes ? checkHasOperators(rank) : missingData(Missing::Scopes, rank);
    }

    Result<Table> run(const Context& context, const Query& query) const override
    {
        OPLENS_LET(operators, operatorTable(context, {.groupBy = "name", .within = query.within}));
        Table table = ScopeTree(operators).table(operators, query.asks(tables::scopes));
        table.setNote(operators.note());
        return table;
    }
};

} // namespace

void addScopes(AnalyserFactory& factory)
{
    factory
        .add({.declared = {tables::scopes, tables::scopesAlone},
              .description = Tr::tr("MindSpore: the tree of scopes, with the time and FLOPs in each"),
              .callProperties = {"name", "type", "shape", "side"}})
        .add<Scopes>();
}

} // namespace oplens
