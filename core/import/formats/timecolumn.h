#pragma once

#include "core/base/csvreader.h"
#include "core/model/aggregates.h"

#include <QRegularExpression>

namespace oplens {

// Powers of ten from a stored unit to picoseconds.
constexpr int fromMilliseconds = 9;
constexpr int fromMicroseconds = 6;

/// A column of times, in the unit that its header states or else in the file's usual one.
class TimeColumn {
public:
    TimeColumn(CsvReader& csv, CsvReader::Field field, int usualScale)
        : m_csv(csv)
        , m_field(field)
        , m_scale(usualScale)
    {
        static const QRegularExpression unit(R"(\((s|ms|us|ns)\)$)");
        static const QMap<QString, int> scales{
            {"s", 12}, {"ms", fromMilliseconds}, {"us", fromMicroseconds}, {"ns", 3}};
        if (m_field)
            m_scale = scales.value(unit.match(csv.headers()[static_cast<qsizetype>(*m_field)].toLower()).captured(1),
                                   usualScale);
    }
    TimeColumn(CsvReader& csv, const QString& headers, int usualScale)
        : TimeColumn(csv, csv.find(headers), usualScale)
    {
    }

    std::optional<Picos> optional() const { return m_csv.isNull(m_field) ? std::nullopt : std::optional(needed()); }
    std::optional<Nanos> optionalNanos() const
    {
        return m_csv.isNull(m_field) ? std::nullopt : std::optional(toNanos(needed()));
    }

    Picos needed() const
    {
        constexpr Picos longest = Picos(1) << 61;
        const Picos time = m_csv.scaled(m_field, m_scale).value_or(0);
        if (time < 0 || time > longest)
            m_csv.reject(m_field, Tr::tr("which is not a possible duration."));
        return std::clamp<Picos>(time, 0, longest);
    }

    /// Without any check of its sign or size.
    std::optional<Nanos> inNanos() const { return m_csv.scaled(m_field, m_scale - 3); }

    /// The cell as a point in time. Empty if it is blank.
    std::optional<Nanos> timestamp() const
    {
        constexpr Nanos latest = 3'900'000'000'000'000'000;
        const auto time = m_csv.isNull(m_field) ? std::nullopt : m_csv.exact(m_field, m_scale - 3);
        if (!time || (*time >= 0 && *time <= latest))
            return time;
        m_csv.reject(m_field, Tr::tr("which is not a possible time."));
        return std::nullopt;
    }

    Nanos neededTimestamp() const
    {
        if (m_csv.isNull(m_field))
            m_csv.reject(m_field, Tr::tr("which is not a possible time."));
        return timestamp().value_or(0);
    }

private:
    CsvReader& m_csv;
    CsvReader::Field m_field;
    int m_scale;
};

} // namespace oplens
