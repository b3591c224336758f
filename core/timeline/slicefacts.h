#pragma once

#include "core/timeline/ranktimeline.h"

namespace oplens {

/// Where a slice comes from and leads to. Gathering it reads the file.
struct SliceFacts {
    /// Those of the same name whose operator had the same inputs, this one included.
    struct Runs {
        std::int64_t count = 0;
        Nanos median = 0;
        std::optional<double> percentAboveMedian = {}; ///< Of this one.
        SliceId fastest = noSlice;
        SliceId slowest = noSlice;
        bool shareInputs = false; ///< Or else none were recorded.
    };

    SliceId slice = noSlice;
    Result<std::vector<Argument>> arguments;
    std::optional<std::int64_t> step; ///< For device work, the one that launched it.

    SliceId launch = noSlice;
    SliceId call = noSlice; ///< Its operator, which may be itself.
    SliceId callWithFigures = noSlice; ///< The one around it whose FLOPs count.
    SliceId forward = noSlice; ///< The operator whose gradient it works out.
    QString shapes;
    QString dataTypes;
    QString module;
    SliceId moduleFrame = noSlice;
    QString source; ///< The innermost function of the user's own code.
    SliceId sourceFrame = noSlice;
    /// The innermost first: the calls around it or its launch, and then the Python frames. For backward work the
    /// forward operator's follow.
    std::vector<SliceId> stack;

    SliceId parent = noSlice;
    std::vector<SliceId> incoming;
    std::vector<SliceId> outgoing; ///< For a call on the host, also the device work that was launched inside it.
    Nanos launchedTime = 0; ///< Of that work.
    SliceId firstWork = noSlice;
    Runs runs;

    SliceFacts(const RankTimeline& content, SliceId picked, Task& task);
};

/// One slice's rows in the tables of other analysers. Either is empty if it has none.
struct SliceFigures {
    struct Row {
        TablePtr table;
        std::size_t index = 0;

        TableRow operator*() const { return (*table)[index]; }
    };

    std::optional<Row> launch; ///< Of `kernels --table launches`.
    std::optional<Row> roofline; ///< Of its call with figures.

    SliceFigures(const RankTimeline& content, const SliceFacts& facts, Task& task);
};

/// A replayed call has no bar, so its first kernel stands for it. Any other slice is its own answer.
SliceId drawnSlice(const Trace& trace, SliceId slice);

/// The nearest slice of the same name after or before this one. It is the same if there is none.
SliceId nextOfSameName(const Trace& trace, SliceId from, int direction);

} // namespace oplens
