#include "core/analysis/layers/modulelayers.h"

#include "core/analysis/analysers/area/provenance.h"
#include "core/base/text.h"

namespace oplens::layers {
namespace {

using Nodes = std::vector<PathTree::Node>;

/// Siblings that differ only in their numbers.
struct Family {
    Nodes members;
    std::int64_t launches = 0;
};

std::vector<Family> familiesIn(const PathTree& tree, const std::vector<std::int64_t>& launches, const Vocabulary& words)
{
    std::map<std::pair<PathTree::Node, std::string>, Family> byClass;
    for (PathTree::Node node = 1; node < tree.size(); ++node) {
        std::string name(tree.name(node));
        std::erase_if(name, isDigit);
        if (launches[node] > 0 && !words.is(Term::CompiledPiece, name)) {
            Family& family = byClass[{tree.parent(node), name}];
            family.members.push_back(node);
            family.launches += launches[node];
        }
    }
    std::vector<Family> families;
    for (auto& [key, family] : byClass) {
        if (family.members.size() > 1)
            families.push_back(std::move(family));
    }
    return families;
}

/// The family with most launches; or the blocks in its members, if those are only stages.
Nodes layerNodes(const PathTree& tree, const std::vector<std::int64_t>& launches, const Vocabulary& words)
{
    const std::vector<Family> families = familiesIn(tree, launches, words);
    if (families.empty())
        return {};
    const Family& largest = *std::ranges::max_element(families, {}, &Family::launches);
    Family inner;
    for (const Family& family : families) {
        const bool hasParts = std::ranges::any_of(families, [&](const Family& part) {
            return std::ranges::binary_search(family.members, tree.parent(part.members.front()));
        });
        if (hasParts && std::ranges::binary_search(largest.members, tree.parent(family.members.front()))) {
            inner.members.insert(inner.members.end(), family.members.begin(), family.members.end());
            inner.launches += family.launches;
        }
    }
    const Family& chosen = 10 * inner.launches >= 9 * largest.launches ? inner : largest;
    return 2 * chosen.launches >= launches[0] && chosen.members.size() < noLayer ? chosen.members : Nodes();
}

} // namespace

ModuleLayers::ModuleLayers(const Context& context)
{
    const Trace& trace = context.trace();
    if (!context.parsers.notation().namesNodes()
        && std::ranges::count(trace.catalogue().labels, SliceRole::Module, &Label::role) == 0)
        return;
    Provenance provenance(context);
    Places places(trace, "module");
    const auto& all = trace.derived<Launches>().work();
    Nodes nodes;
    std::vector<std::int64_t> launches;
    std::vector<Nanos> firstStarts;
    for (const Launches::Work& work : all) {
        const auto [node, phase] = provenance.placeOf(places, work);
        nodes.push_back(node);
        launches.resize(places.tree().size());
        firstStarts.resize(launches.size(), std::numeric_limits<Nanos>::max());
        // The optimizer's many launches say nothing about the model.
        launches[node] += phase == Phase::Optimizer || phase == Phase::Input ? 0 : 1;
        if (phase != Phase::Backward)
            firstStarts[node] = std::min(firstStarts[node], trace.start(work.slice));
    }
    const PathTree& tree = places.tree();
    for (auto node = static_cast<PathTree::Node>(launches.size()); node-- > 1;) {
        launches[tree.parent(node)] += launches[node];
        firstStarts[tree.parent(node)] = std::min(firstStarts[tree.parent(node)], firstStarts[node]);
    }

    Nodes chosen = all.empty() ? Nodes() : layerNodes(tree, launches, trace.vocabulary());
    std::ranges::stable_sort(chosen, {}, [&](PathTree::Node node) { return firstStarts[node]; });
    std::vector<std::uint16_t> layerOfNode(tree.size(), noLayer);
    std::vector<bool> isNorm(tree.size());
    for (const PathTree::Node node : chosen) {
        layerOfNode[node] = static_cast<std::uint16_t>(paths.size());
        paths.push_back(tree.path(node));
    }
    for (PathTree::Node node = 1; node < tree.size(); ++node) {
        layerOfNode[node] = std::min(layerOfNode[node], layerOfNode[tree.parent(node)]);
        isNorm[node] = mentionsAny(tree.name(node), {"Norm_"});
    }
    for (const PathTree::Node node : nodes) {
        layerOfWork.push_back(layerOfNode[node]);
        isInNorm.push_back(isNorm[node]);
    }
}

} // namespace oplens::layers
