#pragma once

#include <QString>

#include <string>
#include <string_view>

class QJsonValue;

namespace oplens {

/// Replaces bytes that are not UTF-8.
std::string validUtf8(std::string_view text);

std::string jsonText(const QJsonValue& value);
std::string jsonString(std::string_view text);

/// Cells that a spreadsheet will not take for a formula.
std::string csvText(std::string_view text);
std::string tabSeparatedText(std::string_view text);
/// As a spreadsheet heads a column: "Self time (ns)".
QString titleWithUnit(const QString& title, const QString& unit);

std::string markdownText(std::string_view text);

/// Text on one line, which cannot send commands to a terminal.
QString printable(const QString& text);

} // namespace oplens
