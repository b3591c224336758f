#pragma once

#include "core/model/trace.h"

#include <unordered_map>

namespace oplens {

/// Keeps the latest value that was worked out from a trace or a profile together with something else, which `key`
/// stands for. Get it with `trace.derived<Remembered<Key, Value>>()`.
template <typename Key, typename Content>
class Remembered {
public:
    explicit Remembered(const auto& /*source*/) { }

    /// Calls `make()` unless the key is the last one's. Other callers wait for that. A null result is not kept.
    template <typename Make>
    std::shared_ptr<const Content> get(const Key& key, Make make) const
    {
        const std::scoped_lock lock(m_mutex);
        if (!m_content || key != m_key) {
            m_content = make();
            m_key = key;
        }
        return m_content;
    }

private:
    mutable std::mutex m_mutex;
    mutable Key m_key{};
    mutable std::shared_ptr<const Content> m_content;
};

/// Keeps what has been worked out for each label and signature of a trace, which many analyses need again. Get it with
/// `trace.derived<RememberedByCall<Content>>()`.
template <typename Content>
class RememberedByCall {
public:
    explicit RememberedByCall(const Trace& trace)
        : m_trace(trace)
    {
    }

    /// Calls `make(texts)` for the first slice of its kind. What it puts into `texts` lasts as long as the trace.
    template <typename Make>
    const Content& get(SliceId slice, Make make) const
    {
        const std::uint64_t key = std::uint64_t(m_trace.labelId(slice)) << 32 | m_trace.signature(slice);
        const std::scoped_lock lock(m_mutex);
        const auto known = m_contents.find(key);
        return (known == m_contents.end() ? m_contents.emplace(key, make(m_texts)).first : known)->second;
    }

private:
    const Trace& m_trace;
    mutable std::mutex m_mutex;
    mutable StringPool m_texts;
    mutable std::unordered_map<std::uint64_t, Content> m_contents;
};

} // namespace oplens
