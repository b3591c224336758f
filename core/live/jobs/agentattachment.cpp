#include "core/live/jobs/agentattachment.h"

#include "core/base/sentences.h"

#include <QDeadlineTimer>

#include <set>

namespace oplens::live {
namespace {

class AgentDialogue final : public Dialogue {
public:
    AgentDialogue(const CaptureOptions& capture, const std::vector<agent::Greeting>& processes)
        : m_capture(capture)
        , m_processes(processes.size())
        , m_silent(processes)
        , m_silence(patience())
    {
    }

    StreamType streamType() const override { return StreamType::agent(); }

    Status answer(const Packet& packet, ProfilingConnection& connection) override
    {
        m_silence.setRemainingTime(patience());
        if (agent::kindOf(packet) == agent::WindowEnd)
            std::erase_if(m_silent,
                          [&](const agent::Greeting& process) { return process.pid == agent::pidOf(packet); });
        // All ranks start together, so that their windows cover the same steps.
        if (agent::kindOf(packet) == agent::Hello && ++m_greetings == m_processes && !m_isLeaving)
            return connection.writePackets(agent::encodeCommand({{"command", "start"},
                                                                 {"continuous", m_capture.isContinuous},
                                                                 {"steps", m_capture.seconds > 0 ? 0 : m_capture.steps},
                                                                 {"seconds", m_capture.seconds},
                                                                 {"shapes", m_capture.shapes},
                                                                 {"memory", m_capture.memory},
                                                                 {"stacks", m_capture.stacks}}));
        if (agent::kindOf(packet) != agent::Notice)
            return {};
        const QString process = Tr::tr("Process %1").arg(agent::pidOf(packet));
        OPLENS_LET(notice, agent::jsonOf(packet, process));
        const QString code = notice["code"].toString();
        if (code == "busy")
            return fail(ErrorCode::MissingData, Tr::tr("%1 is being captured by another viewer.").arg(process));
        if (code == "failed")
            return fail(ErrorCode::MissingData,
                        Tr::tr("%1 could not be profiled: %2").arg(process, notice["detail"].toString()));
        m_standsBack = code == "user_profiler";
        if (code == "done")
            m_done.insert(agent::pidOf(packet));
        else if (code == "user_profiler")
            m_remark = Tr::tr("The job runs a profiler of its own. Oplens stands back until that has stopped.");
        else if (code == "no_steps")
            m_remark = Tr::tr("No optimizer step came, so the windows are timed. oplens_agent.step() marks steps.");
        else if (code == "lasting_cost")
            m_cost = Tr::tr("NVIDIA's tracing stays attached until the job ends, since detaching it can crash a job. "
                            "That is reported to slow some jobs by 10 to 20 %.");
        else if (code == "started")
            m_remark.clear();
        return {};
    }

    Status sayGoodbye(ProfilingConnection& connection) override
    {
        m_isLeaving = true;
        return connection.writePackets(agent::encodeCommand({{"command", "stop"}}));
    }

    bool isOver() const override { return m_done.size() == m_processes || (m_isLeaving && m_greetings < m_processes); }
    QString remark() const override
    {
        if (m_silence.hasExpired() && !m_standsBack)
            return Tr::tr("Nothing has come for a while. The job may be stopped, or its steps are long. If it works "
                          "outside its main thread, call oplens_agent.step() there.");
        return m_remark.isEmpty() ? m_cost : m_remark;
    }

    QString lastRemark() const override
    {
        const bool isComplete = m_silent.empty() && isOver();
        return sentencesOf(
            {isComplete ? Tr::tr("The capture is complete. The job carries on.") : QString(),
             m_silent.empty()
                 ? QString()
                 : Tr::tr("%1 sent nothing. If the job is stuck, its stacks show where: oplens stacks --pid %2.")
                       .arg(nameOfProcesses(m_silent))
                       .arg(m_silent[0].pid),
             isOver() ? m_cost : QString()});
    }

private:
    std::chrono::milliseconds patience() const
    {
        return std::chrono::milliseconds(std::llround(1000 * (m_capture.seconds > 0 ? m_capture.seconds + 4 : 10)));
    }
    CaptureOptions m_capture;
    std::size_t m_processes;
    std::vector<agent::Greeting> m_silent;
    std::size_t m_greetings = 0;
    std::set<std::uint32_t> m_done;
    QDeadlineTimer m_silence;
    bool m_standsBack = false;
    bool m_isLeaving = false;
    QString m_remark;
    QString m_cost;
};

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
    std::vector<Peer> peers;
    for (const agent::Greeting& process : job.workers()) {
        if (process.isBusy)
            return fail(ErrorCode::MissingData,
                        Tr::tr("Process %1 is being captured by another viewer.").arg(process.pid));
        OPLENS_LET(peer, connectToAgent(job.host, process.pid, task));
        peers.push_back(std::move(peer));
    }
    const QString name = (job.host.isEmpty() ? "" : job.host + ": ") + shortNameOf(job.workers().front().command);
    auto dialogue = std::make_unique<AgentDialogue>(capture, job.workers());
    auto attachment = std::make_shared<AgentAttachment>(connections, options, name, job);
    OPLENS_TRY(attachment->addJob(std::move(peers), name, std::move(dialogue)));
    return attachment;
}

} // namespace oplens::live
