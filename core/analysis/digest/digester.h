#pragma once

#include "core/analysis/engine/analyserfactory.h"

namespace oplens::digest {

/// One rank of a run, and the file that its digest goes to.
struct DigestWork {
    const Run* run = nullptr;
    std::size_t place = 0; ///< Among the run's ranks.
    QString output;
    Settings settings;

    /// Whether the output is an intact digest of these very files, with these settings.
    bool isDone() const;
    /// Loads the rank by itself, and replaces the output in one step. Returns what was wrong with the input.
    Result<Warnings> perform(const AnalyserFactory& analysers, const LoadOptions& options, Task& task) const;
};

} // namespace oplens::digest
