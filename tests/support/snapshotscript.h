#pragma once

#include "tests/support/testing.h"

#include <QJsonArray>
#include <QJsonObject>
#include <QtEndian>

#include <map>

namespace oplens::test {

/// Plays an allocator, and writes the memory snapshot that PyTorch would. Each entry is 10 µs after the last.
class SnapshotScript {
public:
    static constexpr qint64 mib = 1 << 20;

    explicit SnapshotScript(qint64 startMicroseconds = 1000)
        : m_time(startMicroseconds)
    {
    }

    /// Addresses and sizes are in MiB. A stack is "file:line:function", innermost first, with spaces between.
    SnapshotScript& reserve(qint64 address, qint64 size, const char* action = "segment_alloc")
    {
        m_segments[address] = size;
        return add(action, address, size, {});
    }
    SnapshotScript& giveBack(qint64 address, const char* action = "segment_free")
    {
        return add(action, address, m_segments.extract(address).mapped(), {});
    }
    SnapshotScript& allocate(qint64 address, qint64 size, const QString& stack = "train.py:1:main")
    {
        m_blocks[address] = {size, stack};
        return add("alloc", address, size, stack);
    }
    SnapshotScript& free(qint64 address, const QString& stack = {})
    {
        const qint64 size = m_blocks.extract(address).mapped().first;
        return add("free_requested", address, size, stack).add("free_completed", address, size, stack);
    }
    SnapshotScript& fail(qint64 size, qint64 deviceFree)
    {
        entries.append(QJsonObject{{"action", "oom"},
                                   {"size", size * mib},
                                   {"device_free", deviceFree * mib},
                                   {"time_us", m_time += 10},
                                   {"frames", framesOf("train.py:9:main")}});
        return *this;
    }
    SnapshotScript& endStep(qint64 pauseMicroseconds = 0)
    {
        for (const char* stage : {"START", "END"})
            m_annotations.append(QJsonObject{
                {"name", "Optimizer.step#SGD.step"}, {"stage", stage}, {"device", 0}, {"time_us", ++m_time}});
        m_time += pauseMicroseconds;
        return *this;
    }

    QJsonArray segments() const
    {
        QJsonArray all;
        for (const auto& [address, size] : m_segments) {
            QJsonArray blocks;
            qint64 next = address;
            const auto addBlock = [&](qint64 end, const char* state, const QString& stack) {
                if (end > next)
                    blocks.append(QJsonObject{{"address", next * mib},
                                              {"size", (end - next) * mib},
                                              {"requested_size", (end - next) * mib},
                                              {"state", state},
                                              {"frames", framesOf(stack)}});
                next = end;
            };
            for (auto block = m_blocks.lower_bound(address); block != m_blocks.lower_bound(address + size); ++block) {
                addBlock(block->first, "inactive", {});
                addBlock(block->first + block->second.first, "active_allocated", block->second.second);
            }
            addBlock(address + size, "inactive", {});
            all.append(
                QJsonObject{{"device", 0}, {"address", address * mib}, {"total_size", size * mib}, {"blocks", blocks}});
        }
        return all;
    }

    QByteArray pickle() const
    {
        return "\x80\x02}(" + opcodesOf("segments") + opcodesOf(segments()) + opcodesOf("device_traces") + "]"
             + opcodesOf(entries) + "a" + opcodesOf("external_annotations") + opcodesOf(m_annotations) + "u.";
    }

    static QByteArray opcodesOf(const QJsonValue& value)
    {
        const auto bytesOf = [](auto number) {
            QByteArray bytes(sizeof number, 0);
            qToLittleEndian(number, bytes.data());
            return bytes;
        };
        if (value.isString())
            return 'X' + bytesOf(static_cast<quint32>(value.toString().toUtf8().size())) + value.toString().toUtf8();
        if (value.isDouble())
            return "\x8a\x08" + bytesOf(value.toInteger());
        QByteArray content;
        for (const QJsonValue item : value.toArray())
            content += opcodesOf(item);
        for (const QString& key : value.toObject().keys())
            content += opcodesOf(key) + opcodesOf(value[key]);
        return value.isArray() ? "](" + content + 'e' : "}(" + content + 'u';
    }

    QJsonArray entries;

private:
    static QJsonArray framesOf(const QString& stack)
    {
        QJsonArray frames;
        for (const QString& frame : stack.split(' ', Qt::SkipEmptyParts))
            frames.append(QJsonObject{{"filename", frame.section(':', 0, 0)},
                                      {"line", frame.section(':', 1, 1).toInt()},
                                      {"name", frame.section(':', 2)}});
        return frames;
    }

    SnapshotScript& add(const char* action, qint64 address, qint64 size, const QString& stack)
    {
        entries.append(QJsonObject{{"action", action},
                                   {"addr", address * mib},
                                   {"size", size * mib},
                                   {"time_us", m_time += 10},
                                   {"frames", framesOf(stack)}});
        return *this;
    }

    std::map<qint64, qint64> m_segments;
    std::map<qint64, std::pair<qint64, QString>> m_blocks;
    QJsonArray m_annotations;
    qint64 m_time;
};

/// Weights of 10 MiB, and steps of about 1 ms whose activations come and go. Each leaks 1 MiB at `train.py:7:log`.
inline SnapshotScript leakingSteps(int steps, qint64 activations = 20, qint64 startMicroseconds = 1000)
{
    SnapshotScript script(startMicroseconds);
    script.reserve(0, 100).allocate(0, 10, "/v/site-packages/torch/nn/modules/module.py:1:_apply train.py:2:main");
    for (int step = 0; step < steps; ++step)
        script.allocate(50, activations, "model.py:5:forward train.py:6:main")
            .free(50)
            .allocate(10 + step, 1, "train.py:7:log")
            .endStep(950);
    return script;
}

/// Two ranks. The first has the higher peak, and the second runs out.
inline QString writeSnapshotJob(const Sandbox& sandbox)
{
    sandbox.write("snapshots/rank0.pickle", leakingSteps(1, 40).pickle());
    sandbox.write("snapshots/rank1.pickle", leakingSteps(1, 20).fail(500, 0).pickle());
    return sandbox.path("snapshots");
}

} // namespace oplens::test
