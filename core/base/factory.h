#pragma once

#include "core/base/device.h"
#include "core/base/result.h"

#include <algorithm>
#include <functional>
#include <memory>
#include <mutex>
#include <vector>

namespace oplens {

/// The devices that a creator supports. An empty list means every device.
using Devices = std::vector<DeviceType>;
inline const Devices anyDevice;

/// Ordered creators of T, chosen by device. Safe to use from any thread.
template <typename T>
class Factory {
public:
    using Creator = std::function<std::unique_ptr<T>()>;

    void add(Devices devices, Creator creator)
    {
        const std::scoped_lock lock(m_mutex);
        m_entries.push_back({std::move(devices), std::move(creator)});
    }

    /// Uses the first creator that supports `device`.
    Result<std::unique_ptr<T>> create(DeviceType device) const
    {
        if (const Creator creator = creatorFor(device))
            return creator();
        return fail(ErrorCode::MissingData, Tr::tr("not supported on device %1").arg(deviceName(device)));
    }

private:
    struct Entry {
        Devices devices;
        Creator creator;
    };

    Creator creatorFor(DeviceType device) const
    {
        const std::scoped_lock lock(m_mutex);
        const auto coversDevice = [device](DeviceType supported) { return covers(supported, device); };
        for (const Entry& entry : m_entries) {
            if (entry.devices.empty() || std::ranges::any_of(entry.devices, coversDevice))
                return entry.creator;
        }
        return {};
    }

    mutable std::mutex m_mutex;
    std::vector<Entry> m_entries;
};

/// Makes a registration one line: `Registrar(factory).add<CudaThing>({DeviceType::Gpu});`
template <typename T>
class Registrar {
public:
    explicit Registrar(Factory<T>& factory)
        : m_factory(factory)
    {
    }

    /// Each object is constructed from copies of `arguments`.
    template <typename Implementation, typename... Arguments>
    Registrar& add(Devices devices = anyDevice, Arguments... arguments)
    {
        m_factory.add(std::move(devices), [arguments...] { return std::make_unique<Implementation>(arguments...); });
        return *this;
    }

private:
    Factory<T>& m_factory;
};

} // namespace oplens
