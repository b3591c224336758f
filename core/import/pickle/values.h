#pragma once

#include "core/import/pickle/value.h"

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <span>

namespace oplens::pickle {

/// A vector that grows with realloc(), which moves pages. A memo of gigabytes is then never in memory twice.
class Values {
public:
    std::size_t size() const { return m_size; }
    Value& operator[](std::size_t index) { return m_data.get()[index]; }
    Value& back() { return (*this)[m_size - 1]; }
    std::span<Value> from(std::size_t first) { return {m_data.get() + first, m_size - first}; }
    std::span<const Value> part(std::size_t first, std::size_t count) const { return {m_data.get() + first, count}; }

    /// Where `count` more values may be written, before resize() takes them in.
    Value* roomFor(std::size_t count)
    {
        if (m_size + count > m_capacity) [[unlikely]]
            grow(2 * (m_size + count));
        return m_data.get() + m_size;
    }
    void resize(std::size_t size) { m_size = size; }

    [[gnu::always_inline]] void push(Value value)
    {
        *roomFor(1) = value;
        ++m_size;
    }
    void append(std::span<const Value> values)
    {
        Value* const room = roomFor(values.size());
        if (values.size() == 1) // Too common for a call.
            *room = values[0];
        else
            std::ranges::copy(values, room);
        m_size += values.size();
    }

private:
    struct Free {
        void operator()(Value* data) const { std::free(data); }
    };

    [[gnu::noinline]] void grow(std::size_t capacity)
    {
        Value* old = m_data.release();
        auto* grown = static_cast<Value*>(std::realloc(old, capacity * sizeof(Value)));
        m_data.reset(grown ? grown : old);
        if (!grown)
            throw std::bad_alloc();
        m_capacity = capacity;
    }

    std::unique_ptr<Value, Free> m_data;
    std::size_t m_size = 0;
    std::size_t m_capacity = 0;
};

} // namespace oplens::pickle
