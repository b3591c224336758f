#pragma once

#include "core/live/jobs/agentjobs.h"
#include "core/live/jobs/attachment.h"

namespace oplens::live {

/// What the Python agent records. A window has `seconds` if they are given, and else `steps`.
struct CaptureOptions {
    bool isContinuous = true; ///< Otherwise there is one window.
    int steps = 5;
    double seconds = 0;
    bool shapes = false;
    bool memory = false;
    bool stacks = false;
};

class AgentAttachment final : public Attachment {
public:
    AgentAttachment(const ProfilingConnectionFactory& connections, const AttachOptions& options, const QString& name,
                    AgentJob job)
        : Attachment(connections, options, name, /*isOneJob*/ true)
        , m_job(std::move(job))
    {
    }

    const AgentJob& job() const { return m_job; }

private:
    AgentJob m_job;
};

/// Attaches to all ranks of a job at once.
Result<std::shared_ptr<Attachment>> attachToAgents(const ProfilingConnectionFactory& connections,
                                                   const AttachOptions& options, const AgentJob& job,
                                                   const CaptureOptions& capture, Task& task);

} // namespace oplens::live
