#pragma once

#include "core/import/formats/nsight/schema.h"

namespace oplens::nsight {

/// The GPUs of one process, by its own CUDA numbers for them.
class Devices {
public:
    struct Device {
        std::optional<std::int64_t> gpu; ///< Its number on the machine.
        QString name;
        std::int64_t processors = 0;
        std::map<std::string, std::vector<std::pair<Nanos, double>>> metrics; ///< Each by time.
    };

    static Result<Devices> read(const Database& file, std::int64_t process, Task& task);

    /// Marks it as one that the process uses.
    void use(std::int64_t number) { m_used.try_emplace(number, m_all[number]); }
    /// Of those that are used. They become counters of the rank too.
    Status readMetrics(const Database& file, GpuRank& rank, Task& task);

    QString hardware() const;
    /// 0 if that is unknown.
    std::int64_t processorsOf(std::int64_t number) const;
    /// The mean of each metric's samples in that time.
    std::vector<Argument> metricsDuring(std::int64_t number, Interval time) const;

private:
    std::map<std::int64_t, Device> m_all;
    std::map<std::int64_t, Device> m_used;
};

} // namespace oplens::nsight
