#pragma once

#include "core/live/connections/connection.h"
#include "core/live/recordings/recording.h"

namespace oplens::live {

/// The viewer's side of the talk with one job: the handshake, its commands, and what the job says about its state.
class Dialogue {
public:
    virtual ~Dialogue() = default;

    virtual StreamType streamType() const = 0;
    /// Gets each packet that the decoder has accepted.
    virtual Status answer(const Packet& packet, ProfilingConnection& connection) = 0;
    /// Called many times a second, for commands that no packet prompts.
    virtual Status proceed(ProfilingConnection& /*connection*/) { return {}; }
    /// Asks the job to stop. The connection is read on until isOver(), or for a short while.
    virtual Status sayGoodbye(ProfilingConnection& connection) = 0;

    /// Nothing more will come.
    virtual bool isOver() const = 0;
    /// What the user should know about the job right now, if anything.
    virtual QString remark() const = 0;
    /// What still holds once the connection has ended.
    virtual QString lastRemark() const { return {}; }
};

} // namespace oplens::live
