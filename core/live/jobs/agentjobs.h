#pragma once

#include "core/base/task.h"
#include "core/import/formats/agent/wire.h"
#include "core/live/connections/connection.h"
#include "core/model/table.h"

namespace oplens::live {

/// The processes of one job that carry the Python agent, or can be given it.
struct AgentJob {
    QString host; ///< Empty for this machine.
    std::vector<agent::Greeting> processes; ///< By rank.
    bool lacksAgent = false; ///< It gets one when it is attached to.

    qint64 id() const { return processes.front().job; }
    bool hasPid(qint64 pid) const;
    /// Without a parent that only started the workers.
    std::vector<agent::Greeting> workers() const;
    /// Those that the job should have, and that have not even greeted.
    std::vector<agent::Greeting> absentRanks() const;
};

/// Such as "Rank 2", "Ranks 0, 3-7" or "Process 4242".
QString nameOfProcesses(const std::vector<agent::Greeting>& processes);

/// A row for each process.
Table tableOfJobs(const std::vector<AgentJob>& jobs);

/// Without those that have ended since they were listed.
std::vector<PeerPtr> connectToWorkers(const AgentJob& job, Task& task);

/// The text of oplens_agent.py.
QByteArray agentSource();

/// Writes the agent and its loader to the user's cache, and returns the folder that belongs first on PYTHONPATH.
Result<QString> installAgent();

} // namespace oplens::live
