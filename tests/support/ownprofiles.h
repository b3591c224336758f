#pragma once

#include "tests/support/testing.h"

namespace oplens::test {

struct OwnProfile {
    const char* name;
    QString path;
};

/// Small profiles that every clone has, of each format and dialect. Together they give rows to every table and
/// grouping of every analyser, and data to every view. Those that are generated are written into the sandbox.
std::vector<OwnProfile> ownProfiles(const Sandbox& sandbox);

/// A query for each table of the analyser with each of its groupings.
std::vector<Query> everyQueryOf(const AnalyserType& type);

} // namespace oplens::test
