#include "core/base/units.h"

#include "core/base/tr.h"

#include <QLocale>

#include <array>
#include <cmath>

namespace oplens {
namespace {

struct TimeUnit {
    Nanos size;
    int decimals;
    const char* pattern;
};

constexpr std::array timeUnits{
    TimeUnit{1'000'000'000, 9, Tr::noop("%1 s")},
    TimeUnit{1'000'000, 6, Tr::noop("%1 ms")},
    TimeUnit{1'000, 3, Tr::noop("%1 µs")},
    TimeUnit{1, 0, Tr::noop("%1 ns")},
};

const TimeUnit& unitFor(Nanos time)
{
    return *std::find_if(timeUnits.begin(), timeUnits.end() - 1,
                         [time](const TimeUnit& unit) { return std::abs(time) >= unit.size; });
}

/// Figures follow the language of the text around them, whatever the system's locale.
const QLocale& figureLocale()
{
    static const QLocale locale(QLocale::English, QLocale::UnitedStates);
    return locale;
}

} // namespace

QString formatDuration(Nanos duration)
{
    if (duration == 0)
        return "0";
    const TimeUnit& unit =
        unitFor(std::clamp(duration, -timeUnits[0].size, timeUnits[0].size) * 2000 / 1999); // 999.6 µs is 1.00 ms.
    const double value = static_cast<double>(duration) / static_cast<double>(unit.size);
    return Tr::tr(unit.pattern).arg(unit.size == 1 ? QString::number(duration) : formatReal(value));
}

QString formatTime(Nanos time, Nanos resolution)
{
    if (time == 0)
        return "0";
    const TimeUnit& unit = unitFor(time);
    const QString fraction = QString::number(std::abs(time) % unit.size).rightJustified(unit.decimals, '0');
    QString text = (time < 0 ? "-" : "") + formatCount(std::abs(time) / unit.size);
    int digit = 0;
    for (Nanos place = unit.size; place > std::max<Nanos>(resolution, 1); place /= 10, ++digit) {
        if (digit % 3 == 0)
            text += digit == 0 ? '.' : ' ';
        text += fraction[digit];
    }
    return Tr::tr(unit.pattern).arg(text);
}

QString formatCount(std::int64_t count)
{
    return figureLocale().toString(static_cast<qlonglong>(count));
}

QString formatBytes(std::int64_t bytes)
{
    return figureLocale().formattedDataSize(bytes, 1);
}

QString formatPercent(double percent)
{
    return percent > 0 && percent < 0.05 ? Tr::tr("< 0.1 %") : Tr::tr("%1 %").arg(percent, 0, 'f', 1);
}

QString formatMetric(double value)
{
    static constexpr std::array prefixes{"", " k", " M", " G", " T", " P", " E"};
    std::size_t prefix = 0;
    for (; std::abs(value) >= 999.5 && prefix + 1 < prefixes.size(); ++prefix)
        value /= 1000;
    const bool isWhole = prefix == 0 && value == std::round(value);
    return (isWhole ? QString::number(value) : formatReal(value)) + prefixes[prefix];
}

QString formatReal(double value)
{
    if (value == 0)
        return "0";
    const int magnitude = static_cast<int>(std::floor(std::log10(std::abs(value) * 1.0005)));
    return figureLocale().toString(value, 'f', std::clamp(2 - magnitude, 0, 9));
}

} // namespace oplens
