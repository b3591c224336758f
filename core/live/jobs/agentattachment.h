#pragma once

#include "core/live/jobs/agentdialogue.h"
#include "core/live/jobs/agentjobs.h"
#include "core/live/jobs/attachment.h"

namespace oplens::live {

class AgentAttachment final : public Attachment {
public:
    AgentAttachment(const ProfilingConnectionFactory& connections, const AttachOptions& options, const QString& name,
                    AgentJob job, const CaptureOptions& capture)
        : Attachment(connections, options, name, /*isOneJob*/ true)
        , m_job(std::move(job))
        , m_capture(capture)
    {
    }

    const AgentJob& job() const { return m_job; }
    bool isWatching() const { return m_capture.mode == CaptureOptions::Watch; }
    /// Profiles the next steps of a watched job, whatever the budget.
    void takeSample() { *m_wantsSample = true; }

    std::unique_ptr<Dialogue> makeDialogue() const
    {
        return makeAgentDialogue(m_capture, m_job.workers(), m_wantsSample);
    }

private:
    AgentJob m_job;
    CaptureOptions m_capture;
    std::shared_ptr<std::atomic<bool>> m_wantsSample = std::make_shared<std::atomic<bool>>(false);
};

/// Attaches to all ranks of a job at once.
Result<std::shared_ptr<Attachment>> attachToAgents(const ProfilingConnectionFactory& connections,
                                                   const AttachOptions& options, const AgentJob& job,
                                                   const CaptureOptions& capture, Task& task);

} // namespace oplens::live
