#include "core/import/formats/nsight/devices.h"

#include "core/base/escaping.h"

namespace oplens::nsight {

Result<Devices> Devices::read(const Database& file, std::int64_t process, Task& task)
{
    std::map<std::int64_t, std::int64_t> numbersOfGpus;
    OPLENS_TRY(file.scan("TARGET_INFO_CUDA_DEVICE", {"pid", "cudaId", "gpuId"}, task, [&](const Row& row) {
        if (row.integer(0) == lowPartOf(process))
            numbersOfGpus[row.integer(2)] = row.integer(1);
    }));
    Devices devices;
    OPLENS_TRY(file.scan("TARGET_INFO_GPU", {"id", "name", "smCount", "cuDevice"}, task, [&](const Row& row) {
        const std::int64_t gpu = row.integer(0);
        const bool isAdapterWithoutCuda = !row.isNull(2) && row.integer(2) == 0;
        if (!isAdapterWithoutCuda && (numbersOfGpus.empty() || numbersOfGpus.contains(gpu)))
            devices.m_all[!numbersOfGpus.empty() ? numbersOfGpus[gpu]
                          : row.isNull(3)        ? gpu
                                                 : row.integer(3)] = {gpu, toQString(row.text(1)), row.integer(2), {}};
    }));
    return devices;
}

Status Devices::readMetrics(const Database& file, GpuRank& rank, Task& task)
{
    constexpr std::int64_t gpuBits = 0xff;
    std::map<std::pair<std::int64_t, std::int64_t>, std::pair<std::int64_t, std::string>> devicesAndNames;
    OPLENS_TRY(file.scan("TARGET_INFO_GPU_METRICS", {"typeId", "metricId", "metricName"}, task, [&](const Row& row) {
        for (const auto& [number, device] : m_used) {
            if (device.gpu.value_or(number) == (row.integer(0) & gpuBits))
                devicesAndNames[{row.integer(0), row.integer(1)}] = {number, validUtf8(row.text(2))};
        }
    }));
    OPLENS_TRY(
        rank.read("GPU_METRICS", {"typeId", "metricId", "timestamp", "value"}, nullptr, task, [&](const Row& row) {
            if (const auto metric = devicesAndNames.find({row.integer(0), row.integer(1)});
                metric != devicesAndNames.end()) {
                const auto& [number, name] = metric->second;
                rank.addSample(number, name, row.integer(2), row.real(3));
                m_used[number].metrics[name].emplace_back(row.integer(2), row.real(3));
            }
        }));
    for (auto& [number, device] : m_used) {
        for (auto& [name, samples] : device.metrics)
            std::ranges::stable_sort(samples, {}, &std::pair<Nanos, double>::first);
    }
    return {};
}

QString Devices::hardware() const
{
    QStringList names;
    for (const auto& [number, device] : m_used)
        names << device.name;
    names.removeAll(QString());
    names.removeDuplicates();
    return names.join("; ");
}

std::int64_t Devices::processorsOf(std::int64_t number) const
{
    return m_used.contains(number) ? m_used.at(number).processors : 0;
}

std::vector<Argument> Devices::metricsDuring(std::int64_t number, Interval time) const
{
    std::vector<Argument> means;
    if (!m_used.contains(number))
        return means;
    for (const auto& [name, samples] : m_used.at(number).metrics) {
        const auto first = std::ranges::lower_bound(samples, time.begin, {}, &std::pair<Nanos, double>::first);
        double sum = 0;
        auto sample = first;
        for (; sample != samples.end() && sample->first <= time.end; ++sample)
            sum += sample->second;
        if (sample != first)
            means.push_back({toQString(name), QString::number(sum / static_cast<double>(sample - first))});
    }
    return means;
}

} // namespace oplens::nsight
