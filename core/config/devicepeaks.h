#pragma once

#include "core/config/settings.h"

namespace oplens {

/// What one model of device can do at best. The setting `device_peaks.NAME` adds or replaces one.
struct DevicePeaks {
    static constexpr QLatin1StringView family{"device_peaks."};
    static inline const QStringList precisions{"fp64", "fp32", "tf32", "fp16", "bf16", "fp8", "int8", "fp4"};

    QString name;
    QString pattern = {}; ///< Finds the model in a recorded device name. By default, its own name does.
    QMap<QString, double> teraflops = {}; ///< By precision, without sparsity.
    double gigabytesPerSecond = 0;
    Phrase source = {};

    /// Reads "fp32=19.5; fp16=312; bandwidth=1555; match=A100; source=The data sheet".
    static Result<DevicePeaks> parse(const QString& name, const QString& text);
    QString toText() const;
    /// A GeForce card multiplies float16 twice as fast as its peak says if it also adds in float16.
    bool doublesWithHalfSums() const;

    /// The user's come first.
    static std::vector<DevicePeaks> all(const Settings& settings);
    /// The model that the run setting `device_model` names, or else the one that was recorded. Peaks that were recorded
    /// with it come after the user's, and before the built-in ones.
    static std::optional<DevicePeaks> find(const Settings& settings, const QString& recordedName,
                                           std::optional<DevicePeaks> recordedPeaks = {});
};

} // namespace oplens
