#pragma once

#include "core/model/scope.h"
#include "core/timeline/timelineindex.h"

namespace oplens {

/// The slices of one trace whose names pass a search.
struct Matches {
    std::vector<char> isMatch; ///< By label.
    std::vector<SliceId> slices; ///< By start, and then by id.
    /// By band and lane. They are drawn over the others, so a match shows even where a longer slice shares its pixel.
    std::vector<std::vector<Lane>> lanes;

    Matches(const Trace& trace, const Search& search);
};

} // namespace oplens
