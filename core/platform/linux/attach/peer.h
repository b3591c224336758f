#pragma once

#include "core/platform/linux/posix/process.h"

namespace oplens::live {

/// The socket of one process of a job, with what must stay open for as long as it is used.
struct Peer {
    Descriptor socket;
    Descriptor lease = Descriptor(); ///< From the keeper of an Arm NN job.
    std::unique_ptr<posix::ChildProcess> ssh = {};
};

} // namespace oplens::live
