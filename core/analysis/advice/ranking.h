#pragma once

#include "core/analysis/advice/finding.h"

#include <QJsonArray>

#include <map>

namespace oplens::advice {

/// A finding, with every rank that has the like of it.
struct SharedFinding {
    Finding finding;
    QJsonArray ranks;
    bool isOfOneRank = true;
    bool isReplayed = false;
};

/// Where several ranks have a finding, the one with the largest gain speaks for the others, and the fix is made on all.
std::vector<SharedFinding> merged(const std::map<int, std::vector<Finding>>& byRank, const std::vector<Finding>& ofJob);

/// Puts problems first, by their gain. It drops what gains too little, and gains that cannot be told.
void rankByGain(std::vector<SharedFinding>& all, std::optional<Nanos> step);

/// What the gains that were not replayed add to those that were, with no time counted twice. `all` must be ranked.
Nanos sumOfBounds(const std::vector<SharedFinding>& all);

} // namespace oplens::advice
