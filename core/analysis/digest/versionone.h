#pragma once

#include "core/model/rank.h"
#include "core/model/table.h"

/// Digests of version 1 were made before steps had gaps, and measured the device from its first to its last work.
namespace oplens::digest {

/// The stored `step_trace` table, with today's columns.
Table upgradedSteps(const Table& stored, const QString& pattern, Framework framework);

/// Whether the stored step times are not what the steps cost. The digest lacks what it takes to mend them.
bool hasWrongStepTimes(const Table& steps);

} // namespace oplens::digest
