#include "core/timeline/matches.h"

#include "core/base/sort.h"
#include "core/model/namesearch.h"

namespace oplens {

Matches::Matches(const Trace& trace, const Search& search)
{
    const QRegularExpression expression = search.expression();
    for (const Label& label : trace.catalogue().labels)
        isMatch.push_back(static_cast<char>(isFound(search, expression, trace.text(label.name))));

    for (const TimelineIndex::Band& band : trace.derived<TimelineIndex>().bands()) {
        std::vector<Lane>& matching = lanes.emplace_back();
        for (const Lane& lane : band.lanes) {
            std::vector<Bar> bars;
            std::ranges::copy_if(lane.bars(), std::back_inserter(bars),
                                 [&](const Bar& bar) { return isMatch[bar.label] != 0; });
            if (band.kind != TimelineIndex::Band::Instants)
                std::ranges::transform(bars, std::back_inserter(slices), &Bar::item);
            matching.emplace_back(std::move(bars));
        }
    }
    sortNearlySorted(
        slices, [&trace](SliceId a, SliceId b) { return std::pair(trace.start(a), a) < std::pair(trace.start(b), b); });
}

} // namespace oplens
