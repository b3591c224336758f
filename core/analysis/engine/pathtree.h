#pragma once

#include "core/base/stringpool.h"

#include <string>
#include <unordered_map>
#include <vector>

namespace oplens {

/// Names in a hierarchy, such as modules. A node comes after its parent, and node 0 is the nameless root.
class PathTree {
public:
    using Node = std::uint32_t;

    /// Finds or adds it.
    Node child(Node parent, std::string_view name);
    /// The same for names with slashes between them.
    Node descend(std::string_view path);

    std::size_t size() const { return m_nodes.size(); }
    Node parent(Node node) const { return m_nodes[node].parent; }
    std::string_view name(Node node) const { return m_names[m_nodes[node].name]; }
    std::string path(Node node) const;

private:
    struct Entry {
        Node parent = 0;
        StringId name = 0;
        int depth = 0;
    };

    StringPool m_names;
    std::vector<Entry> m_nodes{Entry()};
    std::unordered_map<std::uint64_t, Node> m_children;
};

} // namespace oplens
