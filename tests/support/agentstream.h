#pragma once

#include "tests/support/armnnstream.h"
#include "tests/support/testing.h"

/// What the Python agent sends, written from docs/agent.md.
namespace oplens::test {

inline QByteArray agentPacket(char kind, quint32 pid, const QByteArray& body)
{
    return ArmNnStream::words({static_cast<quint32>(kind) << 24 | pid, static_cast<quint32>(body.size())}) + body;
}

inline QByteArray agentHello(quint32 pid, int version = 1)
{
    return agentPacket('H', pid,
                       QString("{\"oplens_agent\": %1, \"pid\": %2, \"job\": 1, \"command\": \"python a.py\"}")
                           .arg(version)
                           .arg(pid)
                           .toUtf8());
}

/// The pieces and the end of a window with two steps. Step n lasts from n ms to n + 1 ms, and has an aten::mm of n µs.
inline QByteArrayList agentWindow(quint32 pid, int rank, int firstStep, int dropped = 0, const QString& moreKeys = {})
{
    const int start = firstStep * 1000;
    QByteArrayList events{
        slice("Trace", "PyTorch Profiler (0)", start - 5, 2010, {}, 9, 9),
        slice("user_annotation", "Optimizer.step#SGD.step", start + 1900, 900'000, "\"finished\": false")};
    for (int mark = 0; mark <= 2; ++mark)
        events << slice("user_annotation", "oplens::step", start + mark * 1000, 1);
    for (int step = firstStep; step < firstStep + 2; ++step)
        events << slice("cpu_op", "aten::mm", step * 1000 + 10, step % 900, "\"Note\": " + QByteArray::number(step));
    const QByteArray trace = traceOf(events);
    return {agentPacket('T', pid, trace.first(100)), agentPacket('T', pid, trace.sliced(100)),
            agentPacket('W', pid,
                        QString("{\"rank\": %1, \"first_step\": %2, \"dropped\": %3%4}")
                            .arg(rank)
                            .arg(firstStep)
                            .arg(dropped)
                            .arg(moreKeys)
                            .toUtf8())};
}

/// In microseconds.
struct AgentStep {
    qint64 end = 0;
    quint32 duration = 0;
    quint32 dataWait = 0;
    bool isProfiled = false;
};

inline QByteArray agentLog(quint32 pid, int rank, qint64 firstStep, const std::vector<AgentStep>& steps,
                           const std::vector<std::pair<qint64, double>>& losses = {})
{
    QByteArray body =
        QString("{\"rank\": %1, \"first_step\": %2, \"steps\": %3, \"clock_us\": 0, \"names\": [[\"loss\", \"\"]]}\n")
            .arg(rank)
            .arg(firstStep)
            .arg(steps.size())
            .toUtf8();
    QDataStream records(&body, QIODevice::Append);
    records.setByteOrder(QDataStream::LittleEndian);
    for (const AgentStep& step : steps)
        records << (step.end << 8 | (step.isProfiled ? 0x10 : 0)) << step.duration << step.dataWait << quint32(0);
    for (const auto& [step, loss] : losses)
        records << (step << 8) << loss;
    return agentPacket('L', pid, body);
}

} // namespace oplens::test
