#pragma once

#include "core/analysers/analyserfactory.h"

class QIODevice;

namespace oplens {

enum class TableFormat { Aligned, Csv, Json, Markdown };

/// Writes the selected rows as they come, with exact values in every format but Aligned. Failures are the device's.
void writeTable(QIODevice& device, TableFormat format, const QString& analyser, const Answer& answer);

/// Text that a spreadsheet will not take for a formula.
std::string spreadsheetSafe(std::string_view text);

/// Text on one line, which cannot send commands to a terminal.
QString printable(const QString& text);

} // namespace oplens
