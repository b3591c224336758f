#pragma once

#include "core/analysis/analysers/hangs/standings.h"
#include "core/base/numberranges.h"

namespace oplens::hangs {

Phrase titleOf(const JobGroup& group);
Phrase stateOf(const Inquest& inquest, const Standing& standing);

struct Account {
    Phrase message; ///< One sentence: which rank, which collective, which line.
    Phrase evidence = {};
    Phrase remedy = {};
};
Account accountOf(const Inquest& inquest);

/// What would make the answer better, and which setting supplies it.
Phrase lacksOf(const Inquest& inquest);

} // namespace oplens::hangs
