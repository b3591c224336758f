#pragma once

#include "core/model/trace.h"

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

} // namespace oplens
