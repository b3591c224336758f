#include "core/live/jobs/agentdialogue.h"

#include "core/base/sentences.h"
#include "core/live/jobs/agentjobs.h"
#include "core/live/jobs/sampler.h"

#include <QDeadlineTimer>

#include <set>

namespace oplens::live {
namespace {

class AgentDialogue final : public Dialogue {
public:
    AgentDialogue(const CaptureOptions& capture, const std::vector<agent::Greeting>& processes,
                  std::shared_ptr<std::atomic<bool>> wantsSample)
        : m_capture(capture)
        , m_processes(processes.size())
        , m_silent(processes)
        , m_silence(patience())
        , m_wantsSample(std::move(wantsSample))
        , m_histories(std::ranges::count(processes, true, &agent::Greeting::keepsHistory))
    {
        if (capture.mode == CaptureOptions::Watch)
            m_sampler.emplace(capture.steps);
        if (m_sampler && m_histories == 0)
            m_lasting =
                Tr::tr("This job has an older agent, which keeps no history, so there are only samples. Start it "
                       "with this Oplens to see all steps.");
    }

    StreamType streamType() const override { return StreamType::agent(); }

    Status answer(const Packet& packet, ProfilingConnection& connection) override
    {
        m_silence.setRemainingTime(patience());
        const std::uint32_t pid = agent::pidOf(packet);
        const QString process = Tr::tr("Process %1").arg(pid);
        const char kind = agent::kindOf(packet);
        if (kind == agent::WindowEnd || kind == agent::Log)
            std::erase_if(m_silent, [pid](const agent::Greeting& greeting) { return greeting.pid == pid; });
        // All ranks start together, so that their windows cover the same steps.
        if (kind == agent::Hello && ++m_greetings == m_processes && !m_isLeaving)
            return connection.writePackets(
                agent::encodeCommand(m_sampler ? QJsonObject{{"command", "watch"}} : startCommand(m_capture)));
        if (kind == agent::Notice)
            return agent::jsonOf(packet, process).and_then([&](const QJsonObject& notice) {
                return takeNotice(pid, process, notice);
            });
        return m_sampler ? tellSampler(packet, process) : Status();
    }

    Status proceed(ProfilingConnection& connection) override
    {
        if (!m_sampler || m_isLeaving || m_greetings < m_processes || m_histories > 0)
            return {};
        if (m_wantsSample->exchange(false))
            m_sampler->request();
        const auto sample = m_sampler->next(now());
        if (!sample)
            return {};
        CaptureOptions capture = m_capture;
        capture.steps = sample->steps;
        capture.memory |= sample->trigger == "memory";
        QJsonObject command = startCommand(capture);
        command["trigger"] = sample->trigger;
        command["first_step"] = qint64(sample->firstStep);
        return connection.writePackets(agent::encodeCommand(command));
    }

    Status sayGoodbye(ProfilingConnection& connection) override
    {
        m_isLeaving = true;
        if (m_sampler)
            m_done.clear();
        return connection.writePackets(agent::encodeCommand({{"command", "stop"}}));
    }

    bool isOver() const override { return m_done.size() == m_processes || (m_isLeaving && m_greetings < m_processes); }
    QString remark() const override
    {
        if (!m_runningSteps.empty())
            return Tr::tr("Step %1 is taking far longer than usual. If the job is stuck, its stacks show where.")
                .arg(m_runningSteps.begin()->second);
        if (m_silence.hasExpired() && !m_standsBack && (!m_sampler || !m_silent.empty()))
            return Tr::tr("No data has arrived for a while. The job may be stopped, or its steps may be long. If it "
                          "works outside its main thread, call oplens_agent.step() in that thread.");
        return m_remark.isEmpty() ? m_lasting : m_remark;
    }

    QString lastRemark() const override
    {
        const bool isComplete = m_silent.empty() && isOver() && !m_sampler;
        return sentencesOf(
            {isComplete ? Tr::tr("The capture is complete. The job carries on.") : QString(),
             m_silent.empty()
                 ? QString()
                 : Tr::tr("%1 sent nothing. If the job is stuck, its stacks show where: oplens stacks --pid %2.")
                       .arg(nameOfProcesses(m_silent))
                       .arg(m_silent[0].pid),
             isOver() ? m_lasting : QString()});
    }

private:
    static Sampler::Seconds now() { return std::chrono::steady_clock::now().time_since_epoch(); }

