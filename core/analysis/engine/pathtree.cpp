#include "core/analysis/engine/pathtree.h"

#include "core/base/text.h"

namespace oplens {

PathTree::Node PathTree::child(Node parent, std::string_view name)
{
    constexpr int deepest = 100; // Runaway recursion joins its ancestor, so that paths stay short.
    if (m_nodes[parent].depth == deepest)
        return parent;
    const StringId text = m_names.intern(name);
    const auto [entry, isNew] = m_children.try_emplace(std::uint64_t(parent) << 32 | text, m_nodes.size());
    if (isNew)
        m_nodes.push_back({parent, text, m_nodes[parent].depth + 1});
    return entry->second;
}

PathTree::Node PathTree::descend(std::string_view path)
{
    Node node = 0;
    for (const std::string_view part : split(path, '/'))
        node = part.empty() ? node : child(node, part);
    return node;
}

std::string PathTree::path(Node node) const
{
    return parent(node) == 0 ? std::string(name(node)) : (path(parent(node)) += '/') += name(node);
}

} // namespace oplens
