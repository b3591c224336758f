#include "core/analysis/analysers/derived/derived.h"
#include "core/base/shapetext.h"

namespace oplens::derived {
namespace {

struct TimeOfCalls {
    double sum = 0;
    std::int64_t count = 0;

    void add(const TimeOfCalls& more) { *this = {sum + more.sum, count + more.count}; }
    double mean() const { return sum / static_cast<double>(count); }
};

struct ShapeNode {
    std::optional<std::size_t> parent;
    Phrase name;
    bool isShape = false;
    std::optional<std::int64_t> elements = {};
    TimeOfCalls all = {};
    double fastest = std::numeric_limits<double>::infinity();
    double slowest = 0;
    std::map<std::int64_t, TimeOfCalls> steps = {};
};

std::vector<ShapeNode> shapeNodesOf(const Table& calls, const tables::ShapeTables& of)
{
    std::vector<ShapeNode> nodes;
    std::map<std::pair<std::optional<std::size_t>, std::string_view>, std::size_t> children;
    for (const TableRow& call : calls.rows()) {
        const double time = call.real(of.time);
        std::optional<std::size_t> place;
        for (const Field& level : {tables::shapedCall.opType, tables::shapedCall.opName, of.recordedShape}) {
            const auto [child, isNew] = children.try_emplace({place, call[level].text()}, nodes.size());
            if (isNew && level == of.recordedShape) {
                const Phrase shape = shapesInShort(call.text(of.shape));
                nodes.push_back({place, shape.isEmpty() ? Tr::tr(ShapeSums::noShape) : shape, true,
                                 call[of.tree.elements].integer()});
            } else if (isNew) {
                nodes.push_back({place, call.text(level)});
            }
            place = child->second;
            ShapeNode& node = nodes[*place];
            node.all.add({time, 1});
            node.steps[call.integer(columns::step)].add({time, 1});
            node.fastest = std::min(node.fastest, time);
            node.slowest = std::max(node.slowest, time);
        }
    }
    return nodes;
}

} // namespace

ShapeSums::ShapeSums(const Table& calls, const tables::ShapeTables& declared)
    : tree(declared.tree)
    , byStep(declared.byStep)
    , byShape(declared.byShape)
{
    const std::vector<ShapeNode> nodes = shapeNodesOf(calls, declared);
    double all = 0;
    for (const ShapeNode& node : nodes)
        all += node.parent ? 0 : node.all.sum;

    std::map<std::tuple<std::size_t, std::int64_t, QString>, std::pair<std::size_t, TimeOfCalls>> shapes;
    for (std::size_t place = 0; place < nodes.size(); ++place) {
        const ShapeNode& node = nodes[place];
        tree.addRow({tree.worded(node.name), node.all.count, node.all.sum, 100 * node.all.sum / all, node.all.mean(),
                     node.fastest, node.slowest, node.elements, place, node.parent});
        for (const auto& [step, time] : node.steps)
            byStep.addRow({place, step, time.count, time.mean()});
        for (auto above = node.parent; above && node.isShape; above = nodes[*above].parent) {
            const std::tuple key(*above, node.elements.value_or(0), node.name.english());
            auto& [largest, time] = shapes.try_emplace(key, place, TimeOfCalls()).first->second;
            largest = node.all.sum > nodes[largest].all.sum ? place : largest;
            time.add(node.all);
        }
    }
    for (const auto& [key, sums] : shapes) {
        const auto& [largest, time] = sums;
        byShape.addRow({std::get<0>(key), byShape.worded(nodes[largest].name), nodes[largest].elements, time.count,
                        time.mean(), largest});
    }
}

} // namespace oplens::derived
