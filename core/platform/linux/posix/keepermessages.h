#pragma once

#include <cstdint>

namespace oplens::keeper {

constexpr const char* anyUserOption = "--any-user";

/// What the keeper tells the viewer that started it. The viewer says nothing back: it only closes descriptors.
struct Message {
    enum Kind : std::int32_t {
        Listening,
        Failed, ///< `detail` is an errno.
        /// `detail` is its pid. The job's socket and a lease come with it, and the keeper reads the socket only once
        /// the lease is closed.
        Job,
        ForeignJob, ///< Another user's, which the keeper drains. `detail` is its pid.
    };

    Kind kind = Failed;
    std::int32_t detail = 0;
};

} // namespace oplens::keeper
