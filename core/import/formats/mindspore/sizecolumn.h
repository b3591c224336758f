#pragma once

#include "core/base/csvreader.h"

#include <QRegularExpression>

namespace oplens::mindspore {

constexpr double bytesInKibibyte = 1 << 10;
constexpr double bytesInMebibyte = 1 << 20;
constexpr double bytesInGibibyte = 1 << 30;

/// The bytes in one unit of a column of memory sizes: as its header states, or else `usual`.
inline double sizeUnitOf(const CsvReader& csv, CsvReader::Field field, double usual)
{
    static const QRegularExpression unit(R"(\(([kmg]?)i?b(ytes?)?\)$)");
    const auto match = unit.match(field ? csv.headers()[static_cast<qsizetype>(*field)].toLower() : QString());
    if (!match.hasMatch())
        return usual;
    const QString prefix = match.captured(1);
    return prefix == "k" ? bytesInKibibyte : prefix == "m" ? bytesInMebibyte : prefix == "g" ? bytesInGibibyte : 1;
}

} // namespace oplens::mindspore
