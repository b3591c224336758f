#pragma once

#include "app/commands.h"
#include "core/live/jobs/agentattachment.h"
#include "core/live/platform.h"

namespace oplens {

struct RecordCall {
    QString output;
    QString commandsFile;
    std::optional<double> seconds;
    std::optional<qint64> pid; ///< Without it, Arm NN jobs are recorded.
    QString host;
    live::CaptureOptions capture;
    live::ArmNnOptions armNn;
};

Status runRecord(Services& services, const RecordCall& call);
/// Becomes the job. Returns only a failure.
Status runJob(const std::vector<std::string>& command);
Status runJobs(const QString& host, const TableOptions& options);
Status runStacks(const QString& host, qint64 pid);
Status runAgent(const QString& output);

} // namespace oplens
