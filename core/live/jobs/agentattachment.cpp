#include "core/live/jobs/agentattachment.h"

#include "core/live/platform.h"

#include <QRegularExpression>

namespace oplens::live {
namespace {

/// The script or module in a command line, or else its program.
QString shortNameOf(const QString& command)
{
    static const QRegularExpression script(R"(([^/\s'"]+\.py)\b|\s-m\s+(\S+)|^(?:\S*/)?(\S+)(?!.*(?:\.py\b|\s-m\s)))");
    const auto match = script.match(command);
    return match.hasMatch() ? match.captured(match.lastCapturedIndex()) : Tr::tr("PyTorch");
}

} // namespace

Result<std::shared_ptr<Attachment>> attachToAgents(const ProfilingConnectionFactory& connections,
                                                   const AttachOptions& options, const AgentJob& job,
                                                   const CaptureOptions& capture, Task& task)
{
    std::vector<PeerPtr> peers;
    for (const agent::Greeting& process : job.workers()) {
        if (process.isBusy && capture.mode != CaptureOptions::Watch)
            return fail(ErrorCode::MissingData,
                        Tr::tr("Process %1 is being captured by another viewer.").arg(process.pid));
        OPLENS_LET(peer, connectToAgent(job.host, process.pid, task));
        peers.push_back(std::move(peer));
    }
    const QString name = (job.host.isEmpty() ? "" : job.host + ": ") + shortNameOf(job.workers().front().command);
    auto attachment = std::make_shared<AgentAttachment>(connections, options, name, job, capture);
    OPLENS_TRY(attachment->addJob(std::move(peers), name, attachment->makeDialogue()));
    return attachment;
}

} // namespace oplens::live
