#pragma once

#include "core/model/table.h"
#include "core/model/warnings.h"

namespace oplens {

/// The tables that a rank was reduced to, which it holds in place of its events. Safe to use from any thread.
class Digest {
public:
    virtual ~Digest() = default;

    /// Fails with MissingData, and the reason, if no table of this analyser was kept.
    virtual Status check(const QString& analyser) const = 0;
    /// For the whole recording. The grouping and the table are empty only where the analyser has none.
    virtual Result<Table> table(const QString& analyser, const QString& grouping, const QString& name) const = 0;
    /// Those that the analyser itself raised, besides the rank's.
    virtual Warnings warningsOf(const QString& analyser) const = 0;
    /// The value that a setting had when the tables were made.
    virtual QString setting(const QString& key) const = 0;
    /// Whether its operators were totals that the producer stored, and not sums of single calls.
    virtual bool hasStoredTotals() const = 0;
};

} // namespace oplens
