#pragma once

#include "core/model/hierarchy.h"

namespace oplens {

/// The slices of a thread's layer that start in `time`.
std::span<const SliceId> startingWithin(const Trace& trace, TrackId track, Layer layer, Interval time);

/// A recorded name for a sentence: "<built-in method sort of Tensor object at 0x7f86>" gives "sort of Tensor".
QString plainName(std::string_view name);

/// What a stretch of a thread's time is spent on.
struct Contents {
    Contents(const Trace& trace, TrackId track, Interval time);

    /// The first few of the user's own functions and the innermost of all, with arrows between them.
    QString functionChain(std::string_view except = {}) const;
    QString operatorList() const;

    /// Those that hold a good part of the time, from the outermost in.
    std::vector<SliceId> functions;
    /// One of each of the costliest outermost calls, if calls hold a good part of the time.
    std::vector<SliceId> operators;
    std::int64_t calls = 0;
    std::int64_t scalarReads = 0;

private:
    const Trace& m_trace;
};

} // namespace oplens
