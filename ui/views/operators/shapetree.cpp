#include "ui/views/operators/shapetree.h"

#include "core/base/sentences.h"
#include "core/base/units.h"
#include "ui/views/common/cells.h"

#include <cmath>

namespace oplens {
namespace {

/// Charts hold whole numbers, so they count in these parts of the times' unit.
constexpr double shapeTimeGrain = 1e-6;

std::int64_t inGrains(double time)
{
    return std::llround(std::clamp(time / shapeTimeGrain, 0.0, 1e18));
}

struct ShapeNode {
    std::uint32_t parent = TableTree::noRow;
    std::string name;
    std::optional<std::int64_t> elements = {};
    ShapeFigures::Mean all = {};
    double fastest = std::numeric_limits<double>::infinity();
    double slowest = 0;
};

TablePtr shapeTableOf(const std::vector<ShapeNode>& nodes, Quantity quantity, bool isOfKernels)
{
    double all = 0;
    for (const ShapeNode& node : nodes)
        all += node.parent == TableTree::noRow ? node.all.sum : 0;
    auto table = std::make_shared<Table>(
        std::vector<Column>{{"name", Quantity::Text, Tr::tr("Type, operator and shape")},
                            {"count", Quantity::Count, Tr::tr("Calls")},
                            {"total", quantity, Tr::tr("Total time")},
                            {"percent", Quantity::Percent, Tr::tr("Share"), Tr::tr("Of the time of all calls.")},
                            {"mean", quantity, Tr::tr("Mean")},
                            {"min", quantity, Tr::tr("Fastest")},
                            {"max", quantity, Tr::tr("Slowest")},
                            {"elements", Quantity::Count, isOfKernels ? Tr::tr("Blocks") : Tr::tr("Input elements"),
                             isOfKernels ? Tr::tr("In the launch grid.") : Tr::tr("In all inputs together.")}});
    for (const ShapeNode& node : nodes)
        table->addRow({node.name, node.all.count, node.all.sum, 100 * node.all.sum / all, node.all.value(),
                       node.fastest, node.slowest, node.elements});
    return table;
}

} // namespace

ShapeFigures::ShapeFigures(const Table& calls, const std::optional<Sort>& sort)
{
    const std::size_t time = calls.find(u"duration").value_or(calls.find(u"op_exe_time").value_or(0));
    const std::size_t shape = calls.find(u"op_shape").value_or(calls.find(u"grid_dim").value_or(0));
    const std::array levels{*calls.find(u"op_type"), *calls.find(u"op_name"), shape};
    const std::size_t step = *calls.find(u"step");
    quantity = calls.columns()[time].quantity;

    std::vector<ShapeNode> nodes;
    std::map<std::pair<std::uint32_t, std::optional<StringId>>, std::uint32_t> children;
    for (std::size_t call = 0; call < calls.rowCount(); ++call) {
        const double duration = calls.at(call, time).real().value_or(0);
        std::uint32_t row = TableTree::noRow;
        for (const std::size_t level : levels) {
            const auto [child, isNew] = children.try_emplace({row, calls.textId(call, level)}, nodes.size());
            if (isNew && level == shape) {
                const Cells cells(calls, call);
                const QString name = shortShapes(cells.text(u"shape") + cells.text(u"grid_dim"));
                nodes.push_back(
                    {row, (name.isEmpty() ? Tr::tr("(no shape)") : name).toStdString(), cells[u"elements"].integer()});
            } else if (isNew) {
                nodes.push_back({row, std::string(calls.at(call, level).text())});
            }
            row = child->second;
            steps.resize(nodes.size());
            for (Mean* mean : {&nodes[row].all, &steps[row][calls.at(call, step).integer().value_or(0)]})
                *mean = {mean->sum + duration, mean->count + 1};
            nodes[row].fastest = std::min(nodes[row].fastest, duration);
            nodes[row].slowest = std::max(nodes[row].slowest, duration);
        }
    }
    std::vector<std::uint32_t> parents(nodes.size());
    std::ranges::transform(nodes, parents.begin(), &ShapeNode::parent);
    tree = TableTree(shapeTableOf(nodes, quantity, calls.find(u"grid_dim").has_value()), std::move(parents),
                     sort.value_or(Sort{"total"}));
}

std::uint32_t ShapeFigures::firstVaryingRow() const
{
    const std::uint32_t shape = std::ranges::max(tree.rows(), {}, [this](std::uint32_t row) {
        const bool isShape = tree.countUnder(row) == 0;
        return std::tuple(isShape, isShape && tree.countUnder(tree.parentOf(row)) > 1,
                          !tree.table()->at(row, u"elements").isNull());
    });
    return tree.parentOf(tree.parentOf(shape));
}

ChartData ShapeFigures::emptyChart() const
{
    ChartData chart;
    chart.quantity = quantity;
    chart.unit = shapeTimeGrain;
    chart.series = {{Tr::tr("Mean time of a call"), Hue::Compute}};
    return chart;
}

ShapeFigures::ByShape ShapeFigures::byShape(std::uint32_t row) const
{
    struct OfShape {
        std::uint32_t largest = 0;
        Mean mean = {};
    };
    const Table& table = *tree.table();
    std::map<std::pair<std::int64_t, QString>, OfShape> shapes;
    for (const std::uint32_t under : tree.branchOf(row)) {
        if (tree.countUnder(under) > 0)
            continue;
        const Cells cells(table, under);
        OfShape& shape =
            shapes.try_emplace({cells.integer(u"elements"), cells.text(u"name")}, OfShape{under}).first->second;
        shape.mean = {shape.mean.sum + cells.real(u"total"), shape.mean.count + cells.integer(u"count")};
        shape.largest = cells.real(u"total") > Cells(table, shape.largest).real(u"total") ? under : shape.largest;
    }

    ByShape result{emptyChart(), {}, {}};
    for (const auto& [key, shape] : shapes) {
        const std::int64_t time = inGrains(shape.mean.value());
        result.rows.push_back(shape.largest);
        result.chart.bars.push_back({key.second.section(',', 0, 0),
                                     {time},
                                     Tr::tr("%1\nMean: %2\nCalls: %3")
                                         .arg(key.second, result.chart.textOf(time), formatCount(shape.mean.count))});
    }
    const auto smallest = shapes.upper_bound({1, {}});
    const auto& [largestKey, largest] = *shapes.rbegin();
    if (shapes.size() == 1)
        result.sentence = largestKey.second == Tr::tr("(no shape)") ? Tr::tr("No shape was recorded for these calls.")
                                                                    : Tr::tr("Every call has the same shape.");
    else if (smallest == shapes.end() || smallest->first.first == largestKey.first || smallest->second.mean.sum <= 0)
        result.sentence = Tr::tr("The calls have %1 different shapes.").arg(formatCount(std::ssize(shapes)));
    else
        result.sentence =
            Tr::tr(
                "From the smallest of %1 shapes to the largest, the input grows by a factor of %2, and the time by %3.")
                .arg(formatCount(std::ssize(shapes)),
                     formatReal(static_cast<double>(largestKey.first) / static_cast<double>(smallest->first.first)),
                     formatReal(largest.mean.value() / smallest->second.mean.value()));
    if (quantity == Quantity::Real)
        result.sentence = sentencesOf({result.sentence, Tr::tr("Times are in the unit that MindSpore stored.")});
    return result;
}

ChartData ShapeFigures::byStep(std::uint32_t row) const
{
    ChartData chart = emptyChart();
    for (const auto& [step, mean] : steps[row]) {
        const std::int64_t time = inGrains(mean.value());
        chart.bars.push_back({QString::number(step),
                              {time},
                              Tr::tr("Step %1\nMean: %2\nCalls: %3")
                                  .arg(QString::number(step), chart.textOf(time), formatCount(mean.count))});
    }
    return chart;
}

} // namespace oplens
