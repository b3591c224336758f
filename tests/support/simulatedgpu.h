#pragma once

#include "tests/support/testing.h"

#include <QJsonDocument>
#include <QJsonObject>

namespace oplens::test {

/// Plays a program on a host thread and one stream, and writes what PyTorch would record. Times are microseconds.
class SimulatedGpu {
public:
    using Program = std::function<void(SimulatedGpu& gpu, int step)>;

    SimulatedGpu(int steps, const Program& program)
    {
        for (int step = 1; step <= steps; ++step)
            range("ProfilerStep#" + QByteArray::number(step), [&] { program(*this, step); });
        m_meanStep = (std::max(m_host, m_device) - begin) / steps;
    }

    QByteArray trace(const QByteArray& moreKeys = {}) const { return traceOf(m_events, moreKeys); }
    /// Until the device has finished, in nanoseconds.
    Nanos meanStep() const { return Nanos(1000) * m_meanStep; }

    void idle(int time) { m_host += time; }
    void range(const QByteArray& name, const std::function<void()>& inside, const char* category = "user_annotation")
    {
        const int start = m_host;
        inside();
        m_events << slice(category, name, start, m_host - start);
    }
    void call(const QByteArray& name, const std::function<void()>& inside) { range(name, inside, "cpu_op"); }
    void load(int time)
    {
        range("enumerate(DataLoader)#_SingleProcessDataLoaderIter.__next__", [&] { idle(time); });
    }

    /// Each takes the host 20 µs.
    void kernels(int count, int time, const QByteArray& name = "gemm", const QByteArray& op = "aten::mm",
                 const QByteArray& arguments = {})
    {
        for (int index = 0; index < count; ++index) {
            call(op, [&] {
                idle(14);
                range(
                    "cudaLaunchKernel", [&] { idle(5); }, "cuda_runtime");
                link(slice("kernel", name, queue(time), time,
                           correlation() + (arguments.isEmpty() ? "" : ", ") + arguments, 0, 7));
                idle(1);
            });
        }
    }

    /// The host waits for a pageable copy.
    void copy(int time, const QByteArray& from)
    {
        call("aten::copy_", [&] {
            const int start = queue(time);
            range(
                "cudaMemcpyAsync", [&] { m_host = from == "Pageable" ? m_device + 1 : m_host + 5; }, "cuda_runtime");
            link(slice("gpu_memcpy", "Memcpy HtoD (" + from + " -> Device)", start, time,
                       correlation() + ", \"bytes\": 8000000", 0, 7));
        });
    }

    void item()
    {
        call("aten::item", [&] {
            idle(1);
            range(
                "cudaStreamSynchronize", [&] { m_host = std::max(m_host, m_device) + 1; }, "cuda_runtime");
        });
    }

private:
    static constexpr int begin = 1000;

    int queue(int time)
    {
        m_device = std::max(m_device, m_host + 2) + time;
        return m_device - time;
    }
    QByteArray correlation() const { return "\"correlation\": " + QByteArray::number(m_events.size()); }
    /// Gives the latest call the correlation of this work.
    void link(const QByteArray& work)
    {
        QJsonObject launch = QJsonDocument::fromJson(m_events.last()).object();
        launch["args"] = QJsonObject{{"correlation", m_events.size()}};
        m_events.last() = QJsonDocument(launch).toJson(QJsonDocument::Compact);
        m_events << work;
    }

    QByteArrayList m_events;
    int m_host = begin;
    int m_device = begin;
    int m_meanStep = 0;
};

} // namespace oplens::test
