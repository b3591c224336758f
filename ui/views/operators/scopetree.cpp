#include "ui/views/operators/scopetree.h"

#include "core/analysis/engine/analyser.h"
#include "core/base/sentences.h"
#include "core/base/units.h"
#include "ui/views/common/cells.h"
#include "ui/views/common/ranking.h"

#include <cmath>

namespace oplens {
namespace {

std::vector<Column> flopsTreeColumns()
{
    return {{"node", Quantity::Id, Tr::tr("Node")},
            {"parent", Quantity::Id, Tr::tr("Parent")},
            {"name", Quantity::Text, Tr::tr("Name")},
            {"flops", Quantity::Flops, Tr::tr("FLOPs"), Tr::tr("Floating-point operations.")},
            {"percent", Quantity::Percent, Tr::tr("Share"), Tr::tr("Of all FLOPs.")}};
}

} // namespace

ScopeFigures::ScopeFigures(const TablePtr& scopes, QString measured, const std::optional<Sort>& sort)
    : tree(TableTree::ofColumns(scopes, u"node", u"parent", sort.value_or(Sort{measured})))
    , measure(std::move(measured))
{
    constexpr double wrapperShare = 0.9;
    const std::size_t column = *scopes->find(measure);
    const auto amountOf = [&](std::uint32_t row) { return scopes->at(row, column).real().value_or(0); };
    for (auto children = tree.childrenOf(focus); !children.empty(); children = tree.childrenOf(focus)) {
        double all = 0;
        for (const std::uint32_t child : children)
            all += amountOf(child);
        const std::uint32_t largest = std::ranges::max(children, {}, amountOf);
        if (tree.countUnder(largest) == 0 || amountOf(largest) < wrapperShare * all)
            break;
        focus = largest;
    }
}

TablePtr ScopeFigures::flopsOfScopes(const Table& scopes)
{
    const auto columnOf = [&scopes](QStringView name) { return *scopes.find(name); };
    const std::size_t node = columnOf(u"node");
    const std::size_t parent = columnOf(u"parent");
    const std::size_t name = columnOf(u"name");
    const std::size_t flops = columnOf(u"flops");
    const std::array kept{columnOf(u"total_ns"), columnOf(u"path"), columnOf(u"is_operator")};
    double all = 0;
    for (std::size_t row = 0; row < scopes.rowCount(); ++row)
        all += scopes.at(row, parent).isNull() ? scopes.at(row, flops).real().value_or(0) : 0;
    if (all <= 0)
        return nullptr;

    std::vector<Column> columns = flopsTreeColumns();
    columns.push_back({"flops_per_s", Quantity::Flops, Tr::tr("FLOP/s"),
                       Tr::tr("Its FLOPs, over the time of all of its operators.")});
    for (const std::size_t column : kept)
        columns.push_back(scopes.columns()[column]);
    auto table = std::make_shared<Table>(columns);
    table->shareTextsOf(scopes.texts());
    for (std::size_t row = 0; row < scopes.rowCount(); ++row) {
        const double count = scopes.at(row, flops).real().value_or(0);
        const double time = scopes.at(row, kept[0]).real().value_or(0);
        if (count > 0)
            table->addRow({scopes.at(row, node), scopes.at(row, parent), scopes.at(row, name), scopes.at(row, flops),
                           100 * count / all, time > 0 ? std::llround(std::min(count / time * 1e9, 1e18)) : Value(),
                           scopes.at(row, kept[0]), scopes.at(row, kept[1]), scopes.at(row, kept[2])});
    }
    table->setNote(sentencesOf({Tr::tr("These are the FLOPs of all recorded calls."), scopes.note()}));
    return table;
}

TablePtr ScopeFigures::flopsOfLinks(const Table& links)
{
    // Scopes of one name share a node of that graph. What lies in them goes under the largest.
    const auto flopsOf = [&links](std::uint32_t row) {
        return std::clamp(Cells(links, row).real(u"value") * 1e6, 0.0, 1e18);
    };
    std::map<std::string_view, std::uint32_t> largestInto;
    for (const std::uint32_t row : allRowsOf(links)) {
        std::uint32_t& largest = largestInto.try_emplace(links.at(row, u"target").text(), row).first->second;
        largest = flopsOf(row) > flopsOf(largest) ? row : largest;
    }
    const auto parentOf = [&](std::uint32_t row) {
        const auto parent = largestInto.find(links.at(row, u"source").text());
        return parent == largestInto.end() ? Value() : parent->second;
    };
    double all = 0;
    for (const std::uint32_t row : allRowsOf(links))
        all += parentOf(row).isNull() ? flopsOf(row) : 0;
    if (all <= 0)
        return nullptr;
    auto table = std::make_shared<Table>(flopsTreeColumns());
    for (const std::uint32_t row : allRowsOf(links))
        table->addRow(
            {row, parentOf(row), links.at(row, u"target"), std::llround(flopsOf(row)), 100 * flopsOf(row) / all});
    table->setNote(Tr::tr("These are the FLOPs of one step, in which MindSpore joins scopes of the same name."));
    return table;
}

ScopeFigures::Inside ScopeFigures::inside(std::uint32_t scope) const
{
    constexpr std::ptrdiff_t mostBars = 16;
    const Table& table = *tree.table();
    const std::size_t column = *table.find(measure);
    std::vector<std::pair<std::int64_t, std::uint32_t>> parts;
    for (const std::uint32_t row : tree.childrenOf(scope))
        parts.emplace_back(-table.at(row, column).integer().value_or(0), row);
    const auto shown = std::min(mostBars, std::ssize(parts));
    std::partial_sort(parts.begin(), parts.begin() + shown, parts.end());

    Inside inside;
    for (const auto& [negated, row] : std::span(parts).first(static_cast<std::size_t>(shown)))
        inside.rows.push_back(row);
    inside.chart = rankingChart(table, inside.rows, measure, inside.rows.size());
    inside.chart.series[0].hue = Hue::Compute;
    inside.rows.resize(inside.chart.bars.size());
    QStringList sentences;
    if (scope != TableTree::noRow) {
        const Cells whole(table, scope);
        sentences << Tr::tr("It holds %1, or %2 of all.").arg(whole.shown(measure), whole.shown(u"percent"));
    }
    if (!inside.rows.empty() && parts.size() > 1) {
        const Cells largest(table, inside.rows[0]);
        sentences << Tr::tr("The largest of %1 parts is %2, with %3 of all.")
                         .arg(formatCount(std::ssize(parts)), largest.text(u"name"), largest.shown(u"percent"));
    }
    inside.sentence = sentencesOf(sentences << table.note());
    return inside;
}

} // namespace oplens
