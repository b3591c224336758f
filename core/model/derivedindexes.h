#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <typeindex>

namespace oplens {

/// Keeps what has been worked out from something that never changes, by its type.
class DerivedIndexes {
public:
    /// The first caller constructs it from `source`, and others wait for that.
    template <typename Index>
    const Index& of(const auto& source) const
    {
        Slot& slot = slotOf(typeid(Index));
        std::call_once(slot.built, [&] { slot.index = std::make_shared<const Index>(source); });
        return *static_cast<const Index*>(slot.index.get());
    }

private:
    struct Slot {
        std::once_flag built;
        std::shared_ptr<const void> index;
    };

    Slot& slotOf(std::type_index type) const
    {
        const std::scoped_lock lock(m_mutex);
        return m_slots[type];
    }

    mutable std::mutex m_mutex;
    mutable std::map<std::type_index, Slot> m_slots;
};

} // namespace oplens
