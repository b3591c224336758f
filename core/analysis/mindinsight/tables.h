#pragma once

// What the analysers that follow MindInsight share.

#include "core/analysis/engine/analyser.h"
#include "core/model/reports.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include <cmath>

namespace oplens {

inline std::optional<double> roundedTo(int decimals, std::optional<double> value)
{
    const double scale = std::pow(10.0, decimals);
    return value ? std::optional(std::round(*value * scale) / scale) : std::nullopt;
}

inline std::optional<double> inMilliseconds(std::optional<Nanos> time)
{
    return time ? std::optional(static_cast<double>(*time) / 1e6) : std::nullopt;
}

/// The mean of the values that are known.
class Mean {
public:
    void add(std::optional<double> value)
    {
        m_sum += value.value_or(0);
        m_count += value ? 1 : 0;
    }
    std::optional<double> value() const { return m_count > 0 ? std::optional(m_sum / m_count) : std::nullopt; }

private:
    double m_sum = 0;
    double m_count = 0;
};

template <typename ArrayOrObject>
std::string jsonText(const ArrayOrObject& value)
{
    return QJsonDocument(value).toJson(QJsonDocument::Compact).toStdString();
}

template <typename Range>
std::string jsonList(const Range& values)
{
    QJsonArray list;
    for (const auto& value : values) {
        if constexpr (std::is_integral_v<std::decay_t<decltype(value)>>)
            list << static_cast<qint64>(value);
        else
            list << value;
    }
    return jsonText(list);
}

/// `file` has `%1` for the rank, and `option` is what MindSpore's profiler needs in order to write it.
inline Status checkHasFile(bool hasIt, const Rank& rank, const char* file, const char* option)
{
    if (hasIt)
        return {};
    return missingData(
        Tr::tr("%1 is missing. MindSpore writes it with Profiler(%2).").arg(QString(file).arg(rank.id()), option));
}

inline Status checkWholeRun(const Scope& scope)
{
    return scope.isWholeRun()
             ? Status()
             : missingData(Tr::tr("This table covers the whole run, so it cannot be narrowed to a part of it."));
}

inline Status checkNoTimeRange(const Scope& scope)
{
    return scope.time ? missingData(Tr::tr("This table can be narrowed to steps, but not to a range of time."))
                      : Status();
}

inline bool holdsStepNumber(const Scope& scope, std::int64_t step)
{
    return !scope.steps || scope.steps->contains(step);
}

inline tl::unexpected<Error> noSuchSteps(const Scope& scope)
{
    const StepRange wanted = scope.steps.value_or(StepRange());
    return fail(ErrorCode::WrongCall, Tr::tr("There is no step from %1 to %2.").arg(wanted.first).arg(wanted.last));
}

} // namespace oplens
