#pragma once

#include "core/analysis/engine/analyserfactory.h"
#include "core/base/escaping.h"
#include "core/export/output.h"

namespace oplens {

enum class TableFormat { Aligned, Csv, Json, Markdown, Workbook };

/// The format whose files end in `suffix`: csv, json, md or xlsx.
std::optional<TableFormat> tableFormatOf(const QString& suffix);

/// Writes the selected rows as they come, with exact values in every format but Aligned.
Status writeTable(QIODevice& device, TableFormat format, const QString& analyser, const Answer& answer, Task& task);

} // namespace oplens
