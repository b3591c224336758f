#pragma once

#include "core/model/rank.h"

namespace oplens {

/// A rank for each one that the processes of `whole` name, by rising id and without warnings. Empty if they name none.
std::vector<RankPtr> ranksMergedIn(const Rank& whole);

} // namespace oplens
