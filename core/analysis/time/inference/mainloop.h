#pragma once

#include "core/model/rank.h"

#include <span>

namespace oplens {

/// What the thread that drives a job did, as a list of its outermost calls. The backward passes of autograd's threads
/// are among them. Without a host, the calls are the work of the busiest stream.
class MainLoop {
public:
    struct Call {
        Interval time;
        SliceId slice = noSlice;
        LabelId label = 0; ///< For a launch outside any operator, that of its first work.
        SliceRole role = SliceRole::None;
    };

    /// An operator that belongs to a model's pass, such as a product or a norm. Views, copies and element-wise
    /// operators are left out, since logging and set-up bring them too.
    struct Landmark {
        static constexpr LabelId backwardPass = std::numeric_limits<LabelId>::max(); ///< A whole one is a landmark too.

        std::size_t call = 0; ///< The place of the call that holds it.
        LabelId label = 0;
        SignatureId signature = 0;
        bool takesInput = false; ///< An embedding, which a pass has and its layers have not.
        bool isNorm = false;
    };

    struct GraphLaunch {
        std::size_t call = 0;
        std::pair<std::size_t, LabelId> graph; ///< The number of its kernels, and the first of them.
    };

    /// One for each cycle.
    static std::vector<MainLoop> of(const Rank& rank);

    /// The place of the first call that ends after `time`.
    std::size_t placeAt(Nanos time) const;

    /// Divides the calls into steps, given the place of one call in each, and returns the steps' times.
    std::vector<Interval> cutAt(const std::vector<std::size_t>& anchors, bool anchorsEndSteps) const;

    /// Whether a model's pass had begun before that call: something precedes it that never comes again.
    bool isMidPass(std::size_t place) const;

    Interval cycle;
    std::optional<TrackId> track; ///< Empty if nothing was called.
    bool isTraining = false; ///< Or fed by a loader. Then the time between its calls is never a wait for requests.
    std::vector<Call> calls; ///< By start.
    std::vector<Landmark> landmarks;
    std::vector<GraphLaunch> graphLaunches;
};

} // namespace oplens
