#include "core/analysis/analysers/operators/roofs.h"

#include <cmath>

namespace oplens {

QString roofOf(const Workload& workload, const std::optional<DevicePeaks>& peaks)
{
    static const QMap<std::string_view, QString> names{{"float64", "fp64"},  {"float32", "fp32"}, {"float16", "fp16"},
                                                       {"bfloat16", "bf16"}, {"float8", "fp8"},   {"int8", "int8"},
                                                       {"float4", "fp4"}};
    const Arithmetic& kernel = workload.arithmetic;
    const QString name =
        kernel.precision.empty() ? names.value(workload.variant.precision) : toQString(kernel.precision);
    const bool mayBeTf32 = name == "fp32" && workload.variant.opClass <= OpClass::MatMul && !kernel.lacksTensorCores
                        && peaks && peaks->teraflops.contains("tf32");
    return mayBeTf32 && workload.flopsPerSecond() > peaks->teraflops.value(name) * 1e12 ? "tf32" : name;
}

double peakRate(const DevicePeaks& peaks, const QString& precision)
{
    return std::round(peaks.teraflops[precision] * 1e12);
}

double peakBandwidth(const DevicePeaks& peaks)
{
    return std::round(peaks.gigabytesPerSecond * 1e9);
}

std::optional<double> peakOf(const Workload& workload, const std::optional<DevicePeaks>& peaks)
{
    if (!peaks)
        return std::nullopt;
    if (const auto scaled = workload.variant.bfloat16Flops; scaled && peaks->teraflops.contains("bf16"))
        return peakRate(*peaks, "bf16") * (static_cast<double>(*workload.variant.flops) / static_cast<double>(*scaled));
    const QString roof = roofOf(workload, peaks);
    if (!peaks->teraflops.contains(roof))
        return std::nullopt;
    return peakRate(*peaks, roof) * (workload.arithmetic.addsInHalf && peaks->doublesWithHalfSums() ? 2 : 1);
}

std::optional<DevicePeaks> peaksOf(const Context& context)
{
    const Rank& rank = context.rank;
    std::optional<DevicePeaks> recorded;
    if (rank.peaks)
        recorded = {.name = rank.hardware.isEmpty() ? deviceName(rank.device) : rank.hardware,
                    .teraflops = {{"bf16", rank.peaks->teraflops}},
                    .gigabytesPerSecond = rank.peaks->gigabytesPerSecond,
                    .source = Tr::tr("Recorded in the profile")};
    return DevicePeaks::find(context.settings, rank.hardware, recorded);
}

std::optional<double> attainableRate(const Workload& workload, const std::optional<DevicePeaks>& peaks)
{
    const auto peak = peakOf(workload, peaks);
    if (const auto intensity = workload.intensity(); peak && intensity)
        return std::min(*peak, *intensity * peakBandwidth(*peaks));
    return workload.variant.deviceMemoryBytes == 0 ? peak : std::nullopt;
}

} // namespace oplens
