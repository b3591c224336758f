#pragma once

#include <QString>

namespace oplens {

enum class DeviceType { Unknown, Ascend, Ascend910, Ascend310, Gpu, Cpu, Mtia, Tpu };

inline QString deviceName(DeviceType device)
{
    switch (device) {
    case DeviceType::Ascend:
        return "Ascend";
    case DeviceType::Ascend910:
        return "Ascend910";
    case DeviceType::Ascend310:
        return "Ascend310";
    case DeviceType::Gpu:
        return "GPU";
    case DeviceType::Cpu:
        return "CPU";
    case DeviceType::Mtia:
        return "MTIA";
    case DeviceType::Tpu:
        return "TPU";
    case DeviceType::Unknown:
        break;
    }
    return "unknown";
}

/// Whether code written for `supported` runs on `device`. Ascend stands for both of its models.
inline bool covers(DeviceType supported, DeviceType device)
{
    return supported == device
        || (supported == DeviceType::Ascend && (device == DeviceType::Ascend910 || device == DeviceType::Ascend310));
}

} // namespace oplens
