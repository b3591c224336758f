#pragma once

#include "core/analysis/engine/analyser.h"

namespace oplens {

class AnalyserFactory;
class Profile;

/// `tables::memoryAnswers`. It is put into words from the other tables of `memory`, so it works on a digest too.
Result<Table> memoryAnswersOf(const Analyser& memory, const Context& context, const Query& query);

/// What the answer on one rank's snapshot would hide of the others.
struct OtherSnapshots {
    std::vector<int> failed; ///< The ranks that ran out.
    std::vector<int> unread;

    /// It reads every rank. Empty unless `shown` has a snapshot.
    static Result<OtherSnapshots> of(const AnalyserFactory& analysers, const Profile& profile, int shown,
                                     const Settings& settings, Task& task);
    Phrase inWords() const;
};

/// Whether a row of `tables::memoryLeaks` grows enough to matter.
bool isNotableLeak(const TableRow& leak, const Settings& settings);

/// How people are shown a category's stable name.
Phrase titleOfCategory(std::string_view name);

} // namespace oplens
