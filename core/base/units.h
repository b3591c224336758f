#pragma once

#include "core/base/intervals.h"

#include <QString>

namespace oplens {

/// Three significant digits in the unit that suits: "205 ms", "1.25 µs".
QString formatDuration(Nanos duration);

/// A time with just the digits that tell it from another `resolution` away: "1.250 004 s".
QString formatTime(Nanos time, Nanos resolution = 1);

QString formatCount(std::int64_t count);
QString formatBytes(std::int64_t bytes);
QString formatPercent(double percent);

/// Three significant digits with a metric prefix: "56.6 M".
QString formatMetric(double value);

/// Three significant digits, or all of the whole ones: "0.0123", "1,204".
QString formatReal(double value);

} // namespace oplens
