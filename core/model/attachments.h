#pragma once

#include <any>
#include <map>

namespace oplens {

/// Names one kind of content that a rank may carry besides its events. Declare it once, beside its type:
/// `inline const Attachment<Deferred<Snapshot>> snapshot;`
template <typename Content>
struct Attachment {
    Content absent = {};
};

class Attachments {
public:
    /// Default content if the rank has none.
    template <typename Content>
    const Content& operator[](const Attachment<Content>& kind) const
    {
        const auto found = m_contents.find(&kind);
        return found == m_contents.end() ? kind.absent : std::any_cast<const Content&>(found->second);
    }

    template <typename Content>
    Content& operator[](const Attachment<Content>& kind)
    {
        return std::any_cast<Content&>(m_contents.try_emplace(&kind, kind.absent).first->second);
    }

private:
    std::map<const void*, std::any> m_contents;
};

} // namespace oplens
