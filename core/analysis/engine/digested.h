#pragma once

#include "core/analysis/engine/analyser.h"

namespace oplens {

/// What takes the place of `analyser` on a rank that is a digest: one that answers from the stored tables, unless
/// `analyser` needs none of the rank's events itself.
std::unique_ptr<Analyser> forDigests(const QString& type, std::unique_ptr<Analyser> analyser);

} // namespace oplens