    static QJsonObject startCommand(const CaptureOptions& capture)
    {
        return {{"command", "start"},
                {"continuous", capture.mode == CaptureOptions::Continuous},
                {"steps", capture.seconds > 0 ? 0 : capture.steps},
                {"seconds", capture.seconds},
                {"shapes", capture.shapes},
                {"memory", capture.memory},
                {"stacks", capture.stacks}};
    }

    Status takeNotice(std::uint32_t pid, const QString& process, const QJsonObject& notice)
    {
        const QString code = notice["code"].toString();
        const QString refusal = code == "busy" ? Tr::tr("%1 is being captured by another viewer.").arg(process)
                              : code == "failed"
                                  ? Tr::tr("%1 could not be profiled: %2").arg(process, notice["detail"].toString())
                                  : Phrase();
        if (!refusal.isEmpty() && !m_sampler) // Watching goes on without that sample.
            return fail(ErrorCode::MissingData, refusal);
        m_standsBack = code == "user_profiler";
        if (code == "done" || !refusal.isEmpty())
            m_done.insert(pid);
        if (m_sampler && !m_isLeaving && m_done.size() == m_processes) {
            m_sampler->noteEnd(now());
            m_done.clear();
        }
        if (!refusal.isEmpty() || code == "started")
            m_remark = refusal;
        else if (code == "watching")
            --m_histories;
        else if (code == "user_profiler")
            m_remark = Tr::tr("The job is running its own profiler. Oplens waits until that one has stopped.");
        else if (code == "no_steps")
            m_remark = Tr::tr("No steps were found in the job, so it is captured in windows of fixed time. Call "
                              "oplens_agent.step() to mark steps.");
        else if (code == "lasting_cost")
            m_lasting =
                Tr::tr("NVIDIA's tracing stays attached until the job ends, since detaching it can crash a job. "
                       "That is reported to slow some jobs by 10 to 20 %.");
        return {};
    }

    Status tellSampler(const Packet& packet, const QString& process)
    {
        const std::uint32_t pid = agent::pidOf(packet);
        if (agent::kindOf(packet) == agent::Log) {
            OPLENS_LET(piece, agent::LogPiece::parse(packet, process));
            m_sampler->noteLog(pid, piece);
            if (!piece.steps.empty())
                m_runningSteps.erase(pid);
        } else if (agent::kindOf(packet) == agent::CaughtStep) {
            OPLENS_LET(caught, agent::parseSlowStep(packet, process));
            if (caught.second.isRunning && caught.second.duration > 3'000'000'000)
                m_runningSteps[pid] = caught.first;
            else if (!caught.second.isRunning && caught.second.duration > caught.second.usual)
                m_sampler->noteSlowStep(caught.first);
        } else if (agent::kindOf(packet) == agent::WindowEnd) {
            OPLENS_LET(summary, agent::jsonOf(packet, process));
            if (summary["cost_ns"].isDouble())
                m_sampler->noteCost(Sampler::Seconds(summary["cost_ns"].toDouble() / 1e9));
        }
        return {};
    }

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
    QString m_lasting; ///< A remark that holds to the end.

    // For watching.
    std::optional<Sampler> m_sampler;
    std::shared_ptr<std::atomic<bool>> m_wantsSample;
    std::ptrdiff_t m_histories; ///< Those that are yet to arrive.
    std::map<std::uint32_t, std::int64_t> m_runningSteps; ///< Of processes that may be stuck.
};

} // namespace

std::unique_ptr<Dialogue> makeAgentDialogue(const CaptureOptions& capture,
                                            const std::vector<agent::Greeting>& processes,
                                            std::shared_ptr<std::atomic<bool>> wantsSample)
{
    return std::make_unique<AgentDialogue>(capture, processes, std::move(wantsSample));
}

} // namespace oplens::live
