#pragma once

#include "core/analysis/analysers/operators/workloads.h"
#include "core/config/devicepeaks.h"

namespace oplens {

/// Of the rank's device, if its model is known.
std::optional<DevicePeaks> peaksOf(const Context& context);

/// In FLOP/s, and in bytes a second.
double peakRate(const DevicePeaks& peaks, const QString& precision);
double peakBandwidth(const DevicePeaks& peaks);

/// The name of the roof that applies. A product may run in another type than its tensors have, as float32 does in TF32.
/// Only its kernel tells that, or else its speed.
QString roofOf(const Workload& workload, const std::optional<DevicePeaks>& peaks);
/// The FLOP/s of that roof.
std::optional<double> peakOf(const Workload& workload, const std::optional<DevicePeaks>& peaks);
/// The same, or less where the memory's bandwidth is the limit.
std::optional<double> attainableRate(const Workload& workload, const std::optional<DevicePeaks>& peaks);

} // namespace oplens
