#pragma once

#include "core/analysis/tables/memory.h"
#include "core/base/arithmetic.h"
#include "core/model/table.h"

#include <unordered_map>

namespace oplens {

/// Finds the names whose live bytes rise from every step's end to the next.
class LeakWatch {
public:
    struct Leak {
        StringId name = 0;
        std::int64_t first = 0;
        std::int64_t last = 0;
    };
    static constexpr std::int64_t fewestEnds = 3;

    /// Name 0 is never a leak.
    void change(StringId name, std::int64_t bytes)
    {
        if (name != 0)
            m_live[name] = saturatingSum(m_live[name], bytes);
    }

    /// Returns whether any name can still prove a leak.
    bool endStep()
    {
        if (++m_ends == 1) {
            m_atFirstEnd = m_live;
            return true;
        }
        if (m_ends == 2) {
            for (const auto& [name, bytes] : m_live)
                m_rising.push_back({name, m_atFirstEnd[name], m_atFirstEnd[name]});
        }
        std::erase_if(m_rising, [this](const Leak& leak) { return m_live[leak.name] <= leak.last; });
        for (Leak& leak : m_rising)
            leak.last = m_live[leak.name];
        return !m_rising.empty();
    }

    /// The fastest first.
    std::vector<Leak> leaks() const
    {
        std::vector<Leak> sorted = m_ends < fewestEnds ? std::vector<Leak>() : m_rising;
        std::ranges::sort(sorted, {}, [](const Leak& leak) { return std::pair(leak.first - leak.last, leak.name); });
        return sorted;
    }

    /// Adds it to a `tables::memoryLeaks`.
    void addRow(Table& table, const QString& device, std::string_view name, const Leak& leak,
                const Value& allocation = {}) const
    {
        table.addRow({device.toStdString(), name, leak.last - leak.first, (leak.last - leak.first) / (m_ends - 1),
                      leak.last, m_ends, allocation});
    }

private:
    std::unordered_map<StringId, std::int64_t> m_live;
    std::unordered_map<StringId, std::int64_t> m_atFirstEnd;
    std::vector<Leak> m_rising;
    std::int64_t m_ends = 0;
};

} // namespace oplens
