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
};

/// Problems by their gain, and then remarks. No two gains come out of the same time, and together they fit in `step`.
/// Where several ranks have a finding, the one with the largest gain speaks for the others.
std::vector<SharedFinding> ranked(std::map<int, std::vector<Finding>> byRank, const std::vector<Finding>& ofJob,
                                  std::optional<Nanos> step);

} // namespace oplens::advice
