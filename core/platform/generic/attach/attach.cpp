// Without a way to other processes, Oplens still opens recordings and follows files.

#include "core/live/platform.h"

namespace oplens::live {
namespace {

tl::unexpected<Error> lacksAttaching()
{
    return fail(ErrorCode::WrongCall,
                Tr::tr("This build of Oplens cannot attach to running jobs; only the one for Linux can. It can follow "
                       "the files that a job writes, and open recordings."));
}

} // namespace

Result<std::vector<AgentJob>> findAgentJobs(const QString& /*host*/, Task& /*task*/)
{
    return lacksAttaching();
}

Result<AgentJob> awaitAgentJob(const QString& /*host*/, qint64 /*pid*/, Task& /*task*/, bool /*awaitsRanks*/)
{
    return lacksAttaching();
}

Result<PeerPtr> connectToAgent(const QString& /*host*/, qint64 /*pid*/, Task& /*task*/)
{
    return lacksAttaching();
}

Status becomeJob(const std::vector<std::string>& /*command*/)
{
    return lacksAttaching();
}

Result<std::shared_ptr<Attachment>> listenForArmNn(const ProfilingConnectionFactory& /*connections*/,
                                                   const AttachOptions& /*options*/, const ArmNnOptions& /*armNn*/)
{
    return lacksAttaching();
}

Result<std::unique_ptr<ProfilingConnection>> connectionOver(std::vector<PeerPtr>&& /*peers*/, const QString& /*origin*/,
                                                            std::size_t /*largestBody*/)
{
    return lacksAttaching();
}

} // namespace oplens::live
