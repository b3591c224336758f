#pragma once

#include <memory>
#include <utility>
#include <vector>

namespace oplens {

/// A list that grows at its end and forgets from its front. Copies share its full blocks, so they cost little.
template <typename Entry>
class Ledger {
public:
    static constexpr std::size_t blockSize = 2048;

    std::size_t size() const { return m_full.size() * blockSize + m_open.size(); }
    bool empty() const { return size() == 0; }
    const Entry& operator[](std::size_t place) const
    {
        return (place / blockSize < m_full.size() ? *m_full[place / blockSize] : m_open)[place % blockSize];
    }
    const Entry& back() const { return (*this)[size() - 1]; }

    void append(const Entry& entry)
    {
        m_open.push_back(entry);
        if (m_open.size() == blockSize)
            m_full.push_back(std::make_shared<const std::vector<Entry>>(std::exchange(m_open, {})));
    }

    /// Keeps at least so many, and less than a block more.
    void keepNewest(std::size_t count)
    {
        if (size() > count)
            m_full.erase(m_full.begin(), m_full.begin() + static_cast<std::ptrdiff_t>((size() - count) / blockSize));
    }

    /// The place of the first entry that `isBefore` rejects. It must accept all that come earlier, and no others.
    template <typename Predicate>
    std::size_t partitionPoint(Predicate isBefore) const
    {
        std::size_t low = 0;
        for (std::size_t high = size(); low < high;) {
            const std::size_t middle = low + (high - low) / 2;
            if (isBefore((*this)[middle]))
                low = middle + 1;
            else
                high = middle;
        }
        return low;
    }

private:
    std::vector<std::shared_ptr<const std::vector<Entry>>> m_full;
    std::vector<Entry> m_open;
};

} // namespace oplens
