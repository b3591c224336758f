#pragma once

#include "core/timeline/slicefacts.h"
#include "ui/views/timeline/factcolumn.h"

namespace oplens {

/// Puts what is known of a selected slice into words and links.
class SliceWords {
public:
    /// The last two arrive later, and may be null.
    SliceWords(const Scene& scene, const Pick& pick, const SliceFacts* facts, const SliceFigures* figures);

    /// When and how long it ran, and how that compares with its other runs.
    Facts run() const;
    /// Its operator, and where in the program that is called.
    Facts origin() const;
    /// How well it uses the device, or for a collective who kept it waiting.
    Facts speed() const;
    Facts stack() const;

    /// Its row in the Operators view.
    Destination row() const { return rowOf(m_pick.item); }

private:
    Facts otherRuns() const;
    Facts acrossRanks(std::span<const PairedCalls::Call> calls) const;
    Destination rowOf(SliceId slice) const;
    Link linkTo(SliceId slice) const;
    /// Other views know nothing of a baseline.
    Link linkTo(const Destination& destination) const;
    QString nameOf(SliceId slice) const;

    const Scene& m_scene;
    Pick m_pick;
    const RankScene& m_content;
    const Trace& m_trace;
    const SliceFacts* m_facts;
    const SliceFigures* m_figures;
};

} // namespace oplens
