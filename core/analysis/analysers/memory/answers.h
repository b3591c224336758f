#pragma once

#include "core/analysis/engine/analyser.h"

namespace oplens {

/// `tables::memoryAnswers`. It is put into words from the other tables of `memory`, so it works on a digest too.
Result<Table> memoryAnswersOf(const Analyser& memory, const Context& context, const Query& query);

/// Whether a row of `tables::memoryLeaks` grows enough to matter.
bool isNotableLeak(const TableRow& leak, const Settings& settings);

/// How people are shown a category's stable name.
Phrase titleOfCategory(std::string_view name);

} // namespace oplens
