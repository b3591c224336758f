#pragma once

#include "core/import/formats/agent/wire.h"
#include "core/live/jobs/dialogue.h"

namespace oplens::live {

/// What the Python agent records. A window has `seconds` if they are given, and else `steps`.
struct CaptureOptions {
    enum Mode : std::uint8_t {
        Watch, ///< The times of all steps, and a window now and then.
        Continuous, ///< Window after window.
        Single,
    };

    Mode mode = Continuous;
    int steps = 5;
    double seconds = 0;
    bool shapes = false;
    bool memory = false;
    bool stacks = false;
};

/// While watching, it takes a sample whenever `wantsSample` is set, and clears that.
std::unique_ptr<Dialogue> makeAgentDialogue(const CaptureOptions& capture,
                                            const std::vector<agent::Greeting>& processes,
                                            std::shared_ptr<std::atomic<bool>> wantsSample);

} // namespace oplens::live
